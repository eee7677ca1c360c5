#include "app/editor/model/saver.hpp"

#include <filesystem>

#include "app/base/log.hpp"
#include "app/editor/model/script_files.hpp"
#include "app/editor/model/sweeps.hpp"
#include "app/editor/model/tree_files.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/nav/mesh.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

bool is_in_match(const Workspace& workspace) { return workspace.frame && workspace.frame->in_match(); }
bool has_something_to_lose(const Workspace& workspace) {
  return is_in_match(workspace) || workspace.is_unsaved();
}

Names save_as_extensions(const Workspace& workspace) {
  Names extensions{".json"};
  if (!workspace.frame) return extensions;
  if (!workspace.declared().trees.empty()) extensions.emplace_back(".xml");
  if (!workspace.scripts.name().empty()) extensions.emplace_back(".lua");
  if (workspace.info.has_map && !workspace.frame->picture.map.empty())
    std::ranges::remove_copy(io::map_extensions, std::back_inserter(extensions), ".json");
  return extensions;
}

std::string suggested_scene_name(const Workspace& workspace) {
  if (!workspace.path.empty())
    return io::extension_of(workspace.path) == ".json" ? workspace.path : workspace.path + ".json";
  if (!workspace.recording_path.empty()) return workspace.recording_path + ".marks.json";
  const std::filesystem::path folder = std::filesystem::path(workspace.file()).parent_path();
  return (folder / (workspace.info.name + ".json")).generic_string();
}

void run_in_turn(std::vector<std::function<void(const Then&)>> steps, const Then& then) {
  if (steps.empty()) return then();
  const auto first = steps.front();
  steps.erase(steps.begin());
  first([steps, then] { run_in_turn(steps, then); });
}

}  // namespace

/// Of a save, from the session's thread.
struct Saver::Outcome {
  std::string scene_path;
  PartFiles parts;
  Names written;
  platform::FileVersion scene_version{};
  std::uint64_t revision = 0;
  bool is_whole = false;  ///< The files hold all of the user's work.
  bool has_failed = false;
};

void Saver::save(Workspace& workspace, const Then& then) {
  workspace.scripts.apply();
  check_and_write(keep(workspace), {}, then);
}

void Saver::check_and_write(const Kept& workspace, const Names& agreed, const Then& then) {
  if (workspace->path.empty() && workspace->parts.empty()) return save_as(*workspace, then);
  workspace->session.post([this, agreed, then, watched = std::weak_ptr(workspace), parts = workspace->parts,
                           path = workspace->path,
                           version = workspace->path_version](Engine& engine) mutable {
    parts.follow_history(engine.milestones_in_effect());
    const std::optional<PartFiles::Part> unagreed =
        parts.first_to_ask_about(engine.timeline().document(), agreed);
    Names losses = parts.losses(engine.timeline());
    const std::optional<std::string> change = outside_change(path, version);
    if (change) losses.insert(losses.begin(), *change);
    services_.mailbox.send([=, this] {
      const Kept still_open = services_.documents.still_open(watched);
      if (!still_open) return;
      if (unagreed) return ask_to_update(still_open, *unagreed, agreed, then);
      write_or_ask(still_open, agreed, losses, change.has_value(), then);
    });
  });
}

void Saver::ask_to_update(const Kept& workspace, const PartFiles::Part& part, const Names& agreed,
                          const Then& then) {
  const Then unlink = [=, this] {
    workspace->parts.files_like(part).erase(part.name);
    check_and_write(workspace, agreed, then);
  };
  const Then update = [=, this] {
    Names more = agreed;
    more.push_back(part.path);
    check_and_write(workspace, more, then);
  };
  const Then always_update = [=] {
    auto& files = workspace->parts.files_like(part);
    if (files.contains(part.name)) files.at(part.name).asks_first = false;
    update();
  };
  std::string message = cat("The ", part.is_script ? "script " : "tree ", quote(part.name),
                            " is no longer the same as\n", part.path);
  if (!part.other_paths.empty()) message += "\nwhich takes subtrees from\n" + join(part.other_paths, "\n");
  message +=
      "\n\nIf you leave that file as it is, the link to it ends, and your changes are saved in the scene.";
  services_.questions.ask(
      "Update the linked file too?", message,
      {{"Leave the file", unlink}, {"Update once", update}, {"Always update", always_update}, {"Cancel"}});
}

void Saver::write_or_ask(const Kept& workspace, const Names& agreed, const Names& losses,
                         bool is_scene_file_at_risk, const Then& then) {
  const Then overwrite = [=, this] { write(workspace, {workspace->path, true, agreed}, then); };
  if (losses.empty()) return overwrite();
  Questions::Choice harmless{"Save as a scene", [=, this] { save_as(*workspace, then); }};
  if (!workspace->path.empty() && !is_scene_file_at_risk)
    harmless = {"Save only the scene", [=, this] { write(workspace, {workspace->path}, then); }};
  services_.questions.ask("Replace the file?", join(losses, "\n\n"),
                          {harmless, {"Replace it", overwrite}, {"Cancel"}});
}

void Saver::save_as(Workspace& workspace, const Then& then) {
  workspace.scripts.apply();
  services_.questions.choose_file_to_save({.title = cat("Save the scene ", quote(workspace.title())),
                                           .extensions = save_as_extensions(workspace),
                                           .suggested_name = suggested_scene_name(workspace),
                                           .own_file = workspace.path},
                                          [this, kept = keep(workspace), then](const std::string& path) {
                                            write_by_extension(kept, path, then);
                                          });
}

void Saver::write_by_extension(const Kept& workspace, const std::string& path, const Then& then) {
  const std::string extension = io::extension_of(path);
  if (extension == ".json") return write(workspace, {path}, then);
  // A map, or a tree that is the scene's subject, is now the file that is open, unless the scene has one of
  // its own. Anything else is an export.
  const bool can_stand_for_scene =
      extension == ".xml" ? workspace->info.subject == sim::Subject::tree : extension != ".lua";
  const bool is_export = !can_stand_for_scene || !workspace->path.empty() || workspace->info.is_recording;
  const Then take_stock = [=, this] { write(workspace, {.written = {path}}, then); };
  if (extension == ".xml") return tree_files_.write(*workspace, path, is_export, take_stock);
  if (extension == ".lua") {
    script_files_.write(*workspace, path);
    return take_stock();
  }
  const std::weak_ptr<Workspace> watched = workspace;
  const auto link = [this, watched, path, is_export, then](const PartFiles::MapFile& file) {
    const Kept still_open = services_.documents.still_open(watched);
    if (!still_open) return;
    if (!is_export) still_open->parts.map = file;
    write(still_open, {.written = {path}}, then);
  };
  workspace->session.post([this, path, link](Engine& engine) {
    services_.mailbox.send(
        [this, path, link, map = sim::newest_map(engine.timeline())] { write_map(map, path, link); });
  });
}

void Saver::write_map(const Map& map, const std::string& path,
                      const std::function<void(const PartFiles::MapFile&)>& written) {
  const Then write_it = [=, this] {
    services_.mailbox.in_background(
        "Saving", [=] { return [written, file = write_map_file(path, map)] { written(file); }; });
  };
  services_.mailbox.in_background("Saving", [=, this] {
    return [this, write_it, losses = map_losses(path, map)] {
      services_.questions.confirm_losses(losses, write_it);
    };
  });
}

void Saver::write(const Kept& workspace, const Plan& plan, const Then& then) {
  const bool has_scene_file = !workspace->path.empty();
  workspace->session.post([this, plan, then, has_scene_file, parts = workspace->parts,
                           watched = std::weak_ptr(workspace)](Engine& engine) {
    const sim::Timeline& timeline = engine.timeline();
    Outcome outcome{plan.scene_path, parts, plan.written};
    outcome.parts.follow_history(engine.milestones_in_effect());
    outcome.revision = engine.revision();
    if (!plan.scene_path.empty()) {
      outcome.parts.yield_to_scene_file(plan.scene_path);
      sim::Document document = timeline.snapshot();
      document.links = outcome.parts.links(document);
      sim::save_scene(document, plan.scene_path);
      outcome.scene_version = platform::file_version(plan.scene_path);
      outcome.written.push_back(plan.scene_path);
    }
    const auto write_parts = [&] { outcome.parts.write_changes(timeline, plan.agreed, outcome.written); };
    // What has been written counts, even if a later file fails.
    if (plan.writes_parts) outcome.has_failed = !attempt(write_parts);
    outcome.is_whole = !plan.scene_path.empty() || (!has_scene_file && outcome.parts.hold_all_of(timeline));
    services_.mailbox.send([this, outcome, then, watched] {
      if (const Kept still_open = watched.lock()) conclude(*still_open, outcome, then);
    });
  });
}

void Saver::conclude(Workspace& workspace, const Outcome& outcome, const Then& then) {
  if (!outcome.scene_path.empty()) {
    workspace.path = outcome.scene_path;
    workspace.path_version = outcome.scene_version;
    workspace.parts.yield_to_scene_file(outcome.scene_path);
    services_.settings.remember_file(outcome.scene_path);
  }
  for (const auto files : {&PartFiles::trees, &PartFiles::scripts}) {
    for (const auto& [name, file] : outcome.parts.*files) {
      const auto linked = (workspace.parts.*files).find(name);
      if (linked != (workspace.parts.*files).end() && linked->second.path == file.path) linked->second = file;
    }
  }
  if (workspace.parts.map && outcome.parts.map) workspace.parts.map = outcome.parts.map;
  if (outcome.has_failed) return;
  const std::string news =
      outcome.written.empty() ? "The file has no changes to save" : "Saved " + join(outcome.written, " and ");
  if (outcome.is_whole) {
    workspace.saved_revision = outcome.revision;
    log::info(news);
    if (then) services_.mailbox.send(then);
    return;
  }
  if (!has_something_to_lose(workspace) && !then) return log::info(news);
  log::warning(
      news +
      ". The scene has other changes, such as parameters, placed things or its links to files: saving it "
      "as a .json file keeps them all.");
  if (then) save_as(workspace, then);
}

void Saver::save_original(Workspace& workspace, const Then& then) {
  const auto note_it = [then, watched = std::weak_ptr(keep(workspace))] {
    if (const Kept still_open = watched.lock()) still_open->is_original_saved = true;
    if (then) then();
  };
  const auto write_to = [this, note_it, kept = keep(workspace)](const std::string& path) {
    kept->session.post([this, note_it, path](Engine& engine) {
      const std::optional<sim::Document> original = engine.original();
      if (!original) throw InputError(cat(path, " was not saved: the fork has ended."));
      sim::save_scene(*original, path);
      log::info("Saved " + path);
      services_.mailbox.send(note_it);
    });
  };
  services_.questions.choose_file_to_save(
      {"Save the original", {".json"}, workspace.info.name + "-original.json"}, write_to);
}

void Saver::export_map(const Workspace& workspace) {
  const auto write_to = [this, map = workspace.frame->picture.map](const std::string& path) {
    write_map(map, path, [](const PartFiles::MapFile& file) { log::info("Exported " + file.path); });
  };
  services_.questions.choose_file_to_save({"Export map", io::map_extensions, "map.json"}, write_to);
}

void Saver::export_navmesh(const Workspace& workspace) {
  const auto write_to = [this, map = workspace.frame->picture.map](const std::string& path) {
    services_.mailbox.in_background("Exporting", [map, path] {
      io::write_file(path, nav::Mesh(map).obj_text());
      log::info("Exported " + path);
      return Mailbox::Letter();
    });
  };
  services_.questions.choose_file_to_save({"Export navmesh", {".obj"}, "navmesh.obj"}, write_to);
}

std::vector<Saver::Step> Saver::steps_to_save(const Kept& workspace) {
  std::vector<Step> steps;
  if (has_something_to_lose(*workspace))
    steps.emplace_back([this, workspace](const Then& next) { save(*workspace, next); });
  if (workspace->has_unsaved_original())
    steps.emplace_back([this, workspace](const Then& next) { save_original(*workspace, next); });
  return steps;
}

void Saver::ask_to_save(const std::string& title, const std::string& message, const std::vector<Step>& steps,
                        const Then& then) {
  services_.questions.ask(title, message,
                          {{"Save", [steps, then] { run_in_turn(steps, then); }},
                           {"Don't save", [this, then] { services_.mailbox.send(then); }},
                           {"Cancel"}});
}

void Saver::ask_before_replacing(const sim::SceneType& scene, const Then& then) {
  const Kept workspace = services_.documents.find(scene);
  const std::vector<Step> steps = workspace ? steps_to_save(workspace) : std::vector<Step>();
  if (steps.empty()) return services_.mailbox.send(then);
  if (is_in_match(*workspace))
    return ask_to_save("Leave the match?",
                       "This takes you out of the match. It can be saved as it stands first.", steps, then);
  Names sentences;
  if (workspace->is_unsaved())
    sentences.push_back(cat(quote(workspace->title()), " has changes that are not saved."));
  if (workspace->has_unsaved_original())
    sentences.emplace_back("This ends the fork, whose original is not saved.");
  ask_to_save("Save your changes?", join(sentences, " "), steps, then);
}

void Saver::end_fork(Workspace& workspace) {
  const Kept kept = keep(workspace);
  const Then end_it = [kept] { kept->session.post(&Engine::end_fork); };
  if (!workspace.has_unsaved_original()) return end_it();
  ask_to_save("Save the original?", "This ends the fork, whose original is not saved.",
              {[this, kept](const Then& next) { save_original(*kept, next); }}, end_it);
}

void Saver::ask_to_save_changes(Workspace& workspace, const Then& then) {
  ask_to_save("Save your changes?", cat(quote(workspace.title()), " has changes that are not saved."),
              {[this, kept = keep(workspace)](const Then& next) { save(*kept, next); }}, then);
}

void Saver::ask_before_quitting(const Then& then) {
  std::vector<Step> steps;
  std::string message = "These are not saved:\n";
  const auto list = [&message](const std::string& item) { message += "\n•  " + item; };
  sweeps_.refresh();
  for (const Kept& workspace : services_.documents.all()) {
    std::ranges::copy(steps_to_save(workspace), std::back_inserter(steps));
    const std::string title = workspace->title();
    if (has_something_to_lose(*workspace))
      list(cat("The changes to ", title, is_in_match(*workspace) ? " (quitting leaves the match)" : ""));
    if (workspace->has_unsaved_original()) list("The original of the fork of " + title);
    const SceneSweep& sweep = sweeps_.of(workspace->scene);
    if (sweep.has_unsaved_form()) {
      list("The experiment that is set up in " + title);
      steps.emplace_back([this, workspace](const Then& next) { sweeps_.save_experiment(*workspace, next); });
    }
    if (sweep.has_unsaved_rows()) {
      list("The results of the sweep of " + sweep.subject);
      steps.emplace_back(
          [this, workspace](const Then& next) { sweeps_.export_rows(workspace->scene, next); });
    }
  }
  if (steps.empty()) return then();
  services_.questions.ask(
      "Save your changes?", message,
      {{"Save all", [steps, then] { run_in_turn(steps, then); }}, {"Discard all", then}, {"Cancel"}});
}

}  // namespace sandpit::app::editor
