#include "sandpit/core/sim/timeline.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"
#include "tests/scenes/tag_losses.hpp"

namespace sandpit::bench {
namespace {

constexpr sim::Tick longest_hunt = sim::Tick{60} * sim::ticks_per_second;
constexpr std::array maps{"streets", "village", "corridors", "pillars"};

sim::Document hunt_on(const char* map, const Value::Object& params, int number) {
  static const sim::Catalog catalog = scenes::catalog();
  sim::Document document = sim::Document::of(catalog.scene("terrain"));
  for (const auto& [name, value] : params) document.set_param(name, value);
  document.setup.map = catalog.builtin_map(map);
  document.setup.seed = first_unseen_seed + number;
  return document;
}

int hunt_count() { return is_quick() ? 1 : 200; }

std::string catches_on(const char* map, const Value::Object& params) {
  int caught = 0;
  double seconds = 0;
  for (int hunt = 0; hunt < hunt_count(); ++hunt) {
    sim::Timeline line(hunt_on(map, params, hunt), {}, 0);
    line.seek(longest_hunt);
    const double tick = line.world().metric("caught_tick", line.scratch());
    if (std::isnan(tick)) continue;
    ++caught;
    seconds += tick * sim::tick_seconds;
  }
  return cat(fixed_text(100.0 * caught / hunt_count(), 1), "% in ",
             fixed_text(seconds / std::max(caught, 1), 1), " s");
}

/// The change, with its 95% interval. The losses of one hunt are not independent, so each hunt is one sample.
Names gain_on(const char* map, const char* player, const Value::Object& params) {
  constexpr double normal_95 = 1.96;
  test::tag::Searches all;
  double squares = 0;
  for (int hunt = 0; hunt < hunt_count(); ++hunt) {
    const test::tag::Searches one = test::tag::replay_losses(hunt_on(map, params, hunt));
    all += one;
    squares += (one.with_heading - one.without) * (one.with_heading - one.without);
  }
  const double difference = all.with_heading - all.without;
  const double spread = std::sqrt(std::max(squares - difference * difference / hunt_count(), 0.0));
  const double losses = std::max(all.count, 1);
  const double whole = std::max(all.without, sim::tick_seconds);
  return {map,
          player,
          cat(all.count),
          fixed_text(100 * all.at_the_corner / losses, 0) + "%",
          fixed_text(all.without / losses, 2),
          fixed_text(all.with_heading / losses, 2),
          cat(difference > 0 ? "+" : "", fixed_text(100 * difference / whole, 0), " ± ",
              fixed_text(100 * normal_95 * spread / whole, 0), "%")};
}

}  // namespace

void tag() {
  std::vector<Names> catches{{"Map", "Patrol only", "Belief", "Belief with heading"}};
  std::vector<Names> searches{
      {"Map", "Player", "Losses", "Found at the corner", "Without, s", "With, s", "Change"}};
  for (const char* map : maps) {
    catches.push_back({map, catches_on(map, {{"belief", false}}), catches_on(map, {{"heading_bias", 0}}),
                       catches_on(map, {})});
    searches.push_back(gain_on(map, "Hides near by", {{"bot_style", "hide"}}));
    searches.push_back(gain_on(map, "Flees", {}));
    searches.push_back(gain_on(map, "Flees, at 5 cells/s", {{"player_speed", 5}}));
  }
  print_table("Tag: players caught within a minute, and their mean time", catches);
  print_table("Tag: from losing the player to seeing them again, without the heading and with it", searches);
}

}  // namespace sandpit::bench
