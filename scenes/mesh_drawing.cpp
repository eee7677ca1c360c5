#include "scenes/mesh_drawing.hpp"

namespace sandpit::scenes {

void draw_navmesh(const nav::Mesh& mesh, sim::Canvas& canvas, sim::Pen& pen) {
  constexpr double least_points_per_cell = 1;
  if (canvas.view().points_per_cell < least_points_per_cell)
    return canvas.notice("Zoom in to see the navmesh.", sim::Tone::hint);
  for (nav::Mesh::Polygon& polygon : mesh.polygons_in(canvas.view().visible)) {
    polygon.push_back(polygon.front());
    pen.polyline(polygon, {sim::Hue::green, 0.4}, 1);
  }
}

void draw_tangents(const nav::Mesh& mesh, nav::Search& search, double radius, sim::Canvas& canvas,
                   sim::Pen& pen) {
  constexpr std::size_t most = 20'000;
  const auto lines = search.tangents_in(mesh, radius, canvas.view().visible, most);
  if (lines.size() == most) return canvas.notice("Zoom in to see the tangents.", sim::Tone::hint);
  for (const auto& [from, to] : lines) pen.line(from, to, {sim::Hue::purple, 0.45}, 1);
}

}  // namespace sandpit::scenes
