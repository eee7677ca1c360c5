#include "sandpit/core/sim/timeline.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"
#include "tests/scenes/hide_and_seek_pace.hpp"

namespace sandpit::bench {
namespace {

struct Match {
  bool is_sealed = false;
  bool is_won = false;  ///< By the hiders.
  double idle_seconds = 0;
  double stuck_seconds = 0;
  double seconds = 0;
  test::arena::Pace pace;
};

const sim::Catalog& all_scenes() {
  static const sim::Catalog catalog = scenes::catalog();
  return catalog;
}

std::vector<Match> matches_of(const char* preset, const Value::Object& changes) {
  sim::Document document = all_scenes().preset(all_scenes().scene("hide-and-seek"), preset);
  for (const auto& [name, value] : changes) document.set_param(name, value);
  std::vector<Match> matches(is_quick() ? 1 : 200);
  document.setup.seed = first_unseen_seed;
  for (Match& match : matches) {
    sim::Timeline line(document, {}, 0);
    const auto metric = [&line](const char* name) { return line.world().metric(name, line.scratch()); };
    test::arena::Pace pace;
    while (metric("over") == 0) {
      line.step();
      pace.watch(dynamic_cast<const sim::WorldOf<scenes::hide_and_seek::Scene>&>(line.world()).state());
    }
    match = {metric("sealed") > 0,
             metric("hider_won") > 0,
             metric("idle_time"),
             metric("longest_stuck"),
             static_cast<double>(line.tick()) * sim::tick_seconds,
             pace};
    ++document.setup.seed;
  }
  return matches;
}

template <class Test>
std::string share_of(const std::vector<Match>& matches, Test holds) {
  const auto count = static_cast<double>(std::ranges::count_if(matches, holds));
  return fixed_text(100 * count / static_cast<double>(matches.size()), 1) + "%";
}

/// Adds their row to `rows`.
std::vector<Match> play_row(std::vector<Names>& rows, const char* title, const char* preset,
                            const Value::Object& changes = {}) {
  const Stopwatch watch;
  std::vector<Match> matches = matches_of(preset, changes);
  double seconds = 0;
  double searched = 0;
  double still = 0;
  std::vector<double> lulls;
  for (const Match& match : matches) {
    seconds += match.seconds;
    searched += match.pace.search_seconds();
    still += match.pace.still_seconds();
    lulls.push_back(match.pace.longest_lull());
  }
  std::ranges::sort(lulls);
  rows.push_back({title, share_of(matches, &Match::is_sealed), share_of(matches, &Match::is_won),
                  fixed_text(100 * still / searched, 1) + "%",
                  cat(fixed_text(lulls[lulls.size() / 2], 1), " s; ", fixed_text(lulls.back(), 1), " s"),
                  share_of(matches, [](const Match& match) { return match.idle_seconds > 0; }),
                  fixed_text(std::ranges::max(matches, {}, &Match::stuck_seconds).stuck_seconds, 1) + " s",
                  fixed_text(seconds / watch.seconds(), 0)});
  return matches;
}

double first_tick_seconds() {
  sim::Document document = sim::Document::of(all_scenes().scene("hide-and-seek"));
  document.setup.map = Map(512, 512);
  return best_seconds(3, [&document] { sim::Timeline(document, {}, 0).step(); });
}

}  // namespace

void hide_and_seek() {
  std::vector<Names> rows{{"Match", "Sealed", "Hiders win", "Seekers still", "Longest lull: median; most",
                           "Ever idle", "Longest stuck", "Times real time"}};
  play_row(rows, "The defaults", "generated");
  play_row(rows, "Only hiding", "generated", {{"hider_builds", false}});
  play_row(rows, "no-locks", "no-locks");
  play_row(rows, "teams", "teams");
  const std::vector<Match> fair = play_row(rows, "chase", "chase");
  const std::vector<Match> harsh =
      play_row(rows, "chase, one point and no delay", "chase", {{"points_needed", 1}, {"spot_time", 0}});
  print_table(cat("Hide-and-seek over ", fair.size(), " generated arenas"), rows);

  int changed = 0;
  for (std::size_t i = 0; i < fair.size(); ++i) changed += fair[i].is_won != harsh[i].is_won ? 1 : 0;
  print_table("Hide-and-seek: fair sight, and a large map",
              {{"Outcomes of chase that it changes", "Making an empty 512 x 512 arena, and its first tick"},
               {cat(changed, " of ", fair.size()), fixed_text(first_tick_seconds(), 3) + " s"}});
}

}  // namespace sandpit::bench
