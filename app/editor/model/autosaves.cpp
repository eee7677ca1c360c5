#include "app/editor/model/autosaves.hpp"

#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/process.hpp"
#include "sandpit/core/sim/scene_file.hpp"

namespace sandpit::app::editor {
namespace {

/// Beside an autosave: which files its document belongs to, so that a save after recovery goes there.
std::string files_note_of(const std::string& autosave) { return autosave + ".files"; }

Value noted(const PartFiles::File& file) {
  Value::Array version;
  for (const std::int64_t part : file.version) version.emplace_back(cat(part));  // Too long for JSON numbers.
  return Value::Object{{"path", file.path}, {"version", std::move(version)}};
}

PartFiles::File file_from(const Value& note) {
  PartFiles::File file{note.text_at("path")};
  const Value::Array& version = note.at("version").as_array();
  for (std::size_t i = 0; i < std::min(version.size(), file.version.size()); ++i)
    file.version[i] = parse_integer(version[i].as_text()).value_or(0);
  return file;
}

Value files_of(const Workspace& workspace) {
  Value::Object trees;
  for (const auto& [name, file] : workspace.parts.trees) trees.emplace_back(name, noted(file));
  return Value::Object{{"scene", noted({workspace.path, workspace.path_version})},
                       {"map", workspace.parts.map ? noted(*workspace.parts.map) : Value()},
                       {"trees", std::move(trees)}};
}

std::string scene_of(const std::string& autosave) {
  return std::filesystem::path(autosave).stem().generic_string();
}

}  // namespace

Autosaves::Autosaves(const Services& services, Opener& opener, TreeFiles& tree_files, std::string folder)
    : services_(services),
      opener_(opener),
      tree_files_(tree_files),
      recovery_(std::move(folder)),
      last_scene_(services.settings.last_scene) {}

Session::Job Autosaves::saving_job(Workspace& workspace) {
  workspace.autosaved_revision = workspace.frame ? workspace.frame->revision : 0;
  return [path = recovery_.path_for(workspace.info.name), files = files_of(workspace)](Engine& engine) {
    io::write_file(files_note_of(path), io::json_line(files));
    sim::save_scene(engine.timeline().snapshot(), path);
  };
}

void Autosaves::drop(Workspace& workspace) {
  if (!std::exchange(workspace.autosaved_revision, std::nullopt)) return;
  // Through the session, so that it comes after an autosave that is still being written.
  workspace.session.post([path = recovery_.path_for(workspace.info.name)](Engine& /*engine*/) {
    std::filesystem::remove(path);
  });
}

std::optional<double> Autosaves::keep_up(double interval_seconds) {
  std::vector<Workspace*> behind;
  for (const auto& workspace : services_.documents.all()) {
    if (!workspace->frame) continue;
    if (!workspace->is_unsaved()) {
      drop(*workspace);
    } else if (workspace->autosaved_revision != workspace->frame->revision) {
      behind.push_back(workspace.get());
    }
  }
  const double left = interval_seconds - since_autosave_.seconds();
  if (!behind.empty() && left > 0) return left;
  for (Workspace* workspace : behind) {
    attempt([&] { workspace->session.post(saving_job(*workspace)); });
    since_autosave_.restart();
  }
  return std::nullopt;
}

void Autosaves::save_all_now() {
  for (const auto& workspace : services_.documents.all()) {
    workspace->scripts.apply();
    if (!workspace->frame || !(workspace->is_unsaved() || workspace->frame->in_match())) continue;
    attempt([&] { workspace->session.post(saving_job(*workspace)); });
    workspace->session.finish_jobs();
  }
}

void Autosaves::offer_recovery(bool without_asking) {
  if (recovery_.orphans().empty()) return;
  // The one that was being worked on comes last, so that it is the one that stays in view.
  const std::string orphan = std::ranges::min(recovery_.orphans(), {}, [this](const std::string& autosave) {
    return scene_of(autosave) == last_scene_;
  });
  const auto is_in_the_way = [&orphan](const auto& open) {
    return open->info.name == scene_of(orphan) && open->is_unsaved();
  };
  if (without_asking && std::ranges::none_of(services_.documents.all(), is_in_the_way) &&
      attempt([&] { recover(orphan, true); }))
    return;
  const Then discard = [this, orphan] {
    recovery_.discard(orphan);
    offer_recovery();
  };
  services_.questions.ask(
      "Recover unsaved work?",
      cat(platform::is_in_browser ? "This browser has kept" : "sandpit did not close normally, and kept",
          " unsaved work in the scene ", quote(scene_of(orphan)), "."),
      {{"Recover", [this, orphan] { recover(orphan, false); }}, {"Discard", discard}, {"Later"}});
}

void Autosaves::restore_files(Workspace& workspace, const std::string& orphan, const Map& map) {
  if (!io::file_exists(files_note_of(orphan))) return;
  const Value files = io::parse_json(io::read_file(files_note_of(orphan)));
  const PartFiles::File scene = file_from(files.at("scene"));
  workspace.path = scene.path;
  workspace.path_version = scene.version;
  if (!files.at("map").is_null()) {
    workspace.parts.map = {file_from(files.at("map")), map};
    workspace.parts.start.map = map;
  }
  for (const auto& [name, file] : files.at("trees").as_object())
    tree_files_.follow(workspace, name, {file_from(file)});
}

void Autosaves::recover(const std::string& orphan, bool goes_on_without_asking) {
  Warnings warnings;
  const sim::Document document = services_.catalog.load_document(orphan, warnings);
  const sim::SceneType* in_view = goes_on_without_asking ? &services_.documents.current().scene : nullptr;
  opener_.show(document, [=, this, map = document.setup.map](Workspace& workspace) {
    if (in_view != nullptr) services_.documents.switch_to(*in_view);
    workspace.saved_revision.reset();
    workspace.parts.start = sim::Document::of(workspace.scene).setup;
    attempt([&] { restore_files(workspace, orphan, map); });
    // The old copy goes only once there is a new one.
    workspace.session.post([=, this, save = saving_job(workspace)](Engine& engine) {
      save(engine);
      services_.mailbox.send([=, this] {
        recovery_.discard(orphan);
        offer_recovery(goes_on_without_asking);
      });
    });
  });
}

}  // namespace sandpit::app::editor
