#pragma once

#include <span>
#include <string>
#include <vector>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/text.hpp"

/// Paths for many agents at once. In each time step an agent moves to one of the four cells beside it, or
/// waits. No two share a cell or swap places. Terrain costs play no part.
namespace sandpit::mapf {

struct Task {
  Cell start;
  Cell goal;

  bool operator==(const Task&) const = default;
};

/// A cell for each time step, until the agent's last arrival. It stays there afterwards.
using Path = std::vector<Cell>;
using Paths = std::vector<Path>;

inline Cell cell_at(const Path& path, std::size_t time) {
  return time < path.size() ? path[time] : path.back();
}

enum class Verdict : std::uint8_t {
  solved,
  impossible,  ///< It is proven that no plan exists.
  gave_up,     ///< A limit ended the search. There may be a plan, or none.
};
inline const Names verdict_names{"solved", "impossible", "gave-up"};
/// For `Archive`.
inline const Names& enum_names(Verdict /*any*/) { return verdict_names; }

struct Answer {
  Verdict verdict = Verdict::solved;
  std::string reason;         ///< Unless it is solved: a sentence for the user, with agents counted from 0.
  std::vector<int> culprits;  ///< The agents that the reason is about.

  bool solved() const { return verdict == Verdict::solved; }
};

/// The first rule that the paths break, or nothing. It shares no code with the planner.
std::string fault_in(const Map& map, std::span<const Task> tasks, const Paths& paths);

}  // namespace sandpit::mapf
