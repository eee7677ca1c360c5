#include <set>

#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/nav/mesh.hpp"
#include "sandpit/core/path/labels.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/script/heuristic.hpp"

namespace sandpit::app::cli {
namespace {

/// From such as "3=1" and "9=ban".
path::TerrainCosts costs_from(const Arguments& arguments) {
  const Names digits{"1", "2", "3", "4", "5", "6", "7", "8", "9"};
  Names prices = digits;
  prices.insert(prices.begin(), "ban");
  path::TerrainCosts costs = path::usual_costs;
  for (const std::string& text : arguments.all("--cost")) {
    at_place("--cost " + text, [&] {
      const auto [terrain, price] = split_assignment(text);
      costs[index_of_name("terrain", terrain, digits) + 1] =
          static_cast<Terrain>(index_of_name("cost", price, prices));
    });
  }
  return costs;
}

path::Options options_from(const Arguments& arguments) {
  return {.algorithm = static_cast<path::Algorithm>(arguments.choice("--algorithm", path::algorithm_names)),
          .heuristic = static_cast<path::Heuristic>(arguments.choice("--heuristic", path::heuristic_names)),
          .weight = arguments.number("--weight", 1, 0, path::max_weight),
          .open_list = static_cast<path::OpenList>(arguments.choice("--open-list", path::open_list_names)),
          .prune_symmetry = !arguments.has("--no-pruning"),
          .landmarks = static_cast<int>(arguments.integer("--landmarks", 0, 0, path::max_landmarks)),
          .diagonals = !arguments.has("--no-diagonals"),
          .nearest = arguments.has("--nearest"),
          .radius = arguments.number("--radius", 0, 0, path::max_radius),
          .costs = costs_from(arguments),
          .label_bytes = static_cast<std::size_t>(arguments.integer(
                             "--label-megabytes", path::default_label_bytes >> 20, 1, 1 << 16))
                         << 20,
          .barred_links = join(arguments.all("--bar"), ",")};
}

/// A slip in a name would otherwise let the path take what was meant to be barred.
void check_barred_kinds(const Map& map, std::string_view barred) {
  std::set<std::string> kinds;
  for (const MapLink& link : map.links()) kinds.emplace(link.kind_name());
  for (const std::string_view kind : split(barred, ',')) {
    if (!trim(kind).empty() && !kinds.contains(std::string(trim(kind))))
      log::warning(cat("--bar: the map has no link of the kind ", quote(trim(kind)),
                       kinds.empty() ? "" : cat("; it has ", join(Names(kinds.begin(), kinds.end()))), "."));
  }
}

/// With the script of --heuristic-script, if there is one.
class Searcher {
 public:
  Searcher(const Arguments& arguments, const Map& map) : finder(map), options(options_from(arguments)) {
    check_barred_kinds(map, options.barred_links);
    if (!arguments.has("--heuristic-script")) return;
    if (arguments.has("--heuristic")) throw InputError("give --heuristic or --heuristic-script, not both");
    const std::string& file = arguments.text("--heuristic-script");
    script_.emplace(Value::Object{{file, io::read_text_file(file)}});
  }

  bool has_script() const { return script_.has_value(); }
  path::Result find(Cell start, Cell goal) {
    if (!script_) return finder.find(start, goal, options);
    path::Result result = script_->find(finder, start, goal, options);
    for (const std::string& line : script_->take_printed()) log::info(line);
    return result;
  }

  path::Pathfinder finder;
  const path::Options options;

 private:
  std::optional<script::Heuristic> script_;
};

/// Nothing is assumed of a script, so its answer is compared with the cheapest.
bool is_cheapest(Searcher& searcher, const path::Result& result) {
  constexpr double rounding = 1e-9;
  if (!result.found()) return true;
  const double cheapest = searcher.finder
                              .find(result.cells.front(), result.cells.back(),
                                    {.diagonals = searcher.options.diagonals,
                                     .radius = searcher.options.radius,
                                     .costs = searcher.options.costs,
                                     .barred_links = searcher.options.barred_links})
                              .cost;
  if (result.cost <= cheapest * (1 + rounding)) return true;
  log::warning(cat("The cheapest path costs ", fixed_text(cheapest, 4),
                   ", so the heuristic, times its weight, overestimates."));
  return false;
}

path::Refinement refined(const Arguments& arguments, const path::Pathfinder& finder,
                         const path::Result& result) {
  return path::refine_result(finder.grid(), result, arguments.has("--rubberband"), arguments.has("--smooth"));
}

int one_query(const Arguments& arguments, Searcher& searcher) {
  const path::Pathfinder& finder = searcher.finder;
  const Map& map = finder.grid().map();
  const Cell start = arguments.cell("--from", map);
  const path::Result result = searcher.find(start, arguments.cell("--to", map));
  if (!result.plan.note().empty()) log::warning(result.plan.note());
  if (!result.found()) log::info(path::explain_for_body(result));
  const path::Refinement stages = refined(arguments, finder, result);
  Value::Array points;
  for (const Vec2 point : stages.last_stage()) points.push_back(value_of(point));
  Value answer =
      Value::Object{{"found", result.found()},
                    {"cost", result.cells.empty() ? Value() : Value(result.cost)},
                    {"expanded", result.expanded},
                    {"outcome", path::outcome_names[static_cast<int>(result.outcome)]},
                    {"algorithm", path::algorithm_names[static_cast<int>(result.plan.options.algorithm)]},
                    {"optimal", searcher.has_script() ? is_cheapest(searcher, result) : result.plan.optimal}};
  if (result.outcome == path::Outcome::nearest) answer.set("nearest", value_of(result.cells.back()));
  if (!result.plan.note().empty()) answer.set("note", result.plan.note());
  answer.set("path", std::move(points));
  if (!map.links().empty()) {
    std::vector<MapLink> taken;
    std::ranges::transform(result.links, std::back_inserter(taken), &path::TakenLink::link);
    answer.set("links", io::links_value(taken));
  }
  print(io::json_line(answer) + "\n");
  return done;
}

int scenario(const Arguments& arguments, const std::vector<io::ScenarioQuery>& queries, Searcher& searcher) {
  path::Pathfinder& finder = searcher.finder;
  const path::Options& options = searcher.options;
  const std::string& file = arguments.text("--scen");
  const Stopwatch set_up;
  finder.prepare(options);
  log::info(cat("Set-up took ", fixed_text(set_up.seconds(), 3), " s and ",
                fixed_text(static_cast<double>(finder.bytes()) / 1e6, 1), " MB."));
  const path::Plan plan = finder.plan(options);
  if (!plan.note().empty()) log::warning(plan.note());
  // The lengths are those of a point's paths along the grid, with diagonals, at the map's own costs.
  const bool leaves_grid =
      plan.options.algorithm == path::Algorithm::theta || plan.options.algorithm == path::Algorithm::navmesh;
  const bool must_agree = plan.optimal && options.diagonals && !leaves_grid && options.radius == 0 &&
                          options.costs == path::usual_costs && options.barred_links.empty();
  const bool refines = arguments.has("--rubberband") || arguments.has("--smooth");

  std::string table = "sx,sy,gx,gy,expected,cost,expanded,micros\n";
  Names misses;
  int without_path = 0;
  Progress progress(std::ssize(queries));
  for (const io::ScenarioQuery& query : queries) {
    const Stopwatch watch;
    const path::Result result = searcher.find(query.start, query.goal);
    if (refines) refined(arguments, finder, result);
    const double seconds = watch.seconds();
    const std::string cost = result.cells.empty() ? "" : fixed_text(result.cost, 8);
    table += cat(query.start.x, ",", query.start.y, ",", query.goal.x, ",", query.goal.y, ",",
                 query.length_text, ",", cost, ",", result.expanded, ",", fixed_text(seconds * 1e6, 3), "\n");
    without_path += result.found() ? 0 : 1;
    if (must_agree && !query.agrees_with(result.found(), result.cost)) {
      misses.push_back(cat("line ", query.line, ": expected ", query.length_text, ", found ",
                           result.found() ? fixed_text(result.cost, 8) : "no path"));
    }
    progress.show(&query - queries.data() + 1);
  }
  print(table);
  if (!must_agree && without_path > 0)
    log::warning(cat(without_path, " of ", queries.size(), " queries have no path."));
  if (misses.empty()) return done;
  log::error(cat(file, ": ", misses.size(), " of ", queries.size(),
                 " queries missed their length; the first is on ", misses[0]));
  return check_failed;
}

void load_labels(const std::string& file, Searcher& searcher) {
  if (searcher.options.algorithm != path::Algorithm::labels)
    throw InputError("--labels needs --algorithm labels");
  const std::string bytes = io::read_file(file);
  searcher.finder.use_labels(
      at_place(file, [&] { return path::Labels::load(bytes, searcher.finder.grid().map()); }));
}

void save_labels(const std::string& file, Searcher& searcher) {
  const path::Plan plan = searcher.finder.plan(
      {.algorithm = path::Algorithm::labels, .label_bytes = searcher.options.label_bytes});
  if (!searcher.finder.labels()) throw InputError(cat(file, ": there are no labels to save. ", plan.note()));
  io::write_file(file, searcher.finder.labels()->save());
}

int find_paths(const Arguments& arguments, const sim::Catalog& catalog) {
  const bool has_ends = arguments.has("--from") || arguments.has("--to");
  const bool saves = arguments.has("--save-labels") || arguments.has("--save-mesh");
  if (arguments.has("--scen") ? has_ends : !has_ends && !saves) {
    throw InputError("give either --from X,Y and --to X,Y, or --scen FILE");
  }
  Searcher searcher(arguments, load_map(catalog, arguments, "MAP"));
  const bool has_own_view =
      searcher.options.radius > path::widest_on_cells || searcher.options.costs != path::usual_costs;
  if (has_own_view && (arguments.has("--labels") || arguments.has("--save-labels")))
    throw InputError("a file of labels is for the map as it is: not for --cost, or a --radius above 0.5");
  if (arguments.has("--save-mesh") && searcher.options.radius > 0)
    log::warning("The mesh reaches the walls, and serves every radius: it is not shrunk.");
  if (arguments.has("--save-mesh") && arguments.has("--cost"))
    log::warning("The mesh is saved without the bans of --cost.");
  if (arguments.has("--save-mesh") && !searcher.finder.grid().links().empty())
    log::warning("The mesh is saved without the map's links.");
  if (arguments.has("--labels")) load_labels(arguments.text("--labels"), searcher);
  std::vector<io::ScenarioQuery> queries;
  Warnings warnings;
  if (arguments.has("--scen"))
    queries = io::load_scenario(arguments.text("--scen"), searcher.finder.grid().map(), warnings);
  log::warnings(warnings);
  check_output_files(arguments);
  if (arguments.has("--save-labels")) save_labels(arguments.text("--save-labels"), searcher);
  if (arguments.has("--save-mesh"))
    io::write_file(arguments.text("--save-mesh"), searcher.finder.mesh().obj_text());
  if (arguments.has("--scen")) return scenario(arguments, queries, searcher);
  return has_ends ? one_query(arguments, searcher) : done;
}

}  // namespace

Command path_command() {
  return {
      "path",
      "Find one path and print it as JSON, or run a Moving AI benchmark scenario and print CSV.",
      {{"MAP", "", "A map file, or a built-in map's name.", true},
       {"--from", "X,Y", "The start cell, as column and row. The top left cell is 0,0."},
       {"--to", "X,Y", "The goal cell."},
       {"--scen", "FILE",
        "Run every query of a Moving AI scenario file. Exit 1 if a search that should be optimal does not "
        "match the length in the file."},
       {"--algorithm", "NAME", "The search algorithm: " + join(path::algorithm_names) + ". Default: astar."},
       {"--heuristic", "NAME",
        "How the remaining cost is estimated: " + join(path::heuristic_names) + ". Default: octile."},
       {"--heuristic-script", "FILE.lua",
        "Run A* with the function heuristic(x, y, goal_x, goal_y) of this Lua script."},
       {"--weight", "W",
        "The weight of the heuristic in f = g + W * h, from 0 to 100. Above 1, the path may not be the "
        "cheapest. Default: 1."},
       {"--open-list", "NAME",
        "The data structure of the open list: " + join(path::open_list_names) + ". Default: buckets."},
       {"--landmarks", "N",
        "Improve the heuristic with exact distances to N landmark cells, from 0 to 16. Default: 0."},
       {"--no-pruning", "",
        "Turn off symmetry pruning, which skips paths that take the same steps in another order."},
       {"--no-diagonals", "", "Move only along rows and columns."},
       {"--nearest", "", "If the goal cannot be reached, go as close as possible."},
       {"--radius", "R",
        "The radius of a round body that must fit all along the path, up to 64 cells. Default: 0."},
       {"--cost", "TERRAIN=COST",
        "Change the cost of a terrain (1 to 9) for this search, or ban the terrain: 3=1, 9=ban. May be "
        "repeated.",
        false, true},
       {"--bar", "KIND", "Do not use links of this kind, such as ladder. May be repeated.", false, true},
       {"--labels", "FILE",
        "With --algorithm labels, load the precomputed tables that --save-labels saved for this map."},
       {"--save-labels", "FILE",
        "Save the precomputed tables of --algorithm labels. No start or goal is needed."},
       {"--label-megabytes", "N",
        "The memory limit for the tables of --algorithm labels. If they need more, JPS is used instead. "
        "Default: 256."},
       {"--save-mesh", "FILE.obj", "Save the navmesh as a Wavefront OBJ file. No start or goal is needed."},
       {"--rubberband", "",
        "Remove each waypoint that the path can skip without touching a wall. Ignored with --radius or "
        "--cost."},
       {"--smooth", "",
        "Round off the path's corners with a Catmull-Rom spline. Ignored with --radius or --cost."}},
      find_paths,
      true};
}

}  // namespace sandpit::app::cli
