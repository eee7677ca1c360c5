#include "app/editor/model/mailbox.hpp"

#include <utility>

#include "app/base/log.hpp"

namespace sandpit::app::editor {

bool attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    log::error("There is not enough memory for that.");
  } catch (const std::exception& error) {
    log::error(error.what());
  }
  return false;
}

void Mailbox::send(Letter letter) {
  {
    const std::lock_guard lock(mutex_);
    if (is_closed_) return;
    letters_.push_back(std::move(letter));
  }
  wake_();
}

void Mailbox::finish() {
  for (deliver(); !is_idle(); deliver()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void Mailbox::close() {
  std::vector<Letter> dropped;
  {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    dropped.swap(letters_);
  }
  dropped.clear();
  tasks_.clear();
}

bool Mailbox::is_idle() {
  const std::lock_guard lock(mutex_);
  return letters_.empty() && tasks_.empty();
}

void Mailbox::deliver() {
  std::vector<Letter> letters;
  {
    const std::lock_guard lock(mutex_);
    letters.swap(letters_);
  }
  for (const Letter& letter : letters) attempt(letter);
}

void Mailbox::in_background(std::string label, std::function<Letter()> work) {
  const auto task = tasks_.insert(tasks_.end(), {std::move(label)});
  const auto run = [this, task, work = std::move(work)] {
    Letter letter;
    attempt([&] { letter = work(); });
    send([this, task, letter] {
      tasks_.erase(task);
      if (letter) letter();
    });
  };
  if (!portable::has_threads) return send(run);
  task->thread = std::jthread(run);
}

}  // namespace sandpit::app::editor
