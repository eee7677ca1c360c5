#pragma once

#include "sandpit/core/path/pathfinder.hpp"

/// Timing one request under several settings.
namespace sandpit::path {

struct Contender {
  std::string name;
  Options options;
};

struct Timing {
  Result result;
  double setup_seconds = 0;  ///< Building tables that were not there yet.
  double seconds = 0;        ///< Of one search, in the fastest batch: other work only ever adds time.
  int runs = 0;
};

/// Repeats the search for about `budget_seconds`, in batches of 2 ms or more. One of under 50 ms gets at
/// least three, so that an interruption by another thread is not taken for its cost.
Timing time_search(Pathfinder& finder, Cell start, Cell goal, const Options& options, double budget_seconds);

/// Every algorithm, and A* with each trick changed in turn, all at settings that find a cheapest path.
/// Only the movement rules are taken from `rules`.
std::vector<Contender> standard_contenders(const Options& rules);

}  // namespace sandpit::path
