#include "sandpit/core/base/cell_text.hpp"
#include "scenes/astar/structures.hpp"

namespace sandpit::scenes::astar {
namespace {

sim::Histogram bucket_histogram(const path::SearchLog& log) {
  if (log.buckets().empty()) return {};
  constexpr int most_bars = 48;
  const int first = log.buckets().begin()->first;
  const int span = log.buckets().rbegin()->first - first;
  const int per_bar = span / most_bars + 1;
  const double width = path::SearchLog::bucket_width();
  sim::Histogram histogram{"f", first * width, per_bar * width,
                           std::vector<double>(std::max(span / per_bar + 1, 8))};
  for (const auto& [bucket, count] : log.buckets()) histogram.counts[(bucket - first) / per_bar] += count;
  return histogram;
}

void inspect_cell(Scene::ConstContext c, Cell cell, const path::SearchLog& log, sim::Inspection& inspection) {
  sim::Section& section = inspection.section("Cell " + cell_text(cell));
  const Terrain terrain = c.map.at(cell);
  section.row("Terrain", terrain == wall ? "wall" : cat("cost ", terrain));
  if (terrain == wall) return;
  path::Pathfinder& finder = c.scratch.finder(c.map);
  const unsigned moves = finder.grid().moves(finder.grid().index_of(cell));
  const Names compass{"E", "SE", "S", "SW", "W", "NW", "N", "NE"};
  Names steps;
  for (int d = 0; d < 8; ++d) {
    if ((moves >> d & 1) != 0) steps.push_back(compass[d]);
  }
  section.row("Steps", moves == 0xFF ? "all eight" : steps.empty() ? "none" : join(steps, " "));
  const path::SearchLog::Entry* entry = log.at(cell);
  if (entry == nullptr) {
    section.row("List", finder.connected(c.state.start, cell) ? "not reached" : "cut off from the start");
    return;
  }
  section.row("List", entry->closed ? "closed" : "open", entry->reopened ? ", reopened" : "")
      .row("f", fixed_text(entry->f, 3))
      .row("g", fixed_text(entry->g, 3))
      .row("weight × h", fixed_text(entry->f - entry->g, 3))
      .row("Parent", cell_text(entry->parent.cell()));
}

void inspect_agent(Scene::ConstContext c, sim::Inspection& inspection) {
  const Walker& agent = c.state.agent;
  const char* doing = is_searching(c)        ? "Waiting for the search to finish."
                      : c.state.needs_plan   ? "About to plan its route."
                      : agent.is_walking()   ? "Walking its route."
                      : agent.route->empty() ? "Waiting: it has no way to the goal."
                                             : "At the end of its route.";
  inspection.section("Agent", doing)
      .row("Position", fixed_text(agent.position.x, 2), ", ", fixed_text(agent.position.y, 2))
      .row("Still to go", fixed_text(path::polyline_length(agent.remaining()), 1), " cells")
      .row("Replans", c.state.replans);
}

std::string runs_as(const path::Options& options) {
  const std::string& algorithm = path::algorithm_names[static_cast<int>(options.algorithm)];
  const bool has_own_lists = algorithm == "navmesh" || algorithm == "labels";
  return has_own_lists ? algorithm
                       : cat(algorithm, ", ", path::open_list_names[static_cast<int>(options.open_list)]);
}

void inspect_search(Scene::ConstContext c, const path::Result& result, sim::Inspection& inspection) {
  const bool is_under_way = is_searching(c);
  sim::Section& section =
      inspection.section("Search", is_under_way ? "The search is under way." : path::explain(result.outcome));
  section.row("Start", cell_text(c.state.start))
      .row("Goal", cell_text(c.state.goal))
      .row("Runs as", runs_as(result.plan.options))
      .row("Expanded", is_under_way ? c.state.watched : result.expanded, " of ", result.expanded);
  if (!is_under_way && !result.found()) return;
  section.row("Cheapest", result.plan.optimal ? "guaranteed" : "not guaranteed");
  if (is_under_way) return;
  section.row("Cost", fixed_text(result.cost, 3));
  if (result.plan.optimal) return;
  const double cheapest = c.scratch.cheapest_cost(question_of(c));
  section.row("Excess", excess_text(result.cost, cheapest), " over the grid's cheapest, ",
              fixed_text(cheapest, 3));
}

}  // namespace

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const path::SearchLog& log = log_of(c);
  if (view.selected_agent() == 0) {
    inspect_agent(c, inspection);
  } else if (view.selection && c.map.contains(cell_at(view.selection->at))) {
    inspect_cell(c, cell_at(view.selection->at), log, inspection);
  }
  const LabelAnswer* from_labels = label_answer(c, view.waits);
  const bool searches_cells = from_labels == nullptr && algorithm_of(c) != path::Algorithm::navmesh;
  if (searches_cells) {
    inspection.section("Open list by bucket", cat("Open cells: ", log.open_count())).histogram =
        bucket_histogram(log);
  }
  inspect_structures(c, view, inspection);
  inspect_search(c, from_labels != nullptr ? from_labels->result : c.scratch.result(question_of(c)),
                 inspection);
}

}  // namespace sandpit::scenes::astar
