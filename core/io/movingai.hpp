#pragma once

#include <string>
#include <vector>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/map.hpp"

/// The map and scenario formats of the Moving AI grid benchmarks. Errors name the line.
namespace sandpit::io {

bool looks_like_movingai_map(std::string_view text);
Map parse_movingai_map(std::string_view text);
/// The format has no terrain costs; losing them adds a warning.
std::string movingai_map_text(const Map& map, Warnings& warnings);

struct ScenarioQuery {
  int line = 0;
  Cell map_size;
  Cell start;
  Cell goal;
  double length = 0;
  std::string length_text;  ///< As printed, which gives its precision.

  bool expects_path() const { return length > 0 || start == goal; }
  /// To one unit in the last printed digit, plus a millionth of the length.
  bool agrees_with(bool found, double cost) const;
};

bool looks_like_scenario(std::string_view text);
std::vector<ScenarioQuery> parse_scenario(std::string_view text);
/// Reads the file, and checks that every query lies on `map`.
std::vector<ScenarioQuery> load_scenario(const std::string& path, const Map& map, Warnings& warnings);

}  // namespace sandpit::io
