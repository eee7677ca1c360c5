#pragma once

#include "app/editor/ui/theme.hpp"
#include "app/render/renderer.hpp"

namespace sandpit::app::editor {

/// Where a viewport lies on the screen.
struct Screen {
  Bounds area;
  const render::Camera& camera;

  Vec2 to_world(Vec2 point) const;
  Vec2 from_world(Vec2 world) const;
};

/// Shows a picture in the current ImGui window, with its labels. It draws the texture again
/// only when something has changed.
class PictureView {
 public:
  using Shared = std::shared_ptr<const sim::Picture>;

  void draw(const Shared& picture, const std::vector<float>& opacity, const Screen& screen,
            const Shared& ghost = {});
  /// Until it is, draw again soon.
  bool is_complete() const { return renderer_.is_complete(); }

 private:
  render::Renderer renderer_;
  render::Look drawn_look_;
  Shared drawn_;
  Shared drawn_ghost_;
};

void draw_ring(const sim::Picture::Body& body, const Screen& screen, float opacity);
void draw_caption(Bounds area, std::string_view text, ImU32 color);
/// Halves `area`, side by side unless stacking shows `content` much larger, and returns the first half.
Bounds split_off(Bounds& area, Bounds content);

}  // namespace sandpit::app::editor
