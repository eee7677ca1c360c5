#include "sandpit/core/io/detail/btcpp_layout.hpp"

#include "sandpit/core/io/detail/btcpp_elements.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"

namespace sandpit::io::btcpp {
namespace {

using detail::XmlLayout;
using detail::XmlStyle;
using XmlNodes = std::vector<pugi::xml_node>;

bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

/// Those from `first` up to the next element, of the kind that a node keeps.
void add_kept_comments(pugi::xml_node first, XmlNodes& comments) {
  for (pugi::xml_node node = first; node && !is_element(node); node = node.next_sibling()) {
    if (!trim(node.value()).starts_with(placeholder_mark)) comments.push_back(node);
  }
}

/// The first of the comments that lead up to `last`, or null if that is no comment.
pugi::xml_node start_of_comments(pugi::xml_node last) {
  pugi::xml_node first;
  for (pugi::xml_node node = last; node && !is_element(node); node = node.previous_sibling()) first = node;
  return first;
}

bool is_usual(const Value& layout) { return layout.as_object().empty(); }

class LayoutKeeper {
 public:
  LayoutKeeper(const Files::TreeAt& tree, const XmlStyle& style)
      : tree_(tree), style_(style), writer_(no_models_, tree.file->is_version_3, true) {}

  void keep(bt::Node& node, pugi::xml_node element) {
    Value layout = layout_of(node, element);
    const Value::Array comments = comment_layouts(element);
    if (!std::ranges::all_of(comments, is_usual)) layout.set("comments", comments);
    if (!is_usual(layout)) node.xml.emplace_back(layout_key, std::move(layout));
    auto child = node.children.begin();
    for (const pugi::xml_node inner : element) {
      if (is_element(inner)) keep(*child++, inner);
    }
  }

 private:
  Value layout_of(const bt::Node& node, pugi::xml_node element) {
    pugi::xml_document scratch;
    pugi::xml_node rewritten = element;
    try {
      rewritten = writer_.write(scratch, node);
    } catch (const InputError&) {
      return Value::Object();  // It can still be run, and an export will say what is wrong.
    }
    return XmlLayout::of(*tree_.file->xml, style_, element, rewritten).to_value();
  }

  Value::Array comment_layouts(pugi::xml_node element) const {
    XmlNodes comments;
    add_kept_comments(start_of_comments(element.previous_sibling()), comments);
    add_kept_comments(start_of_comments(element.last_child()), comments);
    if (element.parent() == tree_.element) add_kept_comments(element.next_sibling(), comments);
    Value::Array layouts;
    for (const pugi::xml_node comment : comments)
      layouts.push_back(XmlLayout::of(*tree_.file->xml, style_, comment, comment).to_value());
    return layouts;
  }

  const Files::TreeAt& tree_;
  const XmlStyle& style_;
  const bt::Source no_models_;
  ElementWriter writer_;
};

/// Sandpit writes the main tree, then the other trees by their names, and then everything else.
bool is_in_usual_order(const Value::Array& parts, const std::string& main) {
  return std::ranges::is_sorted(parts, {}, [&main](const Value& part) {
    const std::string id = part.find("tree") != nullptr ? part.text_at("tree") : "";
    return std::tuple(part.find("tree") == nullptr, id != main, id);
  });
}

}  // namespace

void keep_node_layouts(bt::Node& root, const Files::TreeAt& tree, const XmlStyle& style) {
  LayoutKeeper(tree, style).keep(root, tree.element.find_child(is_element));
}

void apply_node_layout(const bt::Node& node, pugi::xml_node element, const XmlNodes& comments,
                       detail::XmlDraft& draft) {
  const auto kept = std::ranges::find(node.xml, layout_key, &Value::Object::value_type::first);
  if (kept == node.xml.end()) return;
  draft.layout(element) = XmlLayout::from_value(kept->second);
  const Value* layouts = kept->second.find("comments");
  for (std::size_t i = 0; layouts != nullptr && i < std::min(comments.size(), layouts->as_array().size());
       ++i)
    draft.layout(comments[i]) = XmlLayout::from_value(layouts->as_array()[i]);
}

Value layout_of_file(const Files& files, const std::string& main, pugi::xml_node rewritten_root,
                     const std::function<bool(pugi::xml_node)>& is_kept) {
  const Xml& xml = *files.included().front().xml;
  const XmlStyle style = XmlStyle::of(xml);
  Value layout = style.to_value();
  const Value root = XmlLayout::of(xml, style, xml.root(), rewritten_root).to_value();
  if (!is_usual(root)) layout.set("root", root);

  Value::Array parts;
  bool are_all_usual = true;
  for (const pugi::xml_node child : xml.root()) {
    const auto tree = files.trees().find(child.attribute("ID").value());
    const bool is_tree = tree != files.trees().end() && tree->second.element == child;
    if (!is_tree && !is_kept(child)) continue;
    const XmlLayout own = XmlLayout::of(xml, style, child, child);
    // The others are kept as text, which has the rest of their layout.
    Value part = is_tree ? own.to_value() : XmlLayout{.before = own.before}.to_value();
    are_all_usual = are_all_usual && is_usual(part);
    if (is_tree) part.set("tree", tree->first);
    parts.push_back(std::move(part));
  }
  if (!are_all_usual || !is_in_usual_order(parts, main)) layout.set("parts", std::move(parts));
  return layout;
}

void apply_file_layout(const Value& layout, pugi::xml_node root, const XmlNodes& others,
                       detail::XmlDraft& draft) {
  if (layout.find("root") != nullptr) draft.layout(root) = XmlLayout::from_value(layout.at("root"));
  if (layout.find("parts") == nullptr) return;
  std::map<std::string, pugi::xml_node> unplaced_trees;
  for (const pugi::xml_node tree : root.children("BehaviorTree"))
    unplaced_trees[tree.attribute("ID").value()] = tree;
  auto other = others.begin();
  pugi::xml_node last_tree;
  for (const Value& part : layout.at("parts").as_array()) {
    const XmlLayout own = XmlLayout::from_value(part);
    if (part.find("tree") == nullptr) {
      if (other != others.end()) draft.layout(root.append_move(*other++)).before = own.before;
    } else if (unplaced_trees.contains(part.text_at("tree"))) {
      last_tree = root.append_move(unplaced_trees.extract(part.text_at("tree")).mapped());
      draft.layout(last_tree) = own;
    }
  }
  // What is new, or comes from other files, follows its own kind.
  for (const auto& [id, tree] : unplaced_trees) {
    if (last_tree) last_tree = root.insert_move_after(tree, last_tree);
  }
  for (; other != others.end(); ++other) root.append_move(*other);
}

}  // namespace sandpit::io::btcpp
