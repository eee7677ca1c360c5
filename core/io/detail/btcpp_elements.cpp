#include "sandpit/core/io/detail/btcpp_elements.hpp"

#include <cmath>

namespace sandpit::io::btcpp {
namespace {

/// So that the order of keys in a JSON file does not change an export.
Value::Object by_name(Value::Object members) {
  std::ranges::sort(members, {}, &Value::Object::value_type::first);
  return members;
}

const char* category_of(const bt::Node& node) {
  return node.children.empty() ? "Action" : node.children.size() == 1 ? "Decorator" : "Control";
}

pugi::xml_node open_element(pugi::xml_node parent, const std::string& tag, const std::string& id,
                            const bt::Node& node) {
  const bool is_plain = tag.empty() && is_xml_name(id);
  const pugi::xml_node element = parent.append_child(is_plain           ? id.c_str()
                                                     : is_xml_name(tag) ? tag.c_str()
                                                                        : category_of(node));
  if (!is_plain) add_attribute(element, "ID", id);
  if (!node.name.empty()) add_attribute(element, "name", node.name);
  return element;
}

}  // namespace

void set_all(pugi::xml_node element, const Value::Object& attributes) {
  for (const auto& [name, value] : attributes) add_attribute(element, name, attribute_text(value));
}

pugi::xml_node append_root(pugi::xml_node document, bool is_version_3, const std::string& main,
                           const Kept& kept) {
  const pugi::xml_node root = document.append_child("root");
  if (!is_version_3) add_attribute(root, "BTCPP_format", "4");
  if (!main.empty()) add_attribute(root, "main_tree_to_execute", main);
  set_all(root, kept.attributes());
  return root;
}

ElementWriter::ElementWriter(const bt::Source& source, bool is_version_3, bool keeps_version)
    : source_(source),
      is_version_3_(is_version_3),
      keeps_version_(keeps_version),
      is_for_nav2_1_5_(!is_version_3 && Kept{source.xml}.has(nav2_1_5_key)) {}

void ElementWriter::set_value(pugi::xml_node element, const std::string& name, const Value& value,
                              bool is_read_as_json) {
  add_attribute(element, name, attribute_text(value));
  if (attribute_value(attribute_text(value)) != value && !is_read_as_json)
    losses.insert(cat("XML has only text, so the ", name,
                      value.is_array() || value.is_object() ? "" : " " + value.describe(),
                      " may be read back as another type"));
}

pugi::xml_node ElementWriter::write_subtree(pugi::xml_node parent, const bt::Node& node, const Kept& kept) {
  const auto is_remapping = [](const auto& param) {
    return param.first != "tree" && param.first != "autoremap";
  };
  const bool has_bare_keys =
      is_version_3_ && kept.has("bare_keys") && std::ranges::all_of(node.params, [&](const auto& param) {
        return !is_remapping(param) || bt::key_in(param.second);
      });
  const std::string id = Value(node.params).text_at("tree");
  used_types.insert(id);
  const pugi::xml_node element =
      open_element(parent, is_version_3_ && !has_bare_keys ? "SubTreePlus" : "SubTree", id, node);
  if (const Value* all = node.param("autoremap"))
    add_attribute(element,
                  has_bare_keys   ? "__shared_blackboard"
                  : is_version_3_ ? "__autoremap"
                                  : "_autoremap",
                  attribute_text(*all));
  for (const auto& param : by_name(node.params)) {
    if (is_remapping(param))
      has_bare_keys ? add_attribute(element, param.first, *bt::key_in(param.second))
                    : set_value(element, param.first, param.second);
  }
  return element;
}

pugi::xml_node ElementWriter::write_shared(pugi::xml_node parent, const bt::Node& node, const Kept& kept,
                                           const Spelling& spelling) {
  const std::string usual = is_version_3_ ? spelling.version_3 : spelling.version_4;
  const pugi::xml_node element = open_element(
      parent, kept.text("tag"),
      keeps_version_ && spelling_of_theirs(kept.text("id")) == &spelling ? kept.text("id") : usual, node);
  if (is_version_3_ && spelling.origin == Origin::version_4)
    losses.insert(cat("version 3 has no ", usual, ", so a program must register one"));
  if (!is_version_3_ && spelling.origin == Origin::version_3)
    losses.insert(cat("version 4 has no ", usual, ", so a program must register one"));
  if (spelling.origin == Origin::nav2) nav2_types.insert(usual);
  Value params = by_name(node.params);
  if (node.type == "RoundRobin" && is_for_nav2_1_5_ && params.find("wrap_around") == nullptr)
    params.set("wrap_around", true);
  if (node.type == "RoundRobin" && is_version_3_ && params.find("wrap_around") != nullptr)
    losses.insert(cat(quote(node.label()), " has wrap_around, which no Nav2 for version 3 has"));
  // Theirs have no default for these.
  for (const ParamSpec& spec : standard_.find(node.type)->params) {
    if (params.find(spec.name) == nullptr &&
        (spec.required || (is_version_3_ && spec.name == "success_count")))
      params.set(spec.name, spec.default_value);
  }
  for (const auto& [name, value] : params.as_object()) write_port(element, node, spelling, name, value);
  return element;
}

void ElementWriter::write_port(pugi::xml_node element, const bt::Node& node, const Spelling& spelling,
                               const std::string& name, const Value& value) {
  const Port* port = spelling.port(name);
  const std::string theirs = port == nullptr ? name : is_version_3_ ? port->version_3 : port->version_4;
  if (name == "unit" && spelling.port("seconds") != nullptr) return;
  if (port != nullptr && port->is_milliseconds) return write_time(element, node, theirs, value);
  if (std::ranges::count(standard_.find(node.type)->params, name, &ParamSpec::name) == 0)
    losses.insert(cat("BehaviorTree.CPP's ", spelling.version_4, " has no port ", quote(name),
                      ", so only sandpit reads that"));
  const std::optional<std::string> key = bt::key_in(value);
  if (name == "key" || name == "code" || name == "if")
    return add_attribute(element, theirs, key.value_or(attribute_text(value)));
  set_value(element, theirs, key == "=" ? Value(cat("{", name, "}")) : value);
}

void ElementWriter::write_time(pugi::xml_node element, const bt::Node& node, const std::string& port,
                               const Value& time) {
  const bool is_in_seconds = node.param("unit") == nullptr || *node.param("unit") != Value("ms");
  if (!time.is_number() && is_in_seconds) {
    losses.insert(cat(quote(node.label()),
                      " reads seconds from a key, but BehaviorTree.CPP has only milliseconds, so it will "
                      "refuse that port"));
    return set_value(element, "seconds", time);
  }
  if (!time.is_number()) return set_value(element, port, bt::key_in(time) == "=" ? Value("{seconds}") : time);
  const double per_unit = is_in_seconds ? 1000 : 1;
  const double whole = std::round(time.as_number() * per_unit);
  if (whole / per_unit != time.as_number())
    losses.insert(cat(quote(node.label()), ": ", time.as_number(), is_in_seconds ? " s" : " ms",
                      " is rounded to whole milliseconds"));
  if (node.type == "Timeout" && whole == 0 && is_in_seconds)
    losses.insert(
        cat(quote(node.label()), ": a Timeout of 0 fails at once here, but never in BehaviorTree.CPP"));
  add_attribute(element, port, fixed_text(whole, 0));
}

void ElementWriter::write_conditions(pugi::xml_node element, const bt::Node& node) {
  Value conditions = by_name(node.conditions);
  if (node.disabled) {
    // Theirs tests these first.
    for (const char* name : {"_failureIf", "_successIf", "_skipIf"}) {
      if (conditions.find(name) != nullptr || element.attribute(name))
        losses.insert(cat(quote(node.label()), " is disabled, so its ", name, " is left out"));
      conditions.erase(name);
      element.remove_attribute(name);
    }
    conditions.set("_skipIf", "true");
  }
  for (const auto& [name, script] : conditions.as_object()) {
    element.remove_attribute(name.c_str());
    add_attribute(element, name, attribute_text(script));
    if (is_version_3_)
      losses.insert(cat("version 3 has no ", name, ", so only sandpit reads that of ", quote(node.label())));
  }
}

pugi::xml_node ElementWriter::write(pugi::xml_node parent, const bt::Node& node) {
  const Kept kept{node.xml};
  const Spelling* spelling = spelling_of_ours(node.type);
  const bool is_declared = source_.model_of(node.type) != nullptr && standard_.find(node.type) == nullptr;
  used_types.insert(node.type);
  pugi::xml_node element;
  if (!node.placeholder.empty() || is_declared) {
    element = open_element(parent, kept.text("tag"), node.type, node);
    set_all(element, by_name(node.params));
  } else if (node.type == bt::subtree_type) {
    element = write_subtree(parent, node, kept);
  } else if (spelling != nullptr) {
    element = write_shared(parent, node, kept, *spelling);
  } else {
    element = open_element(parent, kept.text("tag"), node.type, node);
    const bt::NodeType* type = standard_.find(node.type);
    auto& [category, ports] = own_types[node.type];
    category = type != nullptr && type->kind == bt::Kind::composite ? "Control" : category_of(node);
    for (const auto& [name, value] : by_name(node.params))
      set_value(element, *ports.insert(name).first, value, value.is_array() || value.is_object());
  }
  set_all(element, kept.attributes());
  write_conditions(element, node);
  return element;
}

}  // namespace sandpit::io::btcpp
