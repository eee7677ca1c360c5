#include <utility>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/bt/tree.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_elements.hpp"
#include "sandpit/core/io/detail/btcpp_layout.hpp"
#include "sandpit/core/io/detail/btcpp_models.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/detail/btcpp_nodes.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {
namespace {

using namespace btcpp;

/// A file that lists every registered type has the built-in ones too, and those are not the program's own.
bool is_built_in(const bt::Model& model) {
  return model.name == bt::subtree_type || spelling_of_theirs(model.name) != nullptr;
}

bool is_blackboard_comment(pugi::xml_node node) {
  return node.type() == pugi::node_comment && trim(node.value()).starts_with(blackboard_mark);
}

/// For a child of <root>: whether it is kept as text, since nothing else in the tree stands for it.
bool is_kept_as_text(pugi::xml_node child) {
  if (child.type() != pugi::node_element)
    return child.type() == pugi::node_comment && !is_blackboard_comment(child);
  const std::string_view tag = child.name();
  const bool is_followed_include = tag == "include" && !child.attribute("ros_pkg");
  return tag != "BehaviorTree" && !is_followed_include && !child.attribute(own_mark);
}

class Reader {
 public:
  Reader(const Xml* xml, const ReadOptions& options, Warnings& warnings)
      : options_(options),
        warnings_(warnings),
        files_(xml, options, warnings),
        nodes_(files_, options.library) {}

  bt::Source read(const Xml& xml) {
    if (files_.trees().empty() && !files_.models().empty())
      throw InputError(
          "there is no <BehaviorTree>, only node models; open a tree, with this file's folder as "
          "--tree-path");
    if (files_.trees().empty()) throw InputError("there is no <BehaviorTree>");
    style_ = detail::XmlStyle::of(xml);
    keep_frame(xml);
    for (const Files::File& file : files_.included()) at_file(file, [&] { keep_elements(file); });
    const std::string stated = options_.main_tree.empty()
                                   ? xml.root().attribute("main_tree_to_execute").value()
                                   : options_.main_tree;
    if (!stated.empty()) files_.fetch(stated, nullptr);
    std::map<std::string, bt::Node> roots = read_trees();
    const std::string main = main_tree(stated);
    source_.root = roots.at(main);
    if (!nodes_.is_used(main)) roots.erase(main);
    if (main != "Main") kept_.set("main", main);
    keep_layout(xml, main, roots.size() + 1);
    return finished(std::move(roots));
  }

  bt::Source complete(bt::Source source) {
    source_ = std::move(source);
    kept_ = source_.xml;
    if (kept_.find(layout_key) != nullptr) style_ = detail::XmlStyle::from_value(kept_.at(layout_key));
    bt::for_each_node(source_, [this](const bt::Node& node, const std::string& /*path*/) {
      const Value* name = node.type == bt::subtree_type ? node.param("tree") : nullptr;
      if (name != nullptr && name->is_text() && source_.root_of(name->as_text()) == nullptr)
        files_.fetch(name->as_text(), nullptr);
    });
    return finished(read_trees());
  }

 private:
  template <class Action>
  static std::invoke_result_t<Action> at_file(const Files::File& file, Action action) {
    return file.path.empty() ? action() : at_place(file.path, action);
  }

  void keep(const char* key, Value item) {
    if (kept_.find(key) == nullptr) kept_.set(key, Value::Array());
    std::ranges::find(kept_.as_object(), key, &Value::Object::value_type::first)
        ->second.push(std::move(item));
  }

  void keep_frame(const Xml& xml) {
    Value attributes = attributes_of(xml, xml.root());
    attributes.erase("BTCPP_format");
    attributes.erase("main_tree_to_execute");
    if (files_.included().front().is_version_3) kept_.set("version", 3);
    if (!attributes.as_object().empty()) kept_.set("attributes", attributes);
    if (files_.are_for_nav2_1_5()) kept_.set(nav2_1_5_key, true);
  }

  void keep_layout(const Xml& xml, const std::string& main, std::size_t tree_count) {
    const bool is_version_3 = files_.included().front().is_version_3;
    const pugi::xml_attribute stated_main = xml.root().attribute("main_tree_to_execute");
    // A main tree that the user chose counts as an edit, so that an export names it.
    const std::string unedited_main = options_.main_tree.empty() ? main : stated_main.value();
    pugi::xml_document scratch;
    Value layout = layout_of_file(
        files_, main, append_root(scratch, is_version_3, unedited_main, Kept{kept_}), is_kept_as_text);
    if (!is_version_3 && !xml.root().attribute("BTCPP_format")) layout.set("has_no_format", true);
    if (!stated_main) {
      const auto own_trees = xml.root().children("BehaviorTree");
      layout.set("trees_without_main",
                 std::min<std::size_t>(tree_count, std::distance(own_trees.begin(), own_trees.end())));
    }
    if (!layout.as_object().empty()) kept_.set(layout_key, std::move(layout));
    for (const std::string& type : nodes_.undeclared_types()) keep(undeclared_types_key, type);
  }

  void keep_elements(const Files::File& file) {
    for (const pugi::xml_node child : file.xml->root()) {
      if (is_blackboard_comment(child)) {
        source_.blackboard = at_place("the blackboard comment", [&] {
          return parse_json(trim(child.value()).substr(blackboard_mark.size())).as_object();
        });
      }
      if (!is_kept_as_text(child)) continue;
      keep("elements", detail::indented_source_of(*file.xml, child));
      if (std::string_view(child.name()) == "include")
        nodes_.note_unrun(cat("the include of ", quote(child.attribute("path").value()),
                              " from a ROS package (try --tree-path)"));
    }
  }

  /// Reading one may fetch others.
  std::map<std::string, bt::Node> read_trees() {
    std::map<std::string, bt::Node> roots;
    while (roots.size() < files_.trees().size()) {
      for (const auto& [id, tree] : files_.trees()) {
        if (!roots.contains(id))
          roots[id] = at_file(*tree.file, [&, &found = tree] { return read_tree(found); });
      }
    }
    return roots;
  }

  bt::Node read_tree(const Files::TreeAt& tree) {
    const Value::Object attributes = attributes_of(*tree.file->xml, tree.element);
    if (attributes.size() > (tree.element.attribute("ID") ? 1U : 0U)) keep("trees", attributes);
    bt::Node root = nodes_.read(tree);
    keep_node_layouts(root, tree, style_);
    return root;
  }

  std::string main_tree(const std::string& stated) const {
    Names all;
    Names unused;
    Names unused_of_its_own;
    for (const auto& [id, tree] : files_.trees()) {
      all.push_back(id);
      if (nodes_.is_used(id)) continue;
      unused.push_back(id);
      if (tree.file->path.empty()) unused_of_its_own.push_back(id);
    }
    if (!stated.empty()) return all[index_of_name("main tree", stated, all)];
    if (unused.empty())
      throw InputError(
          cat("a cycle of subtrees: each of ", join(all), " is used by another, so none is the main one"));
    const Names& candidates = unused_of_its_own.empty() ? unused : unused_of_its_own;
    if (candidates.size() > 1)
      options_.ask({"Several trees are used by no other, and there is no main_tree_to_execute.", candidates,
                    &ReadOptions::main_tree},
                   "--main-tree");
    return candidates[0];
  }

  void add_models() {
    for (const auto& [name, model] : files_.models()) {
      if (is_built_in(model) || source_.model_of(name) != nullptr) continue;
      source_.models.push_back(model);
      keep(files_.is_in_folders(files_.home_of_model(name)) ? borrowed_models_key : read_models_key, name);
    }
  }

  /// Their keys hold text, which each port reads as it needs. That is only worth its cost where types would
  /// clash.
  void loosen_keys_if_needed() {
    bt::Keys shared_keys = nodes_.library().shared_keys;
    if (!bt::compile_draft(source_, nodes_.library(), shared_keys).has_clashing_keys) return;
    source_.has_loose_keys = true;
  }

  bt::Source finished(std::map<std::string, bt::Node> subtrees) {
    for (auto& [id, root] : subtrees) {
      if (id.empty() || id == "root") throw InputError(cat("only the main tree can have the ID ", quote(id)));
      if (source_.root_of(id) == nullptr) source_.subtrees.push_back({id, std::move(root)});
    }
    add_models();
    if (!kept_.is_null()) source_.xml = std::move(kept_.as_object());
    if (!files_.trees().empty()) loosen_keys_if_needed();
    nodes_.add_warnings(warnings_);
    // Through its JSON form, which puts it in its normal order.
    Warnings none;
    return bt::Source::from_value(source_.to_value(), none);
  }

  const ReadOptions& options_;
  Warnings& warnings_;
  Files files_;
  NodeReader nodes_;
  bt::Source source_;
  Value kept_;
  detail::XmlStyle style_;
};

}  // namespace

bt::Source read_btcpp(const Xml& xml, const ReadOptions& options, Warnings& warnings) {
  return Reader(&xml, options, warnings).read(xml);
}

bt::Source with_parts_from_folders(bt::Source source, const ReadOptions& options, Warnings& warnings) {
  return options.tree_folders.empty() ? std::move(source)
                                      : Reader(nullptr, options, warnings).complete(std::move(source));
}

std::vector<bt::Model> read_btcpp_models(const Xml& xml) {
  std::vector<bt::Model> models;
  for (const pugi::xml_node list : xml.root().children(models_tag)) {
    for (const pugi::xml_node entry : list) {
      const std::optional<bt::Model> model = model_from(entry);
      if (model && !is_built_in(*model) && !is_own_model(entry)) models.push_back(*model);
    }
  }
  return models;
}

bool holds_only_models(const Xml& xml) {
  const pugi::xml_node root = xml.root();
  return root.child(models_tag) && !root.child("BehaviorTree") && !root.child("include");
}

}  // namespace sandpit::io
