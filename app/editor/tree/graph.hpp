#pragma once

#include "app/editor/tree/graph_paint.hpp"
#include "app/editor/tree/node_input.hpp"

namespace sandpit::app::editor {

/// The node graph: pan, zoom, fold, select and drag.
class Graph {
 public:
  void draw(Editor& editor, Workspace& work, Vec2 size);
  void fit() { wants_fit_ = true; }

 private:
  enum class Drag : std::uint8_t { none, undecided, pan, nodes, band };

  void aim_camera(const Workspace& work, Vec2 size);
  void bring_into_view(Bounds bounds);
  void press(Editor& editor, TreeEditing& editing, Vec2 at);
  void select_in_band(TreeEditing& editing, const Screen& screen) const;
  void handle_mouse(Editor& editor, Workspace& work, const Screen& screen);

  GraphLayout layout_;
  float laid_out_scale_ = 0;
  std::tuple<const Workspace*, std::string, int> subject_;  ///< Which tree and subtree, and its replacements.
  render::Camera camera_;
  NodeFollower follower_;
  bool wants_fit_ = false;
  Drag drag_ = Drag::none;
  Vec2 pressed_at_;
  bool pressed_on_node_ = false;
};

}  // namespace sandpit::app::editor
