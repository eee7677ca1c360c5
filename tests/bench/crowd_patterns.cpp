#include <map>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/sim/timeline.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

// What the swarm's presets show, and what each departure from the Continuum Crowds paper does for that.
namespace sandpit::bench {
namespace {

constexpr int first_seed = 101;  // The presets were tuned on seeds below 10.

/// Means over the last two thirds of a run, but for `arrived`.
struct Pattern {
  double rotation = 0;
  double lane_order = 0;
  double arrived = 0;
  double turn = 0;        ///< Of an agent's heading, in degrees a tick.
  double off_course = 0;  ///< The share of agents outside the cross that the streams of `crossing` make.
  double at_edge = 0;     ///< The share within three cells of the world's edge.
  double clockwise = 0;   ///< The share that circles the centre that way.
};

void add_sample(sim::Timeline& line, double weight, Pattern& pattern) {
  constexpr double half_stream = 0.17;  // Of the world's side.
  constexpr double leeway = 3;          // Cells.
  std::map<int, Vec2> before;
  line.world().visit_agents(line.scratch(),
                            [&](const sim::Agent& agent) { before[agent.id] = agent.velocity; });
  line.step();
  const sim::World& world = line.world();
  pattern.rotation += weight * world.metric("rotation", line.scratch());
  pattern.lane_order += weight * world.metric("lane_order", line.scratch());
  const Bounds bounds = world.map().bounds();
  const double share = weight / static_cast<double>(before.size());
  world.visit_agents(line.scratch(), [&](const sim::Agent& agent) {
    const Vec2 was = before[agent.id];
    pattern.turn +=
        share *
        math::degrees(std::abs(math::angle_of({dot(was, agent.velocity), cross(was, agent.velocity)})));
    const Vec2 out = agent.position - bounds.centre();
    if (std::abs(agent.team == 0 ? out.y : out.x) > half_stream * bounds.size().x + leeway)
      pattern.off_course += share;
    if (!bounds.grown(-leeway).contains(agent.position)) pattern.at_edge += share;
    if (cross(out, agent.velocity) > 0) pattern.clockwise += share;
  });
}

std::vector<Pattern> patterns_of(const char* preset, const Value::Object& changes, int seeds) {
  static const sim::Catalog catalog = scenes::catalog();
  const int samples = is_quick() ? 1 : 40;
  const sim::Tick ticks = is_quick() ? 6 : 30 * sim::ticks_per_second;
  std::vector<Pattern> patterns(is_quick() ? 1 : seeds);
  for (int seed = first_seed; Pattern & pattern : patterns) {
    sim::Document document = catalog.preset(catalog.scene("swarm"), preset);
    document.setup.seed = seed++;
    for (const auto& [name, value] : changes)
      document.setup.params[index_of_param(document.scene->info.params, name)] = value;
    sim::Timeline line(document);
    for (int sample = 1; sample <= samples; ++sample) {
      line.seek(ticks / 3 + 2 * ticks / 3 * sample / samples - 1);
      add_sample(line, 1.0 / samples, pattern);
    }
    pattern.arrived = line.world().metric("arrived", line.scratch());
  }
  return patterns;
}

double mean_in(const std::vector<Pattern>& patterns, double Pattern::* figure) {
  double sum = 0;
  for (const Pattern& pattern : patterns) sum += pattern.*figure;
  return sum / static_cast<double>(patterns.size());
}

std::string mean_and_range(const std::vector<Pattern>& patterns, double Pattern::* figure) {
  const auto [least, most] = std::ranges::minmax(patterns, {}, figure);
  return cat(fixed_text(mean_in(patterns, figure), 2), " (", fixed_text(least.*figure, 2), " to ",
             fixed_text(most.*figure, 2), ")");
}

std::string mean_percent(const std::vector<Pattern>& patterns, double Pattern::* figure) {
  return fixed_text(100 * mean_in(patterns, figure), 1) + "%";
}

std::string changes_text(const Value::Object& changes) {
  Names parts;
  for (const auto& [name, value] : changes) parts.push_back(cat(name, "=", plain_text(value)));
  return parts.empty() ? "none" : join(parts);
}

void print_presets() {
  constexpr int seeds = 12;
  std::vector<Names> rows{
      {"Preset", "Change", "Rotation", "Clockwise runs", "Lane order", "Off course", "Arrived"}};
  const std::vector<std::pair<std::string, Value::Object>> cases{
      {"vortex", {}},   {"vortex", {{"keep_right", 0}}}, {"vortex", {{"oncoming_weight", 0}}},
      {"crossing", {}}, {"crossing", {{"give_way", 0}}}, {"continuum", {}}};
  for (const auto& [preset, changes] : cases) {
    const std::vector<Pattern> runs = patterns_of(preset.c_str(), changes, seeds);
    const auto clockwise =
        std::ranges::count_if(runs, [](const Pattern& run) { return run.clockwise > 0.5; });
    rows.push_back({preset, changes_text(changes), mean_and_range(runs, &Pattern::rotation),
                    preset == "vortex" ? cat(clockwise) : "", mean_and_range(runs, &Pattern::lane_order),
                    preset == "crossing" ? mean_percent(runs, &Pattern::off_course) : "",
                    fixed_text(mean_in(runs, &Pattern::arrived), 0)});
  }
  print_table(cat("Continuum presets: 30 s on each of ", seeds, " seeds"), rows);
}

/// The most by which the potential from a point exceeds the distance, from 20 cells out.
double worst_potential(crowd::MarchRules marching) {
  const crowd::Ground ground(Map(128, 128));
  const Cell centre{64, 64};
  crowd::Continuum continuum;
  continuum.survey({}, ground, {{{centre}}}, {.length_weight = 1, .time_weight = 0, .marching = marching});
  double worst = 0;
  for (const Cell cell : ground.cells_in({centre_of(centre), 128})) {
    const double exact = distance(centre_of(cell), centre_of(centre));
    if (exact >= 20) worst = std::max(worst, continuum.potential(0).at(cell) / exact - 1);
  }
  return worst;
}

void print_departures() {
  constexpr int seeds = 4;
  std::vector<Names> rows{{"As in the paper", "Vortex: rotation", "Counterflow: lane order", "Arrived",
                           "Bottleneck: arrived", "Turn, degrees a tick", "Worst potential"}};
  const std::vector<Value::Object> cases{
      {}, {{"slowest", 0}}, {{"response", 1}}, {{"seed_corners", false}}, {{"ridge_rule", false}}};
  for (const Value::Object& changes : cases) {
    const std::vector<Pattern> vortex = patterns_of("vortex", changes, seeds);
    const std::vector<Pattern> lanes = patterns_of("counterflow", changes, seeds);
    const std::vector<Pattern> doors = patterns_of("bottleneck", changes, seeds);
    const auto keeps = [&changes](const char* name) { return changes.empty() || changes[0].first != name; };
    rows.push_back(
        {changes_text(changes), fixed_text(mean_in(vortex, &Pattern::rotation), 2),
         fixed_text(mean_in(lanes, &Pattern::lane_order), 2),
         fixed_text(mean_in(lanes, &Pattern::arrived), 0), fixed_text(mean_in(doors, &Pattern::arrived), 0),
         fixed_text(mean_in(doors, &Pattern::turn), 1),
         fixed_text(100 * worst_potential({keeps("seed_corners"), keeps("ridge_rule")}), 1) + "%"});
  }
  print_table(cat("Each departure undone: 30 s on each of ", seeds, " seeds"), rows);
}

void print_edges() {
  constexpr int seeds = 6;
  std::vector<Names> rows{{"Preset", "With its roost", "With none"}};
  for (const char* preset : {"flock", "vector-map", "goop"})
    rows.push_back({preset, mean_percent(patterns_of(preset, {}, seeds), &Pattern::at_edge),
                    mean_percent(patterns_of(preset, {{"roost", 0}}, seeds), &Pattern::at_edge)});
  print_table(cat("Agents within three cells of the edge: 30 s on each of ", seeds, " seeds"), rows);
}

}  // namespace

void crowd_patterns() {
  compute::set_threads(1);
  print_edges();
  print_presets();
  print_departures();
  compute::set_threads(0);
}

}  // namespace sandpit::bench
