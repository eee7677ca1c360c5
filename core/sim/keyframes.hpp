#pragma once

#include <map>

#include "sandpit/core/sim/archives.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {

/// A place on the timeline. Several share a tick when it has events.
struct Position {
  Tick tick = 0;
  std::size_t events_applied = 0;

  auto operator<=>(const Position&) const = default;
};

struct Keyframe {
  Position position;
  std::shared_ptr<const World> world;
};

inline constexpr std::size_t default_keyframe_budget = std::size_t{256} << 20;

/// Copies of the world, within a budget of bytes, and denser near the newest one.
class Keyframes {
 public:
  void set_budget(std::size_t bytes);
  /// Keeps a copy, unless that alone would pass the budget, and thins out the others to make room.
  void add(Position position, const World& world);
  /// The latest at or before `position`; its world is null if there is none.
  Keyframe before(Position position) const;
  /// Drops those that have applied the event at `index`, or are past the tick at which one now stands there.
  void invalidate(std::size_t index, Tick tick);
  void clear();

  std::size_t bytes() const { return ledger_.bytes() + own_bytes_; }
  std::size_t budget() const { return budget_; }
  std::vector<Tick> ticks() const;

 private:
  using Frames = std::map<Position, std::shared_ptr<const World>>;
  Frames::iterator erase(Frames::iterator frame);
  void thin_out();

  Frames frames_;
  MemoryLedger ledger_;
  std::size_t own_bytes_ = 0;
  std::size_t budget_ = default_keyframe_budget;
  Position newest_;
};

}  // namespace sandpit::sim
