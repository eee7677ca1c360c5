#include "app/editor/documents.hpp"
#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::app::editor {

void Documents::adopt_tree(const bt::Source& tree, const std::string& file_or_name, const std::string& path) {
  if (!current_ || current_->info.trees.empty()) {
    const auto scene = std::ranges::find_if(
        catalog_.scenes, [](const sim::SceneType* type) { return !type->info.trees.empty(); });
    if (scene == catalog_.scenes.end()) throw InputError(cat(file_or_name, ": no scene has behavior trees"));
    switch_to(**scene);
  }
  // A file that is named after one of the scene's trees replaces that one; any other, the one that is shown.
  const Names names = names_of(current_->info.trees);
  const std::string_view file = io::file_name_of(file_or_name);
  const auto named = std::ranges::find(names, file.substr(0, file.find('.')));
  use_tree(*current_, named != names.end() ? *named : names[current_->trees.tree], tree, file_or_name);
  if (!path.empty()) follow_tree_file(*current_, names[current_->trees.tree], path);
}

void Documents::use_tree(Workspace& workspace, const std::string& name, const bt::Source& tree,
                         const std::string& file) {
  // Past a limit it is refused. With mere problems it opens, so that they can be seen and mended on their
  // nodes.
  bt::Keys shared_keys = workspace.info.nodes->shared_keys;
  const bt::Tree compiled =
      at_place(file, [&] { return bt::compile(tree, *workspace.info.nodes, shared_keys); });
  workspace.trees.replace(name, tree);
  log::info(cat(name, " now runs ", file));
  for (const std::string& warning : compiled.warnings) log::warning(cat(file, ": ", warning));
  attempt([&] { at_place(file, [&] { compiled.require_sound(); }); });
}

void Documents::follow_tree_file(Workspace& workspace, const std::string& name, const std::string& path) {
  workspace.trees.files[name] = path;
  watcher_.watch(cat(workspace.info.name, "/", name), path,
                 [=, this, watched = std::weak_ptr(find(workspace.scene))] {
                   const auto still_open = watched.lock();
                   if (!still_open) return;
                   Warnings warnings;
                   const bt::Source tree = catalog_.load_tree(path, nullptr, warnings);
                   log::warnings(warnings);
                   use_tree(*still_open, name, tree, path);
                 });
}

void Documents::open_tree() {
  dialogs_.choose_file({"Open tree", {".json"}},
                       [this, workspace = current_, name = current_->trees.name()](const std::string& path) {
                         Warnings warnings;
                         use_tree(*workspace, name, catalog_.load_tree(path, nullptr, warnings), path);
                         log::warnings(warnings);
                         follow_tree_file(*workspace, name, path);
                       });
}

void Documents::save_tree() {
  TreeDesk& desk = current_->trees;
  const std::string suggested =
      desk.files.contains(desk.name()) ? desk.files[desk.name()] : desk.name() + ".json";
  const bool sound = desk.compiled().problems.empty();
  dialogs_.choose_file(
      {"Save tree", {".json"}, suggested},
      [=, this, workspace = current_, name = desk.name(), source = desk.source()](const std::string& path) {
        io::write_file(path, io::tree_text(*source));
        follow_tree_file(*workspace, name, path);
        sound ? log::info("Saved " + path)
              : log::warning(cat("Saved ", path,
                                 " with problems: the editor can open it, but commands will refuse it."));
      });
}

}  // namespace sandpit::app::editor
