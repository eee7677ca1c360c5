#pragma once

#include "app/editor/shell/editor.hpp"
#include "app/editor/tree/machine_paint.hpp"

namespace sandpit::app::editor {

/// A state machine as boxes and arrows, above a list of why the current state's transitions do not fire.
class MachineView {
 public:
  /// The machine that the selection lies in; or else the one that was shown last, or the tree's first.
  /// Nothing if it has none.
  std::optional<bt::Address> machine_to_show(const TreeEditing& editing) const;

  /// Returns whether the user has opened a state whose body is no machine, and so wants the tree's graph.
  bool draw(Editor& editor, Workspace& work, const bt::Address& address, Vec2 size);
  void fit() { wants_fit_ = true; }

 private:
  enum class Drag : std::uint8_t { none, pan, arrow };

  void follow_tree(const TreeEditing& editing, const bt::Address& address, Vec2 size);
  /// The node there, from the root.
  std::optional<bt::Address> pointed_node(const Screen& screen, const std::vector<ArrowLabel>& labels) const;
  void ask_for_state(Editor& editor, Workspace& work) const;
  /// Returns as `draw` does.
  bool press(Editor& editor, Workspace& work, const Screen& screen,
             const std::optional<bt::Address>& pointed);
  void drag(Editor& editor, TreeEditing& editing, const Screen& screen);

  ShownMachine machine_;
  std::shared_ptr<const TreeRows> followed_rows_;  ///< That `machine_.tree` is the unfolded form of.
  render::Camera camera_;
  bool wants_fit_ = true;
  Drag drag_ = Drag::none;
  Vec2 pressed_at_;
};

}  // namespace sandpit::app::editor
