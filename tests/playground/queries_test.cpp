#include <cmath>
#include <map>
#include <numbers>

#include "sandpit/core/agents/place_query.hpp"
#include "sandpit/core/agents/sight.hpp"
#include "sandpit/core/agents/sightlines.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::queries {
namespace {

std::optional<agents::PlaceReport> report_of(const sim::Timeline& timeline, int agent = 0) {
  return agents::PlaceReport::latest_in(*timeline.world().population()->find(agent));
}

Vec2 winner_of(const sim::Timeline& timeline, int agent = 0) {
  const agents::PlaceReport report = report_of(timeline, agent).value();
  return report.places.at(report.winner).at;
}

bool is_seen(const Map& map, Vec2 eye, Vec2 body, double radius) {
  return agents::Vision(map, {.position = eye, .fov = 360, .range = 1000}).sees_body(body, radius);
}

TEST(Sightlines, AgreeWithThePlainTestOfALine) {
  for_seeds(amount(300, 20'000), [](Random& random) {
    const Map map = random_map(random, 24);
    // Lines through corners and along edges are the hard ones.
    const auto point = [&] {
      const Vec2 cell = centre_of(random_cell(random, map));
      return cell + (random.chance(0.7) ? Vec2{random.below(2) * 0.5, random.below(2) * 0.5}
                                        : Vec2{random.uniform(-2, 2), random.uniform(-2, 2)});
    };
    const Vec2 eye = point();
    const agents::Sightlines lines(map, eye, map.bounds());
    for (int i = 0; i < 60; ++i) {
      const Vec2 other = point();
      ASSERT_EQ(lines.is_clear_to(other), agents::is_line_clear(map, eye, other));
    }
  });
}

/// Brute force, for an agent that is alone.
struct PlainQuery {
  const Map& map;
  Cell home;
  Vec2 subject;
  std::map<std::pair<int, int>, double> walks{{{home.x, home.y}, 0}};

  void find_walks() {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const auto& [from, walk] : std::map(walks)) {
        for (const Cell step : directions) {
          const Cell to = Cell{from.first, from.second} + step;
          if (!map.is_open(to) || !map.is_open({to.x, from.second}) || !map.is_open({from.first, to.y}))
            continue;
          double& least = walks.try_emplace({to.x, to.y}, HUGE_VAL).first->second;
          has_changed = has_changed || walk + length(centre_of(step)) < least;
          least = std::min(least, walk + length(centre_of(step)));
        }
      }
    }
  }

  double measure(const std::string& what, Cell cell) const {
    const Vec2 place = centre_of(cell);
    const auto has_line = [this](Cell from) {
      return map.is_open(from) && agents::is_line_clear(map, subject, centre_of(from));
    };
    if (what == "distance") return distance(place, subject);
    if (what == "walk") return walks.contains({cell.x, cell.y}) ? walks.at({cell.x, cell.y}) : HUGE_VAL;
    if (what == "sight") return has_line(cell) ? 1 : 0;
    if (what == "seen") return is_seen(map, subject, place, 0.45) ? 1 : 0;
    if (what == "expression") return distance(place, centre_of(home)) * 2;
    if (what == "cover") {
      const bool can_fire = has_line(cell + Cell{1, 0}) || has_line(cell + Cell{-1, 0}) ||
                            has_line(cell + Cell{0, 1}) || has_line(cell + Cell{0, -1});
      return can_fire && !is_seen(map, subject, place, 0.45) ? 1 : 0;
    }
    const Vec2 ahead = centre_of(home) - subject;
    return std::abs(std::atan2(cross(ahead, place - subject), dot(ahead, place - subject))) * 180 /
           std::numbers::pi;
  }

  /// Of the places that pass every filter.
  std::map<std::pair<int, int>, double> scores(const Value::Array& tests, double range) const {
    std::map<std::pair<int, int>, double> left;
    for (const Cell cell : all_cells(map)) {
      const auto passes = [&](const Value& test) {
        const double value = measure(test.text_at("measure"), cell);
        return value >= test.at("at_least").as_number() && value <= test.at("at_most").as_number();
      };
      if (map.is_open(cell) && distance(centre_of(cell), centre_of(home)) <= range &&
          std::ranges::all_of(tests, passes))
        left[{cell.x, cell.y}] = 0;
    }
    for (const Value& test : tests) {
      double low = HUGE_VAL;
      double high = -HUGE_VAL;
      for (const auto& [at, score] : left) {
        low = std::min(low, measure(test.text_at("measure"), {at.first, at.second}));
        high = std::max(high, measure(test.text_at("measure"), {at.first, at.second}));
      }
      if (test.at("to") != Value(0)) std::tie(low, high) = std::pair(0, test.at("to").as_number());
      for (auto& [at, score] : left) {
        const double share = std::clamp(
            (measure(test.text_at("measure"), {at.first, at.second}) - low) / (high - low), 0.0, 1.0);
        const std::string& prefer = test.text_at("prefer");
        if (prefer != "neither")
          score += test.at("weight").as_number() * (high == low ? 1 : prefer == "high" ? share : 1 - share);
      }
    }
    return left;
  }
};

Value random_test(Random& random, Vec2 subject) {
  const std::string what =
      random.pick(Names{"distance", "walk", "sight", "seen", "cover", "angle", "expression"});
  const bool is_yes_or_no = what == "sight" || what == "seen" || what == "cover";
  const double scale = is_yes_or_no ? 1 : what == "angle" ? 180 : 14;
  Value test =
      Value::Object{{"measure", what},
                    {"at_least", random.chance(0.2) ? random.uniform(0, 0.4) * scale : -1},
                    {"at_most", random.chance(0.3) || what == "walk" ? random.uniform(0.5, 1) * scale : 1000},
                    {"prefer", random.pick(Names{"neither", "high", "low"})},
                    {"weight", random.uniform(0.1, 3)},
                    {"to", random.chance(0.5) ? 0 : scale}};
  if (what == "expression") test.set("input", "2 * distance(place)");
  if (what != "walk") test.set("of", value_of(subject));
  return test;
}

TEST(Queries, ScoreAndChooseAsBruteForceDoes) {
  int with_winner = 0;
  int without = 0;
  for_seeds(amount(200, 10'000), [&](Random& random) {
    const Map map = random_map(random, 16);
    const Cell home = random_cell(random, map);
    const Cell other = random_cell(random, map);
    if (!map.is_open(home) || !map.is_open(other)) return;
    PlainQuery plain{map, home, centre_of(other) + Vec2{0.13, 0.29}};
    plain.find_walks();
    Value::Array tests(random.between(1, 4));
    Value children;
    for (Value& test : tests)
      children.push(
          Value::Object{{"type", "PlaceTest"}, {"params", test = random_test(random, plain.subject)}});
    const double range = random.uniform(1, 9);
    const double share = random.chance(0.7) ? 1 : 0.8;
    const Value root = Value::Object{{"type", "FindPlace"},
                                     {"params", Value::Object{{"range", range}, {"share", share}}},
                                     {"children", children}};
    sim::Timeline timeline(
        Level(map).tree("T", io::json_line(root)).agent("ann", centre_of(home), "T").document());
    timeline.step();

    const auto scores = plain.scores(tests, range);
    double best = -1;
    for (const auto& [at, score] : scores) best = plain.walks.contains(at) ? std::max(best, score) : best;
    const agents::PlaceReport report = report_of(timeline).value();
    std::size_t left = 0;
    for (const agents::PlaceReport::Place& place : report.places) {
      if (place.fate >= 0) continue;
      ++left;
      ASSERT_NEAR(place.score, scores.at({cell_at(place.at).x, cell_at(place.at).y}), 1e-4);
    }
    ASSERT_EQ(left, scores.size());
    ASSERT_EQ(report.winner >= 0, best >= 0);
    ++(best >= 0 ? with_winner : without);
    if (best < 0) return;
    const Cell won = cell_at(winner_of(timeline));
    EXPECT_TRUE(plain.walks.contains({won.x, won.y}));
    EXPECT_GE(scores.at({won.x, won.y}), share * best - 1e-9);
  });
  EXPECT_GT(with_winner, 40);
  EXPECT_GT(without, 3);
}

const char* const nearest_to_the_flag = R"({"type": "Sequence", "children": [
    {"type": "FindPlace", "params": {"around": [10, 5], "range": 2}, "children": [
      {"type": "PlaceTest", "name": "Near", "params": {"of": [10, 5], "prefer": "low", "at_most": 1.5}}]},
    {"type": "GoTo", "params": {"to": "{place}", "within": 0.2}}, {"type": "Idle"}]})";

TEST(Queries, MatesClaimDifferentPlacesAndTheTableSaysSoAfterReopening) {
  sim::Timeline played(Level(Map(20, 10))
                           .tree("T", nearest_to_the_flag)
                           .agent("ann", {2, 2}, "T")
                           .agent("bob", {2, 7}, "T")
                           .agent("foe", {18, 5}, "T", R"("team": 2)")
                           .document());
  played.seek(5);
  const sim::Timeline timeline(reloaded(played.snapshot()));
  EXPECT_EQ(timeline.world().hash(), played.world().hash());
  EXPECT_EQ(winner_of(timeline, 0), (Vec2{10, 5}));
  EXPECT_EQ(winner_of(timeline, 1), (Vec2{9, 5}));
  EXPECT_EQ(winner_of(timeline, 2), (Vec2{10, 5})) << "an enemy knows nothing of their claims";
  const bt::Forest& forest = *timeline.world().forest();
  const bt::Population& minds = *timeline.world().population();
  const bt::Tree& tree = forest.trees[forest.index_of("T")];
  const bt::Table table = bt::table_of({tree, *minds.find(1), forest.shared_keys, minds.shared},
                                       tree.steps_at("root/FindPlace/Near").at(0));
  EXPECT_EQ(table.summary, "Of 13 places, 8 were left. It chose (9, 5), which scored 1.00 against 1.00.");
  EXPECT_EQ(table.rows.at(0).cells, (Names{"Near", "1\n+1.00", "1\n+1.00", "4"}));
  EXPECT_EQ(table.rows.at(1).cells, (Names{"A friend has it", "", "", "1"}));
}

TEST(Queries, AClaimLapsesWhenItsHolderStaysAway) {
  Level level(Map(20, 10));
  level.tree("Claims", replaced(nearest_to_the_flag, R"("{place}")", "[2, 2]"))
      .tree("Waits",
            cat(R"({"type": "Delay", "params": {"seconds": 1.5}, "children": [)", nearest_to_the_flag, "]}"));
  sim::Timeline timeline(level.agent("ann", {2, 2}, "Claims").agent("bob", {2, 7}, "Waits").document());
  timeline.seek(100);
  EXPECT_EQ(winner_of(timeline, 1), (Vec2{10, 5}));
}

TEST(Queries, TakeOtherGeneratorsALayerCrowdingAndALuaLeaf) {
  Map map(20, 12);
  map.paint({15, 8}, wall);
  const auto chosen = [&map](const char* generator, const char* test, const char* child = "") {
    Level level(map);
    level.script(
        R"(sandpit.leaf{name = "Rate", ports = {{name = "at", type = "any", default = "{place}"}, {name = "into", type = "key", default = "worth"}},
                    tick = function(_, _, ports) ports.into = ports.at.x return ports.at.y == 4 end})");
    level.event("point", R"("name": "a", "at": [3, 9])")
        .event("point", R"("name": "b", "at": [17, 2])")
        .agent("mate", {4, 8}, "");
    level.tree("T", cat(R"({"type": "FindPlace", "params": {)", generator,
                        R"(}, "children": [{"type": "PlaceTest", "params": {)", test, R"(}, "children": [)",
                        child, "]}]}"));
    sim::Timeline timeline(level.agent("ann", {6, 5}, "T").document());
    timeline.step();
    return winner_of(timeline, 1);
  };
  EXPECT_EQ(chosen(R"("places": "points")", R"("prefer": "low")"), (Vec2{3, 9}));
  EXPECT_EQ(chosen(R"("places": "points")", R"("measure": "crowding", "at_most": 0)"), (Vec2{17, 2}));
  EXPECT_EQ(chosen(R"("places": "points", "points": ["a", [8, 8], [1, 1]])", R"("prefer": "low")"),
            (Vec2{8, 8}));
  EXPECT_EQ(chosen(R"("places": "ring", "range": 3, "count": 4)", R"("of": [6, 0], "prefer": "low")"),
            (Vec2{6, 2}));
  EXPECT_EQ(chosen(R"("places": "cover", "range": 14)", R"("prefer": "high")"), (Vec2{16, 8}));
  EXPECT_EQ(chosen(R"("range": 3)", R"("measure": "expression", "input": "worth", "prefer": "high")",
                   R"({"type": "Rate"})"),
            (Vec2{8, 4}));
  EXPECT_LT(distance(chosen(R"("range": 5)", R"("measure": "layer", "prefer": "high")"), {4, 8}), 1.1);
}

TEST(Queries, EachWhoTakesCoverIsHiddenOrFails) {
  int hidden = 0;
  for_seeds(amount(25, 1000), [&](Random& random) {
    Map map(40, 24);
    map.paint({14, 10}, wall);
    Level level(map);
    level.script(
        R"(sandpit.leaf{name = "Done", tick = function(agent) agent.state = "hidden" return "running" end})");
    level.tree(
        "T",
        R"({"type": "Sequence", "children": [{"type": "TakeCover", "params": {"from": [4, 10]}}, {"type": "Done"}]})");
    for (int i = 0; i < 3; ++i)
      level.agent(cat("a", i), {random.uniform(12, 18), random.uniform(4, 16)}, "T");
    sim::Timeline timeline(level.document());
    timeline.seek(600);
    for (const Seen& one : agents_of(timeline)) {
      if (one.state != "hidden") continue;
      ++hidden;
      EXPECT_FALSE(is_seen(map, {4, 10}, one.position, 0.4))
          << one.name << " at " << one.position.x << ", " << one.position.y;
    }
  });
  EXPECT_GT(hidden, 60);
}

}  // namespace
}  // namespace sandpit::test::queries
