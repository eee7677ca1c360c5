#pragma once

#include "app/editor/shell/editor.hpp"
#include "app/editor/tree/graph_paint.hpp"

namespace sandpit::app::editor {

/// The node graph: pan, zoom, fold, select and drag.
class Graph {
 public:
  void draw(Editor& editor, Workspace& work, Vec2 size, const std::string& search);
  void fit() { aim_ = Aim::fit; }
  /// Selects the next match after the selection, unfolding its way there.
  void find_next(TreeEditing& editing, const std::string& search);

  bool found_nothing = false;
  bool follows = true;  ///< Keeps the running leaf in view.

 private:
  enum class Aim : std::uint8_t { none, start, fit, selection };
  enum class Drag : std::uint8_t { none, undecided, pan, nodes, band };

  void update_layout(const TreeEditing& editing);
  void aim_camera(const Workspace& work);
  void bring_into_view(Bounds bounds);
  void press(Editor& editor, TreeEditing& editing, Vec2 at);
  void drag_nodes(TreeEditing& editing, const Screen& screen, bool released) const;
  void handle_mouse(Editor& editor, Workspace& work, const Screen& screen);

  GraphLayout layout_;
  std::string laid_out_;  ///< Which tree and subtree.
  std::set<std::string> folds_;
  render::Camera camera_;
  Aim aim_ = Aim::start;
  Drag drag_ = Drag::none;
  Vec2 pressed_at_;
  bool pressed_on_node_ = false;
  std::pair<const void*, int> followed_;
  sim::Tick followed_tick_ = 0;
  const Workspace* shown_work_ = nullptr;
  int replacements_seen_ = 0;
};

}  // namespace sandpit::app::editor
