#include "app/editor/model/group_opener.hpp"

#include <filesystem>

#include "app/editor/model/scenario_name.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {
namespace {

bool is_a_map(GivenFile::Kind kind) {
  return kind == GivenFile::Kind::level || kind == GivenFile::Kind::grid;
}

/// Whether all these files, which are of one kind, can be open at once.
bool can_all_be_open(const std::vector<GivenFile>& files) {
  using Kind = GivenFile::Kind;
  const Kind kind = files.front().kind;
  if (files.size() == 1 || kind == Kind::models) return true;
  if (kind == Kind::recording) return files.size() == 2;
  if (is_a_map(kind) || kind == Kind::scenario || kind == Kind::experiment) return false;
  return std::ranges::none_of(files, &GivenFile::is_from_folder);
}

/// Each from the first folder in which they differ.
Names distinct_names(const std::vector<GivenFile>& files) {
  const std::string& first = files.front().path;
  std::size_t shared = first.size();
  for (const GivenFile& file : files)
    shared = std::min<std::size_t>(shared, std::ranges::mismatch(first, file.path).in1 - first.begin());
  const std::size_t start = first.substr(0, shared).rfind('/') + 1;
  Names names;
  for (const GivenFile& file : files) names.push_back(file.path.substr(start));
  return names;
}

}  // namespace

struct GroupOpener::Progress {
  FileGroup group;
  bool has_work = false;  ///< A scene, tree or script, which a map then joins.
  bool has_recording = false;
  bool has_map = false;
  std::string missing_file;  ///< That the rest would have built on, and that did not open.
};

void GroupOpener::open(const FileGroup& group) {
  if (group.paths.empty()) return;
  const std::string& first = group.paths.front();
  std::error_code ignored;
  if (group.paths.size() == 1 && !std::filesystem::is_directory(first, ignored)) {
    attempt([&] { group.use ? group.use(first) : opener_.open(first); });
    return;
  }
  services_.mailbox.in_background("Opening", [this, group] {
    return [this, group, files = files_to_open(group.paths)] { plan(group, files); };
  });
}

void GroupOpener::plan(const FileGroup& group, const std::vector<GivenFile>& files) {
  const auto progress = std::make_shared<Progress>(Progress{group});
  std::map<GivenFile::Kind, std::vector<GivenFile>> by_kind;
  for (const GivenFile& file : files) by_kind[file.kind].push_back(file);
  for (const auto& [kind, alike] : by_kind) {
    if (!can_all_be_open(alike)) {
      steps_.emplace_back([this, rivals = alike, progress] { choose_one(rivals, progress); });
      continue;
    }
    for (const GivenFile& file : alike)
      steps_.emplace_back([this, file, progress] { open_one(file, progress); });
  }
}

bool GroupOpener::is_at_rest() const {
  const Workspace& shown = services_.documents.current();
  return shown.frame && shown.session.is_current(*shown.frame) && services_.mailbox.is_idle();
}

void GroupOpener::keep_up() {
  if (steps_.empty() || !is_at_rest()) return;
  const Then step = std::move(steps_.front());
  steps_.pop_front();
  attempt(step);
  services_.mailbox.wake();
}

void GroupOpener::choose_one(const std::vector<GivenFile>& rivals, const SharedProgress& progress) {
  // Until one is chosen: the user may cancel.
  if (is_a_map(rivals.front().kind) && progress->missing_file.empty()) progress->missing_file = "a map";
  for (const GivenFile& file : rivals) {
    if (!file.is_from_folder) services_.settings.remember_file(file.path);
  }
  const Names names = distinct_names(rivals);
  services_.questions.choose("Which one?", "Only one of these files can be shown at a time.", names,
                             [=, this](const std::string& name) {
                               if (is_a_map(rivals.front().kind)) progress->missing_file.clear();
                               open_one(rivals[std::ranges::find(names, name) - names.begin()], progress);
                             });
}

void GroupOpener::open_one(const GivenFile& file, const SharedProgress& progress) {
  using Kind = GivenFile::Kind;
  if (file.kind != Kind::scene && !progress->missing_file.empty())
    throw InputError(cat(file.path, " was not opened, since ", progress->missing_file, " was not."));
  if (file.kind == Kind::scenario && progress->has_map) {
    progress->has_map = false;
    take_map_to_scenario(file.path);
    steps_.emplace_front([this, file, progress] { open_one(file, progress); });
    return;
  }
  if (file.kind == Kind::scene || is_a_map(file.kind)) require_arrival(file.path, progress);
  open_by_kind(file, *progress);
  progress->has_work = progress->has_work || (file.kind <= Kind::tree && file.kind != Kind::recording);
  progress->has_recording = file.kind == Kind::recording;
  progress->has_map = is_a_map(file.kind);
}

void GroupOpener::open_by_kind(const GivenFile& file, Progress& progress) {
  FileGroup& group = progress.group;
  const sim::SceneInfo& shown = services_.documents.current().info;
  const bool was_asked_for =
      std::ranges::find(group.extensions, io::extension_of(file.path)) != group.extensions.end();
  if (group.use && was_asked_for) {
    const auto use = std::exchange(group.use, nullptr);
    use(file.path);
  } else if (file.kind == GivenFile::Kind::recording && progress.has_recording && shown.is_recording) {
    opener_.compare_with(file.path);
    if (on_comparing_) on_comparing_();
  } else if (is_a_map(file.kind) && progress.has_work && shown.has_map) {
    opener_.import_map(file.path);
  } else {
    opener_.open(file.path);
  }
}

void GroupOpener::require_arrival(const std::string& path, const SharedProgress& progress) {
  const Workspace& shown = services_.documents.current();
  steps_.emplace_front([this, path, progress, before = std::weak_ptr(services_.documents.find(shown.scene)),
                        revision = shown.frame->revision] {
    const Workspace& now = services_.documents.current();
    const bool has_arrived = before.lock().get() != &now || now.frame->revision != revision;
    progress->missing_file = has_arrived ? "" : path;
  });
}

/// The map has opened in whichever scene suited it, and a scenario needs one that finds paths.
void GroupOpener::take_map_to_scenario(const std::string& path) {
  const bool is_of_agents = ScenarioName::at(path).is_of_agents;
  const auto takes_it = [is_of_agents](const sim::SceneType* scene) {
    return is_of_agents ? scene->info.imports.event_for_scenario != nullptr
                        : scene->info.path_request.has_value();
  };
  const Workspace& shown = services_.documents.current();
  if (takes_it(&shown.scene) || shown.info.imports.event_for_scenario != nullptr) return;
  const auto scene = std::ranges::find_if(services_.catalog.scenes, takes_it);
  if (scene != services_.catalog.scenes.end()) opener_.take_map_to(**scene);
}

}  // namespace sandpit::app::editor
