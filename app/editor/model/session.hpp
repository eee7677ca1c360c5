#pragma once

#include <condition_variable>

#include "app/editor/model/engine.hpp"
#include "app/editor/model/mailbox.hpp"

namespace sandpit::app::editor {

/// Runs an Engine on a thread of its own. The window posts jobs and takes frames, and never waits for
/// either: that is why no scene, however slow, can freeze it. Where there are no threads, the engine gets a
/// short turn whenever a frame is taken.
class Session {
 public:
  using Job = std::function<void(Engine&)>;

  Session(sim::Document document, std::size_t keyframe_budget, Mailbox& mailbox);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Finishes the posted jobs first.
  ~Session();

  /// Jobs run in order. What one throws is logged.
  void post(Job job);
  void set_view(const sim::View& view);
  /// For the thing whose properties are wanted, which can be chosen while no viewport is shown.
  void set_viewed_thing(const std::string& name);
  /// The newest frame; null before the first. Taking one asks for the next.
  std::shared_ptr<const Frame> take_frame();
  /// Returns once the jobs posted so far are done.
  void finish_jobs();
  /// Whether `frame` shows the effect of every job posted.
  bool is_current(const Frame& frame) const { return frame.jobs_done == jobs_posted_; }

 private:
  bool is_wanted() const { return called_ || (stale_ && frame_taken_); }
  /// Nothing if only a job or a new view would give it work.
  std::optional<double> seconds_until_due(const Engine& engine) const;
  void run(Engine& engine);
  /// The jobs, a slice of play or of a seek, and a frame if one is wanted.
  void take_turn(Engine& engine, std::unique_lock<std::mutex>& lock);
  void publish(Engine& engine, const sim::View& view);

  Mailbox& mailbox_;
  std::uint64_t jobs_posted_ = 0;  // The window's thread only.
  std::uint64_t jobs_done_ = 0;    // The session's thread only.
  /// The session's thread only. It lets go of a frame last, since freeing a large world takes milliseconds.
  std::vector<std::shared_ptr<const Frame>> published_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job> jobs_;
  sim::View view_{.visible = {}};
  bool stale_ = true;
  bool frame_taken_ = true;
  bool stopping_ = false;
  std::shared_ptr<const Frame> frame_;
  std::atomic<bool> called_ = false;  ///< A job or the end is waiting.

  std::unique_ptr<Engine> threadless_engine_;
  std::jthread thread_;
};

}  // namespace sandpit::app::editor
