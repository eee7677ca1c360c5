#include "sandpit/core/nav/search.hpp"

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/grid/clearance.hpp"
#include "sandpit/core/nav/detail/disc_search.hpp"
#include "sandpit/core/nav/detail/point_search.hpp"

namespace sandpit::nav {
namespace {

bool has_room(const Map& map, Vec2 at, double radius) {
  if (!std::isfinite(at.x + at.y) || !map.is_open(cell_at(at))) return false;
  return radius <= detail::graze || !comes_near_wall(map, at, at, radius - detail::graze);
}

}  // namespace

struct Search::Workspace {
  detail::PointSearch point;
  detail::DiscSearch disc;
  Request request;
  Path path;

  bool is_for_a_disc() const { return request.radius > detail::graze; }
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
  if (!(request.radius >= 0 && request.radius <= largest_radius))
    throw InputError(cat("radius: ", request.radius, " is outside the range 0 to ", largest_radius));
  Workspace& own = *workspace_;
  own.request = request;
  own.path.points.clear();
  own.path.length = 0;
  own.path.expanded = 0;
  if (log != nullptr) log->clear();
  own.path.status = !has_room(mesh.map(), request.start, request.radius)  ? Status::start_blocked
                    : !has_room(mesh.map(), request.goal, request.radius) ? Status::goal_blocked
                                                                          : Status::searching;
  if (own.path.status != Status::searching) return;
  own.is_for_a_disc() ? own.disc.start(mesh, request, log) : own.point.start(mesh, request, log);
}

const Path& Search::advance(std::int64_t expansions) {
  Workspace& own = *workspace_;
  Path& path = own.path;
  if (path.status != Status::searching) return path;
  own.is_for_a_disc() ? own.disc.advance(expansions, path) : own.point.advance(expansions, path);
  for (std::size_t i = 1; i < path.points.size(); ++i)
    path.length += distance(path.points[i - 1], path.points[i]);
  return path;
}

void Search::cancel() {
  if (workspace_->path.status == Status::searching) workspace_->path.status = Status::cancelled;
}

}  // namespace sandpit::nav
