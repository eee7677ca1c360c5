#include "sandpit/core/script/heuristic.hpp"

namespace sandpit::script {

Heuristic::Heuristic(const Value& sources) : machine_(sources, {}, *this) {
  const std::optional<int> found = machine_.global_function("heuristic");
  if (!found)
    throw ScriptError(
        {sources.as_object().back().first, 1, "there is no global function heuristic(x, y, goal_x, goal_y)"});
  function_ = *found;
}

void Heuristic::print(const std::string& line) {
  constexpr std::size_t most_lines = 100;
  if (printed_.size() < most_lines) printed_.push_back(line);
}

double Heuristic::estimate(Cell cell, Cell goal) {
  const std::array coordinates{cell.x, cell.y, goal.x, goal.y};
  double cells = 0;
  const auto give = [&coordinates](Call& call) {
    for (const int coordinate : coordinates) call.give(coordinate);
  };
  const auto take = [&cells, cell](Call& call) {
    try {
      cells = call.number();
      if (cells < 0) throw InputError(cat("expected 0 or more, found ", cells));
    } catch (const InputError& error) {
      throw InputError(cat("the heuristic's result at ", cell.x, ",", cell.y, ": ", error.what()));
    }
  };
  machine_.begin_turn(*this);
  constexpr int instructions_a_cell = 1000;
  allowance_.left = std::min(allowance_.left + instructions_a_cell, Allowance::for_one_call);
  machine_.call(function_, the_world, allowance_, give, take);
  return cells;
}

path::Result Heuristic::find(path::Pathfinder& finder, Cell start, Cell goal, path::Options options,
                             path::SearchLog* log) {
  // A search cannot be left half way, so it runs on without the script.
  std::exception_ptr failure;
  renew_allowance();
  const path::Estimator estimator = [&](Cell cell, Cell end) {
    try {
      return failure ? 0 : estimate(cell, end);
    } catch (...) {
      failure = std::current_exception();
      return 0.0;
    }
  };
  options.estimator = &estimator;
  path::Result result = finder.find(start, goal, options, log);
  result.plan.options.estimator = nullptr;
  if (failure) std::rethrow_exception(failure);
  return result;
}

}  // namespace sandpit::script
