#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_files.hpp"
#include "sandpit/core/io/detail/btcpp_models.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/detail/xml_layout.hpp"
#include "sandpit/core/io/file.hpp"

// Saves a tree over the files that it was read from, by changing only their elements for its own trees.
namespace sandpit::io {
namespace {

using btcpp::Files;

pugi::xml_node tree_element(pugi::xml_node root, const std::string& id) {
  return root.find_child([&id](pugi::xml_node child) {
    return std::string_view(child.name()) == "BehaviorTree" && id == child.attribute("ID").value();
  });
}

pugi::xml_node blackboard_comment(pugi::xml_node root) {
  return root.find_child([](pugi::xml_node child) {
    return child.type() == pugi::node_comment && trim(child.value()).starts_with(btcpp::blackboard_mark);
  });
}

/// A copy of a file, in which some of the children of <root> are replaced.
class EditedFile {
 public:
  explicit EditedFile(const Xml& xml)
      : draft_(detail::XmlStyle::of(xml)), root_(draft_.append_copy(draft_.document(), xml, xml.root())) {}

  pugi::xml_node root() const { return root_; }
  std::string text() const { return draft_.text(); }
  void remove(pugi::xml_node node) { draft_.remove(node); }

  /// Either may be null. `fresh` is a node of `written`, and its copy is returned.
  pugi::xml_node replace(pugi::xml_node old, const Xml& written, pugi::xml_node fresh) {
    const pugi::xml_node copy = fresh ? draft_.append_copy(root_, written, fresh) : pugi::xml_node();
    if (copy && old) {
      root_.insert_move_before(copy, old);
      draft_.layout(copy).before = draft_.layout(old).before;
    }
    draft_.remove(old);
    return copy;
  }

  /// A <BehaviorTree> that is there already keeps its own tags.
  void set_tree(const std::string& id, const Xml& written) {
    const pugi::xml_node old = tree_element(root_, id);
    const pugi::xml_node fresh = tree_element(written.root(), id);
    if (!old) {
      replace(old, written, fresh);
      return;
    }
    while (old.first_child()) draft_.remove(old.first_child());
    for (const pugi::xml_node child : fresh) draft_.append_copy(old, written, child);
  }

 private:
  detail::XmlDraft draft_;
  pugi::xml_node root_;
};

/// The files that a tree came from, as they are on disk now.
class Homes {
 public:
  Homes(const bt::Source& source, const ReadOptions& options)
      : first_(read_file(options.path)), files_(&first_, options, ignored_) {
    if (const Value kept = source.xml; kept.find("main") != nullptr)
      files_.fetch(kept.text_at("main"), nullptr);
    for (const bt::Subtree& subtree : source.subtrees) files_.fetch(subtree.name, nullptr);
  }

  const Files& files() const { return files_; }
  const Files::File& first() const { return files_.included().front(); }
  const Files::File& of(const std::string& id) const {
    return files_.trees().contains(id) ? *files_.trees().at(id).file : first();
  }

 private:
  Warnings ignored_;
  Xml first_;
  Files files_;
};

void replace_models(EditedFile& file, const Xml& written, const Files& files) {
  const pugi::xml_node old = file.root().child(btcpp::models_tag);
  while (old.next_sibling(btcpp::models_tag)) file.remove(old.next_sibling(btcpp::models_tag));
  const pugi::xml_node list = file.replace(old, written, written.root().child(btcpp::models_tag));
  for (pugi::xml_node entry = list.first_child(); entry;) {
    const pugi::xml_node next = entry.next_sibling();
    const std::optional<bt::Model> model = btcpp::model_from(entry);
    const bool is_declared_elsewhere = model && files.models().contains(model->name) &&
                                       files.models().at(model->name) == *model &&
                                       !files.home_of_model(model->name).path.empty();
    if (is_declared_elsewhere) file.remove(entry);
    entry = next;
  }
  if (!list.first_child()) file.remove(list);
}

}  // namespace

Names other_files_of(const bt::Source& source, const ReadOptions& options) {
  std::set<std::string> paths;
  const Homes homes(source, options);
  for (const Files::File& file : homes.files().included()) paths.insert(file.path);
  for (const auto& tree : homes.files().trees()) paths.insert(tree.second.file->path);
  paths.erase("");
  return {paths.begin(), paths.end()};
}

std::vector<FileText> btcpp_texts_in_place(const bt::Source& now, const bt::Source& before,
                                           const ReadOptions& options, Warnings& warnings) {
  const Homes homes(before, options);
  const bool is_version_3 = homes.first().is_version_3;
  const Xml written(btcpp_text(now, is_version_3 ? 3 : 4, warnings));
  Warnings repeated;
  const Xml in_other_version(btcpp_text(now, is_version_3 ? 4 : 3, repeated));
  std::map<std::string, EditedFile> copies;
  const auto copy_of = [&copies](const Files::File& file) -> EditedFile& {
    return copies.try_emplace(file.path, *file.xml).first->second;
  };

  EditedFile& first = copy_of(homes.first());
  for (const auto& [id, tree] : homes.files().trees()) {
    const bool was_removed = before.root_of(id) != nullptr && !tree_element(written.root(), id);
    if (was_removed && tree.file->path.empty()) first.remove(tree_element(first.root(), id));
  }
  for (const pugi::xml_node tree : written.root().children("BehaviorTree")) {
    const std::string id = tree.attribute("ID").value();
    const std::string part = now.root_of(id) == nullptr ? "" : id;
    const Files::File& home = homes.of(id);
    const bool is_unchanged = before.root_of(part) != nullptr && *before.root_of(part) == *now.root_of(part);
    if (is_unchanged && !home.path.empty()) continue;
    copy_of(home).set_tree(id, home.is_version_3 == is_version_3 ? written : in_other_version);
  }
  if (now.blackboard != before.blackboard)
    first.replace(blackboard_comment(first.root()), written, blackboard_comment(written.root()));
  const pugi::xml_node models = written.root().child(btcpp::models_tag);
  if (now.models != before.models || models.find_child(btcpp::is_own_model))
    replace_models(first, written, homes.files());

  std::vector<FileText> texts;
  texts.reserve(copies.size());
  for (const auto& [path, copy] : copies) texts.push_back({path.empty() ? options.path : path, copy.text()});
  return texts;
}

}  // namespace sandpit::io
