#include "app/editor/model/session.hpp"

#include <utility>

namespace sandpit::app::editor {

Session::Session(sim::Document document, std::size_t keyframe_budget, Mailbox& mailbox) : mailbox_(mailbox) {
  if (!portable::has_threads) {
    attempt([&] { threadless_engine_ = std::make_unique<Engine>(document, keyframe_budget); });
    mailbox_.wake();
    return;
  }
  thread_ = std::jthread([this, document = std::move(document), keyframe_budget] {
    attempt([&] {
      Engine engine(document, keyframe_budget);
      engine.timeline().break_off_ticks_when([this] { return called_.load(); });
      run(engine);
    });
    mailbox_.wake();
  });
}

Session::~Session() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  called_ = true;
  if (threadless_engine_) take_turn(*threadless_engine_, lock);
  changed_.notify_one();
}

void Session::post(Job job) {
  ++jobs_posted_;
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  if (threadless_engine_) mailbox_.wake();
  called_ = true;
  changed_.notify_one();
}

void Session::set_view(const sim::View& view) {
  const std::lock_guard lock(mutex_);
  if (view == view_) return;
  view_ = view;
  if (threadless_engine_) mailbox_.wake();
  stale_ = true;
  changed_.notify_one();
}

void Session::set_viewed_thing(const std::string& name) {
  std::unique_lock lock(mutex_);
  if (view_.thing == name) return;
  sim::View view = view_;
  lock.unlock();
  view.thing = name;
  set_view(view);
}

std::shared_ptr<const Frame> Session::take_frame() {
  std::unique_lock lock(mutex_);
  if (threadless_engine_ && (is_wanted() || seconds_until_due(*threadless_engine_))) {
    take_turn(*threadless_engine_, lock);
    mailbox_.wake();
  }
  if (!std::exchange(frame_taken_, true)) changed_.notify_one();
  return frame_;
}

void Session::finish_jobs() {
  if (!portable::has_threads) return void(take_frame());
  const auto done = std::make_shared<std::promise<void>>();
  post([done](Engine& /*engine*/) { done->set_value(); });
  done->get_future().wait();
}

std::optional<double> Session::seconds_until_due(const Engine& engine) const {
  constexpr double seconds_between_fillings = 0.1;  // Of a picture that is unfinished.
  if (const auto seconds = engine.seconds_until_due()) return seconds;
  return frame_ && frame_->picture.unfinished ? std::optional(seconds_between_fillings) : std::nullopt;
}

void Session::run(Engine& engine) {
  std::unique_lock lock(mutex_);
  const auto has_work = [this] { return is_wanted(); };
  while (!stopping_ || !jobs_.empty()) {
    if (const auto seconds = seconds_until_due(engine); !seconds) {
      changed_.wait(lock, has_work);
    } else if (*seconds > 0) {
      changed_.wait_for(lock, std::chrono::duration<double>(*seconds), has_work);
    }
    take_turn(engine, lock);
  }
}

void Session::take_turn(Engine& engine, std::unique_lock<std::mutex>& lock) {
  const bool unfinished = frame_ && frame_->picture.unfinished;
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
  if (!stale_ || !frame_taken_ || stopping_) return;
  stale_ = false;
  const sim::View view = view_;
  lock.unlock();
  attempt([&] { publish(engine, view); });
  mailbox_.wake();
  lock.lock();
}

void Session::publish(Engine& engine, const sim::View& view) {
  auto frame = std::make_shared<Frame>(engine.frame(view));
  frame->jobs_done = jobs_done_;
  std::erase_if(published_, [](const auto& old) { return old.use_count() == 1; });
  published_.push_back(frame);
  const std::lock_guard lock(mutex_);
  frame_ = std::move(frame);
  frame_taken_ = false;
}

}  // namespace sandpit::app::editor
