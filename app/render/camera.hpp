#pragma once

#include "sandpit/core/draw/canvas.hpp"

namespace sandpit::app::render {

/// Maps cells to the points of a viewport, whose top left is (0, 0).
struct Camera {
  Vec2 centre;
  double zoom = 16;  ///< Points for each cell.
  Vec2 size{1, 1};   ///< Of the viewport.

  bool operator==(const Camera&) const = default;
  Vec2 to_view(Vec2 world) const { return (world - centre) * zoom + size / 2; }
  Vec2 to_world(Vec2 view) const { return (view - size / 2) / zoom + centre; }
  Bounds visible() const { return {to_world({}), to_world(size)}; }

  void pan(Vec2 points) { centre = Bounds{{-2e4, -2e4}, {2e4, 2e4}}.clamp(centre - points / zoom); }

  /// Keeps what is under `view` where it is.
  void zoom_at(Vec2 view, double factor) {
    const Vec2 anchor = to_world(view);
    zoom = std::clamp(zoom * factor, 0.02, 256.0);
    pan(view - to_view(anchor));
  }

  /// Shows the picture's focus if it has one, and otherwise all of it and of the original that it is compared
  /// with.
  void frame(const sim::Picture& picture, const sim::Picture* original = nullptr) {
    const Bounds own = picture.bounds;
    const Bounds other = original != nullptr ? original->bounds : own;
    fit(picture.focus ? Bounds{picture.focus->at, picture.focus->at}.grown(picture.focus->radius)
                      : Bounds{{std::min(own.min.x, other.min.x), std::min(own.min.y, other.min.y)},
                               {std::max(own.max.x, other.max.x), std::max(own.max.y, other.max.y)}},
        12);
  }

  void fit(Bounds bounds, double margin) {
    centre = bounds.centre();
    const Vec2 room = size - Vec2{margin, margin} * 2;
    zoom =
        std::clamp(std::min(room.x / std::max(bounds.size().x, 1.0), room.y / std::max(bounds.size().y, 1.0)),
                   0.02, 96.0);
  }
};

}  // namespace sandpit::app::render
