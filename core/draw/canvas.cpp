#include "sandpit/core/draw/canvas.hpp"

#include <algorithm>
#include <stdexcept>

#include "sandpit/core/base/text.hpp"

namespace sandpit::sim {
namespace {

std::uint8_t byte_of(double value) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 255.0)));
}

}  // namespace

void Pen::add(ShapeKind kind, Vec2 at, Vec2 second, double size, Color color, double stroke) {
  const bool segment = kind == ShapeKind::line || kind == ShapeKind::arrow;
  const Vec2 other = segment ? second : at;
  const double margin =
      size + (segment ? 0 : std::abs(second.x) + std::abs(second.y)) + 8 / view_->points_per_cell;
  const Bounds seen = view_->visible.grown(margin);
  if (std::max(at.x, other.x) < seen.min.x || std::min(at.x, other.x) > seen.max.x ||
      std::max(at.y, other.y) < seen.min.y || std::min(at.y, other.y) > seen.max.y) {
    return;
  }
  layer_->shapes.push_back({static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(second.x),
                            static_cast<float>(second.y), static_cast<float>(size), kind, color.hue,
                            byte_of(color.alpha * 255), byte_of(stroke * 4)});
}

void Pen::disc(Vec2 centre, double radius, Color color, double stroke) {
  add(ShapeKind::disc, centre, {radius, 0}, radius, color, stroke);
}

void Pen::box(Vec2 centre, Vec2 half_axis, double half_width, Color color, double stroke) {
  add(ShapeKind::box, centre, half_axis, half_width, color, stroke);
}

void Pen::triangle(Vec2 centre, Vec2 half_axis, double half_width, Color color, double stroke) {
  add(ShapeKind::triangle, centre, half_axis, half_width, color, stroke);
}

void Pen::line(Vec2 from, Vec2 to, Color color, double width) {
  add(ShapeKind::line, from, to, 0, color, width);
}
void Pen::arrow(Vec2 from, Vec2 to, Color color, double width) {
  add(ShapeKind::arrow, from, to, 0, color, width);
}

void Pen::polyline(std::span<const Vec2> points, Color color, double width) {
  // Segments shorter than a point cannot be told apart, and a path on a huge map has millions.
  const double shortest = 1 / view_->points_per_cell;
  for (std::size_t from = 0, to = 1; to < points.size(); ++to) {
    if (to + 1 < points.size() && distance(points[from], points[to]) < shortest) continue;
    line(points[from], points[to], color, width);
    from = to;
  }
}

void Pen::fan(Vec2 centre, std::span<const Vec2> rim, Color color) {
  for (std::size_t i = 1; i < rim.size(); ++i) {
    for (const Vec2 corner : {centre, rim[i - 1], rim[i]}) {
      layer_->triangles.push_back({static_cast<float>(corner.x), static_cast<float>(corner.y), color.hue,
                                   byte_of(color.alpha * 255)});
    }
  }
}

void Pen::label(Vec2 at, std::string text, Color color, bool boxed) {
  if (view_->visible.grown(1).contains(at)) layer_->labels.push_back({at, std::move(text), color, boxed});
}

void Pen::figure(Vec2 at, std::string text, Color color) {
  if (view_->visible.grown(1).contains(at))
    layer_->labels.push_back({.at = at, .text = std::move(text), .color = color, .is_figure = true});
}

void Pen::field(const Map& map, const FieldStyle& style, const std::function<float(Cell)>& value_at) {
  const CellBox box = visible_cells(*view_, map);
  if (box.empty()) return;
  const int stride = std::max(1, static_cast<int>(0.6 + 1 / view_->points_per_cell));
  const Cell origin{box.min.x / stride * stride, box.min.y / stride * stride};  // Panning keeps the samples.
  Field field{style, origin, stride, (box.end.x - origin.x + stride - 1) / stride,
              (box.end.y - origin.y + stride - 1) / stride};
  field.values.reserve(static_cast<std::size_t>(field.width) * field.height);
  for (int y = 0; y < field.height; ++y) {
    for (int x = 0; x < field.width; ++x) field.values.push_back(value_at(origin + Cell{x, y} * stride));
  }
  layer_->fields.push_back(std::move(field));
}

CellBox visible_cells(const View& view, const Map& map) {
  const Cell min = cell_at(view.visible.min);
  const Cell max = cell_at(view.visible.max);
  return {{std::max(min.x, 0), std::max(min.y, 0)},
          {std::min(max.x + 1, map.width()), std::min(max.y + 1, map.height())}};
}

Canvas::Canvas(const View& view, const std::vector<std::string>& layer_names, Picture& picture)
    : view_(view), layer_names_(layer_names), picture_(picture) {
  picture.layers.resize(layer_names.size());
}

std::optional<Pen> Canvas::layer(std::string_view name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(layer_names_, name) - layer_names_.begin());
  if (index == layer_names_.size()) throw std::logic_error(unknown_name("layer", name, layer_names_));
  if (index < view_.layers.size() && !view_.layers[index]) return std::nullopt;
  return Pen(picture_.layers[index], view_);
}

std::optional<Cell> Canvas::cursor_cell() const {
  if (!view_.cursor || !picture_.map.contains(cell_at(*view_.cursor))) return std::nullopt;
  return cell_at(*view_.cursor);
}

void Canvas::working(std::string_view what, double share) {
  if (!picture_.unfinished) notice(cat(what, ": ", static_cast<int>(share * 100), "%"));
  picture_.unfinished = true;
}

void Canvas::agent(int id, Vec2 at, double radius) {
  constexpr std::size_t most_bodies = 10'000;  // More are specks, with no room between them.
  if (picture_.bodies.size() < most_bodies && view_.visible.grown(radius).contains(at))
    picture_.bodies.push_back({id, at, radius});
  if (id == view_.selected_agent()) picture_.selected = {id, at, radius};
  if (!view_.cursor) return;
  const double away = distance(at, *view_.cursor);
  if (away > at_least(radius * 1.2, 8)) return;
  if (!picture_.hovered || away < distance(picture_.hovered->at, *view_.cursor))
    picture_.hovered = {id, at, radius};
}

}  // namespace sandpit::sim
