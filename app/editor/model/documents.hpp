#pragma once

#include "app/editor/model/file_watcher.hpp"
#include "app/editor/model/questions.hpp"
#include "app/editor/model/settings.hpp"
#include "app/editor/model/workspace.hpp"
#include "sandpit/core/files/catalog.hpp"

namespace sandpit::app::editor {

using Then = std::function<void()>;

/// The open documents, one for each scene that has been visited, and which of them is shown.
class Documents {
 public:
  using List = std::vector<std::shared_ptr<Workspace>>;
  using Listener = std::function<void(Workspace&)>;

  Documents(const Settings& settings, Mailbox& mailbox) : settings_(settings), mailbox_(mailbox) {}

  void on_opening(Listener listener) { on_opening_ = std::move(listener); }
  /// For one whose place another takes.
  void on_closing(Listener listener) { on_closing_ = std::move(listener); }

  const List& all() const { return workspaces_; }
  bool empty() const { return current_ == nullptr; }
  Workspace& current() const { return *current_; }
  /// Null if the scene has not been visited.
  std::shared_ptr<Workspace> find(const sim::SceneType& scene) const;
  /// Null once another has taken its place, even if it has not ended yet.
  std::shared_ptr<Workspace> still_open(const std::weak_ptr<Workspace>& watched) const;
  /// Takes each document's newest frame.
  void refresh() const;

  /// A scene that has not been visited starts at its defaults.
  void switch_to(const sim::SceneType& scene);
  /// Shows it in the place of its scene's open document, without asking.
  Workspace& install(const sim::Document& document);
  /// Ends the sessions.
  void close_all();

  /// The entries of the log before this one were about another document.
  std::size_t first_message() const { return first_message_; }
  /// Those from `entry` on led up to the one that is shown.
  void claim_messages_from(std::size_t entry) { first_message_ = std::min(first_message_, entry); }

 private:
  void make_current(std::shared_ptr<Workspace> workspace);

  const Settings& settings_;
  Mailbox& mailbox_;
  Listener on_opening_;
  Listener on_closing_;
  List workspaces_;
  std::shared_ptr<Workspace> current_;
  std::size_t first_message_ = 0;
};

/// What the objects that open and save documents all work with.
struct Services {
  const sim::Catalog& catalog;
  Settings& settings;
  Mailbox& mailbox;
  Questions& questions;
  Documents& documents;
  FileWatcher& watcher;
};

}  // namespace sandpit::app::editor
