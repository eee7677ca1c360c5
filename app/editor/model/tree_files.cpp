#include "app/editor/model/tree_files.hpp"

#include "app/base/log.hpp"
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
  const bt::Tree compiled = at_place(source, [&] { return bt::compile(tree, *info.nodes, shared_keys); });
  for (const std::string& warning : compiled.warnings) log::warning(cat(source, ": ", warning));
  attempt([&] { at_place(source, [&] { compiled.require_sound(); }); });
}

void TreeFiles::follow(Workspace& workspace, const std::string& name, const std::string& path,
                       Value content) {
  follow(workspace, name, {{path, platform::file_version(path)}, std::move(content)});
}

void TreeFiles::follow(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file) {
  workspace.parts.trees[name] = file;
  const auto changed = [this, name, path = file.path,
                        watched = std::weak_ptr(services_.documents.find(workspace.scene))] {
    if (const auto still_open = watched.lock()) take_outside_change(*still_open, name, path);
  };
  // A watch for each path, because an undo can bring an earlier file back.
  watcher_.watch(cat(workspace.info.name, "/", name, "/", file.path), file.path, changed);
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
    if (file.path != path || file.version == platform::file_version(path)) return;
    const Then reload = [=, this] { load(*workspace, name, path); };
    const Value newest = sim::newest_trees(document);
    if (newest.find(name) == nullptr || newest.at(name) == file.content) return reload();
    services_.questions.ask(
        "The tree's file has changed",
        cat(quote(io::file_name_of(path)),
            " has been changed by another program, and you have changes that are not saved."),
        {{"Keep mine"}, {"Load the file", reload}, {"Cancel"}});
  });
}

void TreeFiles::load(Workspace& workspace, const std::string& name, const std::string& path) {
  Warnings warnings;
  const bt::Source tree =
      services_.catalog.load_tree(path, nullptr, warnings, {.library = workspace.declared().nodes.get()});
  log::warnings(warnings);
  use(workspace, name, tree, path);
  follow(workspace, name, path, tree.to_value());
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
    saver_.ask_before_replacing(kept->scene, [watched, replace] {
      if (const auto still_open = watched.lock()) replace(*still_open);
    });
  });
}

void TreeFiles::open(Workspace& workspace) {
  services_.questions.choose_file(
      {"Open tree", io::tree_extensions}, [this, kept = services_.documents.find(workspace.scene),
                                           name = workspace.trees.name()](const std::string& path) {
        ask_before_replacing(*kept, name,
                             [this, name, path](Workspace& target) { load(target, name, path); });
      });
}

void TreeFiles::save(Workspace& workspace) {
  const TreeDesk& desk = workspace.trees;
  const auto known = workspace.parts.trees.find(desk.name());
  const std::string suggested =
      known != workspace.parts.trees.end() ? known->second.path : desk.name() + ".json";
  const auto write_to = [this, kept = services_.documents.find(workspace.scene), name = desk.name(),
                         tree = desk.newest_source()](const std::string& path) {
    follow(*kept, name, write_tree_file(path, *tree));
    bt::Keys shared_keys = kept->declared().nodes->shared_keys;
    if (bt::compile(*tree, *kept->declared().nodes, shared_keys).problems.empty())
      return log::info("Saved " + path);
    log::warning(cat("Saved ", path, " with problems: the editor can open it, but commands will refuse it."));
  };
  services_.questions.choose_file({"Save tree", io::tree_extensions, suggested}, write_to);
}

}  // namespace sandpit::app::editor
