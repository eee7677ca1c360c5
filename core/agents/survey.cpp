#include "sandpit/core/agents/survey.hpp"

#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/tactics.hpp"

namespace sandpit::agents {

Window::Window(const Map& whole, Cell top_left) : origin(top_left) {
  std::array<Terrain, std::size_t{side} * side> cells{};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      cells[y * side + x] = whole.empty() ? ground : whole.at(origin + Cell{x, y});
  }
  map = Map(side, side, cells);
}

double Atlas::value(const Map& map, Kind kind, Cell cell) {
  constexpr int widest_chokepoint = 4;
  if (!map.is_open(cell)) return 0;
  if (map != map_) *this = {};
  map_ = map;
  terrain::Layer& layer = layers_[static_cast<int>(kind)];
  if (layer.empty()) {
    layer = kind == Kind::openness      ? terrain::openness(map)
            : kind == Kind::chokepoints ? terrain::chokepoints(map, widest_chokepoint)
                                        : terrain::Layer(map);
  }
  // The whole of this one would take seconds, so each cell waits to be asked for. A cell sees itself.
  if (kind == Kind::visibility && layer[cell] == 0) {
    if (!sight_) sight_.emplace(map);
    layer[cell] = static_cast<float>(sight_->count(cell));
  }
  return layer[cell];
}

std::optional<Cell> best_cell_near(const Map& map, Vec2 from, double radius, double range,
                                   const Liking& liking) {
  const Earshot walks(map, from, range);  // A noise travels as a walker does.
  const int reach = static_cast<int>(range);
  std::optional<Cell> best;
  std::pair<double, double> best_rank;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Cell cell = cell_at(from) + Cell{x, y};
      const std::optional<double> left = walks.strength_at(centre_of(cell));
      const std::optional<double> liked = left ? liking(cell, range - *left) : std::nullopt;
      if (!liked || (best && std::pair(*liked, *left) <= best_rank)) continue;
      if (radius > 0.5 && !fits(map, centre_of(cell), radius)) continue;
      best = cell;
      best_rank = {*liked, *left};
    }
  }
  return best;
}

}  // namespace sandpit::agents
