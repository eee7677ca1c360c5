#include "app/editor/model/session.hpp"

#include <utility>

namespace sandpit::app::editor {

Session::Session(sim::Document document, std::size_t keyframe_budget, Mailbox& mailbox)
    : mailbox_(mailbox), thread_([this, document = std::move(document), keyframe_budget] {
        attempt([&] {
          Engine engine(document, keyframe_budget);
          run(engine);
        });
        mailbox_.wake();
      }) {}

Session::~Session() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  called_ = true;
  changed_.notify_one();
}

void Session::post(Job job) {
  ++jobs_posted_;
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  called_ = true;
  changed_.notify_one();
}

void Session::set_view(const sim::View& view) {
  const std::lock_guard lock(mutex_);
  if (view == view_) return;
  view_ = view;
  stale_ = true;
  changed_.notify_one();
}

std::shared_ptr<const Frame> Session::take_frame() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(frame_taken_, true)) changed_.notify_one();
  return frame_;
}

void Session::run(Engine& engine) {
  std::unique_lock lock(mutex_);
  const auto is_wanted = [this] { return called_ || (stale_ && frame_taken_); };
  while (!stopping_ || !jobs_.empty()) {
    // A picture that is filling in is drawn again ten times a second.
    const bool unfinished = frame_ && frame_->picture.unfinished;
    if (const auto seconds = engine.seconds_until_due(); seconds || unfinished) {
      const double longest = seconds.value_or(0.1);
      if (longest > 0) changed_.wait_for(lock, std::chrono::duration<double>(longest), is_wanted);
    } else {
      changed_.wait(lock, is_wanted);
    }
    const std::vector<Job> jobs = std::exchange(jobs_, {});
    called_ = stopping_;
    lock.unlock();

    for (const Job& job : jobs) attempt([&] { job(engine); });
    jobs_done_ += jobs.size();
    bool moved = !jobs.empty();
    if (!attempt([&] { moved = engine.advance([this] { return called_.load(); }) || moved; }))
      engine.play(false);

    lock.lock();
    stale_ = stale_ || moved || unfinished;
    // Frames that nobody would see are not drawn.
    if (!stale_ || !frame_taken_ || stopping_) continue;
    stale_ = false;
    const sim::View view = view_;
    lock.unlock();
    attempt([&] { publish(engine, view); });
    mailbox_.wake();
    lock.lock();
  }
}

void Session::publish(Engine& engine, const sim::View& view) {
  auto frame = std::make_shared<Frame>(engine.frame(view));
  frame->jobs_done = jobs_done_;
  const std::lock_guard lock(mutex_);
  frame_ = std::move(frame);
  frame_taken_ = false;
}

}  // namespace sandpit::app::editor
