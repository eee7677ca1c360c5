#pragma once

#include "app/editor/lab/shots.hpp"
#include "sandpit/core/lab/chart.hpp"

namespace sandpit::app::editor {

/// Turns shots and charts into pixels, with the editor's own drawing. It needs a Window's OpenGL context, on
/// that window's thread. It has an ImGui context and a theme of its own, so it can work in the middle of a
/// frame.
class Studio {
 public:
  explicit Studio(Print print);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio();

  io::Image develop(const Shot& shot);
  io::Image develop(const lab::Chart& chart);

 private:
  class Visit;

  io::Image develop(const std::function<void(Bounds)>& draw);
  void draw_scene(const Shot& shot);

  Print print_;
  ImGuiContext* context_;
  Theme theme_;
  PictureView view_;
  PictureView original_view_;
};

}  // namespace sandpit::app::editor
