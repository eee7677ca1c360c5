#include "app/editor/model/script_files.hpp"

#include <filesystem>

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {

void ScriptFiles::save(Workspace& workspace) {
  workspace.scripts.apply();
  const std::string name = workspace.scripts.name();
  const auto known = workspace.parts.scripts.find(name);
  const auto write_to = [this, kept = services_.documents.find(workspace.scene)](const std::string& path) {
    write(*kept, path);
    log::info(cat("Saved ", path, ". Edit it anywhere: the scene follows it."));
  };
  services_.questions.choose_file_to_save(
      {"Save script", {".lua"}, known != workspace.parts.scripts.end() ? known->second.path : name + ".lua"},
      write_to);
}

void ScriptFiles::write(Workspace& workspace, const std::string& path) {
  const std::string name = workspace.scripts.name();
  const auto linked = workspace.parts.scripts.find(name);
  const bool is_its_own = linked != workspace.parts.scripts.end() && linked->second.path == path;
  PartFiles::TreeFile file = write_script_file(path, workspace.scripts.text());
  file.asks_first = !is_its_own || linked->second.asks_first;
  follow(workspace, name, file);
  if (!is_its_own) workspace.note_changed_links();
}

void ScriptFiles::open(Workspace& workspace, const std::string& path) {
  const std::string name = std::filesystem::path(path).stem().generic_string();
  const Then replace = [this, name, path, kept = services_.documents.find(workspace.scene)] {
    load(*kept, name, {{path}});
  };
  workspace.scripts.apply();
  const Value* present = workspace.scripts.all().find(name);
  if (present == nullptr || present->as_text() == io::read_text_file(path)) return replace();
  services_.questions.ask(
      "Replace the script?",
      cat("The scene has another script called ", quote(name), ". Undo would bring it back."),
      {{"Replace it", replace}, {"Cancel"}});
}

void ScriptFiles::load(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file) {
  PartFiles::TreeFile loaded = file;
  loaded.version = platform::file_version(file.path);
  loaded.content = io::read_text_file(file.path);
  workspace.scripts.replace(name, loaded.content.as_text());
  follow(workspace, name, loaded);
  log::info(cat("The script ", quote(name), " is now ", loaded.path));
}

void ScriptFiles::follow(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file) {
  workspace.parts.scripts[name] = file;
  const auto changed = [this, name, path = file.path,
                        watched = std::weak_ptr(services_.documents.find(workspace.scene))] {
    if (const auto still_open = watched.lock()) take_outside_change(still_open, name, path);
  };
  services_.watcher.watch(cat(workspace.info.name, "/", name), file.path, changed);
}

void ScriptFiles::take_outside_change(const std::shared_ptr<Workspace>& workspace, const std::string& name,
                                      const std::string& path) {
  const auto linked = workspace->parts.scripts.find(name);
  if (linked == workspace->parts.scripts.end() || linked->second.path != path) return;
  if (!io::file_exists(path) || linked->second.version == platform::file_version(path)) return;
  const Then reload = [=, this, file = linked->second] { load(*workspace, name, file); };
  const ScriptEditing& editing = workspace->scripts;
  const Value* present = editing.all().find(name);
  const bool is_being_typed = editing.has_draft() && editing.name() == name;
  if (!is_being_typed && (present == nullptr || *present == linked->second.content)) return reload();
  services_.questions.ask(
      "The script's file has changed",
      cat(quote(io::file_name_of(path)),
          " has been changed by another program, and you have changes that are not saved."),
      {{"Keep mine"}, {"Load the file", reload}, {"Cancel"}});
}

}  // namespace sandpit::app::editor
