#include "app/editor/model/autosaves.hpp"

#include <filesystem>

#include "app/editor/model/autosave_note.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {
namespace {

// What the files beside an autosave add to its name.
constexpr const char* note_ending = ".files";
constexpr const char* original_ending = ".original";
constexpr const char* sweep_ending = ".sweep";

std::string scene_of(const std::string& autosave) {
  return std::filesystem::path(autosave).stem().generic_string();
}

/// Empty if there is none, or it cannot be read. Recovering says why.
AutosaveNote note_beside(const std::string& orphan) {
  try {
    return AutosaveNote::from_value(io::parse_json(io::read_file(orphan + note_ending)));
  } catch (const InputError&) {
    return {};
  }
}

std::string recovery_message(const std::string& orphan) {
  const AutosaveNote note = note_beside(orphan);
  const std::string subject = note.scene.path.empty() ? "the scene " + quote(scene_of(orphan))
                                                      : quote(io::file_name_of(note.scene.path));
  std::string message =
      cat(platform::is_in_browser ? "This browser has kept" : "sandpit did not close normally, and kept",
          " unsaved work in ", subject);
  Names extras;
  if (io::file_exists(orphan + original_ending)) extras.emplace_back("a fork");
  if (io::file_exists(orphan + sweep_ending)) extras.emplace_back("a sweep");
  if (note.draft) extras.emplace_back("a script that was being typed");
  if (!extras.empty()) message += ", with " + join(extras, " and ");
  std::error_code error;
  const std::filesystem::file_time_type written = std::filesystem::last_write_time(orphan, error);
  if (error) return message + ".";
  const auto time = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
      std::chrono::file_clock::to_sys(written));
  return cat(message, ". It is from ", platform::local_time_text(time, "%d %B %Y, at %H:%M"), ".");
}

}  // namespace

/// Writes one scene's autosave from the sessions' threads. A replaced document's session may still be at work
/// when the next one starts, so the requests are numbered, and one that comes late is left out.
class Autosaves::Writer {
 public:
  using Sweep = std::shared_ptr<const std::function<Value()>>;

  void write(std::uint64_t request, const std::string& path, const AutosaveNote& note, const Sweep& sweep,
             Engine& engine) {
    const std::lock_guard lock(mutex_);
    if (request < latest_request_) return;
    latest_request_ = request;
    io::write_file(path + note_ending, io::json_line(note.to_value()));
    sim::save_scene(engine.timeline().snapshot(), path);
    const std::optional<sim::Document> original = engine.original();
    if (original && !original->setup.tape) {
      sim::save_scene(*original, path + original_ending);
    } else {
      std::filesystem::remove(path + original_ending);
    }
    if (!sweep) std::filesystem::remove(path + sweep_ending);
    // It may have a million rows, and changes more rarely than the scene.
    if (sweep && sweep != written_sweep_) io::write_file(path + sweep_ending, io::json_line((*sweep)()));
    written_sweep_ = sweep;
  }

  void remove(std::uint64_t request, const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (request < latest_request_) return;
    latest_request_ = request;
    written_sweep_.reset();
    for (const char* ending : {"", note_ending, original_ending, sweep_ending})
      std::filesystem::remove(path + ending);
  }

 private:
  std::mutex mutex_;
  std::uint64_t latest_request_ = 0;
  Sweep written_sweep_;
};

Autosaves::Autosaves(const Services& services, Opener& opener, TreeFiles& tree_files,
                     ScriptFiles& script_files, Sweeps& sweeps, std::string folder)
    : services_(services),
      opener_(opener),
      tree_files_(tree_files),
      script_files_(script_files),
      sweeps_(sweeps),
      recovery_(std::move(folder)),
      last_scene_(services.settings.last_scene) {}

bool Autosaves::has_work_to_keep(const Workspace& workspace) const {
  return workspace.is_unsaved() || workspace.is_forked() || !sweeps_.of(workspace.scene).is_blank();
}

std::string Autosaves::stamp_of(const Workspace& workspace) const {
  Names facts{cat(workspace.frame ? workspace.frame->revision : 0),
              workspace.is_unsaved() ? "unsaved" : "",
              workspace.is_forked() ? "forked" : "",
              workspace.is_original_saved ? "original saved" : "",
              workspace.path,
              workspace.scripts.has_draft() ? workspace.scripts.text() : "",
              sweeps_.of(workspace.scene).stamp()};
  const auto add_version = [&facts](const platform::FileVersion& version) {
    for (const std::int64_t part : version) facts.push_back(cat(part));
  };
  add_version(workspace.path_version);
  if (workspace.parts.map) add_version(workspace.parts.map->version);
  for (const auto* files : {&workspace.parts.trees, &workspace.parts.scripts}) {
    for (const auto& [name, file] : *files) add_version(file.version);
  }
  return join(facts, "\n");
}

Session::Job Autosaves::saving_job(Workspace& workspace) {
  Slot& slot = slots_[workspace.info.name];
  slot.stamp = stamp_of(workspace);
  if (!slot.writer) slot.writer = std::make_shared<Writer>();
  const SceneSweep& sweep = sweeps_.of(workspace.scene);
  if (sweep.is_blank()) {
    slot.sweep.reset();
  } else if (!slot.sweep || slot.sweep_stamp != sweep.stamp()) {
    slot.sweep = std::make_shared<const std::function<Value()>>(sweeps_.copy_of(workspace.scene));
    slot.sweep_stamp = sweep.stamp();
  }
  ++slot.requests;
  return [slot, path = recovery_.path_for(workspace.info.name), note = AutosaveNote::of(workspace)](
             Engine& engine) { slot.writer->write(slot.requests, path, note, slot.sweep, engine); };
}

void Autosaves::drop(Workspace& workspace) {
  Slot& slot = slots_[workspace.info.name];
  if (!slot.stamp) return;
  slot.stamp.reset();
  ++slot.requests;
  workspace.session.post([slot, path = recovery_.path_for(workspace.info.name)](Engine& /*engine*/) {
    slot.writer->remove(slot.requests, path);
  });
}

void Autosaves::note_replaced(Workspace& old) {
  if (sweeps_.of(old.scene).is_blank()) return drop(old);
  // The sweep stays, so the autosave is not removed, but written anew without the work that was given up.
  Slot& slot = slots_[old.info.name];
  if (slot.stamp) slot.stamp->clear();
  is_overdue_ = true;
}

std::optional<double> Autosaves::keep_up(double interval_seconds) {
  sweeps_.refresh();
  std::vector<Workspace*> behind;
  for (const auto& workspace : services_.documents.all()) {
    if (!workspace->frame) continue;
    if (!has_work_to_keep(*workspace)) {
      // An older frame may not show a fork yet.
      if (workspace->session.is_current(*workspace->frame)) drop(*workspace);
    } else if (slots_[workspace->info.name].stamp != stamp_of(*workspace)) {
      behind.push_back(workspace.get());
    }
  }
  const double left = interval_seconds - since_autosave_.seconds();
  if (!behind.empty() && left > 0 && !is_overdue_) return left;
  for (Workspace* workspace : behind) {
    attempt([&] { workspace->session.post(saving_job(*workspace)); });
    since_autosave_.restart();
    is_overdue_ = false;
  }
  return std::nullopt;
}

void Autosaves::save_all_now() {
  sweeps_.refresh();
  for (const auto& workspace : services_.documents.all()) {
    if (!workspace->frame || !(has_work_to_keep(*workspace) || workspace->frame->in_match())) continue;
    attempt([&] { workspace->session.post(saving_job(*workspace)); });
    workspace->session.finish_jobs();
  }
}

void Autosaves::offer_recovery(bool without_asking) {
  Names orphans = recovery_.orphans();
  for (const std::string& offered : damaged_) std::erase(orphans, offered);
  if (orphans.empty()) return;
  // The one that was being worked on comes last, so that it is the one that stays in view.
  const std::string orphan = std::ranges::min(
      orphans, {}, [this](const std::string& autosave) { return scene_of(autosave) == last_scene_; });
  const auto is_in_the_way = [this, &orphan](const auto& open) {
    return open->info.name == scene_of(orphan) && has_work_to_keep(*open);
  };
  const auto is_sweep_in_the_way = [this, &orphan](const auto& open) {
    const SceneSweep& sweep = sweeps_.of(open->scene);
    return open->info.name == scene_of(orphan) && (sweep.has_unsaved_form() || sweep.has_unsaved_rows());
  };
  if (without_asking && std::ranges::none_of(services_.documents.all(), is_in_the_way)) {
    const bool is_recovered = attempt([&] { recover(orphan, true); });
    if (is_recovered) return;
  }
  std::string message = recovery_message(orphan);
  if (io::file_exists(orphan + sweep_ending) &&
      std::ranges::any_of(services_.documents.all(), is_sweep_in_the_way))
    message += "\n\nIts sweep takes the place of the one that this scene has now, which is not saved.";
  const Then discard = [this, orphan] {
    recovery_.discard(orphan);
    offer_recovery();
  };
  services_.questions.ask_about_scene(
      "Recover unsaved work?", message, orphan,
      {{"Recover", [this, orphan] { recover(orphan, false); }}, {"Discard", discard}, {"Later"}});
}

void Autosaves::restore_note(Workspace& workspace, const std::string& path, const sim::Setup& start) {
  const AutosaveNote note = AutosaveNote::from_value(io::parse_json(io::read_file(path)));
  workspace.path = note.scene.path;
  workspace.path_version = note.scene.version;
  workspace.is_original_saved = note.is_original_saved;
  if (!note.is_unsaved) {
    workspace.saved_revision = 0;
    workspace.parts.start = start;
  }
  if (note.map) {
    workspace.parts.map = {*note.map, start.map};
    workspace.parts.start.map = start.map;
  }
  for (const auto& [name, file] : note.trees) tree_files_.follow(workspace, name, file);
  for (const auto& [name, file] : note.scripts) script_files_.follow(workspace, name, file);
  if (note.draft) workspace.scripts.restore(*note.draft);
}

bool Autosaves::restore_side_files(Workspace& workspace, const std::string& orphan, const sim::Setup& start) {
  bool is_whole = true;
  const auto restore = [&](const char* ending, const std::function<void(const std::string&)>& read) {
    const std::string path = orphan + ending;
    if (!io::file_exists(path)) return;
    const bool is_read = attempt([&] { at_place(path, [&] { read(path); }); });
    is_whole = is_whole && is_read;
  };
  restore(note_ending, [&](const std::string& path) { restore_note(workspace, path, start); });
  restore(original_ending, [&](const std::string& path) {
    Warnings already_given;
    const sim::Document original =
        sim::read_scene(io::parse_json(io::read_file(path)), services_.catalog, already_given);
    if (original.scene != &workspace.scene) throw InputError("it is of another scene");
    workspace.session.post([original](Engine& engine) { engine.resume_fork(original); });
  });
  restore(sweep_ending, [&](const std::string& path) {
    sweeps_.restore(workspace.scene, io::parse_json(io::read_file(path)));
  });
  return is_whole;
}

void Autosaves::recover(const std::string& orphan, bool goes_on_without_asking) {
  Warnings warnings;
  const sim::Document document = services_.catalog.load_document(orphan, warnings);
  const sim::SceneType* in_view = goes_on_without_asking ? &services_.documents.current().scene : nullptr;
  opener_.show(document, [=, this, start = document.setup](Workspace& workspace) {
    if (in_view != nullptr) services_.documents.switch_to(*in_view);
    workspace.saved_revision.reset();
    workspace.parts.start = sim::Document::of(workspace.scene).setup;
    const bool is_whole = restore_side_files(workspace, orphan, start);
    // The old copy goes only once there is a new one, which has all that it had.
    workspace.session.post([=, this, save = saving_job(workspace)](Engine& engine) {
      save(engine);
      services_.mailbox.send([=, this] {
        if (is_whole) {
          recovery_.discard(orphan);
        } else {
          damaged_.push_back(orphan);
        }
        offer_recovery(goes_on_without_asking);
      });
    });
  });
}

}  // namespace sandpit::app::editor
