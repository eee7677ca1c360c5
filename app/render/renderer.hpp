#pragma once

#include <memory>

#include "app/render/camera.hpp"
#include "sandpit/core/draw/palette.hpp"

namespace sandpit::app::render {

/// Everything but the picture that decides the pixels.
struct Look {
  Camera camera;
  double pixel_scale = 1;  ///< Pixels for each point.
  bool light = false;
  std::vector<float> opacity;  ///< For each layer.

  bool operator==(const Look&) const = default;
};

/// Draws pictures, labels apart, into a texture. Needs a current OpenGL 3.3 context all its life.
class Renderer {
 public:
  Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// A `ghost` is another run of the scene, drawn faintly in one colour on top.
  void draw(const sim::Picture& picture, const Look& look, const sim::Picture* ghost = nullptr);
  /// False while a huge map is still arriving: draw again.
  bool is_complete() const;
  /// Its first row is the top one.
  unsigned texture() const;

 private:
  struct Gl;
  std::unique_ptr<Gl> gl_;
};

/// Calls `draw` with a target of that size bound, and returns its red, green and blue, the top row first.
std::vector<std::uint8_t> read_pixels(Cell size, void (*draw)());

}  // namespace sandpit::app::render
