#include "scenes/crowd_drawing.hpp"

namespace sandpit::scenes {

using sim::Hue;

void draw_bounds(sim::Pen& pen, Bounds bounds, sim::Color color, double stroke) {
  pen.box(bounds.centre(), {bounds.size().x / 2, 0}, bounds.size().y / 2, color, stroke);
}

void draw_metaballs(sim::Canvas& canvas, std::span<const crowd::Ball> balls, sim::Color color,
                    double points_per_sample) {
  constexpr double most_samples = 2048;  // A side.
  auto body = canvas.layer("metaballs");
  auto cells = canvas.layer("metaball-cells");
  if ((!body && !cells) || balls.empty()) return;
  const Bounds seen = canvas.view().visible;
  auto lattice = crowd::Lattice::covering(balls, seen, points_per_sample / canvas.view().points_per_cell);
  const double excess = std::max(lattice.size.x, lattice.size.y) / most_samples;
  if (excess > 1) lattice = crowd::Lattice::covering(balls, seen, lattice.spacing * excess);
  if (lattice.size == Cell()) return;
  crowd::Metaballs field = crowd::metaballs(balls, lattice);
  if (body)
    body->blobs(
        {color, lattice.origin, lattice.spacing, lattice.size.x, lattice.size.y, std::move(field.values)});
  if (!cells) return;
  for (const CellBox box : field.skipped) draw_bounds(*cells, lattice.bounds_of(box), {Hue::ink, 0.3}, 0.75);
  for (const CellBox box : field.evaluated) {
    draw_bounds(*cells, lattice.bounds_of(box), {Hue::yellow, 0.1});
    draw_bounds(*cells, lattice.bounds_of(box), {Hue::yellow, 0.5}, 0.75);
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

}  // namespace sandpit::scenes
