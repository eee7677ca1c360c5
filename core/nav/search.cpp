#include "sandpit/core/nav/search.hpp"

#include <list>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/grid/clearance.hpp"
#include "sandpit/core/nav/detail/point_search.hpp"
#include "sandpit/core/nav/detail/tangent_search.hpp"

namespace sandpit::nav {
namespace {

constexpr std::size_t nodes_of_a_small_mesh = 400;

bool has_room(const Map& map, Vec2 at, double radius) {
  if (!std::isfinite(at.x + at.y) || !map.is_open(cell_at(at))) return false;
  return radius <= detail::graze || !comes_near_wall(map, at, at, radius - detail::graze);
}

/// One that only grazes walls is a point.
double checked_radius(double radius) {
  if (!(radius >= 0 && radius <= largest_radius))
    throw InputError(cat("radius: ", radius, " is outside the range 0 to ", largest_radius));
  return radius > detail::graze ? radius : 0;
}

}  // namespace

struct Search::Workspace {
  struct Tables {
    detail::TangentGraph graph;
    std::optional<detail::TangentLandmarks> landmarks;
  };

  detail::PointSearch point;
  detail::TangentSearch disc;
  std::list<Tables> tables;  ///< The one that was used last is first.
  bool is_on_tangents = false;
  Path path;

  /// Brought up to date. Null if there are none.
  Tables* find_tables(const Mesh& mesh, double radius) {
    const auto found =
        std::ranges::find(tables, radius, [](const Tables& one) { return one.graph.radius(); });
    if (found == tables.end()) return nullptr;
    tables.splice(tables.begin(), tables, found);
    if (found->graph.mesh().map() != mesh.map()) found->landmarks.reset();
    found->graph.update(mesh);
    return &*found;
  }

  Tables& tables_for(const Mesh& mesh, double radius) {
    if (Tables* known = find_tables(mesh, radius)) return *known;
    if (tables.size() == most_radii) tables.pop_back();
    return tables.emplace_front(Tables{{mesh, radius}});
  }
};

Search::Search() : workspace_(std::make_unique<Workspace>()) {}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

const Path& Search::find(const Mesh& mesh, const Request& request, std::vector<Sighting>* log) {
  start(mesh, request, log);
  return advance(std::numeric_limits<std::int64_t>::max());
}

void Search::start(const Mesh& mesh, const Request& request, std::vector<Sighting>* log) {
  const double radius = checked_radius(request.radius);
  Workspace& own = *workspace_;
  own.path.points.clear();
  own.path.length = 0;
  own.path.expanded = 0;
  if (log != nullptr) log->clear();
  own.path.status = !has_room(mesh.map(), request.start, request.radius)  ? Status::start_blocked
                    : !has_room(mesh.map(), request.goal, request.radius) ? Status::goal_blocked
                                                                          : Status::searching;
  if (own.path.status != Status::searching) return;
  Workspace::Tables* tables = radius > 0               ? &own.tables_for(mesh, radius)
                              : request.uses_landmarks ? own.find_tables(mesh, radius)
                                                       : nullptr;
  const detail::TangentLandmarks* landmarks =
      tables != nullptr && tables->landmarks && request.uses_landmarks ? &*tables->landmarks : nullptr;
  // Without landmarks a point is about as quick on the mesh itself, and on a small mesh it is quicker there.
  own.is_on_tangents =
      radius > 0 || (landmarks != nullptr && tables->graph.node_count() > nodes_of_a_small_mesh);
  if (own.is_on_tangents) {
    own.disc.start(tables->graph, landmarks, request, log);
  } else {
    own.point.start(mesh, request, log);
  }
}

const Path& Search::advance(std::int64_t expansions) {
  Workspace& own = *workspace_;
  Path& path = own.path;
  if (path.status != Status::searching) return path;
  if (own.is_on_tangents) {
    own.disc.advance(expansions, path);
  } else {
    own.point.advance(expansions, path);
  }
  for (std::size_t i = 1; i < path.points.size(); ++i)
    path.length += distance(path.points[i - 1], path.points[i]);
  return path;
}

void Search::prepare(const Mesh& mesh, double radius, bool with_landmarks) {
  cancel();
  Workspace::Tables& tables = workspace_->tables_for(mesh, checked_radius(radius));
  if (tables.landmarks) return;
  tables.graph.fill();
  if (with_landmarks) tables.landmarks.emplace(tables.graph);
}

std::vector<std::array<Vec2, 2>> Search::tangents_in(const Mesh& mesh, double radius, Bounds area,
                                                     std::size_t most) {
  cancel();
  detail::TangentGraph& graph = workspace_->tables_for(mesh, checked_radius(radius)).graph;
  std::vector<std::array<Vec2, 2>> lines;
  for (const detail::TangentGraph::Node node : graph.nodes_in(area)) {
    const detail::Circle from = graph.circle_of(node);
    for (const detail::TangentGraph::Edge& edge : graph.edges_of(node)) {
      const detail::Circle to = graph.circle_of(edge.target);
      const Vec2 heading =
          detail::tangent_between(from, to, graph.radius()).value_or(detail::Tangent()).heading;
      const std::array ends{detail::in_cells(from.rim(heading, graph.radius())),
                            detail::in_cells(to.rim(heading, graph.radius()))};
      const bool is_listed_backward =
          area.contains(detail::in_cells(to.centre)) &&
          std::pair(to.centre.x, to.centre.y) < std::pair(from.centre.x, from.centre.y);
      if (lines.size() == most) return lines;
      if (!is_listed_backward) lines.push_back(ends);
    }
  }
  return lines;
}

std::size_t Search::bytes() const {
  std::size_t sum = 0;
  for (const Workspace::Tables& one : workspace_->tables)
    sum += one.graph.bytes() + (one.landmarks ? one.landmarks->bytes() : 0);
  return sum;
}

void Search::cancel() {
  if (workspace_->path.status == Status::searching) workspace_->path.status = Status::cancelled;
}

}  // namespace sandpit::nav
