#include "sandpit/core/draw/raster.hpp"

#include <stb_easy_font.h>

#include "sandpit/core/draw/label_layout.hpp"

namespace sandpit::sim {
namespace {

constexpr Rgba clear{0, 0, 0, 0};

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

constexpr double text_padding = 3;

std::string as_ascii(std::string text) {
  std::ranges::replace_if(text, [](char byte) { return byte != '\n' && (byte < ' ' || byte > '~'); }, '?');
  return text;
}

}  // namespace

Raster::Raster(Cell size, const Palette& palette)
    : size_(size), palette_(palette), pixels_(static_cast<std::size_t>(size.x) * size.y, palette.backdrop) {}

template <class ColorAt>
void Raster::shade(Bounds box, const ColorAt& color_at) {
  const Bounds whole{{}, centre_of(size_)};
  const Cell first = cell_at(whole.clamp(frame_.area.clamp(box.min)));
  const Cell end = cell_at(whole.clamp(frame_.area.clamp(box.max)));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const Rgba color = color_at(Vec2{x + 0.5, y + 0.5});
      Rgba& pixel = pixels_[static_cast<std::size_t>(y) * size_.x + x];
      if (color.a > 0) pixel = mix(pixel, color, color.a * opacity_);
    }
  }
}

void Raster::draw(const Picture& picture, const Frame& frame, std::span<const float> opacity) {
  frame_ = frame;
  shade(in_pixels(picture.map.bounds()), [&](Vec2 pixel) {
    const Cell cell = cell_at(in_cells(pixel));
    return picture.map.contains(cell) ? palette_.terrain(picture.map.at(cell)) : clear;
  });
  draw_layers(picture, opacity, 1);
}

void Raster::draw_ghost(const Picture& picture, const Frame& frame, std::span<const float> opacity) {
  constexpr float faint = 0.35F;
  frame_ = frame;
  draw_layers(picture, opacity, faint);
}

void Raster::draw_layers(const Picture& picture, std::span<const float> opacity, float strength) {
  const auto opacity_of = [&](std::size_t layer) {
    return strength * (layer < opacity.size() ? opacity[layer] : 1);
  };
  for (const bool lies_below : {true, false}) {
    for (std::size_t index = 0; index < picture.layers.size(); ++index) {
      const Layer& layer = picture.layers[index];
      if (layer.lies_below != lies_below) continue;
      opacity_ = opacity_of(index);
      for (const Field& field : layer.fields) draw(field);
      for (const Blobs& blobs : layer.blobs) draw(blobs);
      for (std::size_t i = 0; i + 2 < layer.triangles.size(); i += 3)
        draw(std::span(layer.triangles).subspan(i).first<3>());
      for (const Shape& shape : layer.shapes) draw(shape);
    }
  }
  const LabelSurface surface{frame_.area, [this](Vec2 cells) { return in_pixels(cells); }, frame_.zoom,
                             [this](const Label& label) { return size_of(label.text); }};
  for (const PlacedLabel& placed : place_labels(picture, surface, opacity)) {  // Texts lie over all shapes.
    opacity_ = opacity_of(placed.layer);
    write(placed.label->text, placed.box.min, placed.label->color, placed.label->boxed);
  }
  opacity_ = 1;
}

void Raster::draw(const Field& field) {
  const FieldStyle& style = field.style;
  shade(frame_.area, [&](Vec2 pixel) {
    const float value = value_in(field, cell_at(in_cells(pixel)));
    if (std::isnan(value)) return clear;
    const float span = style.high - style.low;
    return palette_.ramp(style, span > 0 ? std::clamp((value - style.low) / span, 0.0F, 1.0F) : 0);
  });
}

void Raster::draw(const Blobs& blobs) {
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

void Raster::draw(std::span<const Vertex, 3> vertices) {
  std::array<Vec2, 3> corners;
  std::ranges::transform(vertices, corners.begin(),
                         [this](const Vertex& one) { return in_pixels(Vec2{one.x, one.y}); });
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

void Raster::draw(const Shape& shape) {
  constexpr double thinnest = 0.6;
  const bool is_segment = shape.kind >= ShapeKind::line;
  const Vec2 start = in_pixels(Vec2{shape.x, shape.y});
  const Vec2 axis =
      is_segment ? (in_pixels(Vec2{shape.u, shape.v}) - start) / 2 : Vec2{shape.u, shape.v} * frame_.zoom;
  const Vec2 middle = is_segment ? start + axis : start;
  Form form{shape.kind, {length(axis), shape.size * frame_.zoom}, shape.stroke * frame_.scale / 8};
  if (shape.kind == ShapeKind::arrow)
    form.half.y = std::min(2.5 * frame_.scale + 2 * form.half_stroke, form.half.x * 0.6);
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

void Raster::write(const Names& lines, Bounds area) {
  frame_.area = area;
  const std::string text = join(lines, "     ");
  write(text, {area.min.x + text_padding * text_scale(), area.centre().y - size_of(text).y / 2}, Hue::ink,
        false);
}

/// Its strokes are whole pixels.
double Raster::text_scale() const { return std::max(std::round(frame_.scale), 1.0); }

Vec2 Raster::size_of(const std::string& text) const {
  std::string plain = as_ascii(text);
  const Vec2 size = centre_of({stb_easy_font_width(plain.data()), stb_easy_font_height(plain.data())});
  // The font leaves that much free on the right and below.
  return (size + Vec2{text_padding, text_padding}) * text_scale();
}

void Raster::write(const std::string& given, Vec2 corner, Color color, bool is_boxed) {
  struct Corner {
    float x, y, z;
    std::uint32_t color;
  };
  constexpr std::size_t corners_a_letter = 64;
  const double scale = text_scale();
  std::string text = as_ascii(given);
  const Vec2 origin = centre_of(cell_at(corner + Vec2{text_padding, text_padding} * scale));
  if (is_boxed)
    shade({corner, corner + size_of(text)}, [this](Vec2) { return palette_.color({Hue::paper, 0.8}); });
  std::vector<Corner> corners(corners_a_letter * text.size());
  const int quads = stb_easy_font_print(0, 0, text.data(), nullptr, corners.data(),
                                        static_cast<int>(corners.size() * sizeof(Corner)));
  const auto place_of = [&](int index) { return origin + Vec2{corners[index].x, corners[index].y} * scale; };
  for (int quad = 0; quad < quads; ++quad)
    shade({place_of(4 * quad), place_of(4 * quad + 2)}, [&](Vec2) { return palette_.color(color); });
}

io::Image Raster::image() const {
  io::Image image{size_, 3};
  image.pixels.reserve(3 * pixels_.size());
  for (const Rgba& pixel : pixels_) {
    for (const float share : {pixel.r, pixel.g, pixel.b})
      image.pixels.push_back(static_cast<std::uint8_t>(std::lround(255 * share)));
  }
  return image;
}

float value_in(const Field& field, Cell cell) {
  const Cell offset = cell - field.origin;
  const Cell place{offset.x / field.stride, offset.y / field.stride};
  if (offset.x < 0 || offset.y < 0 || place.x >= field.width || place.y >= field.height) return no_value;
  return field.values[static_cast<std::size_t>(place.y) * field.width + place.x];
}

}  // namespace sandpit::sim
