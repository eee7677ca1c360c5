#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_files.hpp"
#include "sandpit/core/io/detail/btcpp_models.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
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

/// Either may be null.
void replace_child(pugi::xml_node parent, pugi::xml_node old, pugi::xml_node fresh) {
  if (fresh) old ? parent.insert_copy_before(fresh, old) : parent.append_copy(fresh);
  parent.remove_child(old);
}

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

void replace_models(pugi::xml_node root, pugi::xml_node written, const Files& files) {
  while (root.remove_child(btcpp::models_tag)) {
  }
  pugi::xml_node list = root.append_copy(written);
  for (pugi::xml_node entry = list.first_child(); entry;) {
    const pugi::xml_node next = entry.next_sibling();
    const std::optional<bt::Model> model = btcpp::model_from(entry);
    const bool is_declared_elsewhere = model && files.models().contains(model->name) &&
                                       files.models().at(model->name) == *model &&
                                       !files.home_of_model(model->name).path.empty();
    if (is_declared_elsewhere) list.remove_child(entry);
    entry = next;
  }
  if (!list.first_child()) root.remove_child(list);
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
  std::map<std::string, pugi::xml_document> copies;
  const auto root_of_copy = [&copies](const Files::File& file) {
    if (!copies.contains(file.path)) copies[file.path].reset(file.xml->document());
    return copies[file.path].document_element();
  };

  const pugi::xml_node first = root_of_copy(homes.first());
  for (const auto& [id, tree] : homes.files().trees()) {
    const bool was_removed = before.root_of(id) != nullptr && !tree_element(written.root(), id);
    if (was_removed && tree.file->path.empty()) replace_child(first, tree_element(first, id), {});
  }
  for (const pugi::xml_node tree : written.root().children("BehaviorTree")) {
    const std::string id = tree.attribute("ID").value();
    const std::string part = tree == written.root().child("BehaviorTree") ? "" : id;
    const Files::File& home = homes.of(id);
    const bool is_unchanged = before.root_of(part) != nullptr && *before.root_of(part) == *now.root_of(part);
    if (is_unchanged && !home.path.empty()) continue;
    const pugi::xml_node root = root_of_copy(home);
    replace_child(root, tree_element(root, id),
                  home.is_version_3 == is_version_3 ? tree : tree_element(in_other_version.root(), id));
  }
  if (now.blackboard != before.blackboard)
    replace_child(first, blackboard_comment(first), blackboard_comment(written.root()));
  const pugi::xml_node models = written.root().child(btcpp::models_tag);
  if (now.models != before.models || models.find_child(btcpp::is_own_model))
    replace_models(first, models, homes.files());

  std::vector<FileText> texts;
  texts.reserve(copies.size());
  for (const auto& [path, document] : copies)
    texts.push_back({path.empty() ? options.path : path, xml_text(document)});
  return texts;
}

}  // namespace sandpit::io
