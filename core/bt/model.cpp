#include "sandpit/core/bt/model.hpp"

#include <cctype>

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/bt/detail/port_text.hpp"
#include "sandpit/core/bt/node_type.hpp"

namespace sandpit::bt {
namespace {

std::string optional_text(const Value& object, std::string_view key) {
  return object.find(key) != nullptr ? plain_text(object.at(key)) : "";
}

Model::Port port_from(const Value& value, Warnings& warnings) {
  value.warn_of_unknown_keys({"name", "direction", "type", "default", "help"}, warnings);
  Model::Port port{value.text_at("name"),
                   {},
                   optional_text(value, "type"),
                   optional_text(value, "default"),
                   optional_text(value, "help")};
  if (value.find("direction") != nullptr)
    port.direction = static_cast<Model::Port::Direction>(
        index_of_name("direction", value.text_at("direction"), Model::Port::direction_names));
  return port;
}

/// What that port needs and `text` is not; empty if it fits, or its type is the program's own.
std::string need_of(const Model::Port& port, const std::string& text) {
  static const Names wholes{"int",   "unsigned int", "unsigned", "long",  "short", "size_t",
                            "uint8", "uint16",       "uint32",   "int32", "int64"};
  if (port.direction == Model::Port::Direction::output) return "a {key} to write to";
  if (std::ranges::count(wholes, port.type) > 0 && !parse_integer(trim(text))) return "a whole number";
  if ((port.type == "double" || port.type == "float") && !parse_number(trim(text))) return "a number";
  if (port.type == "bool" &&
      std::ranges::count(Names{"true", "false", "0", "1"}, lower_case(trim(text))) == 0)
    return "true or false";
  // These three are the types of the C API's ports.
  const Value numbers = numbers_in(text);
  const std::size_t count = numbers.is_array() ? numbers.as_array().size() : 0;
  if (port.type == "point" && count != 2) return "a point, such as 3,4";
  if (port.type == "point3d" && count != 3) return "a 3D point, such as 3,4,5";
  if (port.type == "agent") return "a {key} that holds an agent";
  return "";
}

}  // namespace

Value numbers_in(const std::string& text) {
  std::string spaced = text;
  std::ranges::replace_if(
      spaced, [](char sign) { return std::string_view(",;[]()").find(sign) != std::string_view::npos; }, ' ');
  Value::Array numbers;
  for (const std::string_view word : split_blanks(spaced)) {
    const std::optional<double> number = parse_number(word);
    if (!number) return text;
    numbers.emplace_back(*number);
  }
  return numbers;
}

Model Model::from_value(std::string name, const Value& value, Warnings& warnings) {
  if (trim(name).empty()) throw InputError("a type of node needs a name");
  value.warn_of_unknown_keys({"kind", "ports"}, warnings);
  Model model{std::move(name), static_cast<Kind>(index_of_name("kind", value.text_at("kind"), kind_names))};
  if (value.find("ports") == nullptr) return model;
  value.read("ports", [&](const Value& list) {
    for (const Value& port : list.as_array()) model.ports.push_back(port_from(port, warnings));
  });
  return model;
}

Value Model::to_value() const {
  Value value = Value::Object{{"kind", kind_names[static_cast<int>(kind)]}};
  Value list;
  for (const Port& port : ports) {
    Value one = Value::Object{{"name", port.name},
                              {"direction", Port::direction_names[static_cast<int>(port.direction)]}};
    for (const auto& [key, text] :
         {std::pair{"type", &port.type}, {"default", &port.default_text}, {"help", &port.help}}) {
      if (!text->empty()) one.set(key, *text);
    }
    list.push(std::move(one));
  }
  if (!list.is_null()) value.set("ports", std::move(list));
  return value;
}

void Model::check_children(std::size_t count) const {
  const char* wanted = kind == Kind::control     ? (count > 0 ? nullptr : "needs at least one child")
                       : kind == Kind::decorator ? (count == 1 ? nullptr : "needs exactly one child")
                                                 : (count == 0 ? nullptr : "takes no children");
  if (wanted != nullptr)
    throw InputError(
        cat("the ", kind_names[static_cast<int>(kind)], " ", name, " ", wanted, ", but has ", count));
}

Warnings Model::misfits(const Value::Object& params) const {
  Warnings found;
  for (const auto& [key, value] : params) {
    const auto port = std::ranges::find(ports, key, &Port::name);
    const std::string text = plain_text(value);
    if (port == ports.end()) {
      found.push_back(unknown_name(cat("port of ", name), key, names_of(ports)));
    } else if (const std::string need = key_in(value) || text.empty() ? "" : need_of(*port, text);
               !need.empty()) {
      found.push_back(cat(key, " needs ", need, ", but has ", quote(text)));
    }
  }
  return found;
}

bool is_exportable_name(std::string_view name) {
  return name != "Root" && name.find_first_of(" \t\r\n<>&\"'/\\:*?|.") == std::string_view::npos;
}

bool is_exportable_port(std::string_view name) {
  return !name.empty() && name != "name" && name != "ID" &&
         std::isalpha(static_cast<unsigned char>(name[0])) != 0 && is_exportable_name(name);
}

}  // namespace sandpit::bt
