#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "sandpit/core/base/portable.hpp"

namespace sandpit::app::editor {

/// Runs `work`, and logs what it throws: the editor outlives any one failure. Returns whether it succeeded.
bool attempt(const std::function<void()>& work);

/// How other threads reach the window's thread, and how that thread hands off slow work.
class Mailbox {
 public:
  using Letter = std::function<void()>;

  /// `wake` must get the window's thread to call `deliver` soon.
  explicit Mailbox(std::function<void()> wake) : wake_(std::move(wake)) {}

  void wake() const { wake_(); }
  /// From any thread.
  void send(Letter letter);
  void deliver();

  /// Runs `work` on a thread of its own, and delivers the letter that it returns. Where there are no threads,
  /// the next `deliver` runs it.
  void in_background(std::string label, std::function<Letter()> work);
  /// From a thread of `in_background`: has the window's thread run `work`, and waits for its result.
  template <class Work>
  auto call(Work work) {
    if (!portable::has_threads) return work();
    auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
    auto result = task->get_future();
    send([task = std::move(task)] { (*task)(); });
    return result.get();
  }
  /// Delivers until all the work in the background has ended.
  void finish();
  /// Drops every letter from now on, which fails a `call`, and waits for the background's threads.
  void close();
  bool is_idle();
  /// Of some work that is still running; empty if there is none.
  std::string busy_label() const { return tasks_.empty() ? "" : tasks_.front().label; }

 private:
  struct Task {
    std::string label;
    std::jthread thread;
  };

  std::function<void()> wake_;
  std::mutex mutex_;
  std::vector<Letter> letters_;
  bool is_closed_ = false;
  std::list<Task> tasks_;  // Last, so that its threads end before the rest goes.
};

}  // namespace sandpit::app::editor
