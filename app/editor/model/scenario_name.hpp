#pragma once

#include <string>

namespace sandpit::app::editor {

/// What a Moving AI scenario's name tells. Its own column for the map is often wrong.
struct ScenarioName {
  /// The file beside it: NAME.map for NAME.map.scen, NAME-random-1.scen or NAME-even-1.scen. Empty if there
  /// is none.
  std::string map;
  /// It has one of the last two names, which the multi-agent benchmarks use.
  bool is_of_agents = false;

  static ScenarioName at(const std::string& path);
};

}  // namespace sandpit::app::editor
