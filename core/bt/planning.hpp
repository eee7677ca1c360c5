#pragma once

#include "sandpit/core/bt/explanation.hpp"

/// Planning without running anything. See docs/planning.md.
namespace sandpit::bt {

struct PlanAnswer {
  /// The one that it pursues; or else the first that is unmet; or else the first.
  std::string goal;
  bool is_found = false;  ///< With no steps, if no goal is both wanted and unmet.
  double cost = 0;
  Names steps;
  std::string reason;         ///< If none is found: a sentence on each unmet goal.
  bool has_given_up = false;  ///< So there may be a plan after all.
};

/// The steps of a tree that are sound planners.
std::vector<int> planners_in(const Tree& tree);
/// What one of those would do first, with the mind's keys as they are and no limit to its budget.
PlanAnswer first_plan(const MindView& view, int planner, Warnings& errors);

}  // namespace sandpit::bt
