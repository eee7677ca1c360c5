#include "app/editor/model/documents.hpp"

#include "app/base/log.hpp"

namespace sandpit::app::editor {

std::shared_ptr<Workspace> Documents::find(const sim::SceneType& scene) const {
  const auto found =
      std::ranges::find(workspaces_, &scene, [](const auto& workspace) { return &workspace->scene; });
  return found == workspaces_.end() ? nullptr : *found;
}

std::shared_ptr<Workspace> Documents::still_open(const std::weak_ptr<Workspace>& watched) const {
  // Without locking it, which could leave this thread to wait for the end of its session.
  for (const auto& workspace : workspaces_) {
    if (!workspace.owner_before(watched) && !watched.owner_before(workspace)) return workspace;
  }
  return nullptr;
}

void Documents::refresh() const {
  for (const auto& workspace : workspaces_) workspace->refresh();
}

void Documents::make_current(std::shared_ptr<Workspace> workspace) {
  if (workspace == current_) return;
  if (current_) current_->session.post([](Engine& engine) { engine.play(false); });
  current_ = std::move(workspace);
}

void Documents::switch_to(const sim::SceneType& scene) {
  const auto workspace = find(scene);
  if (!workspace) {
    install(sim::Document::of(scene));
  } else if (workspace != current_) {
    first_message_ = log::count();
    make_current(workspace);
  }
}

Workspace& Documents::install(const sim::Document& document) {
  if (current_) first_message_ = log::count();
  std::shared_ptr<Workspace> old = find(*document.scene);
  const std::size_t budget = Declarer::fill<Preferences>(settings_.preferences).keyframe_bytes();
  make_current(std::make_shared<Workspace>(document, budget, mailbox_));
  std::erase(workspaces_, old);
  workspaces_.push_back(current_);
  if (on_opening_) on_opening_(*current_);
  if (!old) return *current_;
  if (on_closing_) on_closing_(*old);
  // Its thread may be deep in a long tick, and ending it means waiting for that.
  mailbox_.in_background("Closing", [closing = std::make_shared<std::shared_ptr<Workspace>>(std::move(old))] {
    closing->reset();
    return Mailbox::Letter();
  });
  return *current_;
}

void Documents::close_all() {
  current_.reset();
  workspaces_.clear();
}

}  // namespace sandpit::app::editor
