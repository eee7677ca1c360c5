#include "sandpit/core/embed/game_recorder.hpp"

#include <filesystem>

namespace sandpit::embed {
namespace {

/// The file is written over at once, so its name must not be one that holds work.
std::string checked_recording_name(const std::string& path) {
  const auto ends_so = [name = lower_case(path)](const char* ending) { return name.ends_with(ending); };
  if (std::ranges::none_of(std::array{".jsonl", ".jsonl.gz", ".jsonl.zst"}, ends_so))
    throw InputError(cat(path, ": a recording's name ends in .jsonl, .jsonl.gz or .jsonl.zst"));
  return path;
}

/// A game that restarts when its player dies would otherwise write over just what is to be debugged. It is
/// copied, since an editor may be following the file.
std::string keeping_the_run_before(const std::string& path) {
  std::string previous = path;
  previous.insert(lower_case(path).rfind(".jsonl"), ".previous");
  std::error_code there_is_none;
  std::filesystem::copy_file(path, previous, std::filesystem::copy_options::overwrite_existing,
                             there_is_none);
  return path;
}

/// By relative paths, so that a project can be moved, and a recording does not give its folders away.
Value as_seen_from(const std::string& recording, const Value& origin) {
  const std::filesystem::path folder = std::filesystem::absolute(recording).lexically_normal().parent_path();
  const auto relative = [&folder](const Value& file) {
    return with_broken_utf8_replaced(
        std::filesystem::path(file.as_text()).lexically_proximate(folder).generic_string());
  };
  if (origin.is_null()) return {};
  if (origin.is_text()) return relative(origin);
  Value files;
  for (const auto& [tree, file] : origin.as_object()) files.set(tree, relative(file));
  return files;
}

}  // namespace

GameRecorder::GameRecorder(const std::string& path, const Value& origin, Log log)
    : recorder_(std::in_place, keeping_the_run_before(checked_recording_name(path)),
                as_seen_from(path, origin)),
      log_(std::move(log)) {}

void GameRecorder::attempt(const std::function<void()>& write) {
  if (!recorder_) return;
  try {
    write();
  } catch (const InputError& error) {
    recorder_.reset();
    log_(LogLevel::error, cat("The recording has ended: ", error.what()));
  }
}

void GameRecorder::note(std::string line) {
  if (recorder_) script::keep_line(notes_, std::move(line));
}

void GameRecorder::add(const sim::World& world, sim::Scratch& scratch, double seconds_since_last) {
  seconds_ += seconds_since_last;
  attempt([&] { recorder_->add(world, scratch, seconds_, notes_); });
  notes_.clear();
}

void GameRecorder::end_step() {
  attempt([this] { recorder_->flush_unless_compressed(); });
}

void GameRecorder::flush() {
  attempt([this] { recorder_->flush(); });
}

}  // namespace sandpit::embed
