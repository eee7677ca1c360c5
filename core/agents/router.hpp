#pragma once

#include <deque>
#include <map>

#include "sandpit/core/grid/lattice.hpp"
#include "sandpit/core/nav/search.hpp"
#include "sandpit/core/path/cost.hpp"
#include "sandpit/core/path/pathfinder.hpp"

namespace sandpit::agents {

inline constexpr double smallest_radius = 0.05;
inline constexpr double largest_radius = 4;

/// Finds routes that fit a body's radius. It holds only tables, so it can be dropped at any time.
class Router {
 public:
  /// So many flow fields are kept.
  static constexpr std::size_t most_fields = 4;

  struct Request {
    Vec2 from;
    Vec2 to;
    double radius = 0.5;
    std::string_view barred_links;  ///< As in `path::Options`.
  };
  struct Answer {
    /// A point for each node, and then the goal itself if the body fits there. Empty if there is no route.
    std::vector<Vec2> points;
    std::int64_t effort = 0;  ///< Nodes handled, whatever was cached: the same on every run.
    std::vector<path::TakenLink> links;
  };

  void set_map(const Map& map);
  const Map& map() const { return map_; }
  const Lattice& lattice(double radius) { return tables_for(radius).lattice; }
  /// On the nodes of that lattice, which for a radius of up to half a cell are the cells of the map.
  path::Pathfinder& finder(double radius) { return tables_for(radius).finder; }

  /// Whether such a body fits through gaps that lie aslant, and that its lattice lacks.
  static bool is_wide(double radius) { return radius > path::widest_on_cells; }

  /// On the lattice, with its links; or on the navmesh, whatever the ground costs, if only that has a way.
  Answer search(const Request& request);
  /// The shortest route at any angle, with a point at least every cell. None if there is no way on foot, or
  /// the map has terrain costs.
  std::optional<Answer> search_mesh(const Request& request);
  const nav::Mesh& mesh();
  /// It has the tangents, for drawing them.
  nav::Search& mesh_search() { return mesh_search_; }
  /// Whether either would find a route.
  bool connects(const Request& request);
  /// The goal, unless the body does not fit there and does fit within `tolerance` of it.
  Vec2 end_for(Vec2 goal, double radius, double tolerance);
  /// For a map without links: as cheap a route, read off the goal's flow field. The effort leaves out making
  /// that field.
  Answer descend(const Request& request);
  /// `at` if the body fits there, or else the nearest node at which it does.
  std::optional<Vec2> nearest_fit(Vec2 at, double radius);

 private:
  struct Tables {
    Lattice lattice;
    path::Pathfinder finder;
  };
  struct Field {
    int size = 0;
    Cell goal;
    std::vector<path::Cost> costs;
  };

  Tables& tables_for(double radius);
  bool connects_on_lattice(const Request& request);
  /// `at`, out of the walls that a walker may press into; or else the nearest node.
  std::optional<Vec2> room_on_mesh(Vec2 at, double radius);
  std::optional<Answer> search_tangents(const Request& request);
  const Field& field_for(Cell goal, double radius);
  std::vector<Vec2> points_of(const std::vector<Cell>& nodes, const Request& request);

  Map map_;
  std::map<int, Tables> tables_;  ///< By `Lattice::size_of`.
  std::deque<Field> fields_;      ///< Newest first.
  nav::Mesh mesh_;                ///< Of an earlier map, until it is asked for.
  nav::Search mesh_search_;
  bool has_costs_ = false;
};

}  // namespace sandpit::agents
