#include "sandpit/core/base/compute.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/guards.hpp"

namespace sandpit::bench {
namespace {

struct Timing {
  double mean = 0;  ///< Seconds a tick.
  double worst = 0;
};

Timing time_ticks(sim::Timeline& timeline, int ticks) {
  Timing timing;
  for (int tick = 0; tick < ticks; ++tick) {
    const Stopwatch watch;
    timeline.step();
    timing.mean += watch.seconds() / ticks;
    timing.worst = std::max(timing.worst, watch.seconds());
  }
  return timing;
}

Names guards_row(int count, int side) {
  sim::Timeline timeline(guarded_level(count, side).document(), {}, 0);
  timeline.step();  // Which makes the tables.
  // Each run is the same ticks, so the best is the one that other work on the machine has disturbed least.
  const sim::Document start = timeline.snapshot();
  Timing timing{HUGE_VAL};
  for (int run = 0; run < (is_quick() ? 1 : 3); ++run) {
    timeline.replace(start);
    const Timing latest = time_ticks(timeline, is_quick() ? 10 : 1200);
    if (latest.mean < timing.mean) timing = latest;
  }
  const auto metric = [&timeline](const char* name) {
    return cat(timeline.world().metric(name, timeline.scratch()));
  };
  check(is_quick() || timeline.world().metric("moving", timeline.scratch()) > count / 2.0,
        "most guards are walking");
  return {cat(count),
          cat(side, " x ", side),
          metric("moving"),
          metric("alert"),
          fixed_text(timing.mean * 1e3, 2),
          fixed_text(timing.worst * 1e3, 1),
          fixed_text(timing.mean * 1e9 / count, 0)};
}

/// The time of a tick in which each agent runs that leaf so many times.
double seconds_with_leaf(const std::string& type, const std::string& body, int agents, int leaves) {
  const std::string node = cat(R"({"type": ")", type, "\"}");
  test::Level level(Map(64, 64));
  level.script(cat(
      R"(sandpit.param{name = "bonus", default = 1} sandpit.leaf{name = "Scripted", ports = {limit = 3}, tick = function(agent, world, ports) )",
      body, " end}"));
  level.tree("T", cat(R"({"type": "ParallelAll", "children": [)", join(Names(leaves, node)), "]}"));
  level.event("group", cat(R"("from": [0, 0], "to": [63, 63], "tree": "T", "count": )", agents));
  sim::Timeline timeline(level.document(), {}, 0);
  timeline.step();
  return best_seconds(200, [&timeline] { timeline.step(); });
}

Names leaf_row(const std::string& what, const std::string& body) {
  constexpr int agents = 1000;
  Names row{what};
  for (const int leaves : {1, 10}) {
    const double extra = seconds_with_leaf("Scripted", body, agents, leaves) -
                         seconds_with_leaf("AlwaysSuccess", body, agents, leaves);
    row.push_back(fixed_text(extra * 1e9 / agents / leaves, 0));
  }
  return row;
}

}  // namespace

void playground() {
  compute::set_threads(1);
  print_table("Guards with trees, sight and routes, on one core",
              {{"Guards", "Map", "Moving at the end", "Alert", "Mean ms a tick", "Worst", "ns a guard"},
               guards_row(2000, 256),
               guards_row(is_quick() ? 200 : 20'000, 810)});
  compute::set_threads(0);
}

void lua_leaves() {
  compute::set_threads(1);
  print_table("A Lua leaf, less a built-in one that does nothing",
              {{"The leaf", "ns, one an agent", "ns, ten an agent"},
               leaf_row("Returns a status", "return 'success'"),
               leaf_row("Compares two fields and a port", "return agent.x + agent.y > ports.limit"),
               leaf_row("Writes both memories",
                        "world.memory.points = (world.memory.points or 0) + world.params.bonus "
                        "agent.memory.arrived = world.tick return 'success'")});
  compute::set_threads(0);
}

}  // namespace sandpit::bench
