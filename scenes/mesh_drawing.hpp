#pragma once

#include "sandpit/core/draw/canvas.hpp"
#include "sandpit/core/nav/mesh.hpp"

namespace sandpit::scenes {

/// The outlines of the polygons that are in view. Zoomed out too far to tell them apart, it says so instead.
void draw_navmesh(const nav::Mesh& mesh, sim::Canvas& canvas, sim::Pen& pen);

}  // namespace sandpit::scenes
