#pragma once

#include <deque>

#include "sandpit/core/record/detail/frame.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::record {

/// The map at any frame: from a copy now and then, and the cells that changed since.
class MapHistory {
 public:
  static constexpr std::size_t most_bytes = std::size_t{96} << 20;

  /// Ticks must not decrease. Both throw InputError past the limit.
  void replace(sim::Tick tick, const Map& map);
  /// The cells must be on the newest map.
  void paint(sim::Tick tick, const std::vector<CellChange>& cells);

  Cell size() const { return {newest_copy().width(), newest_copy().height()}; }
  Map at(sim::Tick tick) const;

 private:
  struct Change {
    sim::Tick tick;
    std::int16_t x, y;
    Terrain terrain;
  };
  struct Copy {
    sim::Tick tick;
    std::size_t changes_held;
    Map map;
  };

  const Map& newest_copy() const { return copies_.back().map; }
  void keep_copy(sim::Tick tick, const Map& map);
  void spend(std::size_t bytes);

  std::vector<Copy> copies_{{0, 0, {}}};
  std::deque<Change> changes_;
  std::size_t bytes_ = 0;
};

}  // namespace sandpit::record
