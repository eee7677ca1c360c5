#include "sandpit/core/record/detail/log_tree.hpp"

#include <pugixml.hpp>

#include <map>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::record {
namespace {

class LogTreeReader {
 public:
  LogTreeReader(const io::Xml& xml, LogTree& tree) : xml_(xml), tree_(tree) {
    for (const pugi::xml_node body : xml.root().children("BehaviorTree"))
      unused_bodies_.emplace(body.attribute("_fullpath").value(), body);
  }

  bt::Node read_body(const std::string& path, pugi::xml_node user, int depth) {
    // Two uses may have one name, and then come in order.
    const auto body = unused_bodies_.lower_bound(path);
    if (body == unused_bodies_.end() || body->first != path)
      refuse(user, cat("there is no <BehaviorTree> with the _fullpath ", quote(path)));
    const pugi::xml_node element = body->second;
    unused_bodies_.erase(body);
    const pugi::xml_node top =
        element.find_child([](pugi::xml_node one) { return one.type() == pugi::node_element; });
    if (!top) refuse(element, "the tree is empty");
    return read_node(top, depth);
  }

 private:
  [[noreturn]] void refuse(pugi::xml_node element, const std::string& why) const {
    throw InputError(cat(xml_.place(element), ": ", why));
  }

  /// Its path ends in the name that it was given, or else in its ID and its uid.
  static std::string subtree_name(pugi::xml_node element) {
    const std::string_view name = split(element.attribute("_fullpath").value(), '/').back();
    const std::string id = element.attribute("ID").value();
    return name.empty() || name.starts_with(id + "::") ? id : std::string(name);
  }

  bt::Node read_node(pugi::xml_node element, int depth) {
    constexpr int largest_uid = 0xFFFF;
    const std::int64_t uid = parse_integer(element.attribute("_uid").value()).value_or(-1);
    if (uid < 0 || uid > largest_uid) refuse(element, cat("expected a _uid from 0 to ", largest_uid));
    if (depth > bt::max_depth || tree_.nodes.size() > largest_uid)
      refuse(element,
             cat("the tree is past the limit of ", bt::max_depth, " levels or ", largest_uid, " nodes"));
    bt::Node node{.type = element.name()};
    const bool is_subtree = node.type == bt::subtree_type;
    node.name = is_subtree ? subtree_name(element) : element.attribute("name").value();
    if (!is_subtree && !element.attribute("ID").empty()) node.type = element.attribute("ID").value();
    for (const pugi::xml_attribute port : element.attributes()) {
      const std::string_view key = port.name();
      if (key != "name" && key != "ID" && key != "_uid" && key != "_fullpath")
        node.params.emplace_back(key, port.value());
    }
    const std::size_t place = tree_.nodes.size();
    tree_.nodes.push_back({static_cast<int>(uid), node.label(), false});
    if (is_subtree)
      node.children.push_back(read_body(element.attribute("_fullpath").value(), element, depth + 1));
    for (const pugi::xml_node child : element) {
      if (child.type() == pugi::node_element) node.children.push_back(read_node(child, depth + 1));
    }
    tree_.nodes[place].is_leaf = node.children.empty();
    return node;
  }

  const io::Xml& xml_;
  LogTree& tree_;
  std::multimap<std::string, pugi::xml_node> unused_bodies_;
};

}  // namespace

LogTree LogTree::from_xml(std::string text) {
  const io::Xml xml(std::move(text));
  const pugi::xml_node main = xml.root().child("BehaviorTree");
  if (!main) throw InputError("there is no <BehaviorTree>");
  LogTree tree{.name = main.attribute("ID").as_string("Main")};
  if (tree.name.empty()) tree.name = "Main";
  tree.source.root = LogTreeReader(xml, tree).read_body(main.attribute("_fullpath").value(), main, 1);
  tree.source.models = io::read_btcpp_models(xml);
  std::ranges::sort(tree.source.models, {}, &bt::Model::name);
  return tree;
}

}  // namespace sandpit::record
