#pragma once

#include "sandpit/core/draw/canvas.hpp"
#include "sandpit/core/nav/search.hpp"

namespace sandpit::scenes {

/// The outlines of the polygons that are in view. Zoomed out too far to tell them apart, it says so instead.
void draw_navmesh(const nav::Mesh& mesh, sim::Canvas& canvas, sim::Pen& pen);
/// Those of the corners that are in view, unless there are too many to tell apart. `search` keeps them.
void draw_tangents(const nav::Mesh& mesh, nav::Search& search, double radius, sim::Canvas& canvas,
                   sim::Pen& pen);

}  // namespace sandpit::scenes
