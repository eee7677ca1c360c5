#include "sandpit/core/path/labels.hpp"

#include "scenes/builtin.hpp"
#include "tests/fuzz/fuzz.hpp"

/// Tables that load must be safe to ask.
void sandpit::fuzz::try_input(const std::string& bytes) {
  static const Map map = scenes::builtin_map("trap");
  const auto labels = path::Labels::load(bytes, map);
  path::Labels::Workspace workspace;
  path::Result result;
  const Cell goal = *map.nearest_open({map.width() - 1, map.height() / 2});
  if (labels->find(*map.nearest_open({0, map.height() / 2}), goal, workspace, result))
    insist(result.cells.back() == goal, "a path ends at its goal");
}
