#pragma once

#include <memory>

#include "app/render/camera.hpp"
#include "app/render/palette.hpp"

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

  void draw(const sim::Picture& picture, const Look& look);
  /// False while a huge map is still arriving: draw again.
  bool is_complete() const;
  /// Its first row is the top one.
  unsigned texture() const;

 private:
  struct Gl;
  std::unique_ptr<Gl> gl_;
};

}  // namespace sandpit::app::render
