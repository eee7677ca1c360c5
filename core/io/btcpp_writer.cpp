#include <pugixml.hpp>

#include <map>
#include <set>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_checks.hpp"
#include "sandpit/core/io/detail/btcpp_elements.hpp"
#include "sandpit/core/io/detail/btcpp_layout.hpp"
#include "sandpit/core/io/detail/btcpp_models.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

using namespace btcpp;

using XmlNodes = std::vector<pugi::xml_node>;

pugi::xml_node add_comment(pugi::xml_node parent, const std::string& text) {
  pugi::xml_node comment = parent.append_child(pugi::node_comment);
  comment.set_value(text.c_str());
  return comment;
}

void add_comments(pugi::xml_node parent, const Value::Array& comments, XmlNodes& added) {
  for (const Value& comment : comments) added.push_back(add_comment(parent, comment.as_text()));
}

bool came_as_version_3(const Kept& kept) {
  return kept.has("version") && kept.value.at("version") == Value(3);
}

class Writer {
 public:
  Writer(const bt::Source& source, int version)
      : source_(source),
        kept_{source.xml},
        layout_{kept_.has(layout_key) ? kept_.value.at(layout_key) : Value()},
        is_version_3_(version == 0 ? came_as_version_3(kept_) : version == 3),
        keeps_version_(is_version_3_ == came_as_version_3(kept_)),
        elements_(source, is_version_3_, keeps_version_),
        draft_(detail::XmlStyle::from_value(layout_.value)) {}

  std::string write(Warnings& warnings) {
    for (const Value& comment : kept_.list("comments")) add_comment(draft_.document(), comment.as_text());
    std::string main = kept_.text("main", "Main");
    // A subtree has the main tree's ID only if it is that tree.
    while (!main.empty() && source_.root_of(main) != nullptr && *source_.root_of(main) != source_.root)
      main += "_";
    const pugi::xml_node root = append_root(draft_.document(), is_version_3_, main, kept_);
    write_blackboard(root);
    write_tree(root, main, source_.root);
    for (const bt::Subtree& subtree : source_.subtrees) {
      if (subtree.name != main) write_tree(root, subtree.name, subtree.root);
    }
    apply_file_layout(layout_.value, root, write_kept_elements(root), draft_);
    write_models(root);
    if (!keeps_version_ || needs_its_format(root) || needs_its_main_tree()) draft_.spell_out(root);

    std::set<std::string>& losses = elements_.losses;
    if (!elements_.nav2_types.empty())
      losses.insert(cat("BehaviorTree.CPP has ",
                        join({elements_.nav2_types.begin(), elements_.nav2_types.end()}),
                        " only where Nav2 registers them"));
    for (const std::string& difference : differences_in(source_, main)) losses.insert(difference);
    warnings.insert(warnings.end(), losses.begin(), losses.end());
    return draft_.text();
  }

 private:
  /// A file may leave its version out, until an edit takes away what showed it.
  bool needs_its_format(pugi::xml_node root) const {
    return !is_version_3_ && layout_.has("has_no_format") && looks_like_version_3(root);
  }

  /// A file may leave its main tree unnamed, until an edit changes which trees could be the main one.
  bool needs_its_main_tree() const {
    if (!layout_.has("trees_without_main")) return false;
    const auto is_used = [this](const bt::Subtree& subtree) {
      return elements_.used_types.contains(subtree.name);
    };
    return layout_.value.at("trees_without_main") != Value(source_.subtrees.size() + 1) ||
           !std::ranges::all_of(source_.subtrees, is_used);
  }

  XmlNodes write_kept_elements(pugi::xml_node root) {
    XmlNodes written;
    for (const Value& element : kept_.list("elements")) {
      const Xml checked(cat("<kept>\n", element.as_text(), "</kept>"));
      for (const pugi::xml_node part : checked.root()) {
        written.push_back(draft_.append_copy(root, checked, part));
        draft_.layout(written.back()).before.reset();
      }
    }
    return written;
  }

  void write_blackboard(pugi::xml_node root) {
    if (source_.blackboard.empty()) return;
    std::string json = json_line(source_.blackboard);
    for (std::size_t at = 0; (at = json.find("--", at)) != std::string::npos;)
      json.replace(at, 1, "\\u002d");  // A comment cannot hold two.
    add_comment(root, cat(" ", blackboard_mark, " ", json, " "));
    elements_.losses.insert("the blackboard's starting values are in a comment, which only sandpit reads");
  }

  void write_tree(pugi::xml_node root, const std::string& id, const bt::Node& top) {
    const pugi::xml_node element = root.append_child("BehaviorTree");
    const Value::Array trees = kept_.list("trees");
    const auto own = std::ranges::find_if(
        trees, [&id](const Value& attributes) { return Kept{attributes}.text("ID") == id; });
    set_all(element, own != trees.end() ? own->as_object()
                     : id.empty()       ? Value::Object()
                                        : Value::Object{{"ID", id}});
    write_node(element, top, true);
  }

  /// Their library takes only one list.
  pugi::xml_node merged_models(pugi::xml_node root) {
    pugi::xml_node list = root.child(models_tag);
    while (const pugi::xml_node further = list.next_sibling(models_tag)) {
      while (further.first_child()) list.append_move(further.first_child());
      draft_.remove(further);
    }
    return list ? list : root.append_child(models_tag);
  }

  bool is_listed(const char* key, const std::string& model) const {
    return std::ranges::count(kept_.list(key), Value(model)) > 0;
  }

  /// An entry that was read stays letter for letter, unless its model has been changed or removed since.
  void write_models(pugi::xml_node root) {
    const bool was_empty = root.child(models_tag) && !root.child(models_tag).first_child();
    pugi::xml_node list = merged_models(root);

    std::set<std::string> written;
    for (const pugi::xml_node entry : std::vector<pugi::xml_node>(list.begin(), list.end())) {
      const std::optional<bt::Model> old = model_from(entry);
      if (!old) continue;
      const bt::Model* model = source_.model_of(old->name);
      const bool is_outdated = model != nullptr ? *model != *old : is_listed(read_models_key, old->name);
      if (is_outdated || is_own_model(entry) || !written.insert(old->name).second) draft_.remove(entry);
    }
    for (const bt::Model& model : source_.models) {
      const bool is_needless =
          is_listed(borrowed_models_key, model.name) && !elements_.used_types.contains(model.name);
      if (!written.contains(model.name) && !is_needless) write_model(list.append_child("Action"), model);
    }
    write_own_models(list);
    if (!list.first_child() && !was_empty) draft_.remove(list);
  }

  void write_own_models(pugi::xml_node list) {
    // The program of a file that used one without declaring it has a node of that name.
    for (const Value& type : kept_.list(undeclared_types_key)) elements_.own_types.erase(type.as_text());
    if (elements_.own_types.empty()) return;
    const bool has_only_these = !list.first_child();
    if (has_only_these) add_attribute(list, own_mark, "true");
    Names names;
    for (const auto& [type, model] : elements_.own_types) {
      pugi::xml_node entry = list.append_child(model.first);
      add_attribute(entry, "ID", names.emplace_back(type));
      if (!has_only_these) add_attribute(entry, own_mark, "true");
      for (const std::string& port : model.second)
        add_attribute(entry.append_child("input_port"), "name", port);
    }
    elements_.losses.insert(
        cat("BehaviorTree.CPP has no ", join(names),
            names.size() == 1 ? "; it is declared in TreeNodesModel, and a program must register it"
                              : "; they are declared in TreeNodesModel, and a program must register them"));
  }

  /// `is_top` is for the root of a tree, which also keeps the comments that follow it.
  void write_node(pugi::xml_node parent, const bt::Node& node, bool is_top = false) {
    const Kept kept{node.xml};
    XmlNodes comments;
    add_comments(parent, kept.list("comments"), comments);
    if (!node.placeholder.empty() && node.placeholder != bt::first_guess(node.type, node.children.size()))
      add_comment(parent, cat(" ", placeholder_mark, " ", node.placeholder, " "));
    const pugi::xml_node element = elements_.write(parent, node);
    for (const bt::Node& child : node.children) write_node(element, child);
    add_comments(element, kept.list("last_comments"), comments);
    if (is_top) add_comments(parent, kept.list("comments_after"), comments);
    apply_node_layout(node, element, comments, draft_);
    if (!keeps_version_) draft_.spell_out(element);
  }

  const bt::Source& source_;
  const Kept kept_;
  const Kept layout_;
  const bool is_version_3_;
  const bool keeps_version_;
  ElementWriter elements_;
  detail::XmlDraft draft_;
};

/// Without all that an export keeps only in order to diff cleanly.
std::string plain_btcpp_text(bt::Source source) {
  const auto drop = [](Value::Object& xml, std::string_view key) {
    std::erase_if(xml, [key](const auto& kept) { return kept.first == key; });
  };
  drop(source.xml, layout_key);
  bt::change_each_node(source,
                       [&drop](bt::Node& node, const std::string& /*path*/) { drop(node.xml, layout_key); });
  Warnings ignored;
  return xml_text(Xml(btcpp_text(source, 0, ignored)).root());
}

}  // namespace

std::string btcpp_models_text(const std::vector<bt::Model>& models) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("root");
  add_attribute(root, "BTCPP_format", "4");
  pugi::xml_node list = root.append_child(models_tag);
  for (const bt::Model& model : models) write_model(list.append_child(), model);
  return xml_text(document);
}

bool differ_only_in_layout(const bt::Source& a, const bt::Source& b) {
  return plain_btcpp_text(a) == plain_btcpp_text(b);
}

std::string btcpp_text(const bt::Source& source, int version, Warnings& warnings) {
  return Writer(source, version).write(warnings);
}

}  // namespace sandpit::io
