#include "scenes/crowd_drawing.hpp"

#include <array>
#include <optional>

namespace sandpit::scenes {

using sim::Hue;

namespace {

constexpr double most_samples = 2048;  // A side.

/// The balls' field in view, smoothed over `rounding` cells each way, if a layer needs it. It draws the layer
/// "metaball-cells".
std::optional<sim::Blobs> sample_metaballs(sim::Canvas& canvas, std::span<const crowd::Ball> balls,
                                           double points_per_sample, double rounding) {
  auto cells = canvas.layer("metaball-cells");
  if ((!canvas.layer("metaballs") && !cells) || balls.empty()) return std::nullopt;
  const Bounds seen = canvas.view().visible;
  auto lattice = crowd::Lattice::covering(balls, seen, points_per_sample / canvas.view().points_per_cell);
  const double excess = std::max(lattice.size.x, lattice.size.y) / most_samples;
  if (excess > 1) lattice = crowd::Lattice::covering(balls, seen, lattice.spacing * excess);
  if (lattice.size == Cell()) return std::nullopt;
  constexpr int smoothing_passes = 2;    // One would leave square corners.
  constexpr double longest_reach = 128;  // In samples. It bounds the work from very close up.
  const auto reach = static_cast<int>(std::lround(std::min(rounding / lattice.spacing, longest_reach)));
  const Cell padding = Cell{reach, reach} * smoothing_passes;
  lattice.origin -= centre_of(padding) * lattice.spacing;
  lattice.size = lattice.size + padding * 2;
  crowd::Metaballs field = crowd::metaballs(balls, lattice);
  for (int pass = 0; pass < smoothing_passes && reach > 0; ++pass)
    crowd::smooth(field.values, lattice.size, reach);
  if (cells) {
    for (const CellBox box : field.skipped)
      draw_bounds(*cells, lattice.bounds_of(box), {Hue::ink, 0.3}, 0.75);
    for (const CellBox box : field.evaluated) {
      draw_bounds(*cells, lattice.bounds_of(box), {Hue::yellow, 0.1});
      draw_bounds(*cells, lattice.bounds_of(box), {Hue::yellow, 0.5}, 0.75);
    }
  }
  return sim::Blobs{
      {}, lattice.origin, lattice.spacing, lattice.size.x, lattice.size.y, std::move(field.values)};
}

/// Fills wherever the field is above `level`.
void draw_above(sim::Pen& pen, sim::Blobs field, double level, sim::Color color) {
  const auto scale = static_cast<float>(1 / level);
  for (float& value : field.values) value *= scale;
  field.color = color;
  pen.blobs(std::move(field));
}

}  // namespace

void draw_bounds(sim::Pen& pen, Bounds bounds, sim::Color color, double stroke) {
  pen.box(bounds.centre(), {bounds.size().x / 2, 0}, bounds.size().y / 2, color, stroke);
}

void draw_metaballs(sim::Canvas& canvas, std::span<const crowd::Ball> balls, sim::Color color,
                    double points_per_sample) {
  std::optional<sim::Blobs> field = sample_metaballs(canvas, balls, points_per_sample, 0);
  auto pen = canvas.layer("metaballs");
  if (pen && field) draw_above(*pen, std::move(*field), 1, color);
}

void draw_goop(sim::Canvas& canvas, std::span<const crowd::Ball> balls, const GoopStyle& style) {
  constexpr double points_per_sample = 2;
  constexpr double skin_level = 0.3;
  constexpr double skin_opacity = 0.3;
  constexpr double sheen_opacity = 0.14;
  const std::optional<sim::Blobs> field = sample_metaballs(canvas, balls, points_per_sample, style.rounding);
  auto pen = canvas.layer("metaballs");
  if (!pen || !field) return;
  draw_above(*pen, *field, skin_level, {style.hue, skin_opacity});
  draw_above(*pen, *field, 1, style.hue);
  for (const double share : {0.55, 1.0})
    draw_above(*pen, *field, style.packed * share, {Hue::ink, sheen_opacity});
}

void add_drop(std::vector<crowd::Ball>& balls, const sim::Canvas& canvas, Vec2 at, Vec2 velocity,
              double radius) {
  constexpr int tail_balls = 3;
  constexpr double taper = 0.7;          // From each ball to the next.
  constexpr double full_tail_speed = 4;  // Cells a second.
  constexpr double widest_gap = 1.35;    // In radii. Any wider, and the tail would come apart.
  crowd::Ball ball = visible_ball(canvas, at, radius);
  const Vec2 backward = limited(-velocity / full_tail_speed, 1);
  balls.push_back(ball);
  for (int i = 0; i < tail_balls; ++i) {
    ball = {Vec2{ball.x, ball.y} + backward * (widest_gap * ball.radius), ball.radius * taper};
    balls.push_back(ball);
  }
}

void draw_quadtree(sim::Canvas& canvas, sim::Pen& pen, const crowd::Quadtree& tree, double opacity) {
  const double smallest = canvas.at_least(0, 5);
  for (const Bounds& cell : tree.splits()) {
    if (cell.size().x < smallest) continue;
    pen.line({cell.min.x, cell.centre().y}, {cell.max.x, cell.centre().y}, {Hue::ink, opacity}, 1);
    pen.line({cell.centre().x, cell.min.y}, {cell.centre().x, cell.max.y}, {Hue::ink, opacity}, 1);
  }
}

void draw_arrows(sim::Canvas& canvas, sim::Pen& pen, const Map& map, sim::Color color,
                 const std::function<Vec2(Cell)>& vector_at) {
  const int stride = static_cast<int>(std::ceil(canvas.at_least(1, 16)));
  const CellBox box = sim::visible_cells(canvas.view(), map);
  for (int y = box.min.y / stride * stride; y < box.end.y; y += stride) {
    for (int x = box.min.x / stride * stride; x < box.end.x; x += stride) {
      const Vec2 half = limited(vector_at({x, y}), 1) * (0.42 * stride);
      if (length(half) > 0.06 * stride)
        pen.arrow(centre_of({x, y}) - half, centre_of({x, y}) + half, color, 1);
    }
  }
}

void draw_vector_map(sim::Canvas& canvas, sim::Pen& pen, const Map& map, const crowd::VectorMap& field,
                     double speed) {
  pen.field(map, {sim::Ramp::tint, 0, 2, {Hue::purple, 0.8}, 0.6F},
            [&](Cell cell) { return static_cast<float>(field.read(centre_of(cell)).presence); });
  draw_arrows(canvas, pen, map, {Hue::ink, 0.6}, [&](Cell cell) {
    const crowd::VectorMap::Reading reading = field.read(centre_of(cell));
    return reading.flow / ((reading.presence + 0.1) * std::max(speed, 0.1));
  });
}

void draw_vector_map_contours(sim::Canvas& canvas, sim::Pen& pen, const crowd::Ground& ground,
                              const crowd::VectorMap& field) {
  constexpr std::array levels{0.03, 0.12, 0.35, 0.8};  // Agents for each cell.
  constexpr double level_opacity = 0.17;
  const Bounds seen{ground.bounds().clamp(canvas.view().visible.min),
                    ground.bounds().clamp(canvas.view().visible.max)};
  // Whole samples to a cell, or cells to a sample, so that panning does not make the contours crawl.
  const double finest =
      std::max(canvas.at_least(0.25, 3), std::max(seen.size().x, seen.size().y) / most_samples);
  const double spacing = finest > 1 ? std::ceil(finest) : 1 / std::floor(1 / finest);
  const Vec2 corner = ground.bounds().min + Vec2{spacing, spacing} / 2;
  const Cell first = cell_at((seen.min - corner) / spacing);
  const Cell last = cell_at((seen.max - corner) / spacing - Vec2{0.01, 0.01});
  if (last.x < first.x || last.y < first.y) return;
  sim::Blobs presence{
      {}, corner + centre_of(first) * spacing, spacing, last.x - first.x + 1, last.y - first.y + 1};
  presence.values.reserve(static_cast<std::size_t>(presence.width) * presence.height);
  for (int y = 0; y < presence.height; ++y) {
    for (int x = 0; x < presence.width; ++x) {
      const Vec2 at = presence.origin + centre_of({x, y}) * spacing;
      presence.values.push_back(static_cast<float>(field.read(at, ground.period()).presence));
    }
  }
  for (const double level : levels) draw_above(pen, presence, level, {Hue::blue, level_opacity});
}

}  // namespace sandpit::scenes
