#include "sandpit/core/agents/router.hpp"

#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/path/distances.hpp"

namespace sandpit::agents {
namespace {

Cell next_downhill(const path::SearchGrid& grid, const std::vector<path::Cost>& costs, Cell node) {
  const int index = grid.index_of(node);
  for (int direction = 0; direction < 8; ++direction) {
    if ((grid.moves(index) >> direction & 1) == 0) continue;
    const int next = index + grid.offset(direction);
    if (costs[next] + path::step_cost(direction) * grid.terrain(next) == costs[index])
      return node + directions[direction];
  }
  throw std::logic_error("a flow field has a pit");
}

}  // namespace

void Router::set_map(const Map& map) {
  if (map == map_) return;
  map_ = map;
  has_costs_ = map.has_costs();
  tables_.clear();
  fields_.clear();
}

Router::Tables& Router::tables_for(double radius) {
  const int size = Lattice::size_of(radius);
  if (const auto found = tables_.find(size); found != tables_.end()) return found->second;
  const Lattice lattice(map_, radius);
  return tables_.emplace(size, Tables{lattice, path::Pathfinder(lattice.nodes())}).first->second;
}

std::vector<Vec2> Router::points_of(const std::vector<Cell>& nodes, const Request& request) {
  const Lattice& places = lattice(request.radius);
  std::vector<Vec2> points;
  points.reserve(nodes.size() + 1);
  for (const Cell node : nodes) points.push_back(places.point_of(node));
  if (!points.empty() && points.back() != request.to &&
      can_slide(map_, points.back(), request.to, request.radius))
    points.push_back(request.to);
  return points;
}

Router::Answer Router::search(const Request& request) {
  if (map_.empty()) return {{request.to}};
  Tables& tables = tables_for(request.radius);
  const std::optional<Cell> start = tables.lattice.node_near(request.from);
  const std::optional<Cell> goal = tables.lattice.node_near(request.to);
  if (!start || !goal) return {};
  const path::Result result = tables.finder.find(*start, *goal);
  return {points_of(result.cells, request), result.expanded};
}

const nav::Mesh& Router::mesh() {
  if (mesh_.map() != map_) mesh_ = mesh_.updated(map_);
  return mesh_;
}

std::optional<Router::Answer> Router::search_mesh(const Request& request) {
  constexpr std::int64_t nodes_an_expansion = 50;  // It looks all round a corner.
  constexpr double shortest_leg = 0.05;            // Cells. A walker needs no finer arc.
  if (map_.empty() || has_costs_ || !connects(request)) return std::nullopt;
  const nav::Path& path = mesh_search_.find(mesh(), {request.from, request.to, request.radius});
  if (path.status != nav::Status::found) return std::nullopt;
  Answer answer{{request.from}, path.expanded * nodes_an_expansion};
  for (const Vec2 corner : path.points) {
    const Vec2 last = answer.points.back();
    if (distance(last, corner) < shortest_leg && corner != request.to) continue;
    const int pieces = static_cast<int>(std::ceil(distance(last, corner)));
    for (int piece = 1; piece < pieces; ++piece)
      answer.points.push_back(lerp(last, corner, static_cast<double>(piece) / pieces));
    answer.points.push_back(corner);
  }
  return answer;
}

const Router::Field& Router::field_for(Cell goal, double radius) {
  const int size = Lattice::size_of(radius);
  for (const Field& field : fields_) {
    if (field.size == size && field.goal == goal) return field;
  }
  if (fields_.size() == most_fields) fields_.pop_back();
  const path::SearchGrid& grid = tables_for(radius).finder.grid();
  return fields_.emplace_front(Field{size, goal, path::distances(grid, goal, path::Travel::inward)});
}

Router::Answer Router::descend(const Request& request) {
  const Tables& tables = tables_for(request.radius);
  const std::optional<Cell> start = tables.lattice.node_near(request.from);
  const std::optional<Cell> goal = tables.lattice.node_near(request.to);
  if (!start || !goal) return {};
  const path::SearchGrid& grid = tables.finder.grid();
  const std::vector<path::Cost>& costs = field_for(*goal, request.radius).costs;
  if (costs[grid.index_of(*start)] == path::infinite_cost) return {};
  std::vector<Cell> nodes{*start};
  while (nodes.back() != *goal) nodes.push_back(next_downhill(grid, costs, nodes.back()));
  return {points_of(nodes, request), std::ssize(nodes)};
}

std::optional<Vec2> Router::nearest_fit(Vec2 at, double radius) {
  if (fits(map_, at, radius)) return at;
  const Lattice& places = lattice(radius);
  const std::optional<Cell> node = places.nodes().nearest_open(places.node_at(at));
  return node ? std::optional(places.point_of(*node)) : std::nullopt;
}

bool Router::connects(const Request& request) {
  if (map_.empty()) return true;
  Tables& tables = tables_for(request.radius);
  const std::optional<Cell> start = tables.lattice.node_near(request.from);
  const std::optional<Cell> goal = tables.lattice.node_near(request.to);
  return start && goal && tables.finder.connected(*start, *goal);
}

Vec2 Router::end_for(Vec2 goal, double radius, double tolerance) {
  const bool has_room_to_spare = tolerance > 0.5;  // A route ends that near anyway.
  if (!has_room_to_spare || map_.empty() || lattice(radius).node_near(goal)) return goal;
  const std::optional<Vec2> nearest = nearest_fit(goal, radius);
  return nearest && distance(*nearest, goal) <= tolerance ? *nearest : goal;
}

}  // namespace sandpit::agents
