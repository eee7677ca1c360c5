#include "sandpit/core/io/detail/btcpp_nodes.hpp"

#include <utility>

#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/detail/btcpp_ports.hpp"

namespace sandpit::io::btcpp {
namespace {

bool is_port(const Value::Object::value_type& attribute) { return !attribute.first.starts_with('_'); }

/// Such as _description or _collapsed. The library ignores these too, unless a condition has been misspelt.
bool is_editors_note(const std::string& attribute) {
  // An editor's _pos is no misspelt _post.
  const auto resembles = [&attribute](const std::string& name) {
    return attribute != "_pos" && is_near_miss(attribute, name);
  };
  return attribute.starts_with('_') && !resembles("_autoremap") &&
         std::ranges::none_of(bt::condition_names, resembles);
}

void read_conditions(bt::Node& node, Value::Object& attributes) {
  for (const std::string& name : bt::condition_names) {
    const std::optional<std::string> script = take(attributes, name);
    if (script && !trim(*script).empty()) node.conditions.emplace_back(name, *script);
  }
}

/// A plain _skipIf="true" is shown as disabled, where that runs the same.
void disable_skipped_children(bt::Node& parent) {
  const Value::Object always{{"_skipIf", "true"}};
  const auto is_off = [&always](const bt::Node& child) {
    return child.conditions == always || bt::is_left_out(child);
  };
  const bool is_skipped_with_them = parent.conditions.empty() && skips_with_its_children(parent);
  const bool would_lose_all = !is_skipped_with_them && std::ranges::all_of(parent.children, is_off);
  for (bt::Node& child : parent.children) {
    if (child.conditions == always && !would_lose_all) {
      child.conditions.clear();
      child.disabled = true;
    } else if (would_lose_all && bt::is_left_out(child)) {
      child.conditions = always;
    }
  }
}

void warn_of(const std::set<std::string>& names, const char* what, Warnings& warnings) {
  constexpr std::size_t most_named = 60;
  Names listed(names.begin(),
               std::next(names.begin(), static_cast<std::ptrdiff_t>(std::min(names.size(), most_named))));
  if (names.size() > most_named) listed.push_back(cat("and ", names.size() - most_named, " more"));
  if (!names.empty()) warnings.push_back(what + join(listed));
}

}  // namespace

Value::Object attributes_of(const Xml& xml, pugi::xml_node element) {
  Value::Object attributes;
  std::set<std::string_view> seen;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    constexpr std::size_t most_attributes = 1000;  // They are looked up by name, one after another.
    if (attributes.size() == most_attributes)
      throw InputError(
          cat(xml.place(element), ": the element is past the limit of ", most_attributes, " attributes"));
    if (!seen.insert(attribute.name()).second)
      throw InputError(
          cat(xml.place(element), ": the attribute ", quote(attribute.name()), " is given twice"));
    attributes.emplace_back(attribute.name(), attribute.value());
  }
  return attributes;
}

void NodeReader::add_warnings(Warnings& warnings) const {
  warn_of(unknown_,
          "sandpit does not run these nodes, so they are placeholders, whose result you set: ", warnings);
  warn_of(
      guessed_,
      "how these run their children is only a guess, so the tree may behave otherwise in its own program: ",
      warnings);
  warn_of(unrun_, "these are kept, but not run: ", warnings);
}

bt::Node NodeReader::read(const Files::TreeAt& tree) {
  tree_ = tree;
  bt::Node holder{"Sequence"};
  read_children(tree.element, holder, 1);
  if (holder.children.size() != 1)
    throw InputError(cat(tree.file->xml->place(tree.element),
                         ": a <BehaviorTree> needs exactly one node, but has ", holder.children.size()));
  disable_skipped_children(holder);
  bt::Node& root = holder.children[0];
  if (!holder.xml.empty()) root.xml.emplace_back("comments_after", holder.xml[0].second);
  return std::move(root);
}

void NodeReader::read_children(pugi::xml_node parent, bt::Node& node, int depth) {
  Value::Array comments;
  std::string placeholder;
  for (const pugi::xml_node child : parent) {
    if (child.type() == pugi::node_element) {
      bt::Node& read = node.children.emplace_back(read_node(child, depth));
      if (!comments.empty()) read.xml.emplace_back("comments", std::exchange(comments, {}));
      if (!read.placeholder.empty() && bt::is_placeholder_setting(placeholder))
        read.placeholder = placeholder;
      placeholder.clear();
    } else if (const std::string_view text = trim(child.value()); text.starts_with(placeholder_mark)) {
      placeholder = trim(text.substr(placeholder_mark.size()));
    } else {
      if (child.type() != pugi::node_comment) unrun_.insert("stray text, as a comment");
      comments.emplace_back(child.value());
    }
  }
  if (!comments.empty()) node.xml.emplace_back("last_comments", std::move(comments));
}

bt::Node NodeReader::read_node(pugi::xml_node element, int depth) {
  const Xml& xml = *tree_.file->xml;
  if (depth > bt::max_depth)
    throw InputError(cat(xml.place(element), ": the tree is past the limit of ", bt::max_depth, " levels"));
  if (++nodes_ > bt::max_nodes)
    throw InputError(cat("the tree is past the limit of ", bt::max_nodes, " nodes"));
  Value::Object attributes = attributes_of(xml, element);
  bt::Node node{element.name()};
  const std::string tag = node.type;
  const bool is_subtree = tag == "SubTree" || tag == "SubTreePlus";
  if (is_subtree || tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator") {
    node.type = take(attributes, "ID").value_or("");
    if (node.type.empty()) throw InputError(cat(xml.place(element), ": <", tag, "> needs an ID"));
    if (!is_subtree) node.xml.emplace_back("tag", tag);
  }
  node.name = take(attributes, "name").value_or("");
  read_children(element, node, depth + 1);
  read_conditions(node, attributes);

  // Version 3 lets a tree's ID be a tag.
  const bool is_tag_of_tree = tree_.file->is_version_3 && files_.trees().contains(node.type) &&
                              spelling_of_theirs(node.type) == nullptr &&
                              node.type != tree_.element.attribute("ID").value();
  if (node.children.empty() && (is_subtree ? files_.fetch(node.type, tree_.file) : is_tag_of_tree)) {
    read_subtree(node, tag, attributes);
  } else if (is_subtree || !read_known(node, attributes)) {
    if (is_subtree) node.xml.emplace_back("tag", tag);
    read_unknown(node, is_subtree, attributes);
  }
  disable_skipped_children(node);
  for (const auto& [name, text] : attributes) {
    if (!is_editors_note(name)) unrun_.insert(cat(name, " on ", quote(node.label())));
  }
  if (!attributes.empty()) node.xml.emplace_back("attributes", std::move(attributes));
  return node;
}

void NodeReader::read_unknown(bt::Node& node, bool is_subtree, Value::Object& attributes) {
  const char* remark = spelling_of_theirs(node.type) != nullptr ? " (not with these ports or children)" : "";
  const bt::NodeType* namesake = library_.find(node.type);
  if (is_subtree) {
    unknown_.insert(cat("the missing subtree ", quote(node.type), " (try --tree-path)"));
  } else if (namesake == nullptr || !namesake->replaces_placeholders || !node.children.empty()) {
    unknown_.insert(quote(node.type) + remark);
  }
  node.placeholder = bt::first_guess(node.type, node.children.size());
  if (!node.children.empty()) guessed_.insert(cat(quote(node.type), " as a ", node.placeholder));
  std::ranges::copy_if(attributes, std::back_inserter(node.params), is_port);
  std::erase_if(attributes, is_port);
}

void NodeReader::read_subtree(bt::Node& node, const std::string& tag, Value::Object& attributes) {
  used_.insert(node.type);
  node.params = {{"tree", std::exchange(node.type, bt::subtree_type)}};
  for (const char* flag : {"_autoremap", "__autoremap", "__shared_blackboard"}) {
    const std::optional<std::string> given = take(attributes, flag);
    if (given && node.param("autoremap") == nullptr)
      node.params.emplace_back("autoremap", flag_from(*given).value_or(false));
  }
  const bool has_bare_keys = tree_.file->is_version_3 && tag != "SubTreePlus";
  if (has_bare_keys) node.xml.emplace_back("bare_keys", true);
  const auto is_remapping = [](const auto& attribute) {
    return is_port(attribute) && attribute.first != "tree" && attribute.first != "autoremap";
  };
  for (const auto& attribute : attributes) {
    if (!is_remapping(attribute)) continue;
    const Value value = attribute_value(with_own_name(attribute.second.as_text(), attribute.first));
    const bool is_bare_key =
        has_bare_keys && value.is_text() && !bt::key_in(value) && !trim(value.as_text()).empty();
    node.params.emplace_back(attribute.first, is_bare_key ? cat("{", value.as_text(), "}") : value);
  }
  std::erase_if(attributes, is_remapping);
}

bool NodeReader::read_known(bt::Node& node, Value::Object& attributes) {
  const Spelling* spelling = spelling_of_theirs(node.type);
  const bool is_own = spelling == nullptr && files_.declares_as_own(node.type);
  // A game's own <Wait> is not ours, which is written <Sleep>.
  if (spelling == nullptr && !is_own && spelling_of_ours(node.type) != nullptr) return false;
  const bt::NodeType* type = library_.find(spelling != nullptr ? spelling->ours : node.type);
  if (type == nullptr && !is_own) return false;
  Value::Object rest = attributes;
  Value::Object params;
  for (const ParamSpec& spec : type != nullptr ? std::span(type->params) : std::span<const ParamSpec>()) {
    // One of our own may have the ports of an earlier release, which its scene then migrates.
    if (!read_port(*type, spec, spelling, rest, params) && !is_own) return false;
  }
  if (is_own) {
    for (const auto& attribute : rest) {
      if (is_port(attribute)) params.emplace_back(attribute.first, own_value(attribute.second.as_text()));
    }
    std::erase_if(rest, is_port);
  }
  const bool has_other_ports = std::ranges::any_of(rest, is_port);
  const bool is_built_in = spelling != nullptr && spelling->origin != Origin::nav2;
  if (!is_built_in && has_other_ports) return false;
  // The wrong number of children is a mistake to report, unless it is the game's own node of that name.
  const bool is_tagged = std::ranges::count(node.xml, "tag", &Value::Object::value_type::first) > 0;
  if (type != nullptr && !type->takes(node.children.size()) &&
      (has_other_ports || is_tagged || (!is_built_in && !is_own)))
    return false;
  if (spelling != nullptr &&
      node.type != (tree_.file->is_version_3 ? spelling->version_3 : spelling->version_4))
    node.xml.emplace_back("id", node.type);
  if (spelling != nullptr) node.type = spelling->ours;
  node.params = std::move(params);
  if (spelling == nullptr && !is_own) undeclared_types_.insert(node.type);
  if (node.type == "RoundRobin" && node.param("wrap_around") == nullptr && files_.are_for_nav2_1_5())
    node.params.emplace_back("wrap_around", false);
  attributes = std::move(rest);
  return true;
}

}  // namespace sandpit::io::btcpp
