#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"
#include "tests/scenes/monster_players.hpp"

// How long each way of playing Space Monster lasts, and so what each choice is worth.
namespace sandpit::bench {

void monster_play() {
  using namespace test::monster;
  const int seeds = is_quick() ? 1 : 21;
  const sim::Catalog catalog = scenes::catalog();
  sim::Document document = sim::Document::of(catalog.scene("space-monster"));
  if (is_quick()) document.set_param("start_mass", 2);
  const std::vector<std::pair<std::string, Player>> players{
      {"The autopilot", planning()},
      {"The same, 0.3 s late", slow_to_react(planning(), 3)},
      {"No dashing", planning({.dashes = false, .raids = false})},
      {"No raids on grazers", planning({.raids = false})},
      {"No bait", planning({.drops_bait = false})},
      {"No eye for stars", planning({.seeks_stars = false})},
      {"The pointer circles in 2 s", circling_pointer(2)},
      {"The pointer circles in 6 s", circling_pointer(6)},
      {"The pointer circles in 12 s", circling_pointer(12)},
      {"The keys circle in 8 s", circling_keys(8)},
      {"Laps of the whole arena", orbiting(34)}};
  std::vector<Names> rows{{"Player", "Median s", "Shortest", "Longest", "Median score"}};
  for (const auto& [title, player] : players) {
    std::vector<Game> games;
    for (int seed = 0; seed < seeds; ++seed) {
      document.setup.seed = first_unseen_seed + seed;
      games.push_back(play(document, player));
    }
    std::ranges::sort(games, {}, &Game::score);
    const int score = games[seeds / 2].score;
    std::ranges::sort(games, {}, &Game::seconds);
    rows.push_back({title, fixed_text(games[seeds / 2].seconds, 0), fixed_text(games.front().seconds, 0),
                    fixed_text(games.back().seconds, 0), cat(score)});
  }
  print_table(cat("Space Monster: ", seeds, " games each"), rows);
}

}  // namespace sandpit::bench
