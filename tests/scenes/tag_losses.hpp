#pragma once

#include "sandpit/core/sim/timeline.hpp"
#include "scenes/terrain/terrain.hpp"

/// What a last known heading is worth, for the test and the benchmark of tag. Whole hunts soon go apart, and
/// chance then swamps the difference. So each loss of the player is played twice from the same state.
namespace sandpit::test::tag {

/// Sums of the seconds until the player was seen again.
struct Searches {
  int count = 0;
  int at_the_corner =
      0;  ///< Those that ended, both times, by when the enemy could be where it lost the player.
  double without = 0;
  double with_heading = 0;

  void operator+=(const Searches& more) {
    count += more.count;
    at_the_corner += more.at_the_corner;
    without += more.without;
    with_heading += more.with_heading;
  }
};

inline const scenes::terrain::State& state_in(const sim::Timeline& line) {
  return static_cast<const sim::WorldOf<scenes::terrain::Scene>&>(line.world()).state();
}
inline bool is_in_sight(const sim::Timeline& line) { return state_in(line).in_sight; }

inline double seconds_to_find(const sim::Document& before_the_loss, double bias) {
  constexpr int longest_search = 15 * sim::ticks_per_second;
  sim::Timeline line(before_the_loss, {}, 0);
  Warnings none;
  const Value change = sim::command("set", {{"name", "heading_bias"}, {"value", bias}});
  line.append(line.world().info().read_event(change, line.tick(), none));
  line.step();
  int ticks = 0;
  for (; !is_in_sight(line) && ticks < longest_search; ++ticks) line.step();
  return ticks * sim::tick_seconds;
}

/// Of the first half minute. A loss counts only if it lasts until the enemy has had to choose a way.
inline Searches replay_losses(const sim::Document& hunt) {
  constexpr int ticks_watched = 30 * sim::ticks_per_second;
  constexpr double flicker = 0.3;  // Seconds.
  sim::Timeline line(hunt, {}, 0);
  std::vector<sim::Tick> last_sights;
  while (line.tick() < ticks_watched) {
    const bool was_in_sight = is_in_sight(line);
    line.step();
    if (was_in_sight && !is_in_sight(line)) last_sights.push_back(line.tick() - 1);
  }
  Searches searches;
  for (const sim::Tick tick : last_sights) {
    line.seek(tick);
    const sim::Document before = line.snapshot();
    const double without = seconds_to_find(before, 0);
    const double with_heading = seconds_to_find(before, 1);
    const double longer = std::max(without, with_heading);
    const double lead = distance(state_in(line).body_of(scenes::terrain::enemy_agent).position,
                                 state_in(line).body_of(scenes::terrain::player_agent).position);
    const double to_the_corner = lead / scenes::terrain::HunterSettings().speed + flicker;
    if (longer > flicker) searches += {1, longer <= to_the_corner ? 1 : 0, without, with_heading};
  }
  return searches;
}

}  // namespace sandpit::test::tag
