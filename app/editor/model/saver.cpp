#include "app/editor/model/saver.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/nav/mesh.hpp"
#include "sandpit/core/sim/scene_file.hpp"

namespace sandpit::app::editor {
namespace {

bool is_in_match(const Workspace& workspace) { return workspace.frame && workspace.frame->in_match(); }
bool has_something_to_lose(const Workspace& workspace) {
  return is_in_match(workspace) || workspace.is_unsaved();
}

}  // namespace

/// Of a save, from the session's thread.
struct Saver::Outcome {
  std::string scene_path;
  PartFiles parts;
  platform::FileVersion scene_version{};
  Names written;
  std::uint64_t revision = 0;
  bool is_whole = false;  ///< The files hold all of the user's work.
};

void Saver::save(Workspace& workspace, const Then& then) {
  workspace.scripts.apply();
  if (workspace.path.empty() && workspace.parts.empty()) return save_as(workspace, then);
  const std::weak_ptr<Workspace> watched = keep(workspace);
  workspace.session.post([this, watched, then, parts = workspace.parts, path = workspace.path,
                          version = workspace.path_version](Engine& engine) mutable {
    parts.follow_history(engine.milestones_in_effect());
    Names losses = parts.losses(engine.timeline());
    if (const auto change = outside_change(path, version)) losses.insert(losses.begin(), *change);
    services_.mailbox.send([this, watched, then, losses] {
      if (const Kept still_open = watched.lock()) write_or_ask(still_open, losses, then);
    });
  });
}

void Saver::write_or_ask(const Kept& workspace, const Names& losses, const Then& then) {
  const Then overwrite = [this, workspace, then] { write(workspace, workspace->path, then); };
  if (losses.empty()) return overwrite();
  services_.questions.ask("Replace the file?", join(losses, "\n\n"),
                          {{"Save as a scene", [this, workspace, then] { save_as(*workspace, then); }},
                           {"Replace it", overwrite},
                           {"Cancel"}});
}

void Saver::save_as(Workspace& workspace, const Then& then) {
  workspace.scripts.apply();
  const std::string suggested = !workspace.path.empty()            ? workspace.path
                                : workspace.recording_path.empty() ? workspace.info.name + ".json"
                                                                   : workspace.recording_path + ".marks.json";
  services_.questions.choose_file(
      {cat("Save the scene ", quote(workspace.title())), {".json"}, suggested},
      [this, kept = keep(workspace), then](const std::string& path) { write(kept, path, then); });
}

void Saver::write(const Kept& workspace, const std::string& scene_path, const Then& then) {
  Outcome plan{scene_path, workspace->parts};
  // Saving under another name leaves the trees' files as they are.
  const bool writes_parts = scene_path == workspace->path;
  workspace->session.post(
      [this, plan, writes_parts, then, watched = std::weak_ptr(workspace)](Engine& engine) {
        Outcome outcome = plan;
        outcome.parts.follow_history(engine.milestones_in_effect());
        if (!plan.scene_path.empty()) outcome.parts.map.reset();  // The map is the scene's from now on.
        outcome.revision = engine.revision();
        outcome.is_whole = !plan.scene_path.empty() || outcome.parts.can_hold(engine.timeline().document());
        if (!plan.scene_path.empty()) sim::save_scene(engine.timeline().snapshot(), plan.scene_path);
        outcome.scene_version = platform::file_version(plan.scene_path);
        if (writes_parts) outcome.written = outcome.parts.write_changes(engine.timeline());
        services_.mailbox.send([this, outcome, then, watched] {
          if (const Kept still_open = watched.lock()) conclude(*still_open, outcome, then);
        });
      });
}

void Saver::conclude(Workspace& workspace, const Outcome& outcome, const Then& then) {
  Names written = outcome.written;
  if (!outcome.scene_path.empty()) {
    workspace.path = outcome.scene_path;
    workspace.path_version = outcome.scene_version;
    workspace.parts.map.reset();
    written.insert(written.begin(), outcome.scene_path);
    services_.settings.remember_file(outcome.scene_path);
  }
  for (const auto files : {&PartFiles::trees, &PartFiles::scripts}) {
    for (const auto& [name, file] : outcome.parts.*files) {
      const auto linked = (workspace.parts.*files).find(name);
      if (linked != (workspace.parts.*files).end() && linked->second.path == file.path) linked->second = file;
    }
  }
  if (workspace.parts.map && outcome.parts.map) workspace.parts.map = outcome.parts.map;
  const std::string news =
      written.empty() ? "The file has no changes to save" : "Saved " + join(written, " and ");
  if (outcome.is_whole) {
    workspace.saved_revision = outcome.revision;
    log::info(news);
    if (then) services_.mailbox.send(then);
    return;
  }
  log::warning(news +
               ". The scene has other changes, such as parameters, placed things or breakpoints: Save as "
               "keeps them all.");
  if (then) save_as(workspace, then);
}

void Saver::save_original(Workspace& workspace) {
  const auto write_to = [kept = keep(workspace)](const std::string& path) {
    kept->session.post([path](Engine& engine) {
      const std::optional<sim::Document> original = engine.original();
      if (!original) throw InputError(cat(path, " was not saved: the fork has ended."));
      sim::save_scene(*original, path);
      log::info("Saved " + path);
    });
  };
  services_.questions.choose_file({"Save the original", {".json"}, workspace.info.name + "-original.json"},
                                  write_to);
}

void Saver::export_map(const Workspace& workspace) {
  const auto write_to = [this, map = workspace.frame->picture.map](const std::string& path) {
    services_.mailbox.in_background("Exporting", [map, path] {
      Warnings losses;
      io::save_map(map, path, losses);
      log::info("Exported " + path);
      log::warnings(losses);
      return Mailbox::Letter();
    });
  };
  services_.questions.choose_file({"Export map", io::map_extensions, "map.json"}, write_to);
}

void Saver::export_navmesh(const Workspace& workspace) {
  const auto write_to = [this, map = workspace.frame->picture.map](const std::string& path) {
    services_.mailbox.in_background("Exporting", [map, path] {
      io::write_file(path, nav::Mesh(map).obj_text());
      log::info("Exported " + path);
      return Mailbox::Letter();
    });
  };
  services_.questions.choose_file({"Export navmesh", {".obj"}, "navmesh.obj"}, write_to);
}

void Saver::ask_before_replacing(const sim::SceneType& scene, const Then& then) {
  const Kept workspace = services_.documents.find(scene);
  if (!workspace || !has_something_to_lose(*workspace)) return services_.mailbox.send(then);
  const bool in_match = is_in_match(*workspace);
  services_.questions.ask(in_match ? "Leave the match?" : "Save your changes?",
                          in_match ? "This takes you out of the match. It can be saved as it stands first."
                                   : cat(quote(workspace->title()), " has changes that are not saved."),
                          {{"Save", [this, workspace, then] { save(*workspace, then); }},
                           {"Don't save", [this, then] { services_.mailbox.send(then); }},
                           {"Cancel"}});
}

void Saver::ask_before_quitting(const Then& then) {
  Documents::List unsaved;
  std::string message = "These have changes that are not saved:\n";
  for (const Kept& workspace : services_.documents.all()) {
    if (!has_something_to_lose(*workspace)) continue;
    unsaved.push_back(workspace);
    message +=
        cat("\n•  ", workspace->title(), is_in_match(*workspace) ? " (quitting leaves the match)" : "");
  }
  if (unsaved.empty()) return then();
  services_.questions.ask(
      "Save your changes?", message,
      {{"Save all", [this, unsaved, then] { save_each(unsaved, then); }}, {"Discard all", then}, {"Cancel"}});
}

void Saver::save_each(Documents::List workspaces, const Then& then) {
  if (workspaces.empty()) return then();
  const Kept first = workspaces.front();
  workspaces.erase(workspaces.begin());
  save(*first, [this, workspaces, then] { save_each(workspaces, then); });
}

}  // namespace sandpit::app::editor
