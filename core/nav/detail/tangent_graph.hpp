#pragma once

#include <span>
#include <unordered_map>

#include "sandpit/core/nav/detail/open_blocks.hpp"
#include "sandpit/core/nav/detail/sight.hpp"
#include "sandpit/core/nav/detail/tangent.hpp"

namespace sandpit::nav::detail {

/// The clear tangents between corners, for one radius. Each node's are found when they are first asked for.
/// Two corners whose tangent is clear are in sight of each other, so the mesh of a point lists the
/// candidates.
///
/// A node is a circle and a way of turning on it; its twin, whose number differs in the lowest bit, turns the
/// other way. Where other walls cut a circle's arc, each piece is a node. The numbers depend on what was
/// asked before, but a node's edges and their order depend on the map alone.
class TangentGraph {
 public:
  using Node = std::uint32_t;
  struct Edge {
    /// Its length, plus the radius times `leaves` less `arrives`. Summed along a path, that counts the arcs.
    double weight = 0;
    Node target = 0;
    float leaves = 0;  ///< These two are as `Circle::angle_at` gives them.
    float arrives = 0;
  };

  TangentGraph(const Mesh& mesh, double radius);

  /// Drops the edges of those nodes that had a changed cell in view.
  void update(const Mesh& mesh);
  /// Finds all edges that are missing.
  void fill();

  const Mesh& mesh() const { return mesh_; }
  double radius() const { return radius_; }
  Node node_count() const { return static_cast<Node>(nodes_.size()); }
  /// Whether its corner is still there.
  bool exists(Node node) const { return nodes_[nodes_[node].whole].is_on_map; }
  Circle circle_of(Node node) const {
    const Corner& own = nodes_[node];
    return {{static_cast<double>(own.x), static_cast<double>(own.y)},
            node % 2 == 0 ? 1 : -1,
            {static_cast<double>(own.wall_x), static_cast<double>(own.wall_y)}};
  }
  static Circle circle_at(const Side& side, int turn) {
    return {side.start(), turn, {static_cast<double>(side.wall_x), static_cast<double>(side.wall_y)}};
  }
  /// Of the corner at the side's start, for a path with that heading there.
  Node node_at(int tile, const Side& side, int turn, Vec2 heading) {
    return piece_at(whole_at(tile, side, turn), heading);
  }
  /// The same in two steps: that of the arc's first piece, and then that of the piece with the heading.
  Node whole_at(int tile, const Side& side, int turn) {
    if (indexes_[tile].empty()) index_tile(tile);
    return indexes_[tile][side.corner] + (turn > 0 ? 0 : 1);
  }
  Node piece_at(Node whole, Vec2 heading) { return has_cuts_ ? piece_of(whole, heading) : whole; }
  bool has_cuts() const { return has_cuts_; }
  /// Those of the corners in an area, which is given in cells. Of cut arcs, only the pieces that are known.
  std::vector<Node> nodes_in(Bounds area);
  /// From the one that leaves last to the one that leaves first. They last until the next call.
  std::span<const Edge> edges_of(Node node) {
    if (!nodes_[node].is_filled) find_edges(node);
    return {edges_.data() + nodes_[node].first_edge, nodes_[node].edge_count};
  }
  bool is_clear(const Circle& from, const Circle& to, Vec2 heading);
  /// For a point, a way that touches a wall does not count.
  bool is_straight_way(Vec2 from, Vec2 to) { return blocks_.is_clear(in_cells(from), in_cells(to)); }
  std::size_t bytes() const;

  // As the visitor of a view.
  void corner(int tile, const Side& side);
  void through(int tile, const Side& side, const Cone& cone);
  void polygon(SideRef polygon, const Cone& cone);

 private:
  struct Box {
    std::int16_t left = 0;
    std::int16_t top = 0;
    std::int16_t right = 0;
    std::int16_t bottom = 0;
  };
  struct Corner {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int8_t wall_x = 0;
    std::int8_t wall_y = 0;
    bool is_on_map = true;
    bool is_filled = false;
    Node whole = 0;  ///< Itself, unless it is a later piece. Only that one has `is_on_map` and `side`.
    SideRef side;
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
    Box view;  ///< Round every polygon that it has looked into.
  };
  struct Candidate {
    Circle to;
    Tangent tangent;
    SideRef side;
    double leaves;
    double arrives;
  };

  Node pair_for(std::uint64_t key, const Corner& corner);
  void index_tile(int tile);
  Node piece_of(Node whole, Vec2 heading);
  void find_edges(Node node);
  void look_from(const Corner& own);
  void drop_views_of(const std::vector<CellBox>& changes);

  Mesh mesh_;
  double radius_;
  bool has_cuts_;  ///< A wall can be near enough to a corner to cut its arc.
  OpenBlocks blocks_;
  std::vector<Corner> nodes_;
  std::vector<Edge> edges_;
  std::vector<std::vector<Node>> indexes_;  ///< By tile, and by its corners. Empty until it is needed.
  /// The nodes that can be met again: by their place, so that an edit to a tile does not change them.
  std::unordered_map<std::uint64_t, Node> by_place_;

  // Of the view at hand.
  Circle from_;
  Box view_;
  std::vector<std::pair<SideRef, Cone>> views_;
  std::vector<Candidate> candidates_;
};

}  // namespace sandpit::nav::detail
