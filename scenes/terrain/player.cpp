#include "scenes/terrain/player.hpp"

#include <algorithm>

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/path/distances.hpp"

namespace sandpit::scenes::terrain {
namespace {

constexpr int refuge_reach = 12;  // Cells.
constexpr int flight_reach = 32;
constexpr int ticks_between_looks = 10;
constexpr int ticks_between_plans = 45;

/// How far the bot and the enemy each have to walk to the cells round the bot. Only that square is searched,
/// so the cost is the same on any map.
struct Race {
  Race(const Map& map, Cell runner, Cell enemy, int reach) : corner(runner - Cell{reach, reach}) {
    std::vector<Terrain> cells;
    for (int y = 0; y <= 2 * reach; ++y) {
      for (int x = 0; x <= 2 * reach; ++x) cells.push_back(map.at(corner + Cell{x, y}));
    }
    grid.sync(Map(2 * reach + 1, 2 * reach + 1, cells));
    if (!grid.map().is_open(enemy - corner) || !map.is_open(runner)) return;
    mine = path::distances(grid, runner - corner);
    theirs = path::distances(grid, enemy - corner);
  }
  Cell cell_of(int index) const { return grid.cell_of(index) + corner; }

  Cell corner;
  path::SearchGrid grid;
  std::vector<path::Cost> mine;  ///< Both are empty if either of them is in a wall.
  std::vector<path::Cost> theirs;
};

/// A cell near by that it reaches well before the enemy could, and best of all one that the enemy cannot see.
Cell choose_refuge(const Map& map, Cell here, Cell foe, Random& random) {
  constexpr int reach = 2 * refuge_reach;
  constexpr double cost_of_running = 0.7;  // These three are in cells of distance from the enemy.
  constexpr double worth_of_cover = 5;
  constexpr double cost_of_losing = 20;
  const Race race(map, here, foe, reach);
  Cell best = here;
  double best_score = -1e9;
  for (int index = 0; index < std::ssize(race.mine); ++index) {
    const double my_way = path::to_cells(race.mine[index]);
    if (my_way > refuge_reach) continue;
    const double their_way = std::min<double>(path::to_cells(race.theirs[index]), reach);
    const Cell cell = race.cell_of(index);
    const double score = their_way - cost_of_running * my_way +
                         (line_of_sight(map, foe, cell) ? 0 : worth_of_cover) -
                         (my_way >= their_way ? cost_of_losing : 0) + random.unit();
    if (score <= best_score) continue;
    best_score = score;
    best = cell;
  }
  return best;
}

/// Any far cell out of the enemy's sight, on the way to which it keeps some of its lead. Chance picks among
/// them, so that where the enemy stands does not give the route away. Nothing if it is cornered.
std::optional<Cell> choose_flight(const Map& map, Cell here, Cell foe, Random& random) {
  constexpr double lead_kept = 0.4;  // A share of the distance between them.
  constexpr double far_share = 0.7;  // Of the longest way that there is.
  const Race race(map, here, foe, flight_reach);
  const double least_lead = lead_kept * length(centre_of(foe - here));
  std::vector<int> safe;
  double longest = 0;
  for (int index = 0; index < std::ssize(race.mine); ++index) {
    const double my_way = path::to_cells(race.mine[index]);
    if (my_way > flight_reach || path::to_cells(race.theirs[index]) - my_way < least_lead) continue;
    if (line_of_sight(map, foe, race.cell_of(index))) continue;
    safe.push_back(index);
    longest = std::max(longest, my_way);
  }
  if (safe.empty()) return std::nullopt;
  std::erase_if(safe, [&](int index) { return path::to_cells(race.mine[index]) < far_share * longest; });
  return race.cell_of(random.pick(safe));
}

/// Whether its route is about to end, or to take it toward the enemy.
bool needs_new_flight(const agents::Walker& body, Vec2 foe) {
  constexpr double shortest_rest = 8;  // Cells.
  constexpr double most_toward = 0.5;  // A cosine.
  return body.route.length_from(body.position) < shortest_rest ||
         dot(unit_or(body.velocity), unit_or(foe - body.position)) > most_toward;
}

void run_away(Player& runner, BotStyle style, const Runners& runners, Random& random) {
  const Cell here = cell_at(runners.body(player_agent).position);
  const Vec2 foe = runners.body(enemy_agent).position;
  std::optional<Cell> goal;
  if (style == BotStyle::flee) {
    if (!needs_new_flight(runners.body(player_agent), foe)) return;
    goal = choose_flight(runners.map, here, cell_at(foe), random);
  }
  if (!goal) goal = choose_refuge(runners.map, here, cell_at(foe), random);
  runners.send(player_agent, *goal);
  runner.ticks_to_think = ticks_between_plans;
}

}  // namespace

void Player::fields(Archive& a) {
  a("by_hand", by_hand);
  a("keys", keys);
  a("ticks_to_think", ticks_to_think);
}

bool sees_the_enemy(const agents::Cast& cast, const Map& map) {
  const Vec2 here = cast.traffic.walkers()[player_agent].position;
  const Vec2 foe = cast.traffic.walkers()[enemy_agent].position;
  return distance(here, foe) < alarm_distance &&
         agents::Vision(map, {.position = here, .fov = 360, .range = alarm_distance, .close_range = 0})
             .sees_body(foe, runner_radius);
}

void think(Player& runner, BotStyle style, const Runners& runners) {
  constexpr double stroll_chance = 0.03;  // At each look.
  constexpr int stroll_reach = 8;
  if (runner.ticks_to_think > 0) {
    --runner.ticks_to_think;
    return;
  }
  Random& random = runners.cast.characters()[player_agent].random;
  runner.ticks_to_think = ticks_between_looks;
  if (sees_the_enemy(runners.cast, runners.map)) {
    run_away(runner, style, runners, random);
  } else if (!runners.is_walking(player_agent) && random.chance(stroll_chance)) {
    const int across = random.between(-stroll_reach, stroll_reach);
    const int down = random.between(-stroll_reach, stroll_reach);
    const Cell stroll = cell_at(runners.body(player_agent).position) + Cell{across, down};
    if (runners.map.is_open(stroll)) runners.send(player_agent, stroll);
  }
}

}  // namespace sandpit::scenes::terrain
