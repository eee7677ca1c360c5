#include "sandpit/core/nav/detail/tangent_graph.hpp"

#include <algorithm>
#include <tuple>

namespace sandpit::nav::detail {
namespace {

constexpr double same_angle = 1e-9;

std::uint64_t place_key(int x, int y, int wall_x, int wall_y) {
  constexpr int coordinate_bits = 14;
  return (static_cast<std::uint64_t>(y) << coordinate_bits | x) << 2 | (wall_x > 0 ? 2 : 0) |
         (wall_y > 0 ? 1 : 0);
}

OpenBlocks blocks_for(const Mesh& mesh, double radius) {
  return {mesh.map(), radius > 0 ? radius - graze : graze};
}

}  // namespace

TangentGraph::TangentGraph(const Mesh& mesh, double radius)
    : mesh_(mesh),
      radius_(radius),
      has_cuts_(2 * radius - graze >= 1),
      blocks_(blocks_for(mesh, radius)),
      indexes_(mesh.tile_count()) {}

void TangentGraph::update(const Mesh& mesh) {
  constexpr std::size_t most_changes = 64;  // Each is compared with each node.
  constexpr std::size_t tolerated_waste = 4096;
  if (mesh.map() == mesh_.map()) return;
  const std::vector<CellBox> changes = mesh.map().same_size(mesh_.map())
                                           ? boxes_round_changes(mesh_.map(), mesh.map())
                                           : std::vector<CellBox>(most_changes + 1);
  std::size_t edges_in_use = 0;
  std::size_t nodes_in_use = 0;
  for (Node node = 0; node < node_count(); ++node) {
    edges_in_use += nodes_[node].edge_count;
    nodes_in_use += exists(node) ? 1 : 0;
  }
  if (changes.size() > most_changes || nodes_.size() > 2 * nodes_in_use + tolerated_waste) {
    *this = TangentGraph(mesh, radius_);
    return;
  }
  if (edges_.size() > edges_in_use + edges_in_use / 2 + tolerated_waste) {
    std::vector<Edge> kept;
    for (Corner& node : nodes_) {
      const auto first = edges_.begin() + node.first_edge;
      node.first_edge = static_cast<std::uint32_t>(kept.size());
      kept.insert(kept.end(), first, first + node.edge_count);
    }
    edges_ = std::move(kept);
  }
  drop_views_of(changes);

  std::vector<int> rebuilt;
  for (int tile = 0; tile < mesh.tile_count(); ++tile) {
    if (&mesh.tile(tile) == &mesh_.tile(tile) || indexes_[tile].empty()) continue;
    rebuilt.push_back(tile);
    for (const Node node : indexes_[tile]) nodes_[node].is_on_map = nodes_[node + 1].is_on_map = false;
  }
  mesh_ = mesh;
  blocks_ = blocks_for(mesh, radius_);
  for (const int tile : rebuilt) index_tile(tile);
}

void TangentGraph::drop_views_of(const std::vector<CellBox>& changes) {
  // A tangent lies within a radius of the line of sight, and whatever blocks it within another.
  const int reach = static_cast<int>(std::ceil(2 * radius_)) + 1;
  for (Corner& node : nodes_) {
    const auto is_in_view = [&view = node.view, reach](const CellBox& box) {
      return box.min.x - reach <= view.right && box.end.x + reach >= view.left &&
             box.min.y - reach <= view.bottom && box.end.y + reach >= view.top;
    };
    if (!node.is_filled || std::ranges::none_of(changes, is_in_view)) continue;
    node.is_filled = false;
    node.first_edge = node.edge_count = 0;
  }
}

void TangentGraph::fill() {
  for (int tile = 0; tile < mesh_.tile_count(); ++tile) {
    if (indexes_[tile].empty()) index_tile(tile);
  }
  for (Node node = 0; node < node_count(); ++node) {
    if (exists(node)) edges_of(node);
  }
}

std::vector<TangentGraph::Node> TangentGraph::nodes_in(Bounds area) {
  for (int tile = 0; tile < mesh_.tile_count(); ++tile) {
    const Vec2 middle =
        (centre_of({tile % mesh_.tiles_across(), tile / mesh_.tiles_across()}) + Vec2{0.5, 0.5}) *
        Mesh::tile_side;
    if (indexes_[tile].empty() && area.grown(Mesh::tile_side).contains(middle)) index_tile(tile);
  }
  const auto is_in_area = [&](Node node) {
    return exists(node) && area.contains(in_cells(circle_of(node).centre));
  };
  std::vector<Node> found;
  for (Node node = 0; node < node_count(); ++node) {
    if (is_in_area(node)) found.push_back(node);
  }
  return found;
}

TangentGraph::Node TangentGraph::pair_for(std::uint64_t key, const Corner& corner) {
  const auto [known, is_new] = by_place_.try_emplace(key, node_count());
  if (is_new) {
    nodes_.insert(nodes_.end(), 2, corner);
    ++nodes_.back().whole;
  }
  return known->second;
}

void TangentGraph::index_tile(int tile) {
  const Tile& own = mesh_.tile(tile);
  indexes_[tile].assign(own.corner_count, 0);
  for (const Side& side : own.sides) {
    if (side.wall_x == 0) continue;
    const Node node = pair_for(
        place_key(side.x, side.y, side.wall_x, side.wall_y),
        {.x = side.x, .y = side.y, .wall_x = side.wall_x, .wall_y = side.wall_y, .whole = node_count()});
    indexes_[tile][side.corner] = node;
    for (Corner& twin : std::span(nodes_).subspan(node, 2)) {
      twin.is_on_map = true;
      twin.side = ref_of(mesh_, tile, side);
    }
  }
}

/// A wall cuts the arc in one stretch, which holds the point that faces it. So two clear points are on one
/// piece if no such direction lies between them.
TangentGraph::Node TangentGraph::piece_of(Node whole, Vec2 heading) {
  constexpr int bits_of_a_place = 32;
  const Corner own = nodes_[whole - whole % 2];
  const Vec2 outward = circle_of(whole).rim(heading, 1) - circle_of(whole).centre;
  const double diameter = 2 * radius_ - graze;
  std::uint64_t cuts = 0;
  for (int down = 1; down < diameter; ++down) {
    for (int across = 1; across * across + down * down < diameter * diameter; ++across) {
      const Cell way{-own.wall_x * across, -own.wall_y * down};
      const Cell cell{own.x + way.x - (own.wall_x > 0 ? 1 : 0), own.y + way.y - (own.wall_y > 0 ? 1 : 0)};
      if (cross(centre_of(way), outward) > 0 && !mesh_.map().is_open(cell)) ++cuts;
    }
  }
  if (cuts == 0) return whole;
  const Corner piece{.x = own.x, .y = own.y, .wall_x = own.wall_x, .wall_y = own.wall_y, .whole = own.whole};
  return pair_for(cuts << bits_of_a_place | place_key(own.x, own.y, own.wall_x, own.wall_y), piece) +
         whole % 2;
}

bool TangentGraph::is_clear(const Circle& from, const Circle& to, Vec2 heading) {
  return radius_ == 0 || is_straight_way(from.rim(heading, radius_), to.rim(heading, radius_));
}

void TangentGraph::corner(int tile, const Side& side) {
  for (const int turn : {1, -1}) {
    const Circle to = circle_at(side, turn);
    const std::optional<Tangent> tangent = tangent_between(from_, to, radius_);
    const std::optional<double> arrives = tangent ? to.angle_at(tangent->heading) : std::nullopt;
    const std::optional<double> leaves = arrives ? from_.angle_at(tangent->heading) : std::nullopt;
    if (tangent && arrives && leaves)
      candidates_.push_back({to, *tangent, ref_of(mesh_, tile, side), *leaves, *arrives});
  }
}

void TangentGraph::through(int tile, const Side& side, const Cone& cone) {
  const SideRef entry = across(mesh_, tile, side);
  polygon(entry, cone);
  if (side.beyond != Side::Beyond::dead_end) views_.emplace_back(entry, cone);
}

void TangentGraph::polygon(SideRef polygon, const Cone& /*cone*/) {
  const Side* sides = mesh_.tile(polygon.tile).sides.data();
  int number = polygon.side;
  do {
    const Side& side = sides[number];
    view_ = {std::min(view_.left, side.x), std::min(view_.top, side.y), std::max(view_.right, side.x),
             std::max(view_.bottom, side.y)};
    number = side.next;
  } while (number != polygon.side);
}

/// What it can go on to lies between the wall's face that it turns toward, and the way straight out from the
/// other face; or beside that by up to a diameter, where a narrow disc has no corner.
void TangentGraph::look_from(const Corner& own) {
  view_ = {own.x, own.y, own.x, own.y};
  candidates_.clear();
  const Vec2 face = (from_.wall - perpendicular(from_.wall) * from_.turn) / 2;
  const Vec2 outward = -perpendicular(face) * from_.turn;
  const std::array quarters{std::pair(outward, face), std::pair(-face, outward)};
  for (const auto& [first, last] : std::span(quarters).first(2 * radius_ + graze < 1 ? 1 : 2)) {
    const Cone cone = from_.turn > 0 ? Cone{first, last} : Cone{last, first};
    look_from_corner(mesh_, own.side, true, cone, *this);
    look_from_corner(mesh_, own.side, false, cone, *this);
  }
  while (!views_.empty()) {
    const auto [entry, cone] = views_.back();
    views_.pop_back();
    look_beyond(mesh_, entry, from_.centre, cone, *this);
  }
}

void TangentGraph::find_edges(Node node) {
  from_ = circle_of(node);
  look_from(nodes_[nodes_[node].whole]);
  const auto target_of = [](const Candidate& one) {
    return std::tuple(one.to.centre.x, one.to.centre.y, one.to.turn);
  };
  std::ranges::sort(candidates_, [&](const Candidate& a, const Candidate& b) {
    return std::tuple(-a.leaves, a.tangent.length, target_of(a)) <
           std::tuple(-b.leaves, b.tangent.length, target_of(b));
  });
  const auto repeats = std::ranges::unique(candidates_, {}, target_of);
  candidates_.erase(repeats.begin(), repeats.end());

  const auto first = static_cast<std::uint32_t>(edges_.size());
  for (const Candidate& one : candidates_) {
    // One that touches another circle on its way is two edges already.
    const auto is_on_the_way = [&one](const Candidate& other) {
      return std::abs(other.leaves - one.leaves) < same_angle && other.tangent.length > graze &&
             other.tangent.length < one.tangent.length - graze;
    };
    const auto index = static_cast<std::size_t>(&one - candidates_.data());
    if (index > 0 && is_on_the_way(candidates_[index - 1])) continue;
    if (has_cuts_ && piece_of(nodes_[node].whole, one.tangent.heading) != node) continue;
    if (!is_clear(from_, one.to, one.tangent.heading)) continue;
    const Node target = node_at(one.side.tile, mesh_.tile(one.side.tile).sides[one.side.side], one.to.turn,
                                one.tangent.heading);
    edges_.push_back({one.tangent.length + radius_ * (one.leaves - one.arrives), target,
                      static_cast<float>(one.leaves), static_cast<float>(one.arrives)});
  }
  Corner& own = nodes_[node];
  own.is_filled = true;
  own.first_edge = first;
  own.edge_count = static_cast<std::uint32_t>(edges_.size()) - first;
  own.view = view_;
}

std::size_t TangentGraph::bytes() const {
  constexpr std::size_t bytes_a_place = 40;  // In the hash table.
  std::size_t sum = nodes_.capacity() * sizeof(Corner) + edges_.capacity() * sizeof(Edge) +
                    by_place_.size() * bytes_a_place;
  for (const std::vector<Node>& index : indexes_) sum += index.size() * sizeof(Node);
  return sum;
}

}  // namespace sandpit::nav::detail
