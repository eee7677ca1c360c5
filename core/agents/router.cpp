#include "sandpit/core/agents/router.hpp"

#include "sandpit/core/agents/route.hpp"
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

/// The nodes for a search. A walker gets a new route after each link, so none is free: it could otherwise go
/// to and fro for ever between two places that are as good.
Map priced_nodes(const Lattice& lattice) {
  constexpr double least_cost = 0.001;
  Map nodes = lattice.nodes();
  std::vector<MapLink> links = nodes.links();
  for (MapLink& link : links) link.cost = std::max(link.cost, least_cost);
  nodes.set_links(std::move(links));
  return nodes;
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
  return tables_
      .emplace(size, Tables{lattice, path::Pathfinder(priced_nodes(lattice), lattice.nodes_a_cell())})
      .first->second;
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
  if (is_wide(request.radius) && !connects_on_lattice(request))
    return search_tangents(request).value_or(Answer());
  Tables& tables = tables_for(request.radius);
  const std::optional<Cell> start = tables.lattice.node_near(request.from);
  const std::optional<Cell> goal = tables.lattice.node_near(request.to);
  if (!start || !goal) return {};
  path::Result result =
      tables.finder.find(*start, *goal, {.barred_links = std::string(request.barred_links)});
  for (path::TakenLink& taken : result.links) {
    for (Cell* end : {&taken.link.from, &taken.link.to}) *end = cell_at(tables.lattice.point_of(*end));
  }
  return {points_of(result.cells, request), result.expanded, std::move(result.links)};
}

const nav::Mesh& Router::mesh() {
  if (mesh_.map() != map_) mesh_ = mesh_.updated(map_);
  return mesh_;
}

std::optional<Router::Answer> Router::search_mesh(const Request& request) {
  return map_.empty() || has_costs_ ? std::nullopt : search_tangents(request);
}

std::optional<Vec2> Router::room_on_mesh(Vec2 at, double radius) {
  constexpr double rounding = 1e-8;
  const Vec2 pushed = fits(map_, at, radius) ? pushed_off_walls(map_, at, radius) : at;
  if (!comes_near_wall(map_, pushed, pushed, radius - rounding)) return pushed;
  const std::optional<Cell> node = lattice(radius).node_near(at);
  return node ? std::optional(lattice(radius).point_of(*node)) : std::nullopt;
}

std::optional<Router::Answer> Router::search_tangents(const Request& request) {
  // In the time of a node of the grid. Setting out looks round both ends.
  constexpr std::int64_t nodes_an_expansion = 5;
  constexpr std::int64_t nodes_to_set_out = 100;

  if (!connects_on_lattice({request.from, request.to, path::widest_on_cells})) return std::nullopt;
  const std::optional<Vec2> start = room_on_mesh(request.from, request.radius);
  const std::optional<Vec2> goal = room_on_mesh(request.to, request.radius);
  if (!start || !goal) return std::nullopt;
  const nav::Path& path = mesh_search_.find(mesh(), {*start, *goal, request.radius});
  if (path.status != nav::Status::found) return std::nullopt;
  Answer answer{{*start}, nodes_to_set_out + path.expanded * nodes_an_expansion};
  for (const Vec2 corner : path.points) extend_by_cells(answer.points, corner);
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
  if (!connects_on_lattice(request)) return search(request);
  const Tables& tables = tables_for(request.radius);
  const std::optional<Cell> start = tables.lattice.node_near(request.from);
  const std::optional<Cell> goal = tables.lattice.node_near(request.to);
  if (!start || !goal) return {};
  const path::SearchGrid& grid = tables.finder.grid();
  const std::vector<path::Cost>& costs = field_for(*goal, request.radius).costs;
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
  return map_.empty() || connects_on_lattice(request) ||
         (is_wide(request.radius) && search_tangents(request));
}

bool Router::connects_on_lattice(const Request& request) {
  Tables& tables = tables_for(request.radius);
  const std::optional<Cell> start = tables.lattice.node_near(request.from);
  const std::optional<Cell> goal = tables.lattice.node_near(request.to);
  return start && goal && tables.finder.connected(*start, *goal, request.barred_links);
}

Vec2 Router::end_for(Vec2 goal, double radius, double tolerance) {
  const bool has_room_to_spare = tolerance > 0.5;  // A route ends that near anyway.
  if (!has_room_to_spare || map_.empty() || lattice(radius).node_near(goal) || fits(map_, goal, radius))
    return goal;
  const std::optional<Vec2> nearest = nearest_fit(goal, radius);
  return nearest && distance(*nearest, goal) <= tolerance ? *nearest : goal;
}

}  // namespace sandpit::agents
