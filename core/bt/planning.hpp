#pragma once

#include "sandpit/core/bt/explanation.hpp"

/// Planning without running anything. See docs/planning.md.
namespace sandpit::bt {

struct PlanAnswer {
  /// A state that the search expanded.
  struct Stage {
    Names steps;
    double cost = 0;
    double estimate = 0;
  };

  /// The one that it pursues; or else the first that is unmet; or else the first.
  std::string goal;
  bool is_found = false;  ///< With no steps, if no goal is both wanted and unmet.
  double cost = 0;
  Names steps;
  std::string reason;         ///< A sentence on each goal that it has tried in vain.
  bool has_given_up = false;  ///< So one of those may have a plan after all.
  bool is_searching = false;
  std::vector<Stage> stages;  ///< The first of its latest search, as many as were asked for.
};

/// The steps of a tree that are sound planners.
std::vector<int> planners_in(const Tree& tree);
/// What one of those would do first, with the mind's keys as they are and no limit to its budget.
PlanAnswer first_plan(const MindView& view, int planner, Warnings& errors, int stages = 0);
/// What it is doing now.
PlanAnswer plan_of(const MindView& view, int planner, int stages = 0);

}  // namespace sandpit::bt
