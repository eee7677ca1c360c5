#include "python/native/raster.hpp"

#include <stb_easy_font.h>

#include "sandpit/core/sim/palette.hpp"

namespace sandpit::python {
namespace {

using sim::Rgba;
using sim::ShapeKind;

/// A shape in its own frame, in pixels. Its outline is where `distance_from` is 0, as in the editor's shader.
struct Form {
  ShapeKind kind;
  Vec2 half;
  double half_stroke;

  static double from_wedge(Vec2 at, Vec2 half) {
    return std::max(dot({at.x - half.x, std::abs(at.y)}, unit_or({half.y, 2 * half.x})), -at.x - half.x);
  }

  double from_core(Vec2 at) const {
    const Vec2 outside = Vec2{std::abs(at.x), std::abs(at.y)} - half;
    if (kind == ShapeKind::disc) return length(at) - half.x;
    if (kind == ShapeKind::box) return std::max(outside.x, outside.y);
    return kind == ShapeKind::triangle ? from_wedge(at, half) : length({std::max(outside.x, 0.0), at.y});
  }

  double distance_from(Vec2 at) const {
    constexpr double head_width = 0.8;
    const double body = half_stroke > 0 ? std::abs(from_core(at)) - half_stroke : from_core(at);
    if (kind != ShapeKind::arrow) return body;
    const double neck = half.x - half.y;
    return std::min(std::max(body, at.x - neck),
                    from_wedge(at - Vec2{neck, 0}, {half.y, half.y * head_width}));
  }
};

class Raster {
 public:
  Raster(Cell size, Vec2 centre, double zoom, const sim::Palette& palette)
      : size_(size),
        centre_(centre),
        zoom_(zoom),
        palette_(palette),
        pixels_(static_cast<std::size_t>(size.x) * size.y, palette.backdrop) {}

  void draw(const Map& map) {
    shade(in_pixels(map.bounds()), [&](Vec2 pixel) {
      const Cell cell = cell_at(in_cells(pixel));
      return map.contains(cell) ? palette_.terrain(map.at(cell)) : clear;
    });
  }

  void draw(const sim::Layer& layer) {
    for (const sim::Field& field : layer.fields) draw(field);
    for (const sim::Blobs& blobs : layer.blobs) draw(blobs);
    for (std::size_t i = 0; i + 2 < layer.triangles.size(); i += 3)
      draw(std::span(layer.triangles).subspan(i).first<3>());
    for (const sim::Shape& shape : layer.shapes) draw(shape);
    for (const sim::Label& label : layer.labels) draw(label);
  }

  std::vector<std::uint8_t> bytes() const {
    std::vector<std::uint8_t> all;
    all.reserve(3 * pixels_.size());
    for (const Rgba& pixel : pixels_) {
      for (const float share : {pixel.r, pixel.g, pixel.b})
        all.push_back(static_cast<std::uint8_t>(std::lround(255 * share)));
    }
    return all;
  }

 private:
  static constexpr Rgba clear{0, 0, 0, 0};

  Vec2 in_pixels(Vec2 cells) const { return (cells - centre_) * zoom_ + centre_of(size_) / 2; }
  Bounds in_pixels(Bounds cells) const { return {in_pixels(cells.min), in_pixels(cells.max)}; }
  Vec2 in_cells(Vec2 pixel) const { return (pixel - centre_of(size_) / 2) / zoom_ + centre_; }
  Rgba color_of(sim::Hue hue, std::uint8_t alpha) const { return palette_.color({hue, alpha / 255.0}); }

  /// Lays `color_at` each pixel's centre over what is there.
  template <class ColorAt>
  void shade(Bounds box, const ColorAt& color_at) {
    const Bounds whole{{}, centre_of(size_)};
    const Cell first = cell_at(whole.clamp(box.min));
    const Cell end = cell_at(whole.clamp(box.max));
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const Rgba color = color_at(Vec2{x + 0.5, y + 0.5});
        Rgba& pixel = pixels_[static_cast<std::size_t>(y) * size_.x + x];
        if (color.a > 0) pixel = sim::mix(pixel, color, color.a);
      }
    }
  }

  void draw(const sim::Field& field) {
    const sim::FieldStyle& style = field.style;
    shade({{}, centre_of(size_)}, [&](Vec2 pixel) {
      const float value = value_in(field, cell_at(in_cells(pixel)));
      if (std::isnan(value)) return clear;
      const float span = style.high - style.low;
      return palette_.ramp(style, span > 0 ? std::clamp((value - style.low) / span, 0.0F, 1.0F) : 0);
    });
  }

  void draw(const sim::Blobs& blobs) {
    const auto sample = [&blobs](int x, int y) -> double {
      const bool is_inside = x >= 0 && y >= 0 && x < blobs.width && y < blobs.height;
      return is_inside ? blobs.values[static_cast<std::size_t>(y) * blobs.width + x] : 0;
    };
    const Bounds all{blobs.origin, blobs.origin + centre_of({blobs.width, blobs.height}) * blobs.spacing};
    shade(in_pixels(all), [&](Vec2 pixel) {
      const Vec2 place = (in_cells(pixel) - blobs.origin) / blobs.spacing;
      const Cell corner = cell_at(place - Vec2{0.5, 0.5});
      const auto along_row = [&](int y) {
        return std::lerp(sample(corner.x, y), sample(corner.x + 1, y), place.x - corner.x);
      };
      return std::lerp(along_row(corner.y), along_row(corner.y + 1), place.y - corner.y) > 1
                 ? palette_.color(blobs.color)
                 : clear;
    });
  }

  void draw(std::span<const sim::Vertex, 3> vertices) {
    std::array<Vec2, 3> corners;
    std::ranges::transform(vertices, corners.begin(),
                           [this](const sim::Vertex& one) { return in_pixels(Vec2{one.x, one.y}); });
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
    const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    shade(Bounds{{left, top}, {right, bottom}}.grown(1), [&](Vec2 pixel) {
      const auto is_left_of = [&](int from, int to) {
        return cross(corners[to] - corners[from], pixel - corners[from]) > 0;
      };
      const bool is_inside = is_left_of(0, 1) == is_left_of(1, 2) && is_left_of(1, 2) == is_left_of(2, 0);
      return is_inside ? color_of(vertices[0].hue, vertices[0].alpha) : clear;
    });
  }

  void draw(const sim::Shape& shape) {
    constexpr double thinnest = 0.6;
    const bool is_segment = shape.kind >= ShapeKind::line;
    const Vec2 start = in_pixels(Vec2{shape.x, shape.y});
    const Vec2 axis =
        is_segment ? (in_pixels(Vec2{shape.u, shape.v}) - start) / 2 : Vec2{shape.u, shape.v} * zoom_;
    const Vec2 middle = is_segment ? start + axis : start;
    Form form{shape.kind, {length(axis), shape.size * zoom_}, shape.stroke / 8.0};
    if (shape.kind == ShapeKind::arrow) form.half.y = std::min(2.5 + 2 * form.half_stroke, form.half.x * 0.6);
    if (!is_segment) form.half = {std::max(form.half.x, thinnest), std::max(form.half.y, thinnest)};
    const Vec2 along = unit_or(axis, {1, 0});
    const Vec2 reach{std::abs(along.x) * form.half.x + std::abs(along.y) * form.half.y,
                     std::abs(along.y) * form.half.x + std::abs(along.x) * form.half.y};
    shade(Bounds{middle - reach, middle + reach}.grown(form.half_stroke + 1), [&](Vec2 pixel) {
      const double away = form.distance_from({dot(pixel - middle, along), cross(along, pixel - middle)});
      Rgba color = color_of(shape.hue, shape.alpha);
      color.a *= static_cast<float>(std::clamp(0.5 - away, 0.0, 1.0));
      return color;
    });
  }

  /// In a small font that needs no file, and has only ASCII.
  void draw(const sim::Label& label) {
    struct Corner {
      float x, y, z;
      std::uint32_t color;
    };
    constexpr std::size_t corners_a_letter = 64;
    std::string text = label.text;
    std::ranges::replace_if(text, [](char byte) { return byte != '\n' && (byte < ' ' || byte > '~'); }, '?');
    const Vec2 size = centre_of({stb_easy_font_width(text.data()), stb_easy_font_height(text.data())});
    const Vec2 origin =
        centre_of(cell_at(in_pixels(label.at) - Vec2{size.x / 2, label.boxed ? size.y : size.y / 3}));
    if (label.boxed)
      shade({origin - Vec2{3, 3}, origin + size},
            [this](Vec2) { return palette_.color({sim::Hue::paper, 0.8}); });
    std::vector<Corner> corners(corners_a_letter * text.size());
    const int quads = stb_easy_font_print(0, 0, text.data(), nullptr, corners.data(),
                                          static_cast<int>(corners.size() * sizeof(Corner)));
    for (std::size_t i = 0; std::cmp_less(i, 4 * quads); i += 4) {
      shade({origin + Vec2{corners[i].x, corners[i].y}, origin + Vec2{corners[i + 2].x, corners[i + 2].y}},
            [&](Vec2) { return palette_.color(label.color); });
    }
  }

  Cell size_;
  Vec2 centre_;
  double zoom_;
  const sim::Palette& palette_;
  std::vector<Rgba> pixels_;
};

}  // namespace

float value_in(const sim::Field& field, Cell cell) {
  const Cell offset = cell - field.origin;
  const Cell place{offset.x / field.stride, offset.y / field.stride};
  if (offset.x < 0 || offset.y < 0 || place.x >= field.width || place.y >= field.height) return sim::no_value;
  return field.values[static_cast<std::size_t>(place.y) * field.width + place.x];
}

std::vector<std::uint8_t> paint_world(const sim::World& world, sim::Scratch& scratch, Cell size,
                                      const std::optional<Names>& layers, bool is_light) {
  constexpr int longest_side = 8192;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > longest_side)
    throw InputError(cat("size: expected sides from 1 to ", longest_side));
  const std::vector<sim::LayerSpec>& declared = world.info().layers;
  sim::View view{.layers = std::vector<bool>(declared.size()), .waits = true};
  const Bounds bounds = world.draw(view, scratch).bounds;  // With no layer, which is enough to frame it.
  view.points_per_cell =
      std::min(size.x / std::max(bounds.size().x, 1.0), size.y / std::max(bounds.size().y, 1.0));
  view.visible = bounds;
  for (std::size_t i = 0; i < declared.size(); ++i) view.layers[i] = !layers && declared[i].shown;
  for (const std::string& name : layers.value_or(Names()))
    view.layers[index_of_name("layer", name, names_of(declared))] = true;
  const sim::Picture picture = world.draw(view, scratch);
  if (picture.fault) throw ScriptError(*picture.fault);
  Raster raster(size, bounds.centre(), view.points_per_cell, sim::Palette::of(is_light));
  raster.draw(picture.map);
  for (const bool lies_below : {true, false}) {
    for (const sim::Layer& layer : picture.layers) {
      if (layer.lies_below == lies_below) raster.draw(layer);
    }
  }
  return raster.bytes();
}

}  // namespace sandpit::python
