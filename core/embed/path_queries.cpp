#include "sandpit/core/embed/path_queries.hpp"

#include "sandpit/core/bt/blackboard.hpp"
#include "sandpit/core/path/search_grid.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::embed {
namespace {

using Outcome = PathAnswer::Outcome;

constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max() / 4;

Outcome outcome_of(path::Outcome outcome) {
  switch (outcome) {
    case path::Outcome::found: return Outcome::found;
    case path::Outcome::nearest: return Outcome::nearest;
    case path::Outcome::start_in_wall:
    case path::Outcome::start_off_map:
    case path::Outcome::start_too_tight: return Outcome::start_blocked;
    case path::Outcome::goal_in_wall:
    case path::Outcome::goal_off_map:
    case path::Outcome::goal_too_tight: return Outcome::goal_blocked;
    default: return Outcome::unreachable;
  }
}

Outcome outcome_of(nav::Status status) {
  switch (status) {
    case nav::Status::searching: return Outcome::searching;
    case nav::Status::found: return Outcome::found;
    case nav::Status::start_blocked: return Outcome::start_blocked;
    case nav::Status::goal_blocked: return Outcome::goal_blocked;
    default: return Outcome::unreachable;
  }
}

}  // namespace

/// One search at a time. The Pathfinder's own navmesh goes from one cell's centre to another's, so the mesh
/// is searched here, between the very points.
class PathQueries::Worker {
 public:
  explicit Worker(path::Pathfinder shared = path::Pathfinder()) : finder(std::move(shared)) {}

  void start(const PathRequest& request) {
    options = request.options();
    const Map& map = finder.grid().map();
    const Cell start = cell_at(request.from);
    // The nearest place to a goal that is off the map is the nearest to the edge there.
    const Vec2 to = request.takes_nearest ? map.bounds().grown(-0.5).clamp(request.to) : request.to;
    ends_elsewhere_ = !map.contains(cell_at(request.to));
    is_on_mesh_ = request.method == PathRequest::Method::navmesh &&
                  finder.algorithm_for(options) == path::Algorithm::navmesh;
    if (!is_on_mesh_) return finder.begin(start, cell_at(to), options);

    Vec2 goal = ends_elsewhere_ ? to : request.to;
    if (request.takes_nearest && map.is_open(start) &&
        !finder.connected(start, cell_at(goal), request.barred_links)) {
      goal = centre_of(finder.closest_reachable(start, cell_at(goal), request.barred_links));
      ends_elsewhere_ = true;
    }
    mesh_search_.start(finder.mesh(), {request.from, goal, request.radius});
  }

  void advance(std::int64_t expansions, PathAnswer& answer) {
    answer.points.clear();
    answer.cost = 0;
    answer.outcome = Outcome::searching;
    if (is_on_mesh_) {
      take(mesh_search_.advance(expansions), answer);
    } else if (finder.advance(expansions)) {
      take(finder.take_result(), answer);
    }
    if (answer.outcome == Outcome::found && ends_elsewhere_) answer.outcome = Outcome::nearest;
  }

  path::Pathfinder finder;
  path::Options options;  ///< Of its latest search.

 private:
  static void take(const nav::Path& path, PathAnswer& answer) {
    answer.outcome = outcome_of(path.status);
    if (path.status != nav::Status::found) return;
    answer.points = path.points;
    answer.cost = path.length;
  }

  static void take(const path::Result& result, PathAnswer& answer) {
    answer.outcome = outcome_of(result.outcome);
    answer.cost = result.cost;
    answer.points = result.points;
    if (!result.points.empty()) return;
    answer.points.resize(result.cells.size());
    std::ranges::transform(result.cells, answer.points.begin(), [](Cell cell) { return centre_of(cell); });
  }

  nav::Search mesh_search_;
  bool is_on_mesh_ = false;
  bool ends_elsewhere_ = false;
};

path::Options PathRequest::options() const {
  using path::Algorithm;
  constexpr std::array algorithms{Algorithm::astar, Algorithm::jps, Algorithm::jps_plus, Algorithm::theta,
                                  Algorithm::navmesh};
  const path::Options chosen{.algorithm = algorithms[static_cast<int>(method)],
                             .diagonals = has_diagonals,
                             .nearest = takes_nearest,
                             .radius = radius,
                             .barred_links = barred_links};
  const std::string problem = path::problem_with(chosen);
  if (!problem.empty()) throw InputError(problem);
  return chosen;
}

void PathRequest::fields(Archive& a) {
  a("from", from);
  a("to", to);
  a("method", method);
  a("radius", radius);
  a("takes_nearest", takes_nearest);
  a("has_diagonals", has_diagonals);
  a.optional("barred_links", barred_links);
  if (!a.is_loading()) return;
  for (const Vec2 end : {from, to}) bt::datum_from(value_of(end));
  options();
}

void OpenSearches::Search::fields(Archive& a) {
  a("id", id);
  a("request", request);
  a("map_hash", map_hash);
  a("expansions", expansions);
  if (a.is_loading()) sim::require(sim::are_counts(id, expansions), "a search's counts are in range");
}

void OpenSearches::fields(Archive& a) {
  a("searches", searches);
  a("next_id", next_id);
  if (a.is_loading()) sim::require(searches.size() <= most && next_id >= 0, "the searches are in range");
}

PathQueries::PathQueries() = default;
PathQueries::~PathQueries() = default;

const PathAnswer& PathQueries::find(const Map& map, const PathRequest& request) {
  if (!main_) main_ = std::make_unique<Worker>();
  main_->finder.set_map(map);
  main_->start(request);
  main_->advance(endless, answer_);
  return answer_;
}

int PathQueries::begin(const PathRequest& request) {
  constexpr int ids = 1'000'000'000;
  request.options();
  if (open_.searches.size() == OpenSearches::most)
    throw InputError(cat("at most ", OpenSearches::most, " searches can be under way; finish or cancel one"));
  const int id = open_.next_id % ids;
  open_.next_id = id + 1;
  open_.searches.push_back({id, request});
  workers_.emplace_back();
  return id;
}

std::size_t PathQueries::index_of(int id) const {
  const auto found = std::ranges::find(open_.searches, id, &OpenSearches::Search::id);
  if (found == open_.searches.end()) throw InputError(cat("no search ", id, " is under way"));
  return found - open_.searches.begin();
}

std::unique_ptr<PathQueries::Worker> PathQueries::worker_for(const Map& map, const PathRequest& request) {
  const path::Options options = request.options();
  const auto has_tables = [&](const auto& idle) {
    return idle->finder.grid().map() == map && idle->options == options;
  };
  if (const auto found = std::ranges::find_if(idle_, has_tables); found != idle_.end()) {
    std::unique_ptr<Worker> reused = std::move(*found);
    idle_.erase(found);
    return reused;
  }
  if (!main_) main_ = std::make_unique<Worker>();
  main_->finder.set_map(map);
  main_->finder.prepare(options);
  return std::make_unique<Worker>(main_->finder.share());
}

void PathQueries::retire(std::unique_ptr<Worker> worker) {
  constexpr std::size_t most_idle = 8;  // Each has buffers of the map's size.
  if (!worker) return;
  if (idle_.size() == most_idle) idle_.erase(idle_.begin());
  idle_.push_back(std::move(worker));
}

const PathAnswer& PathQueries::advance(const Map& map, int id, std::int64_t expansions) {
  if (expansions < 1) throw InputError("a slice has at least one expansion");
  const std::size_t index = index_of(id);
  OpenSearches::Search& search = open_.searches[index];
  std::unique_ptr<Worker>& worker = workers_[index];
  if (search.map_hash != map.hash()) {
    search.map_hash = map.hash();
    search.expansions = 0;
    worker.reset();
  }
  std::int64_t due = expansions;
  if (!worker) {
    std::unique_ptr<Worker> fresh = worker_for(map, search.request);
    fresh->start(search.request);
    worker = std::move(fresh);
    due += search.expansions;
  }
  search.expansions += expansions;
  worker->advance(due, answer_);
  if (answer_.outcome != Outcome::searching) cancel(id);
  return answer_;
}

void PathQueries::cancel(int id) {
  const auto index = static_cast<std::ptrdiff_t>(index_of(id));
  retire(std::move(workers_[index]));
  workers_.erase(workers_.begin() + index);
  open_.searches.erase(open_.searches.begin() + index);
}

void PathQueries::restore(OpenSearches open) {
  open_ = std::move(open);
  for (std::unique_ptr<Worker>& worker : workers_) retire(std::move(worker));
  workers_.resize(open_.searches.size());
}

}  // namespace sandpit::embed
