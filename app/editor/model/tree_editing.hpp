#pragma once

#include <set>

#include "app/editor/model/tree_rows.hpp"
#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/bt/explanation.hpp"
#include "sandpit/core/edit/history.hpp"

namespace sandpit::app::editor {

struct Workspace;

/// Which tree the user is working on, and what is selected in it. The tree itself is in the scene: every edit
/// is an event, so it shares the timeline's undo.
class TreeEditing {
 public:
  explicit TreeEditing(Workspace& work) : work_(work) {}

  int tree = 0;
  std::string subtree;  ///< Empty for the main tree.
  bt::Selection selection;
  std::set<std::string> folded;  ///< By `key_of`.
  int replacements = 0;          ///< Counts the calls of `replace`.
  int reveals = 0;               ///< Counts the times that the views were to scroll to the selection.
  bool is_inspected = false;     ///< A node was selected after any thing or cell was.
  bool follows = true;           ///< The views keep the running node in sight.
  std::string search;
  bool wants_search = false;  ///< Until the box for that has taken the keyboard.

  /// Follows the newest frame: the selected agent's tree, and whatever an undo has taken away.
  void refresh(bool frame_is_current);
  void show(int tree_index, const std::string& subtree_name = "");
  /// With the next frame, if that has such a tree.
  void show_soon(std::string tree_name) { awaited_name_ = std::move(tree_name); }

  const Names& names() const;
  const std::string& name() const { return names()[tree]; }
  const bt::Tree& compiled() const;
  /// With the edits that the scene has not got round to.
  const std::shared_ptr<const bt::Source>& source() const { return pending_ ? pending_ : compiled().source; }
  /// The same, unless the tree is edited after this tick.
  std::shared_ptr<const bt::Source> newest_source() const;
  bool is_outdated() const { return !pending_ && newer_edit(name()) != nullptr; }
  const bt::Node& root() const { return *source()->root_of(subtree); }
  /// Of the tree or subtree that is shown. They are made anew only when something has changed.
  std::shared_ptr<const TreeRows> rows() const;
  const bt::Library& library() const;
  /// Null unless the selected agent runs this tree.
  const bt::Mind* mind() const;
  /// The same, with all that it can read. It lasts for this frame.
  std::optional<bt::MindView> mind_view() const;
  /// There must be a mind. Of a subtree that is used twice, the use that ran last; -1 if it was not compiled.
  int step_of(const bt::Node& node) const;
  std::string path_of(const bt::Address& address) const {
    return bt::root_path(subtree) + bt::path_below(root(), address);
  }
  std::string key_of(const bt::Address& address) const { return name() + path_of(address); }

  /// `change` gets a copy of the newest source, and the root that is shown.
  void edit(const std::function<void(bt::Source&, bt::Node&)>& change, sim::History::Gesture gesture = 0);
  /// Also shows that tree, which no longer belongs to a file. It may be new, if the scene allows that.
  void replace(const std::string& tree_name, const bt::Source& source);
  /// The tree that is shown, in a scene whose documents name their own.
  void remove();
  /// Into the selected node if it has room for them, and otherwise after it.
  void add(const std::vector<bt::Node>& nodes);

  bool has_breakpoint(const std::string& target, bt::Breakpoint::On on) const;
  void toggle_breakpoint(const std::string& target, bt::Breakpoint::On on);
  void set_breakpoints(std::vector<bt::Breakpoint> breakpoints);

 private:
  /// Null unless that tree is replaced at a later tick.
  const sim::Event* newer_edit(const std::string& tree_name) const;
  void follow_names(bool frame_is_current);
  void send(const std::string& tree_name, const bt::Source& source, sim::History::Gesture gesture = 0);

  Workspace& work_;
  std::shared_ptr<const bt::Source> pending_;
  std::string shown_name_;                       ///< Since trees come and go, and their indices move.
  std::string awaited_name_;                     ///< Of a new one, to be shown when a frame has it.
  std::optional<std::pair<int, int>> followed_;  ///< The agent and tree that were last followed.
  std::uint64_t hits_seen_ = 0;
  bt::Selection seen_selection_;
  mutable struct {
    std::shared_ptr<const TreeRows> rows;
    std::string subtree;
    std::set<std::string> folded;
  } shown_;
};

}  // namespace sandpit::app::editor
