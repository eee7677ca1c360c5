#include "sandpit/core/io/xml_summary.hpp"

#include <pugixml.hpp>

#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {

XmlSummary XmlSummary::of(const Xml& xml) {
  XmlSummary summary{xml.root().name()};
  const auto note_call = [&summary](pugi::xml_node node) {
    if (std::string_view(node.name()).starts_with("SubTree"))
      summary.missing_trees.insert(node.attribute("ID").value());
    return false;  // So that the search visits every node.
  };
  for (const pugi::xml_node tree : xml.root().children("BehaviorTree")) {
    summary.own_trees.insert(tree.attribute("ID").value());
    tree.find_node(note_call);
  }
  for (const std::string& id : summary.own_trees) summary.missing_trees.erase(id);
  return summary;
}

}  // namespace sandpit::io
