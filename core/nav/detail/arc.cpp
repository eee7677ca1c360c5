#include "sandpit/core/nav/detail/arc.hpp"

#include <array>

#include "sandpit/core/nav/detail/tile.hpp"

namespace sandpit::nav::detail {
namespace {

constexpr int arc_pieces = 16;  ///< In a corner's quarter of a circle.

/// Cosines and sines of the angles from the quarter's middle. The polygon's sides have the even ones as
/// headings, and its corners lie at the odd ones.
constexpr std::array<Vec2, 2 * arc_pieces + 1> arc_steps = [] {
  constexpr Vec2 half_piece{0.99879545620517239, 0.049067674327418015};
  std::array<Vec2, 2 * arc_pieces + 1> steps{};
  Vec2 at{std::numbers::sqrt2 / 2, -std::numbers::sqrt2 / 2};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const double out = i % 2 == 0 ? 1 : 1 / half_piece.x;
    steps[i] = {at.x * out, at.y * out};
    at = {at.x * half_piece.x - at.y * half_piece.y, at.y * half_piece.x + at.x * half_piece.y};
  }
  return steps;
}();

/// Where a heading with that sine lies among the sides, from 0 to `arc_pieces`, to a hundredth.
double place_among_sides(double sine) {
  const double squared = sine * sine;
  const double angle = sine * (1 + squared * (0.156 + squared * 0.131));
  return (angle / (std::numbers::pi / 2) + 0.5) * arc_pieces;
}

/// Where the sides with those two headings meet.
Vec2 between(Vec2 first, Vec2 second) { return (first + second) * (1 / (1 + dot(first, second))); }

}  // namespace

void add_arc(const Circle& circle, double radius, Vec2 arriving, Vec2 leaving, std::vector<Vec2>& points) {
  constexpr double least_piece = 0.03;  // Of a whole one. It leaves no side of next to no length.
  const Vec2 inward = circle.wall * (std::numbers::sqrt2 / 2);
  const Vec2 onward = perpendicular(inward) * -circle.turn;
  const Vec2 centre = in_cells(circle.centre);
  const auto point_at = [&](Vec2 step) { return centre + (onward * step.y - inward * step.x) * radius; };
  const Vec2 from{dot(arriving, onward), dot(arriving, inward)};
  const Vec2 to{dot(leaving, onward), dot(leaving, inward)};
  const auto first = static_cast<std::size_t>(place_among_sides(from.y) + least_piece + 1);
  const auto end = static_cast<std::size_t>(place_among_sides(to.y) - least_piece + 1);
  if (first >= end) return points.push_back(point_at(between(from, to)));
  points.push_back(point_at(between(from, arc_steps[2 * first])));
  for (std::size_t side = first; side + 1 < end; ++side) points.push_back(point_at(arc_steps[2 * side + 1]));
  points.push_back(point_at(between(arc_steps[2 * end - 2], to)));
}

}  // namespace sandpit::nav::detail
