#include "sandpit/core/path/detail/searcher.hpp"

namespace sandpit::path::detail {

SharedTables::SharedTables(const Map& nodes, const SearchGrid& cells)
    : grid_(std::make_shared<SearchGrid>(2)),
      stands_for_costs_(cells.has_costs()),
      stands_for_links_(!cells.links().empty()) {
  grid_->sync(nodes);
}

Plan SharedTables::plan_for_map(const Options& options) const {
  return plan_search(options, stands_for_costs_ || grid_->has_costs(),
                     stands_for_links_ || !grid_->links().empty());
}

void SharedTables::set_map(const Map& map) {
  if (map == grid_->map()) return;
  if (std::exchange(is_grid_shared_, false)) grid_ = std::make_shared<SearchGrid>(*grid_);
  grid_->sync(map);
  components_.reset();
  landmarks_.reset();
  jumps_.reset();
  labels_.reset();
  too_few_label_bytes_ = 0;
}

SharedTables SharedTables::share() {
  is_grid_shared_ = true;
  return *this;
}

const Components& SharedTables::components() {
  if (!components_) components_ = std::make_shared<Components>(*grid_);
  return *components_;
}

const Landmarks* SharedTables::landmarks_for(const Options& options) {
  if (options.landmarks == 0) return nullptr;
  if (!landmarks_ || !landmarks_->serves(options)) {
    landmarks_.reset();
    landmarks_ = std::make_shared<Landmarks>(*grid_, components(), options.landmarks, options.diagonals);
  }
  return landmarks_.get();
}

const JumpTable* SharedTables::jumps_for(const Options& options) {
  if (options.algorithm != Algorithm::jps_plus) return nullptr;
  if (!jumps_) jumps_ = std::make_shared<JumpTable>(*grid_);
  return jumps_.get();
}

const Labels* SharedTables::labels_within(std::size_t bytes) {
  if (!labels_ && bytes > too_few_label_bytes_) {
    labels_ = Labels::build(grid_->map(), bytes);
    if (!labels_) too_few_label_bytes_ = bytes;
  }
  return labels_.get();
}

const nav::Mesh& SharedTables::mesh() {
  const Map& map = grid_->map();
  if (!mesh_ || mesh_->map() != map)
    mesh_ = std::make_shared<nav::Mesh>(mesh_ ? mesh_->updated(map) : nav::Mesh(map));
  return *mesh_;
}

std::size_t SharedTables::table_bytes() const {
  const auto bytes_of = [](const auto& table) { return table ? table->bytes() : 0; };
  return grid_->bytes() + bytes_of(components_) + bytes_of(landmarks_) + bytes_of(jumps_) +
         bytes_of(labels_) + bytes_of(mesh_);
}

Plan Searcher::plan(const Options& options) {
  constexpr std::size_t most_landmark_bytes = std::size_t{1} << 30;
  Plan chosen = plan_for_map(options);
  const std::size_t bytes_each = grid().size() * (grid().has_costs() ? 8 : 4);
  if (chosen.options.landmarks * bytes_each > most_landmark_bytes) {
    chosen.options.landmarks = 0;
    chosen.notes[2] = "That many landmarks would take over 1 GiB on this map, so none is used.";
  }
  if (chosen.options.algorithm == Algorithm::labels && labels_within(options.label_bytes) == nullptr) {
    chosen.options.algorithm = Algorithm::jps;
    chosen.notes[0] = "The labels of this map would not fit their memory budget, so JPS is used.";
  }
  return chosen;
}

void Searcher::prepare_mesh(const Options& options) {
  const nav::Mesh& own = mesh();
  if (options.landmarks > 0) mesh_search_.prepare(own, options.radius);
}

void Searcher::prepare(const Options& options) {
  const Options used = plan(options).options;
  if (!grid().map().nearest_open({})) return;
  components();
  if (used.algorithm == Algorithm::navmesh) prepare_mesh(used);
  if (used.algorithm == Algorithm::navmesh || used.algorithm == Algorithm::labels) return;
  landmarks_for(used);
  jumps_for(used);
  workspace_.begin(grid().size());
  workspace_.finish(0);
  if (used.algorithm != Algorithm::astar && used.algorithm != Algorithm::dijkstra) workspace_.parents();
}

Outcome Searcher::check_ends(Cell start, Cell goal) const {
  if (!grid().map().contains(start)) return Outcome::start_off_map;
  if (!grid().map().contains(goal)) return Outcome::goal_off_map;
  if (!grid().is_open(start)) return Outcome::start_in_wall;
  return grid().is_open(goal) ? Outcome::found : Outcome::goal_in_wall;
}

Outcome Searcher::classify(Cell start, Cell goal) {
  if (const Outcome ends = check_ends(start, goal); ends != Outcome::found) return ends;
  return components().reaches(start, goal) ? Outcome::found : Outcome::unreachable;
}

/// Of the closest cells that can be reached; of equals, the first.
Cell Searcher::cheapest_nearest(Cell start, Cell goal, bool diagonals) {
  const std::vector<Cell> closest = components().all_closest_reachable(start, goal);
  return *std::ranges::min_element(closest, {}, [&](Cell end) {
    begin(start, end, {.diagonals = diagonals}, nullptr);
    advance(std::numeric_limits<std::int64_t>::max());
    return take_result().cost;
  });
}

void Searcher::begin(Cell start, Cell goal, const Options& options, SearchLog* log) {
  Plan chosen = plan(options);
  // Labels find out by themselves whether there is a path.
  const bool skips_components = chosen.options.algorithm == Algorithm::labels && !options.nearest;
  Outcome outcome = skips_components ? check_ends(start, goal) : classify(start, goal);
  if (options.nearest && (outcome == Outcome::unreachable || outcome == Outcome::goal_in_wall)) {
    outcome = Outcome::nearest;
    goal = cheapest_nearest(start, goal, options.diagonals);
  }
  result_.outcome = outcome;
  result_.plan = std::move(chosen);
  start_ = start;
  goal_ = goal;
  log_ = log;
  bookmark_ = {};
  is_done_ = outcome != Outcome::found && outcome != Outcome::nearest;
  if (is_done_) return;
  if (const Options& used = result_.plan.options; used.algorithm == Algorithm::navmesh) {
    prepare_mesh(used);
    mesh_search_.start(mesh(), {centre_of(start), centre_of(goal), used.radius, used.landmarks > 0});
  } else if (start == goal) {
    result_.cells = {start};
    is_done_ = true;
  }
}

bool Searcher::advance(std::int64_t expansions) {
  if (is_done_ || expansions <= 0) return is_done_;
  const Options& used = result_.plan.options;
  if (used.algorithm == Algorithm::labels) {
    if (!labels()->find(start_, goal_, label_workspace_, result_)) result_.outcome = Outcome::unreachable;
    is_done_ = true;
  } else if (used.algorithm == Algorithm::navmesh) {
    take_from_mesh(mesh_search_.advance(expansions));
  } else {
    bookmark_.allowed = expansions;
    const Query query{grid(), workspace_, result_.plan, start_, goal_, landmarks_for(used), log_, &bookmark_};
    if (!grid().links().empty()) {
      search_with_links(query, result_);
    } else if (used.algorithm == Algorithm::theta) {
      search_any_angle(query, result_);
    } else if (used.algorithm == Algorithm::jps || used.algorithm == Algorithm::jps_plus) {
      search_jumps(query, jumps_for(used), result_);
    } else {
      search_steps(query, result_);
    }
    is_done_ = !bookmark_.is_paused;
    if (log_ != nullptr) log_->end();
  }
  return is_done_;
}

void Searcher::take_from_mesh(const nav::Path& path) {
  result_.expanded = path.expanded;
  is_done_ = path.status != nav::Status::searching;
  if (path.status == nav::Status::unreachable) result_.outcome = Outcome::unreachable;
  if (path.status == nav::Status::start_blocked) result_.outcome = Outcome::start_too_tight;
  if (path.status == nav::Status::goal_blocked) result_.outcome = Outcome::goal_too_tight;
  if (path.status != nav::Status::found) return;
  result_.points = path.points;
  result_.cost = path.length;
  result_.cells = {start_, goal_};
}

Result Searcher::take_result() {
  if (!std::exchange(is_done_, true)) {
    result_.outcome = Outcome::cancelled;
    if (bookmark_.is_paused) workspace_.finish(bookmark_.highest_g);
  }
  Result taken = std::move(result_);
  result_.cells.clear();
  result_.points.clear();
  result_.links.clear();
  result_.cost = 0;
  result_.expanded = 0;
  return taken;
}

}  // namespace sandpit::path::detail
