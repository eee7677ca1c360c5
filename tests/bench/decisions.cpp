#include <numbers>

#include "sandpit/core/agents/leaves.hpp"
#include "sandpit/core/agents/place_query.hpp"
#include "sandpit/core/agents/stage.hpp"
#include "sandpit/core/bt/mind.hpp"
#include "tests/bench/bench.hpp"

/// Considerations and position queries, each beside the same sums in plain C++.
namespace sandpit::bench {
namespace {

constexpr int option_count = 5;
constexpr int considerations_each = 4;

struct Stays {
  static constexpr const char* name = "Stays";
  static constexpr const char* help = "";
  static bt::Status tick(bt::Visit& /*visit*/) { return bt::Status::running; }
};

using Formula = double (*)(double);
const std::vector<std::pair<std::string, Formula>> plain_curves{
    {"linear", [](double x) { return x; }},
    {"polynomial", [](double x) { return x * x; }},
    {"logistic", [](double x) { return 1 / (1 + std::exp(-10 * (x - 0.5))); }},
    {"logit", [](double x) { return std::log(x / (1 - x)) / 10 + 0.5; }},
    {"bell", [](double x) { return std::exp(-30 * (x - 0.5) * (x - 0.5)); }},
    {"sine", [](double x) { return std::sin(2 * std::numbers::pi * x) / 2 + 0.5; }}};

/// `shapes` are among the plain curves, and are taken in turn.
Names time_considerations(const std::string& title, const std::vector<int>& shapes) {
  constexpr int count = option_count * considerations_each;
  const int agents = is_quick() ? 10 : 1000;
  constexpr int ticks = 50;
  bt::Source source{{"UtilitySelector", "", {{"inertia", 1}}}};
  for (int i = 0; i < count; ++i) {
    if (i % considerations_each == 0) source.root.children.push_back({"Utility", "", {}, {{"Stays"}}});
    source.root.children.back().children.push_back(
        {"Consideration",
         "",
         {{"input", cat("k", i)}, {"curve", plain_curves[shapes[i % shapes.size()]].first}}});
  }
  bt::Library library = bt::Library::standard();
  library.add<Stays>();
  bt::Keys none;
  const bt::Tree tree = bt::compile(source, library, none);
  Random random(1);
  std::vector<bt::Mind> minds(agents, bt::Mind(tree));
  std::vector<std::array<double, count>> inputs(agents);
  for (int agent = 0; agent < agents; ++agent) {
    for (int i = 0; i < count; ++i)
      minds[agent].board[i].value = inputs[agent][i] = random.uniform(0.05, 0.95);
  }
  const double ours = best_seconds(7, [&] {
    for (int tick = 0; tick < ticks; ++tick) {
      for (bt::Mind& mind : minds) bt::tick(tree, mind, {.tick = tick});
    }
  });
  std::array<Formula, count> formulas{};
  for (int i = 0; i < count; ++i) formulas[i] = plain_curves[shapes[i % shapes.size()]].second;
  std::vector<int> chosen(agents);
  const double plain = best_seconds(7, [&] {
    for (int turn = 0; turn < ticks * agents; ++turn) {
      std::array<double, option_count> totals{1, 1, 1, 1, 1};
      for (int i = 0; i < count; ++i) {
        const double score = std::clamp(formulas[i](inputs[turn % agents][i]), 0.0, 1.0);
        totals[i / considerations_each] *= score + score * (1 - score) * (1 - 1.0 / considerations_each);
      }
      chosen[turn % agents] = static_cast<int>(std::ranges::max_element(totals) - totals.begin());
    }
  });
  for (int agent = 0; agent < agents; ++agent)
    check(minds[agent].nodes[0].counter == chosen[agent], "both choose the same option");
  const double nanoseconds_each = 1e9 / ticks / agents / count;
  return {title, fixed_text(ours * nanoseconds_each, 1), fixed_text(plain * nanoseconds_each, 1)};
}

/// The peer: one loop over the cells, with the plain test of a line.
Vec2 farthest_in_sight(const Map& map, Vec2 home, Vec2 threat, double range) {
  const auto reach = static_cast<int>(range);
  std::pair<double, double> best{-1, 0};
  Vec2 found;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Vec2 place = home + centre_of({x, y});
      if (x * x + y * y > range * range || !map.is_open(cell_at(place)) ||
          !agents::is_line_clear(map, threat, place))
        continue;
      const std::pair<double, double> rank{distance(place, threat), -(x * x + y * y)};
      if (rank > best) found = place;
      best = std::max(best, rank);
    }
  }
  return found;
}

}  // namespace

void considerations() {
  std::vector<Names> rows{{"Curves", "sandpit, ns", "Plain C++, ns"},
                          time_considerations("All six in turn", {0, 1, 2, 3, 4, 5})};
  for (int shape = 0; shape < std::ssize(plain_curves); ++shape)
    rows.push_back(time_considerations(plain_curves[shape].first, {shape}));
  print_table("A consideration, with its share of the selector's whole tick", rows);
}

void queries() {
  constexpr int side = 128;
  constexpr double range = 8.3;
  constexpr double wall_share = 0.04;
  Random random(1);
  Map map(side, side);
  for (int i = 0; i < side * side * wall_share; ++i)
    map.paint({random.below(side), random.below(side)}, wall);
  bt::Library library = bt::Library::standard();
  agents::add_leaves(library);
  bt::Keys none;
  const bt::Tree tree =
      bt::compile({{"FindPlace",
                    "",
                    {{"range", range}, {"claim", false}},
                    {{"PlaceTest", "", {{"measure", "sight"}, {"of", "{threat}"}, {"at_least", 1}}},
                     {"PlaceTest", "", {{"of", "{threat}"}, {"prefer", "high"}}}}}},
                  library, none);
  const auto slot_of = [&tree](const char* key) {
    return find_named("key", key, tree.keys) - tree.keys.data();
  };
  std::vector<std::pair<Vec2, Vec2>> cases;
  while (std::ssize(cases) < (is_quick() ? 10 : 1000)) {
    const Cell home{random.between(20, side - 20), random.between(20, side - 20)};
    const Vec2 threat = centre_of(home) + unit_or({random.uniform(-1, 1), random.uniform(-1, 1)}) * 10;
    if (map.is_open(home) && map.is_open(cell_at(threat))) cases.emplace_back(centre_of(home), threat);
  }
  agents::Cast cast;
  cast.add("asker", cases.front().first, {}, 1);
  agents::StageScratch scratch;
  agents::Stage stage(cast, map, scratch);
  stage.sense();
  bt::Mind mind(tree);
  std::vector<Vec2> ours(cases.size());
  std::vector<Vec2> plain(cases.size());
  const auto ask = [&](std::size_t i) {
    cast.traffic.changeable(0).position = cases[i].first;
    mind.board[slot_of("threat")].value = cases[i].second;
    const bool is_found = bt::tick(tree, mind, {.host = &stage}) == bt::Status::success;
    ours[i] = is_found ? std::get<Vec2>(mind.board[slot_of("place")].value) : Vec2();
  };
  const double our_seconds = best_seconds(9, [&] {
    for (std::size_t i = 0; i < cases.size(); ++i) ask(i);
  });
  const double plain_seconds = best_seconds(9, [&] {
    for (std::size_t i = 0; i < cases.size(); ++i)
      plain[i] = farthest_in_sight(map, cases[i].first, cases[i].second, range);
  });
  check(ours == plain, "both choose the same place");
  std::size_t places = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    ask(i);
    places += agents::PlaceReport::latest_in(mind).value_or(agents::PlaceReport()).places.size();
  }
  const auto count = static_cast<double>(cases.size());
  print_table(cat("A query of ", fixed_text(static_cast<double>(places) / count, 0),
                  " places, with sight and distance"),
              {{"Query", "µs"},
               {"FindPlace, with its report", fixed_text(our_seconds * 1e6 / count, 1)},
               {"One loop in plain C++", fixed_text(plain_seconds * 1e6 / count, 1)}});
}

}  // namespace sandpit::bench
