#pragma once

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/draw/palette.hpp"
#include "sandpit/core/io/png.hpp"

namespace sandpit::sim {

/// Draws pictures with the processor, so it needs no display. Shapes and colours are those of the editor. Its
/// one small font needs no file, and has only ASCII.
class Raster {
 public:
  /// The part of the image that shows a picture, and the part of the picture that it shows.
  struct Frame {
    Bounds area;       ///< In pixels.
    Vec2 centre;       ///< In cells.
    double zoom = 1;   ///< Pixels for each cell.
    double scale = 1;  ///< Pixels for each point of a line or a text.
  };

  Raster(Cell size, const Palette& palette);

  /// Its map and its layers. `opacity` has a share for each layer; those that it lacks are opaque.
  void draw(const Picture& picture, const Frame& frame, std::span<const float> opacity = {});
  /// Only the layers, faintly, over what is there.
  void draw_ghost(const Picture& picture, const Frame& frame, std::span<const float> opacity);
  /// Texts side by side, in that part of the image.
  void write(const Names& lines, Bounds area);
  /// Red, green and blue.
  io::Image image() const;

 private:
  Vec2 in_pixels(Vec2 cells) const { return (cells - frame_.centre) * frame_.zoom + frame_.area.centre(); }
  Bounds in_pixels(Bounds cells) const { return {in_pixels(cells.min), in_pixels(cells.max)}; }
  Vec2 in_cells(Vec2 pixel) const { return (pixel - frame_.area.centre()) / frame_.zoom + frame_.centre; }
  Rgba color_of(Hue hue, std::uint8_t alpha) const { return palette_.color({hue, alpha / 255.0}); }
  /// Lays `color_at` each pixel's centre over what is there.
  template <class ColorAt>
  void shade(Bounds box, const ColorAt& color_at);
  void draw_layers(const Picture& picture, std::span<const float> opacity, float strength);
  void draw(const Field& field);
  void draw(const Blobs& blobs);
  void draw(std::span<const Vertex, 3> vertices);
  void draw(const Shape& shape);
  double text_scale() const;
  Vec2 size_of(const std::string& text) const;
  void write(const std::string& given, Vec2 corner, Color color, bool is_boxed);

  Cell size_;
  const Palette& palette_;
  std::vector<Rgba> pixels_;
  Frame frame_;
  float opacity_ = 1;  ///< Of the layer that is being drawn.
};

/// `no_value` outside the field.
float value_in(const Field& field, Cell cell);

}  // namespace sandpit::sim
