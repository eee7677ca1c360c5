#include "app/editor/model/tree_files.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::app::editor {

void TreeFiles::use(Workspace& workspace, const std::string& name, const bt::Source& tree,
                    const std::string& source) {
  report_problems(workspace.info, tree, source);
  workspace.trees.replace(name, tree);
  log::info(cat(name, " now runs ", source));
}

void TreeFiles::report_problems(const sim::SceneInfo& info, const bt::Source& tree,
                                const std::string& source) {
  bt::Keys shared_keys = info.nodes->shared_keys;
  const bt::Tree compiled = at_place(source, [&] { return bt::compile(tree, *info.nodes, shared_keys); });
  for (const std::string& warning : compiled.warnings) log::warning(cat(source, ": ", warning));
  attempt([&] { at_place(source, [&] { compiled.require_sound(); }); });
}

void TreeFiles::follow(Workspace& workspace, const std::string& name, const std::string& path,
                       Value content) {
  workspace.parts.trees[name] = {path, std::move(content), platform::file_version(path)};
  const auto changed = [this, name, path,
                        watched = std::weak_ptr(services_.documents.find(workspace.scene))] {
    const auto still_open = watched.lock();
    if (still_open && still_open->parts.trees[name].version != platform::file_version(path))
      load(*still_open, name, path);
  };
  watcher_.watch(cat(workspace.info.name, "/", name), path, changed);
}

void TreeFiles::load(Workspace& workspace, const std::string& name, const std::string& path) {
  Warnings warnings;
  const bt::Source tree =
      services_.catalog.load_tree(path, nullptr, warnings, {.library = workspace.info.nodes.get()});
  log::warnings(warnings);
  use(workspace, name, tree, path);
  follow(workspace, name, path, tree.to_value());
}

void TreeFiles::open(Workspace& workspace) {
  services_.questions.choose_file(
      {"Open tree", io::tree_extensions},
      [this, kept = services_.documents.find(workspace.scene),
       name = workspace.trees.name()](const std::string& path) { load(*kept, name, path); });
}

void TreeFiles::save(Workspace& workspace) {
  const TreeDesk& desk = workspace.trees;
  const auto known = workspace.parts.trees.find(desk.name());
  const std::string suggested =
      known != workspace.parts.trees.end() ? known->second.path : desk.name() + ".json";
  const auto write_to = [this, kept = services_.documents.find(workspace.scene), name = desk.name(),
                         tree = desk.newest_source()](const std::string& path) {
    follow(*kept, name, path, write_tree_file(path, *tree).content);
    bt::Keys shared_keys = kept->info.nodes->shared_keys;
    if (bt::compile(*tree, *kept->info.nodes, shared_keys).problems.empty())
      return log::info("Saved " + path);
    log::warning(cat("Saved ", path, " with problems: the editor can open it, but commands will refuse it."));
  };
  services_.questions.choose_file({"Save tree", io::tree_extensions, suggested}, write_to);
}

}  // namespace sandpit::app::editor
