#include "sandpit/core/agents/detail/placing.hpp"

#include <unordered_map>
#include <unordered_set>

#include "sandpit/core/agents/detail/cell_key.hpp"
#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

/// The walkers that have their places, in squares as wide as the widest.
class Floor {
 public:
  explicit Floor(double widest_radius) : side_(2 * widest_radius) {}

  void add(const Walker& walker) { squares_[key_of(cell_at(walker.position / side_))].push_back(&walker); }

  bool has_room(Vec2 at, double radius) const {
    const auto is_touched = [&](const Walker* other) {
      return distance(at, other->position) < radius + other->radius - wall_slack;
    };
    const auto is_free = [&](Cell step) {
      const auto square = squares_.find(key_of(cell_at(at / side_) + step));
      return square == squares_.end() || std::ranges::none_of(square->second, is_touched);
    };
    return is_free({}) && std::ranges::all_of(directions, is_free);
  }

 private:
  double side_;
  std::unordered_map<std::int64_t, std::vector<const Walker*>> squares_;
};

Vec2 free_place_near(Vec2 at, double radius, const Floor& floor, const Lattice& lattice) {
  constexpr std::size_t most_nodes = 10'000;
  const std::optional<Cell> start = lattice.node_near(at);
  if (!start || floor.has_room(at, radius)) return at;
  std::vector<Cell> flood{*start};
  std::unordered_set<std::int64_t> flooded{key_of(*start)};
  for (std::size_t i = 0; i < std::min(flood.size(), most_nodes); ++i) {
    if (floor.has_room(lattice.point_of(flood[i]), radius)) return lattice.point_of(flood[i]);
    for (int straight = 0; straight < 8; straight += 2) {
      const Cell next = flood[i] + directions[straight];
      if (lattice.nodes().is_open(next) && flooded.insert(key_of(next)).second) flood.push_back(next);
    }
  }
  return at;
}

}  // namespace

void place_walkers(Walkers& walkers, Router& router) {
  if (walkers.empty() || router.map().empty()) return;
  Floor floor(std::ranges::max_element(walkers, {}, &Walker::radius)->radius);
  std::vector<Walker*> unplaced;
  for (Walker& walker : walkers) {
    if (walker.is_external || (walker.is_placed && fits(router.map(), walker.position, walker.radius))) {
      floor.add(walker);
    } else {
      unplaced.push_back(&walker);
    }
    walker.is_placed = true;
  }
  for (Walker* walker : unplaced) {
    const Vec2 off_walls = router.nearest_fit(walker->position, walker->radius).value_or(walker->position);
    const Lattice& lattice = router.lattice(walker->radius);
    walker->position =
        walker->is_solid ? free_place_near(off_walls, walker->radius, floor, lattice) : off_walls;
    floor.add(*walker);
  }
}

}  // namespace sandpit::agents::detail
