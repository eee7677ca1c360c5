#pragma once

#include "scenes/astar/astar.hpp"

/// Showing the two algorithms that do not search the grid: labels, and the navmesh.
namespace sandpit::scenes::astar {

/// What runs for the parameters on this map, were there room for any labels.
path::Algorithm algorithm_of(const Scene::ConstContext& c);

/// The labels' own answer, once their tables are ready. Null before, and for another algorithm.
const LabelAnswer* label_answer(const Scene::ConstContext& c, bool waits);

void draw_structures(const Scene::ConstContext& c, sim::Canvas& canvas);
void inspect_structures(const Scene::ConstContext& c, const sim::View& view, sim::Inspection& inspection);

}  // namespace sandpit::scenes::astar
