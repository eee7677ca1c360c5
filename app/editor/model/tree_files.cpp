#include "app/editor/model/tree_files.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {

void TreeFiles::use(Workspace& workspace, const std::string& name, const bt::Source& tree,
                    const std::string& source) {
  report_problems(workspace.declared(), tree, source);
  workspace.trees.replace(name, tree);
  log::info(cat(name, " now runs ", source));
}

void TreeFiles::report_problems(const sim::SceneInfo& info, const bt::Source& tree,
                                const std::string& source) {
  bt::Keys shared_keys = info.nodes->shared_keys;
  const bt::Tree compiled =
      at_place(source, [&] { return bt::compile_draft(tree, *info.nodes, shared_keys); });
  for (const std::string& warning : compiled.warnings) log::warning(cat(source, ": ", warning));
  attempt([&] { at_place(source, [&] { compiled.require_sound(); }); });
}

void TreeFiles::follow(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file) {
  workspace.parts.trees[name] = file;
  const auto changed = [this, name, path = file.path,
                        watched = std::weak_ptr(services_.documents.find(workspace.scene))] {
    if (const auto still_open = watched.lock()) take_outside_change(*still_open, name, path);
  };
  // A watch for each path, because an undo can bring an earlier file back.
  services_.watcher.watch(cat(workspace.info.name, "/", name, "/", file.path), file.path, changed);
  for (const PartFiles::File& other : file.others)
    services_.watcher.watch(cat(workspace.info.name, "/", name, "/", file.path, "/", other.path), other.path,
                            changed);
}

void TreeFiles::take_outside_change(Workspace& open_one, const std::string& name, const std::string& path) {
  // Weakly, or the session's own thread could be left to end the session.
  open_one.with_document([=, this, watched = std::weak_ptr(services_.documents.find(open_one.scene))](
                             const sim::Document& document, const auto& /*original*/) {
    const auto workspace = watched.lock();
    if (!workspace) return;
    const auto linked = workspace->parts.trees.find(name);
    if (linked == workspace->parts.trees.end()) return;
    const PartFiles::TreeFile& file = linked->second;
    if (file.path != path || file.changed_outside() == nullptr) return;
    const Then reload = [=, this] { load(*workspace, name, file); };
    const Value newest = sim::newest_trees(document);
    if (newest.find(name) == nullptr || newest.at(name) == file.content) return reload();
    services_.questions.ask(
        "The tree's file has changed",
        cat(quote(io::file_name_of(file.changed_outside()->path)),
            " has been changed by another program, and you have changes that are not saved."),
        {{"Keep mine"}, {"Load the file", reload}, {"Cancel"}});
  });
}

void TreeFiles::load(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file) {
  io::ReadOptions reading = services_.settings.reading(file.reading);
  reading.library = workspace.declared().nodes.get();
  Warnings warnings;
  const bt::Source tree = services_.catalog.load_tree(file.path, nullptr, warnings, reading);
  log::warnings(warnings);
  PartFiles::TreeFile loaded = PartFiles::TreeFile::just_read(file.path, tree, reading);
  loaded.asks_first = file.asks_first;
  use(workspace, name, tree, loaded.path);
  follow(workspace, name, loaded);
}

void TreeFiles::search_folder(Workspace& workspace) {
  services_.questions.choose_file(
      {.title = "Find subtrees and node types in a folder", .extensions = {".xml"}, .wants_folder = true},
      [this, kept = services_.documents.find(workspace.scene)](const std::string& folder) {
        complete_from(*kept, folder);
      });
}

void TreeFiles::complete_from(Workspace& workspace, const std::string& folder) {
  const std::shared_ptr<const bt::Source> before = workspace.trees.newest_source();
  const std::string name = workspace.trees.name();
  const auto linked = workspace.parts.trees.find(name);
  io::ReadOptions reading{.library = workspace.declared().nodes.get(), .tree_folders = {folder}};
  // Of several subtrees with one name, the nearest to this file is taken.
  if (linked != workspace.parts.trees.end()) reading.path = linked->second.path;
  bool lacks_xml_subtrees = false;
  bt::for_each_node(*before, [&](const bt::Node& node, const std::string& /*path*/) {
    lacks_xml_subtrees =
        lacks_xml_subtrees || (!node.placeholder.empty() &&
                               bt::kind_of(node, *before, *reading.library) == bt::Model::Kind::subtree);
  });
  // Those are placeholders, which only reading the XML again makes into SubTree nodes.
  Warnings warnings;
  Warnings already_given;
  const bt::Source whole = lacks_xml_subtrees
                               ? io::parse_tree(io::btcpp_text(*before, 0, already_given), warnings, reading)
                               : io::with_parts_from_folders(*before, reading, warnings);
  services_.settings.preference("tree_folder") = folder;
  workspace.trees.edit([&whole](bt::Source& source, bt::Node& /*root*/) { source = whole; });
  log::info(cat("Subtrees found there: ", whole.subtrees.size() - before->subtrees.size(),
                ". Node types: ", whole.models.size() - before->models.size(), "."));
  log::warnings(warnings);
  if (linked == workspace.parts.trees.end() || linked->second.changed_outside() != nullptr) return;
  io::ReadOptions again = linked->second.reading;
  again.tree_folders = {folder};
  again.library = reading.library;
  const std::string path = linked->second.path;
  PartFiles::TreeFile completed = PartFiles::TreeFile::just_read(
      path, services_.catalog.load_tree(path, nullptr, already_given, again), again);
  completed.asks_first = linked->second.asks_first;
  follow(workspace, name, completed);
}

void TreeFiles::ask_before_replacing(Workspace& workspace, const std::string& name, const Use& replace) {
  if (!workspace.is_unsaved()) return replace(workspace);
  const std::weak_ptr<Workspace> watched = services_.documents.find(workspace.scene);
  workspace.with_document([=, this](const sim::Document& document, const auto& /*original*/) {
    const auto kept = watched.lock();
    if (!kept) return;
    const auto linked = kept->parts.trees.find(name);
    const Value* saved =
        linked != kept->parts.trees.end() ? &linked->second.content : document.setup.trees->find(name);
    const Value newest = sim::newest_trees(document);
    if (newest.find(name) == nullptr || (saved != nullptr && newest.at(name) == *saved))
      return replace(*kept);
    saver_.ask_to_save_changes(*kept, [watched, replace] {
      if (const auto still_open = watched.lock()) replace(*still_open);
    });
  });
}

void TreeFiles::open(Workspace& workspace) {
  services_.questions.choose_file(
      {"Open tree", io::tree_extensions}, [this, kept = services_.documents.find(workspace.scene),
                                           name = workspace.trees.name()](const std::string& path) {
        ask_before_replacing(*kept, name,
                             [this, name, path](Workspace& target) { load(target, name, {{path}}); });
      });
}

void TreeFiles::save(Workspace& workspace) {
  const std::string& name = workspace.trees.name();
  const auto known = workspace.parts.trees.find(name);
  const std::string suggested = known != workspace.parts.trees.end() ? known->second.path : name + ".json";
  const auto write_to = [this, kept = services_.documents.find(workspace.scene),
                         tree = workspace.trees.newest_source()](const std::string& path) {
    write(*kept, path, true, [kept, tree, path] {
      bt::Keys shared_keys = kept->declared().nodes->shared_keys;
      if (bt::compile_draft(*tree, *kept->declared().nodes, shared_keys).problems.empty())
        return log::info("Saved " + path);
      log::warning(
          cat("Saved ", path, " with problems: the editor can open it, but commands will refuse it."));
    });
  };
  services_.questions.choose_file_to_save({"Save tree", io::tree_extensions, suggested}, write_to);
}

void TreeFiles::write(Workspace& workspace, const std::string& path, bool is_export, const Then& then) {
  const std::string name = workspace.trees.name();
  const std::shared_ptr<const bt::Source> tree = workspace.trees.newest_source();
  const auto linked = workspace.parts.trees.find(name);
  const bool is_its_own = linked != workspace.parts.trees.end() && linked->second.path == path;
  const PartFiles::TreeFile before = is_its_own ? linked->second : PartFiles::TreeFile();
  const Then write_it = [=, this, kept = services_.documents.find(workspace.scene)] {
    PartFiles::TreeFile file = is_its_own ? write_tree_back(before, *tree) : write_tree_file(path, *tree);
    file.asks_first = is_export && (!is_its_own || before.asks_first);
    // A recording cannot follow a file.
    if (!kept->info.is_recording) {
      follow(*kept, name, file);
      if (!is_its_own) kept->note_changed_links();
    }
    then();
  };
  services_.questions.confirm_losses(tree_losses(path, *tree, before.content), write_it);
}

}  // namespace sandpit::app::editor
