#include "sandpit/core/draw/link_drawing.hpp"

namespace sandpit::sim {
namespace {

constexpr Hue link_hue = Hue::purple;

/// A long link would cross much that it has nothing to do with, so only its ends are drawn strongly.
void draw_link(const MapLink& link, bool is_pointed_at, const Canvas& canvas, Pen& pen) {
  constexpr double stub_cells = 1.2;
  const Vec2 from = centre_of(link.from);
  const Vec2 to = centre_of(link.to);
  const double half_side = canvas.at_least(0.42, 3);
  const Vec2 stub = unit_or(to - from) * std::min(canvas.at_least(stub_cells, 14), distance(from, to) / 2);
  pen.line(from, to, {link_hue, is_pointed_at ? 0.9 : 0.3}, is_pointed_at ? 2 : 1);
  pen.arrow(to - stub, to, link_hue, 2);
  if (link.both_ways) {
    pen.arrow(from + stub, from, link_hue, 2);
  } else {
    pen.line(from, from + stub, link_hue, 2);
  }
  pen.box(from, {half_side, 0}, half_side, {link_hue, 0.3});
  if (link.both_ways) pen.box(to, {half_side, 0}, half_side, {link_hue, 0.3});
  for (const Vec2 end : {from, to}) pen.box(end, {half_side, 0}, half_side, link_hue, 1);
}

}  // namespace

void draw_links(const Map& map, Canvas& canvas) {
  constexpr std::size_t most_named = 40;
  constexpr double zoom_for_names = 11;  // Points for each cell.
  constexpr double label_points = 9;     // From the edge of the cell to the middle of the name.
  std::optional<Pen> pen = canvas.layer(link_layer);
  if (!pen) return;
  const double zoom = canvas.view().points_per_cell;
  for (const MapLink& link : map.links()) {
    const bool is_pointed_at = canvas.cursor_cell() == link.from || canvas.cursor_cell() == link.to;
    draw_link(link, is_pointed_at, canvas, *pen);
    if (zoom >= zoom_for_names && map.links().size() <= most_named)
      pen->label(centre_of(link.from) + Vec2{0, 0.5 + label_points / zoom}, std::string(link.kind_name()),
                 link_hue);
    if (is_pointed_at)
      canvas.readout(std::string(link.kind_name()),
                     cat("costs ", brief_text(link.cost), link.both_ways ? ", both ways" : ", one way"));
  }
}

}  // namespace sandpit::sim
