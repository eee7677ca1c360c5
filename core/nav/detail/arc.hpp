#pragma once

#include <vector>

#include "sandpit/core/nav/detail/tangent.hpp"

namespace sandpit::nav::detail {

/// Adds, in cells, the corners of a polygon that hugs the arc between two headings from outside. No piece of
/// it turns by much more than a 32nd of a half turn.
void add_arc(const Circle& circle, double radius, Vec2 arriving, Vec2 leaving, std::vector<Vec2>& points);

}  // namespace sandpit::nav::detail
