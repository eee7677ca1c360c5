#pragma once

#include "sandpit/core/mapf/detail/pibt.hpp"
#include "sandpit/core/mapf/planner.hpp"

namespace sandpit::mapf::detail {

struct JointSearch {
  Verdict verdict = Verdict::solved;
  std::vector<int> late;  ///< Without a plan: those that were not at their goals when the most were.
};

/// LaCAM (Okumura, 2023): a depth-first search over the positions of all agents at once. PIBT proposes each
/// step; when the search returns to a position it fixes more and more of the moves itself, so in the end it
/// tries every step there is. Fills in the trips' routes.
JointSearch search_jointly(Pibt& stepper, std::span<Trip* const> trips, Random& random, const Limits& limits);

}  // namespace sandpit::mapf::detail
