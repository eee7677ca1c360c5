#include "sandpit/core/sim/timeline.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

constexpr sim::Tick longest_hunt = sim::Tick{60} * sim::ticks_per_second;
constexpr std::array maps{"streets", "village", "corridors", "pillars"};

/// Sums over the seeds.
struct Hunts {
  int played = 0;
  int caught = 0;
  double catching_seconds = 0;
  double searches = 0;
  double search_seconds = 0;

  double mean_search() const { return search_seconds / std::max(searches, 1.0); }
};

Hunts hunts_on(const char* map, const Value::Object& params) {
  static const sim::Catalog catalog = scenes::catalog();
  sim::Document document = sim::Document::of(catalog.scene("terrain"));
  for (const auto& [name, value] : params) document.set_param(name, value);
  document.setup.map = catalog.builtin_map(map);
  Hunts hunts;
  for (; hunts.played < (is_quick() ? 1 : 200); ++hunts.played) {
    document.setup.seed = first_unseen_seed + hunts.played;
    sim::Timeline line(document, {}, 0);
    line.seek(longest_hunt);
    const auto metric = [&line](const char* name) { return line.world().metric(name, line.scratch()); };
    hunts.searches += metric("searches");
    hunts.search_seconds += metric("searches") * metric("mean_search");
    if (metric("caught") == 0) continue;
    ++hunts.caught;
    hunts.catching_seconds += metric("caught_tick") * sim::tick_seconds;
  }
  return hunts;
}

std::string catches_text(const Hunts& hunts) {
  return cat(fixed_text(100.0 * hunts.caught / hunts.played, 1), "% in ",
             fixed_text(hunts.catching_seconds / std::max(hunts.caught, 1), 1), " s");
}

std::string gain_text(const Hunts& without, const Hunts& with) {
  const double change = with.mean_search() / std::max(without.mean_search(), sim::tick_seconds) - 1;
  return cat(fixed_text(without.mean_search(), 2), " to ", fixed_text(with.mean_search(), 2), " s (",
             change > 0 ? "+" : "", fixed_text(100 * change, 0), "%)");
}

}  // namespace

void tag() {
  std::vector<Names> catches{{"Map", "Patrol only", "Spread", "Forecast"}};
  std::vector<Names> searches{{"Map", "Spread", "Forecast", "Forecast, and a bot that hides"}};
  for (const char* map : maps) {
    const Hunts spread = hunts_on(map, {{"search", "spread"}});
    const Hunts forecast = hunts_on(map, {});
    catches.push_back({map, catches_text(hunts_on(map, {{"belief", false}})), catches_text(spread),
                       catches_text(forecast)});
    searches.push_back({map, gain_text(hunts_on(map, {{"search", "spread"}, {"heading_bias", 0}}), spread),
                        gain_text(hunts_on(map, {{"heading_bias", 0}}), forecast),
                        gain_text(hunts_on(map, {{"bot_style", "hide"}, {"heading_bias", 0}}),
                                  hunts_on(map, {{"bot_style", "hide"}}))});
  }
  print_table("Tag: players caught within a minute, and their mean time", catches);
  print_table("Tag: from losing the player to seeing them again, without the heading and with it", searches);
}

}  // namespace sandpit::bench
