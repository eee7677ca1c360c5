#include "sandpit/core/io/detail/btcpp_models.hpp"

#include <algorithm>

#include "sandpit/core/io/detail/btcpp_names.hpp"

namespace sandpit::io::btcpp {
namespace {

// In the order of the enumerators.
const Names model_tags{"Action", "Condition", "Decorator", "Control", "SubTree"};
const Names port_tags{"input_port", "output_port", "inout_port"};

}  // namespace

std::optional<bt::Model> model_from(pugi::xml_node entry) {
  const auto tag = std::ranges::find(model_tags, std::string_view(entry.name()));
  bt::Model model{entry.attribute("ID").value(), static_cast<bt::Model::Kind>(tag - model_tags.begin())};
  if (tag == model_tags.end() || trim(model.name).empty()) return std::nullopt;
  for (const pugi::xml_node port : entry) {
    const std::string_view name = port.name();
    // Groot has written the last kind in two ways.
    const auto direction = std::ranges::find(port_tags, name == "bidirectional_port" ? "inout_port" : name);
    if (direction == port_tags.end()) continue;
    model.ports.push_back({port.attribute("name").value(),
                           static_cast<bt::Model::Port::Direction>(direction - port_tags.begin()),
                           port.attribute("type").value(), port.attribute("default").value(),
                           std::string(trim(port.text().get()))});
  }
  return model;
}

void write_model(pugi::xml_node entry, const bt::Model& model) {
  entry.set_name(model_tags[static_cast<int>(model.kind)].c_str());
  add_attribute(entry, "ID", model.name);
  for (const bt::Model::Port& port : model.ports) {
    pugi::xml_node element = entry.append_child(port_tags[static_cast<int>(port.direction)].c_str());
    add_attribute(element, "name", port.name);
    if (!port.type.empty()) add_attribute(element, "type", port.type);
    if (!port.default_text.empty()) add_attribute(element, "default", port.default_text);
    if (!port.help.empty()) element.text() = port.help.c_str();
  }
}

bool is_own_model(pugi::xml_node entry) {
  return entry.attribute(own_mark) || entry.parent().attribute(own_mark);
}

}  // namespace sandpit::io::btcpp
