#include "tests/bench/guards.hpp"

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::bench {
namespace {

constexpr const char* guard_tree = R"({"type": "ReactiveFallback", "children": [
  {"type": "ReactiveSequence", "children": [{"type": "CanSee"}, {"type": "Chase"}]},
  {"type": "Sequence", "children": [{"type": "Remembers", "params": {"seconds": 1}}, {"type": "Search", "params": {"seconds": 5}}]},
  {"type": "Sequence", "children": [{"type": "Heard"}, {"type": "GoTo", "params": {"to": "{noise}", "within": 2}}]},
  {"type": "Patrol", "params": {"route": "{beat}"}}]})";

}  // namespace

test::Level guarded_level(int count, int side) {
  constexpr int longest_leg = 20;
  constexpr int guards_an_intruder = 100;
  const Map map = generate_map({.width = side, .height = side});
  Random random(1);
  const auto floor_near = [&map](Cell cell) {
    return *map.nearest_open(cell_at(map.bounds().grown(-0.5).clamp(centre_of(cell))));
  };
  const auto stray = [&random] { return random.between(-longest_leg, longest_leg); };
  test::Level level(map);
  level.tree("Guard", guard_tree)
      .tree("Intruder", R"({"type": "Wander", "params": {"pace": 1, "pause": 0}})");
  for (int i = 0; i < count; ++i) {
    Cell home{random.below(side), random.below(side)};
    while (!map.is_open(home)) home = {random.below(side), random.below(side)};
    Value::Array beat;
    for (int point = 0; point < 3; ++point)
      beat.push_back(value_of(floor_near(home + Cell{stray(), stray()})));
    level.agent(cat("guard ", i), centre_of(home), "Guard",
                cat(R"("keys": {"beat": )", io::json_line(beat), "}"));
    if (i % guards_an_intruder == 0)
      level.agent(cat("intruder ", i), centre_of(floor_near(home + Cell{stray(), stray()})), "Intruder",
                  R"("team": 2, "speed": 4)");
  }
  return level;
}

}  // namespace sandpit::bench
