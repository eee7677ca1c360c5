#pragma once

#include "sandpit/core/draw/palette.hpp"
#include "sandpit/core/lab/chart.hpp"

namespace sandpit::lab {

/// What a chart is painted on: the editor's window, or an SVG file. Lengths are in points.
class Surface {
 public:
  virtual ~Surface() = default;
  /// `size` is a factor of the usual text's.
  virtual double width_of(std::string_view text, double size) const = 0;
  /// `anchor` is the part of the text's box that lies at `at`: (0.5, 0.5) centres it.
  virtual void text(Vec2 at, std::string_view words, sim::Rgba color, Vec2 anchor, double size) = 0;
  virtual void line(Vec2 from, Vec2 to, sim::Rgba color, double width) = 0;
  virtual void box(Bounds bounds, sim::Rgba color) = 0;
  /// Convex.
  virtual void quad(const std::array<Vec2, 4>& corners, sim::Rgba color) = 0;
  virtual void disc(Vec2 centre, double radius, sim::Rgba color) = 0;
};

/// What painting found out about where things lie.
struct ChartSpots {
  /// A run that a click at the mouse would open, with words for a tooltip.
  struct Hover {
    std::size_t row = 0;
    std::string title;
    std::string about;
  };
  std::optional<Hover> hover;
  std::optional<Vec2> highest_dot;
};

ChartSpots paint_chart(const Chart& chart, Surface& surface, const sim::Palette& palette, Bounds area,
                       std::optional<Vec2> mouse = {});

/// A whole file. It needs no display.
std::string chart_svg(const Chart& chart, Cell size, const sim::Palette& palette);

}  // namespace sandpit::lab
