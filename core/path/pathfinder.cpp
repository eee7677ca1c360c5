#include "sandpit/core/path/pathfinder.hpp"

#include "sandpit/core/path/jump_table.hpp"
#include "sandpit/core/path/search.hpp"

namespace sandpit::path {
namespace {

/// All of them can be reached. Of equals, the first.
Cell cheapest_of(const std::vector<Cell>& goals, Pathfinder& finder, Cell start, const Options& options) {
  const Options exact{.diagonals = options.diagonals};
  return *std::ranges::min_element(goals, {},
                                   [&](Cell goal) { return finder.find(start, goal, exact).cost; });
}

}  // namespace

struct Pathfinder::Tables {
  SearchGrid grid;
  Workspace workspace;
  std::unique_ptr<Components> components;
  std::unique_ptr<Landmarks> landmarks;
  std::unique_ptr<detail::JumpTable> jumps;

  const Components& need_components() {
    if (!components) components = std::make_unique<Components>(grid);
    return *components;
  }

  const Landmarks* landmarks_for(const Options& options) {
    if (options.landmarks == 0) return nullptr;
    if (!landmarks || !landmarks->serves(options)) {
      landmarks.reset();
      landmarks = std::make_unique<Landmarks>(grid, need_components(), options.landmarks, options.diagonals);
    }
    return landmarks.get();
  }

  const detail::JumpTable* jumps_for(const Options& options) {
    if (options.algorithm != Algorithm::jps_plus) return nullptr;
    if (!jumps) jumps = std::make_unique<detail::JumpTable>(grid);
    return jumps.get();
  }

  Plan plan(const Options& options) const {
    Plan chosen = plan_search(options, grid.has_costs());
    constexpr std::size_t most_landmark_bytes = std::size_t{1} << 30;
    const std::size_t bytes_each = grid.size() * (grid.has_costs() ? 8 : 4);
    if (chosen.options.landmarks * bytes_each > most_landmark_bytes) {
      chosen.options.landmarks = 0;
      chosen.notes[2] = "That many landmarks would take over 1 GiB on this map, so none is used.";
    }
    return chosen;
  }

  Outcome classify(Cell start, Cell goal) {
    if (!grid.map().contains(start)) return Outcome::start_off_map;
    if (!grid.map().contains(goal)) return Outcome::goal_off_map;
    if (!grid.is_open(start)) return Outcome::start_in_wall;
    if (!grid.is_open(goal)) return Outcome::goal_in_wall;
    return need_components().label(start) == components->label(goal) ? Outcome::found : Outcome::unreachable;
  }
};

Pathfinder::Pathfinder(const Map& map) : tables_(std::make_unique<Tables>()) { set_map(map); }
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

void Pathfinder::set_map(const Map& map) {
  if (!tables_->grid.sync(map)) return;
  tables_->components.reset();
  tables_->landmarks.reset();
  tables_->jumps.reset();
}

void Pathfinder::prepare(const Options& options) {
  const Plan plan = tables_->plan(options);
  if (!tables_->grid.map().nearest_open({})) return;
  tables_->need_components();
  tables_->landmarks_for(plan.options);
  tables_->jumps_for(plan.options);
  tables_->workspace.begin(tables_->grid.size());
  tables_->workspace.finish(0);
  if (plan.options.algorithm != Algorithm::astar && plan.options.algorithm != Algorithm::dijkstra)
    tables_->workspace.parents();
}

Cell Pathfinder::closest_reachable(Cell start, Cell goal) {
  return tables_->need_components().closest_reachable(start, goal);
}

Result Pathfinder::find(Cell start, Cell goal, const Options& options, SearchLog* log) {
  Tables& tables = *tables_;
  Result result{.outcome = tables.classify(start, goal), .plan = tables.plan(options)};
  if (log != nullptr) log->begin(tables.grid.width(), tables.grid.height());
  if (options.nearest &&
      (result.outcome == Outcome::unreachable || result.outcome == Outcome::goal_in_wall)) {
    result.outcome = Outcome::nearest;
    goal = cheapest_of(tables.need_components().all_closest_reachable(start, goal), *this, start, options);
  } else if (!result.found()) {
    return result;
  }
  if (start == goal) {
    result.cells = {start};
    return result;
  }

  const Options& used = result.plan.options;
  const detail::Query query{tables.grid, tables.workspace,           result.plan, start,
                            goal,        tables.landmarks_for(used), log};
  switch (used.algorithm) {
    case Algorithm::astar:
    case Algorithm::dijkstra: detail::search_steps(query, result); break;
    case Algorithm::jps:
    case Algorithm::jps_plus: detail::search_jumps(query, tables.jumps_for(used), result); break;
    case Algorithm::theta: detail::search_any_angle(query, result); break;
  }
  if (log != nullptr) log->end();
  return result;
}

bool Pathfinder::connected(Cell a, Cell b) { return tables_->classify(a, b) == Outcome::found; }

const SearchGrid& Pathfinder::grid() const { return tables_->grid; }

std::vector<Cell> Pathfinder::landmark_cells() const {
  return tables_->landmarks ? tables_->landmarks->cells() : std::vector<Cell>();
}

std::size_t Pathfinder::bytes() const {
  const auto bytes_of = [](const auto& table) { return table ? table->bytes() : 0; };
  return tables_->grid.bytes() + tables_->workspace.bytes() + bytes_of(tables_->components) +
         bytes_of(tables_->landmarks) + bytes_of(tables_->jumps);
}

}  // namespace sandpit::path
