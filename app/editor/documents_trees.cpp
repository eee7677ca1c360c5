#include "app/editor/documents.hpp"
#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::app::editor {

/// The one in which it has fewest problems; among those the open one, unless the tree is from another
/// program, and otherwise the one with fewest nodes of its own.
const sim::SceneType& Documents::scene_for(const bt::Source& tree) const {
  std::optional<std::tuple<std::size_t, bool, std::size_t, const sim::SceneType*>> best;
  for (const sim::SceneType* scene : catalog_.scenes) {
    if (scene->info.trees.empty()) continue;
    bt::Keys shared_keys = scene->info.nodes->shared_keys;
    const bt::Tree compiled = bt::compile(tree, *scene->info.nodes, shared_keys);
    const bool is_foreign = std::ranges::any_of(
        compiled.origins, [](const bt::Node* node) { return !node->placeholder.empty(); });
    const std::tuple rank{compiled.problems.size(), is_foreign || !current_ || scene != &current_->scene,
                          scene->info.nodes->types.size(), scene};
    if (!best || rank < *best) best = rank;
  }
  if (!best) throw InputError("no scene has behavior trees");
  return *std::get<3>(*best);
}

void Documents::adopt_tree(const bt::Source& tree, const std::string& file_or_name, const std::string& path) {
  const sim::SceneType& scene = *at_place(file_or_name, [&] { return &scene_for(tree); });
  if (scene.info.trees.size() ==
      1) {  // The tree is then all that there is, so it is a new document and no edit.
    const std::string name(scene.info.trees[0].name);
    sim::Document document = sim::Document::of(scene);
    document.setup.set_tree(name, tree.to_value());
    return show(document, [=, this](Workspace& workspace) {
      log::info("Opened " + file_or_name);
      report_problems(workspace, tree, file_or_name);
      if (!path.empty()) follow_tree_file(workspace, name, path);
    });
  }
  switch_to(scene);
  // A file that is named after one of the scene's trees replaces that one; any other, the one that is shown.
  const Names names = names_of(current_->info.trees);
  const std::string_view file = io::file_name_of(file_or_name);
  const auto named = std::ranges::find(names, file.substr(0, file.find('.')));
  use_tree(*current_, named != names.end() ? *named : names[current_->trees.tree], tree, file_or_name);
  if (!path.empty()) follow_tree_file(*current_, names[current_->trees.tree], path);
}

void Documents::use_tree(Workspace& workspace, const std::string& name, const bt::Source& tree,
                         const std::string& file) {
  report_problems(workspace, tree, file);
  workspace.trees.replace(name, tree);
  log::info(cat(name, " now runs ", file));
}

/// Past a limit it throws. With mere problems a tree opens, so that they can be seen and mended on their
/// nodes.
void Documents::report_problems(const Workspace& workspace, const bt::Source& tree, const std::string& file) {
  bt::Keys shared_keys = workspace.info.nodes->shared_keys;
  const bt::Tree compiled =
      at_place(file, [&] { return bt::compile(tree, *workspace.info.nodes, shared_keys); });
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
                   const bt::Source tree =
                       catalog_.load_tree(path, nullptr, warnings, {.library = still_open->info.nodes.get()});
                   log::warnings(warnings);
                   use_tree(*still_open, name, tree, path);
                 });
}

void Documents::open_tree() {
  dialogs_.choose_file(
      {"Open tree", io::tree_extensions},
      [this, workspace = current_, name = current_->trees.name()](const std::string& path) {
        Warnings warnings;
        use_tree(*workspace, name,
                 catalog_.load_tree(path, nullptr, warnings, {.library = workspace->info.nodes.get()}), path);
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
      {"Save tree", io::tree_extensions, suggested},
      [=, this, workspace = current_, name = desk.name(), source = desk.source()](const std::string& path) {
        Warnings losses;
        io::save_tree(*source, path, losses);
        log::warnings(losses);
        follow_tree_file(*workspace, name, path);
        sound ? log::info("Saved " + path)
              : log::warning(cat("Saved ", path,
                                 " with problems: the editor can open it, but commands will refuse it."));
      });
}

}  // namespace sandpit::app::editor
