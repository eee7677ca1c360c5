#pragma once

#include "tests/support/support.hpp"

/// The definitions, worked out in the plainest way. All give infinity where there is no path.
namespace sandpit::test {

/// From `start` to every cell, by relaxing all steps until nothing changes.
std::vector<double> relaxed_costs(const Map& map, Cell start);
/// Of a path along the grid; infinite if a step is not allowed.
double cost_of_steps(const Map& map, const std::vector<Cell>& cells);

/// Whether a point can move along the segment: it may touch walls, but neither enter one nor slip between
/// two. Exact for ends on multiples of a half.
bool point_passes(const Map& map, Vec2 from, Vec2 to);
/// Over the visibility graph of all walls' corners.
double shortest_for_point(const Map& map, Vec2 start, Vec2 goal);

/// From the segment to the nearest wall.
double clearance_of(const Map& map, Vec2 from, Vec2 to);
/// Over the visibility graph of polygons that are drawn round each corner's circle, for a disc that keeps
/// `radius` clear. It is too long by at most 2%.
double nearly_shortest_for_disc(const Map& map, Vec2 start, Vec2 goal, double radius);

}  // namespace sandpit::test
