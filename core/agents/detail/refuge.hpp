#pragma once

#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents::detail {

struct Company {
  std::span<const Walker* const> leaders;     ///< Whose routes are to be cleared.
  std::span<const Walker* const> immovable;   ///< Who cannot be passed through.
  std::span<const Walker* const> bystanders;  ///< Who had better not be disturbed.
  double room = 0;                            ///< Cells that the leaders want beside their routes.
};

/// The way to the nearest place where `walker` is clear of its leaders' routes. Empty if there is none within
/// about a thousand cells of floor. `effort` grows by the places tried.
std::vector<Vec2> way_aside(const Map& map, const Walker& walker, const Company& company,
                            std::int64_t& effort);

}  // namespace sandpit::agents::detail
