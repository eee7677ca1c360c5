#include "sandpit/core/grid/lattice.hpp"

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit {
namespace {

/// From the node at a wall's centre to each node that is too near that wall.
std::vector<Cell> nodes_too_near(int size) {
  const int reach = static_cast<int>(std::sqrt(size)) + 1;
  std::vector<Cell> offsets;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Cell outside{std::max(std::abs(x) - 1, 0), std::max(std::abs(y) - 1, 0)};
      if (squared_distance(outside, {}) < size) offsets.push_back({x, y});
    }
  }
  return offsets;
}

}  // namespace

Map Lattice::nodes_for(const Map& map, int size) {
  const int width = 2 * map.width() - 1;
  const int height = 2 * map.height() - 1;
  if (std::max(width, height) > Map::max_side) {
    throw InputError(
        cat("a radius above 0.5 needs a map of at most ", Map::max_side / 2, " cells on a side"));
  }
  std::vector<Terrain> nodes;
  nodes.reserve(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) nodes.push_back(map.at({x / 2, y / 2}));
  }
  const std::vector<Cell> too_near = nodes_too_near(size);
  for (int y = -1; y <= map.height(); ++y) {
    for (int x = -1; x <= map.width(); ++x) {
      const auto is_open_beside = [&](Cell step) { return map.is_open(Cell{x, y} + step); };
      if (map.is_open({x, y}) || std::ranges::none_of(directions, is_open_beside)) continue;
      for (const Cell offset : too_near) {
        const Cell node = Cell{x, y} * 2 + offset;
        if (node.x >= 0 && node.y >= 0 && node.x < width && node.y < height)
          nodes[static_cast<std::size_t>(node.y) * width + node.x] = wall;
      }
    }
  }
  Map lattice(width, height, nodes);
  std::vector<MapLink> links;
  for (const MapLink& link : map.links()) {
    if (lattice.is_open(link.from * 2) && lattice.is_open(link.to * 2))
      links.push_back({link.from * 2, link.to * 2, link.cost, link.kind, link.both_ways});
  }
  lattice.set_links(std::move(links));
  return lattice;
}

/// The square of the radius in half cells, rounded up: a node's squared distance from a wall is whole.
int Lattice::size_of(double radius) { return static_cast<int>(std::ceil(4 * radius * radius)); }

Lattice::Lattice(const Map& map, double radius) : nodes_(map) {
  if (size_of(radius) <= 1) return;
  nodes_ = nodes_for(map, size_of(radius));
  spacing_ = 0.5;
}

std::optional<Cell> Lattice::node_near(Vec2 point) const {
  const Cell own = node_at(point);
  if (nodes_.is_open(own)) return own;
  if (spacing_ == 1) return std::nullopt;  // The point is in a wall.
  std::optional<Cell> nearest;
  for (const Cell step : directions) {
    const Cell node = own + step;
    if (!nodes_.is_open(node)) continue;
    if (!nearest || distance(point, point_of(node)) < distance(point, point_of(*nearest))) nearest = node;
  }
  return nearest;
}

}  // namespace sandpit
