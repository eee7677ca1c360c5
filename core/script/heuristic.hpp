#pragma once

#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/script/machine.hpp"

namespace sandpit::script {

/// The global function `heuristic(x, y, goal_x, goal_y)` of some scripts.
class Heuristic final : private Host {
 public:
  /// From {name: text}. Throws ScriptError, also if none of them defines it.
  explicit Heuristic(const Value& sources);

  /// Before the estimates for one map. They share a budget, which grows with their number.
  void renew_allowance() { allowance_ = {.span = "one search"}; }
  /// In cells. Throws ScriptError.
  double estimate(Cell cell, Cell goal);
  /// As the Pathfinder's, with this as its estimator. Throws ScriptError.
  path::Result find(path::Pathfinder& finder, Cell start, Cell goal, path::Options options,
                    path::SearchLog* log = nullptr);
  /// The first hundred lines since the last call.
  Names take_printed() { return std::exchange(printed_, {}); }

 private:
  void print(const std::string& line) override;

  Names printed_;
  Machine machine_;
  int function_ = 0;
  Allowance allowance_;
};

}  // namespace sandpit::script
