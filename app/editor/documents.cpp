#include "app/editor/documents.hpp"

#include <filesystem>
#include <utility>

#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/sim/scene_file.hpp"

namespace sandpit::app::editor {

std::shared_ptr<Workspace> Documents::find(const sim::SceneType& scene) const {
  const auto found =
      std::ranges::find(workspaces_, &scene, [](const auto& workspace) { return &workspace->scene; });
  return found == workspaces_.end() ? nullptr : *found;
}

Workspace& Documents::install(const sim::Document& document) {
  if (current_) current_->session.post([](Engine& engine) { engine.play(false); });
  std::shared_ptr<Workspace> old = find(*document.scene);
  current_ = std::make_shared<Workspace>(
      document, Declarer::fill<Preferences>(settings_.preferences).keyframe_bytes(), mailbox_);
  std::erase(workspaces_, old);
  workspaces_.push_back(current_);
  if (current_->info.is_game) keep_scores(*current_);
  if (!old) return *current_;
  drop_autosave(*old);
  // Its thread may be deep in a long tick, and ending it means waiting for that.
  mailbox_.in_background("Closing", [closing = std::make_shared<std::shared_ptr<Workspace>>(std::move(old))] {
    closing->reset();
    return Mailbox::Letter();
  });
  return *current_;
}

void Documents::switch_to(const sim::SceneType& scene) {
  const auto workspace = find(scene);
  if (!workspace) {
    install(sim::Document::of(scene));
  } else if (workspace != current_) {
    current_->session.post([](Engine& engine) { engine.play(false); });
    current_ = workspace;
  }
}

void Documents::after_asking(const std::shared_ptr<Workspace>& workspace, const Then& then) {
  const bool in_match = workspace && workspace->frame && workspace->frame->in_match();
  if (!workspace || !(in_match || workspace->is_unsaved())) return mailbox_.send(then);
  switch_to(workspace->scene);
  dialogs_.ask(in_match ? "Leave the match?" : "Save your changes?",
               in_match ? "This takes you out of the match. It can be saved as it stands first."
                        : cat(quote(workspace->title()), " has changes that are not saved."),
               {{"Save", [this, workspace, then] { save(*workspace, then); }},
                {"Don't save", [this, then] { mailbox_.send(then); }},
                {"Cancel"}});
}

void Documents::start_preset(const sim::SceneType& scene, const std::string& preset) {
  after_asking(find(scene), [this, &scene, preset] {
    Workspace& workspace =
        install(preset.empty() ? sim::Document::of(scene) : catalog_.preset(scene, preset));
    workspace.preset = preset;
    if (preset.empty()) return;
    const Names& layers = find_named("preset", preset, scene.info.presets)->layers;
    if (!layers.empty()) workspace.show_only(layers);
  });
}

void Documents::open(const std::string& file_or_name, io::ReadOptions options) {
  const auto preferences = Declarer::fill<Preferences>(settings_.preferences);
  options.threshold = preferences.png_threshold;
  options.wall_value = preferences.wall_value;
  mailbox_.in_background("Opening", [this, file_or_name, options]() -> Mailbox::Letter {
    std::optional<io::Question> asked;
    io::ReadOptions listening = options;
    listening.on_question = [&asked](const io::Question& question) { asked = question; };
    try {
      return [this, file_or_name, opened = open_anything(file_or_name, catalog_, listening)] {
        adopt(opened, file_or_name);
      };
    } catch (const InputError&) {
      if (!asked) throw;
      return [=, this] { ask_about(file_or_name, *asked, options); };
    }
  });
}

void Documents::ask_about(const std::string& file, const io::Question& question,
                          const io::ReadOptions& options) {
  dialogs_.choose(cat("Open ", io::file_name_of(file)), question.text, question.choices,
                  [=, this](const std::string& choice) {
                    io::ReadOptions answered = options;
                    answered.*question.answer = choice;
                    open(file, answered);
                  });
}

void Documents::show(const sim::Document& document, const std::function<void(Workspace&)>& then) {
  const Then replace = [this, document, then] { then(install(document)); };
  current_ ? after_asking(find(*document.scene), replace) : replace();
}

void Documents::adopt(Opened opened, const std::string& file_or_name) {
  const std::string path = std::filesystem::is_regular_file(file_or_name)
                               ? std::filesystem::absolute(file_or_name).lexically_normal()
                               : "";
  if (const auto* document = std::get_if<sim::Document>(&opened)) {
    show(*document, [path](Workspace& workspace) { workspace.path = path; });
  } else if (const auto* map = std::get_if<Map>(&opened)) {
    adopt_map(*map, file_or_name);
  } else if (const auto* tree = std::get_if<bt::Source>(&opened)) {
    adopt_tree(*tree, file_or_name, path);
  } else if (auto* opened_experiment = std::get_if<lab::Experiment>(&opened)) {
    switch_to(*opened_experiment->scene.scene);
    experiment = std::move(*opened_experiment);
  } else {
    open_scenario(path);
  }
  if (!path.empty()) settings_.remember_file(path);
}

void Documents::adopt_map(const Map& map, const std::string& name) {
  if (!current_) {
    sim::Document document = sim::Document::of(*catalog_.scenes[0]);
    document.setup.map = map;
    install(document);
    return;
  }
  if (!current_->info.has_map) switch_to(*catalog_.scenes[0]);
  current_->replace_map(map, cat("import ", io::file_name_of(name)));
  log::info(cat("Imported ", name, ": ", map.width(), " x ", map.height(), " cells."));
}

void Documents::open_scenario(const std::string& path) {
  switch_to(*catalog_.scenes[0]);
  // A scenario's own map column is often wrong, but "NAME.map.scen" usually lies beside its map.
  const std::string beside = std::filesystem::path(path).replace_extension();
  const bool has_map = io::extension_of(beside) == ".map" && io::file_exists(beside);
  const Map shown = current_->frame ? current_->frame->picture.map : Map();
  mailbox_.in_background("Opening", [=, this] {
    if (!has_map && shown.empty()) throw InputError(cat(path, ": open its map first"));
    Warnings warnings;
    const Map map = has_map ? catalog_.load_map(beside, warnings) : shown;
    const auto loaded = std::make_shared<Scenario>(Scenario{path, io::load_scenario(path, map, warnings)});
    log::warnings(warnings);
    return [=, this] {
      if (map != shown) adopt_map(map, beside);
      scenario = loaded;
    };
  });
}

void Documents::write(Workspace& workspace, const std::string& path, const Then& then) {
  workspace.session.post([this, path, then, saved = std::weak_ptr(find(workspace.scene))](Engine& engine) {
    sim::save_scene(engine.timeline().snapshot(), path);
    mailbox_.send([=, this, revision = engine.revision()] {
      if (const auto still_open = saved.lock()) {
        still_open->path = path;
        still_open->saved_revision = revision;
        drop_autosave(*still_open);
      }
      settings_.remember_file(path);
      log::info("Saved " + path);
      if (then) mailbox_.send(then);
    });
  });
}

void Documents::save(Workspace& workspace, const Then& then) {
  workspace.path.empty() ? save_as(workspace, then) : write(workspace, workspace.path, then);
}

void Documents::save_as(Workspace& workspace, const Then& then) {
  dialogs_.choose_file(
      {"Save scene", {".json"}, workspace.path.empty() ? workspace.info.name + ".json" : workspace.path},
      [this, kept = find(workspace.scene), then](const std::string& path) { write(*kept, path, then); });
}

void Documents::save_original(Workspace& workspace) {
  dialogs_.choose_file({"Save the original", {".json"}, workspace.info.name + "-original.json"},
                       [kept = find(workspace.scene)](const std::string& path) {
                         kept->session.post([path](Engine& engine) {
                           const std::optional<sim::Document> original = engine.original();
                           if (!original) throw InputError(cat(path, " was not saved: the fork has ended."));
                           sim::save_scene(*original, path);
                           log::info("Saved " + path);
                         });
                       });
}

void Documents::export_map() {
  dialogs_.choose_file({"Export map", io::map_extensions, "map.json"},
                       [this, map = current_->frame->picture.map](const std::string& path) {
                         mailbox_.in_background("Exporting", [map, path] {
                           Warnings losses;
                           io::save_map(map, path, losses);
                           log::info("Exported " + path);
                           log::warnings(losses);
                           return Mailbox::Letter();
                         });
                       });
}

void Documents::ask_from(std::size_t first, const Then& then) {
  if (first >= workspaces_.size()) return then();
  after_asking(workspaces_[first], [this, first, then] { ask_from(first + 1, then); });
}

void Documents::close_all(const Then& then) { ask_from(0, then); }

void Documents::shut_down() {
  current_.reset();
  workspaces_.clear();
  recovery_.discard_own();
}

void Documents::autosave_now(Workspace& workspace, const Then& then) {
  workspace.autosaved_revision = workspace.frame ? workspace.frame->revision : 0;
  workspace.session.post([this, then, path = recovery_.path_for(workspace.info.name)](Engine& engine) {
    sim::save_scene(engine.timeline().snapshot(), path);
    if (then) mailbox_.send(then);
  });
}

void Documents::drop_autosave(Workspace& workspace) {
  if (!std::exchange(workspace.autosaved_revision, std::nullopt)) return;
  // Through the session, so that it comes after an autosave that is still being written.
  workspace.session.post(
      [path = recovery_.path_for(workspace.info.name)](Engine&) { std::filesystem::remove(path); });
}

std::optional<double> Documents::autosave(const Preferences& preferences) {
  std::vector<Workspace*> behind;
  for (const auto& workspace : workspaces_) {
    if (!workspace->frame) continue;
    if (!workspace->is_unsaved()) {
      drop_autosave(*workspace);
    } else if (workspace->autosaved_revision != workspace->frame->revision) {
      behind.push_back(workspace.get());
    }
  }
  const double left = preferences.autosave_seconds - since_autosave_.seconds();
  if (!behind.empty() && left > 0) return left;
  for (Workspace* workspace : behind) {
    attempt([&] { autosave_now(*workspace); });
    since_autosave_.restart();
  }
  return std::nullopt;
}

void Documents::offer_recovery() {
  if (recovery_.orphans().empty()) return;
  const std::string orphan = recovery_.orphans().front();
  const Then discard = [this, orphan] {
    recovery_.discard(orphan);
    offer_recovery();
  };
  dialogs_.ask("Recover unsaved work?",
               cat("sandpit did not close normally, and kept unsaved work in the scene ",
                   quote(std::filesystem::path(orphan).stem().string()), "."),
               {{"Recover", [this, orphan] { recover(orphan); }}, {"Discard", discard}, {"Later"}});
}

void Documents::recover(const std::string& orphan) {
  Warnings warnings;
  const sim::Document document = catalog_.load_document(orphan, warnings);
  after_asking(find(*document.scene), [this, document, orphan] {
    Workspace& workspace = install(document);
    workspace.saved_revision.reset();
    // The old copy goes only once there is a new one.
    autosave_now(workspace, [this, orphan] {
      recovery_.discard(orphan);
      offer_recovery();
    });
  });
}

}  // namespace sandpit::app::editor
