#include "sandpit/core/record/recording.hpp"

#include <filesystem>
#include <mutex>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/named_files.hpp"
#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/record/detail/committed_pages.hpp"
#include "sandpit/core/record/detail/opening.hpp"
#include "sandpit/core/record/detail/recorded_world.hpp"

namespace sandpit::record {
namespace {

/// Tells when a file has changed.
class ChangeWatch {
 public:
  explicit ChangeWatch(std::string path) : path_(std::move(path)), seen_(version_with_journals(path_)) {}

  bool has_changed() {
    std::vector<platform::FileVersion> now = version_with_journals(path_);
    const bool differs = now != seen_;
    seen_ = std::move(now);
    if (differs) since_change_.emplace();
    return differs;
  }
  bool is_live() const {
    constexpr double longest_pause_seconds = 2;
    return since_change_ && since_change_->seconds() < longest_pause_seconds;
  }

 private:
  std::string path_;
  std::vector<platform::FileVersion> seen_;
  std::optional<Stopwatch> since_change_;
};

class Recording final : public sim::Tape {
 public:
  Recording(std::string path, FileKind kind, const io::ReadOptions& options)
      : name_(std::move(path)),
        path_(std::filesystem::absolute(name_).lexically_normal().generic_string()),
        kind_(kind),
        watch_(path_),
        opened_(open_reader(path_, kind, options)) {}

  const sim::SceneType& scene() const { return *opened_.scene; }
  const std::string& path() const override { return path_; }

  std::string session() const override {
    const std::lock_guard lock(mutex_);
    return opened_.session;
  }

  std::string source_of(std::string_view tree) const override {
    const std::lock_guard lock(mutex_);
    const Value& source = reader().source;
    const Value* file = source.is_text() ? &source : source.find(tree);
    return file != nullptr ? io::path_named_in(path_, file->as_text()) : "";
  }

  std::string unreadable_end() const {
    const std::lock_guard lock(mutex_);
    return reader().unreadable_end();
  }

  Extent extent() const override {
    const std::lock_guard lock(mutex_);
    return {reader().contents.frames(),
            is_read_ ? 1 : reader().share_read(),
            is_read_,
            watch_.is_live(),
            restarts_,
            !failure_.empty() || !is_read_ ? failure_ : reader().remark()};
  }

  std::vector<sim::MetricLog::Sample> metric_samples() const override {
    const std::lock_guard lock(mutex_);
    return reader().contents.metric_samples();
  }

  std::vector<Note> notes() const override {
    const std::lock_guard lock(mutex_);
    return reader().contents.notes();
  }

  Warnings take_warnings() override {
    const std::lock_guard lock(mutex_);
    Warnings taken = std::exchange(reader().warnings, {});
    for (std::string& warning : taken) warning.insert(0, name_ + ": ");
    return taken;
  }

  bool read_to(sim::Tick tick, const std::function<bool()>& interrupt) override {
    while (read_a_little(tick)) {
      if (interrupt && interrupt()) return false;
    }
    return true;
  }

  void look_again() override {
    const std::lock_guard lock(mutex_);
    // A database changes without growing, and a file's time is too coarse to show the second of two quick
    // commits.
    const bool may_hide_change = kind_ == FileKind::database && watch_.is_live();
    const bool has_changed = watch_.has_changed();
    if (!has_changed && !may_hide_change && !is_in_doubt_) return;
    try {
      if (reader().store->has_restarted()) restart();
      reader().store->look_again();
      is_in_doubt_ = false;
    } catch (const InputError&) {
      is_in_doubt_ = true;  // The game has yet to write its new header, or its new session.
    }
    is_read_ = is_in_doubt_ || !failure_.empty();
  }

  std::unique_ptr<sim::World> world_at(sim::Tick tick) override {
    const std::lock_guard lock(mutex_);
    tick = nearest(tick);
    const std::shared_ptr<const Frame> before = tick > 0 ? frame(tick - 1) : nullptr;
    Moment moment{tick,     frame(tick),    before, reader().contents.declarations_at(tick),
                  ignored_, reader().faults};
    const Projection projection(reader().units, moment.frame->map, reader().contents.bounds());
    return std::make_unique<RecordedWorld>(std::move(moment), projection);
  }

  double seconds_at(sim::Tick tick) override {
    const std::lock_guard lock(mutex_);
    return frame(nearest(tick))->time;
  }

  void ignore(Names names) override {
    const std::lock_guard lock(mutex_);
    ignored_ = std::move(names);
  }

 private:
  FrameReader& reader() const { return *opened_.reader; }
  sim::Tick nearest(sim::Tick tick) const {
    return std::max<sim::Tick>(std::min(tick, reader().contents.frames() - 1), 0);
  }

  /// For a moment, so that other threads get their turn. False once there is no more to do.
  bool read_a_little(sim::Tick tick) {
    constexpr int lines_at_a_time = 16;
    const std::lock_guard lock(mutex_);
    try {
      for (int line = 0; line < lines_at_a_time; ++line) {
        if (is_read_ || tick < reader().contents.frames()) return false;
        is_read_ = !reader().read_on();
      }
    } catch (const Busy&) {
      if (!watch_.is_live()) fail(Busy());
      is_read_ = is_in_doubt_ = true;
    } catch (const InputError& error) {
      fail(error);
    }
    return true;
  }

  [[noreturn]] void fail(const InputError& error) {
    is_read_ = true;
    failure_ = cat("after ", reader().contents.frames(), " frames: ", error.what());
    throw InputError(cat(name_, ": ", failure_));
  }

  void restart() {
    OpenedReader fresh = open_reader(path_, kind_, {});
    fresh.reader->read_on();
    opened_ = std::move(fresh);
    recent_.clear();
    failure_.clear();
    ++restarts_;
  }

  std::shared_ptr<const Frame> frame(sim::Tick tick) {
    constexpr std::size_t most_recent = 3;  // This one, the one before, and the next, whose time play needs.
    if (reader().contents.frames() == 0) return std::make_shared<const Frame>(Frame{.time = 0});
    const auto known = std::ranges::find(recent_, tick, &Recent::first);
    if (known != recent_.end()) return known->second;
    auto made = std::make_shared<Frame>(at_place(name_, [&] { return reader().frame(tick); }));
    made->trees = reader().contents.trees_to_compare(tick);
    if (recent_.size() == most_recent) recent_.pop_front();
    return recent_.emplace_back(tick, std::move(made)).second;
  }

  using Recent = std::pair<sim::Tick, std::shared_ptr<const Frame>>;

  const std::string name_;  ///< As the user gave it.
  const std::string path_;
  const FileKind kind_;
  mutable std::mutex mutex_;
  ChangeWatch watch_;
  OpenedReader opened_;
  std::deque<Recent> recent_;
  Names ignored_;
  bool is_read_ = false;
  bool is_in_doubt_ = false;  ///< Whether the file is still the one that was indexed.
  int restarts_ = 0;
  std::string failure_;
};

}  // namespace

bool is_recording(const std::string& path) { return kind_of_file(path) != FileKind::other; }

std::string unreadable_end(const sim::Tape& tape) {
  return dynamic_cast<const Recording&>(tape).unreadable_end();
}

std::optional<sim::Document> open_recording(const std::string& path, const io::ReadOptions& options) {
  const FileKind kind = kind_of_file(path);
  if (kind == FileKind::other) return std::nullopt;
  const auto tape = at_place(path, [&] { return std::make_shared<Recording>(path, kind, options); });
  tape->read_to(0, {});
  return sim::Document{.scene = &tape->scene(), .setup = {.tape = tape}};
}

}  // namespace sandpit::record
