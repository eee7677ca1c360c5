#pragma once

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/movingai.hpp"

namespace sandpit::sim {

/// The path requests of a Moving AI scenario. A scene file holds them whole, so that it needs no other file.
struct Scenario {
  std::string name;
  std::vector<io::ScenarioQuery> queries;

  Value to_value() const;
  /// Throws InputError.
  static Scenario from_value(const Value& value, Warnings& warnings);
};

}  // namespace sandpit::sim
