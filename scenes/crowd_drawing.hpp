#pragma once

#include "sandpit/core/crowd/metaballs.hpp"
#include "sandpit/core/crowd/quadtree.hpp"
#include "sandpit/core/crowd/vector_map.hpp"
#include "sandpit/core/draw/canvas.hpp"

/// What the scenes with crowds draw alike.
namespace sandpit::scenes {

/// Draws one colour of metaballs into the layer "metaballs", and their quadtree into "metaball-cells".
void draw_metaballs(sim::Canvas& canvas, std::span<const crowd::Ball> balls, sim::Color color,
                    double points_per_sample = 2);
struct GoopStyle {
  sim::Hue hue = sim::Hue::sky;
  double rounding = 0.6;  ///< In cells. Over half the gap between neighbours hides the single balls.
  double packed = 9;      ///< The field at which it is palest. A lone ball has 1.8 at its centre.
};
/// Into the same layers, as a thick liquid: a clear skin round a smooth body, paler where it is packed.
void draw_goop(sim::Canvas& canvas, std::span<const crowd::Ball> balls, const GoopStyle& style);
/// Adds a ball with a tapering tail, so that a lone one is a drop, and several in a row are a strand.
void add_drop(std::vector<crowd::Ball>& balls, const sim::Canvas& canvas, Vec2 at, Vec2 velocity,
              double radius);
/// A ball that is large enough to show at this zoom.
inline crowd::Ball visible_ball(const sim::Canvas& canvas, Vec2 at, double radius) {
  return {at, canvas.at_least(radius, 2)};
}
void draw_quadtree(sim::Canvas& canvas, sim::Pen& pen, const crowd::Quadtree& tree, double opacity);
void draw_bounds(sim::Pen& pen, Bounds bounds, sim::Color color, double stroke = 0);
/// An arrow for every few cells, as many as can be told apart. `vector_at` gives lengths up to 1.
void draw_arrows(sim::Canvas& canvas, sim::Pen& pen, const Map& map, sim::Color color,
                 const std::function<Vec2(Cell)>& vector_at);
void draw_vector_map(sim::Canvas& canvas, sim::Pen& pen, const Map& map, const crowd::VectorMap& field,
                     double speed);
/// Only its presence, as smooth contours that agents show up against.
void draw_vector_map_contours(sim::Canvas& canvas, sim::Pen& pen, const crowd::Ground& ground,
                              const crowd::VectorMap& field);

}  // namespace sandpit::scenes
