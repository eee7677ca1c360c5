#include "sandpit/core/path/pathfinder.hpp"

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/grid/lattice.hpp"
#include "sandpit/core/path/detail/searcher.hpp"

namespace sandpit::path {
namespace {

/// A map as one kind of body finds it.
struct Viewpoint {
  TerrainCosts costs = usual_costs;
  std::string barred_links;
  int size = 0;  ///< Of its lattice of half cells; 0 for the cells themselves.

  bool operator==(const Viewpoint&) const = default;
};

/// With its costs, and the links that it may take.
Map as_seen_from(const Viewpoint& viewpoint, const Map& map) {
  if (map.empty()) return map;
  std::vector<Terrain> cells = map.cells();
  for (Terrain& terrain : cells) terrain = viewpoint.costs[terrain];
  Map seen(map.width(), map.height(), cells);
  seen.take_links_of(map);
  std::vector<MapLink> links = seen.links();
  std::erase_if(links, [&viewpoint](const MapLink& link) { return link.is_among(viewpoint.barred_links); });
  seen.set_links(std::move(links));
  return seen;
}

/// From nodes half a cell apart.
void to_cells(Result& result) {
  for (const Cell node : result.cells) result.points.push_back(centre_of(node) / 2);
  result.cost /= 2;
  for (TakenLink& taken : result.links) {
    for (Cell* end : {&taken.link.from, &taken.link.to}) *end = {end->x / 2, end->y / 2};
  }
  if (!result.points.empty()) result.cells = {cell_at(result.points.front()), cell_at(result.points.back())};
}

}  // namespace

struct Pathfinder::Tables {
  static constexpr std::size_t most_views = 8;

  detail::Searcher plain;
  std::vector<std::pair<Viewpoint, std::unique_ptr<detail::Searcher>>> views;  ///< The one used last is last.

  // Of the search that is under way.
  detail::Searcher* active = nullptr;
  bool is_on_lattice = false;
  std::array<bool, 2> ends_are_open{};       ///< For a point.
  const Estimator* own_estimator = nullptr;  ///< The caller's, which knows only whole cells.
  Estimator node_estimator;

  detail::Searcher& searcher_for(const Viewpoint& viewpoint) {
    if (viewpoint == Viewpoint()) return plain;
    const auto known = std::ranges::find(views, viewpoint, [](const auto& view) { return view.first; });
    if (known != views.end()) {
      std::rotate(known, known + 1, views.end());
      return *views.back().second;
    }
    auto searcher = std::make_unique<detail::Searcher>(detail::SharedTables(plain.grid().steps_a_cell()));
    if (viewpoint.size != 0 && !plain.grid().map().empty()) {
      const SearchGrid& cells = searcher_for(Viewpoint{viewpoint.costs, viewpoint.barred_links}).grid();
      *searcher =
          detail::Searcher(detail::SharedTables(Lattice::nodes_for(cells.map(), viewpoint.size), cells));
    } else {
      searcher->set_map(as_seen_from(viewpoint, plain.grid().map()));
    }
    if (views.size() == most_views) views.erase(views.begin());
    return *views.emplace_back(viewpoint, std::move(searcher)).second;
  }

  Viewpoint viewpoint_of_a_point(const Options& options) const {
    return {options.costs, plain.grid().links().empty() ? std::string() : options.barred_links};
  }

  detail::Searcher& searcher_without(std::string_view barred_links) {
    if (barred_links.empty() || plain.grid().links().empty()) return plain;
    return searcher_for(Viewpoint{usual_costs, std::string(barred_links)});
  }

  /// Only the mesh takes a radius itself.
  detail::Searcher& searcher_for(const Options& options) {
    if (options.radius == 0 && options.costs == usual_costs && options.barred_links.empty()) return plain;
    plan_search(options, false);  // It checks the ranges.
    Viewpoint viewpoint = viewpoint_of_a_point(options);
    detail::Searcher& for_a_point = searcher_for(viewpoint);
    viewpoint.size = Lattice::size_of(options.radius);
    if (viewpoint.size <= 1 || for_a_point.plan_for_map(options).options.algorithm == Algorithm::navmesh)
      return for_a_point;
    return searcher_for(viewpoint);
  }

  bool is_lattice(const detail::Searcher& searcher) const {
    return &searcher != &plain && views.back().first.size != 0;
  }
};

Pathfinder::Pathfinder(const Map& map) : tables_(std::make_unique<Tables>()) { set_map(map); }

Pathfinder::Pathfinder(const Map& nodes, int nodes_a_cell) : tables_(std::make_unique<Tables>()) {
  tables_->plain = detail::Searcher(detail::SharedTables(nodes_a_cell));
  set_map(nodes);
}

Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

void Pathfinder::set_map(const Map& map) {
  if (map == grid().map()) return;
  cancel();
  tables_->plain.set_map(map);
  tables_->views.clear();
}

void Pathfinder::prepare(const Options& options) {
  cancel();
  tables_->searcher_for(options).prepare(options);
}

Plan Pathfinder::plan(const Options& options) {
  cancel();
  return tables_->searcher_for(options).plan(options);
}

Algorithm Pathfinder::algorithm_for(const Options& options) {
  cancel();
  plan_search(options, false);  // It checks the ranges.
  return tables_->searcher_for(tables_->viewpoint_of_a_point(options))
      .plan_for_map(options)
      .options.algorithm;
}

Pathfinder Pathfinder::share() {
  Pathfinder twin;
  twin.tables_->plain = detail::Searcher(tables_->plain.share());
  for (const auto& [viewpoint, searcher] : tables_->views)
    twin.tables_->views.emplace_back(viewpoint, std::make_unique<detail::Searcher>(searcher->share()));
  return twin;
}

Result Pathfinder::find(Cell start, Cell goal, const Options& options, SearchLog* log) {
  begin(start, goal, options, log);
  advance(std::numeric_limits<std::int64_t>::max());
  return take_result();
}

void Pathfinder::begin(Cell start, Cell goal, const Options& options, SearchLog* log) {
  cancel();
  Tables& tables = *tables_;
  detail::Searcher& searcher = tables.searcher_for(options);
  tables.is_on_lattice = tables.is_lattice(searcher);
  if (log != nullptr) log->begin(grid().width(), grid().height());
  if (tables.is_on_lattice) {
    const auto node_of = [this](Cell cell) { return grid().map().contains(cell) ? cell * 2 : Cell{-1, -1}; };
    const auto is_open = [&](Cell cell) { return options.costs[grid().map().at(cell)] != wall; };
    tables.ends_are_open = {is_open(start), is_open(goal)};
    Options in_nodes = options;
    tables.own_estimator = options.estimator;
    if (options.estimator != nullptr) {
      tables.node_estimator = [own = options.estimator](Cell node, Cell end) {
        return 2 * (*own)({node.x / 2, node.y / 2}, {end.x / 2, end.y / 2});
      };
      in_nodes.estimator = &tables.node_estimator;
    }
    searcher.begin(node_of(start), node_of(goal), in_nodes, nullptr);
  } else {
    searcher.begin(start, goal, options, log);
  }
  tables.active = &searcher;
}

bool Pathfinder::advance(std::int64_t expansions) {
  return tables_->active == nullptr || tables_->active->advance(expansions);
}

Result Pathfinder::take_result() {
  Tables& tables = *tables_;
  if (tables.active == nullptr) return {.outcome = Outcome::cancelled};
  detail::Searcher& searcher = *std::exchange(tables.active, nullptr);
  if (!tables.is_on_lattice) return searcher.take_result();
  Result result = searcher.take_result();
  to_cells(result);
  result.plan.options.estimator = tables.own_estimator;
  if (result.outcome == Outcome::start_in_wall && tables.ends_are_open[0])
    result.outcome = Outcome::start_too_tight;
  if (result.outcome == Outcome::goal_in_wall && tables.ends_are_open[1])
    result.outcome = Outcome::goal_too_tight;
  return result;
}

void Pathfinder::cancel() {
  if (tables_->active != nullptr) take_result();
}

void Pathfinder::use_labels(std::shared_ptr<const Labels> labels) {
  if (!labels || labels->map() != grid().map()) throw InputError("the labels were made for another map");
  tables_->plain.use_labels(std::move(labels));
}

std::shared_ptr<const Labels> Pathfinder::labels() const { return tables_->plain.labels(); }
const nav::Mesh& Pathfinder::mesh() { return tables_->plain.mesh(); }

Cell Pathfinder::closest_reachable(Cell start, Cell goal, std::string_view barred_links) {
  if (!barred_links.empty()) cancel();
  return tables_->searcher_without(barred_links).components().closest_reachable(start, goal);
}

bool Pathfinder::connected(Cell a, Cell b, std::string_view barred_links) {
  if (!barred_links.empty()) cancel();
  return tables_->searcher_without(barred_links).classify(a, b) == Outcome::found;
}

const SearchGrid& Pathfinder::grid() const { return tables_->plain.grid(); }
std::vector<Cell> Pathfinder::landmark_cells() const { return tables_->plain.landmark_cells(); }

std::size_t Pathfinder::bytes() const {
  std::size_t sum = tables_->plain.bytes();
  for (const auto& [viewpoint, searcher] : tables_->views) sum += searcher->bytes();
  return sum;
}

}  // namespace sandpit::path
