#pragma once

#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::lab {

struct Difference {
  std::string field;  ///< Such as "monsters[0].mass".
  std::string a, b;   ///< For people to read. Of an array, a map or a tree: the first part that differs.
  std::string where;  ///< Which part that is, such as "item 5 (37 differ)".
  std::string owner;  ///< The name of the agent or thing whose field it is, if it has one.
  std::size_t owner_length = 0;  ///< Of the part of `field` that leads to that, with its dot.
};

/// The fields that the hash covers and that differ, in the state's order. Both are of one scene.
std::vector<Difference> differing_fields(const sim::World& a, const sim::World& b);
std::vector<Difference> differing_params(const sim::World& a, const sim::World& b);

/// Steps two timelines together until their states differ, a slice of time at a time.
class DifferenceSearch {
 public:
  /// Both ticks are included.
  DifferenceSearch(sim::Tick from, sim::Tick to) : next_(from), last_(to) {}

  /// Returns whether it is done. Both timelines then stand at the difference, or at the last tick. Two
  /// recordings also differ at the first tick that only one of them has.
  bool advance(sim::Timeline& a, sim::Timeline& b, const sim::Interrupt& interrupt = {});
  std::optional<sim::Tick> found() const { return found_; }
  sim::Tick last() const { return last_; }

 private:
  sim::Tick next_;
  sim::Tick last_;
  std::optional<sim::Tick> found_;
};

}  // namespace sandpit::lab
