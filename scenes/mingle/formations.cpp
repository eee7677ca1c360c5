#include "scenes/mingle/formations.hpp"

#include <algorithm>
#include <numeric>

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::scenes::mingle {
namespace {

constexpr double march_length = 6;

int capacity(double radius, double pitch) {
  return std::max(static_cast<int>(2 * math::pi * radius / pitch), 1);
}

double group_pitch(int size) { return 2 * huddle_radius(size) + 2.1; }
double first_group_radius(const Params& params, int size) {
  return params.ring_radius + huddle_radius(size) + 1.5;
}

/// How far from the centre the groups of that size reach.
double groups_radius(const Params& params, int size) {
  return outer_radius(params.participants / size + (params.game ? 1 : 0), first_group_radius(params, size),
                      group_pitch(size)) +
         huddle_radius(size);
}

std::vector<Player*> participants(State& state) {
  std::vector<Player*> all;
  for (Player& player : state.players) {
    if (player.is_participant()) all.push_back(&player);
  }
  return all;
}

/// Evenly spaced on a circle round the origin, in the order that the points already have round it, and turned
/// to lie as near to them as that allows. Writes the slot of each of `members`.
void spread_on_circle(const std::vector<Vec2>& points, std::span<int> members, double radius,
                      std::vector<Vec2>& slots) {
  std::ranges::stable_sort(members, {}, [&](int i) { return math::angle_of(points[i]); });
  const auto spoke = [&](std::size_t place) {
    return math::direction(2 * math::pi * static_cast<double>(place) / static_cast<double>(members.size()));
  };
  Vec2 turn;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const Vec2 way = unit_or(points[members[place]]);
    turn += {dot(spoke(place), way), cross(spoke(place), way)};
  }
  for (std::size_t place = 0; place < members.size(); ++place)
    slots[members[place]] = rotated(spoke(place), unit_or(turn, {1, 0})) * radius;
}

std::vector<int> indices(std::size_t count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// `order` receives the points ring by ring, and round each ring.
std::vector<Vec2> ring_slots(const std::vector<Vec2>& points, double first_radius, double pitch,
                             std::vector<int>& order) {
  order = indices(points.size());
  std::ranges::stable_sort(order, {}, [&](int i) { return length(points[i]); });
  std::vector<Vec2> slots(points.size());
  std::span<int> rest = order;
  for (int ring = 0; !rest.empty(); ++ring) {
    const double radius = first_radius + ring * pitch;
    const std::size_t count = std::min<std::size_t>(capacity(radius, pitch), rest.size());
    spread_on_circle(points, rest.first(count), radius, slots);
    rest = rest.subspan(count);
  }
  return slots;
}

std::vector<Vec2> offsets_from(const State& state, Vec2 centre, const std::vector<Player*>& players) {
  std::vector<Vec2> points;
  points.reserve(players.size());
  for (const Player* player : players) points.push_back(state.position_of(*player) - centre);
  return points;
}

int columns_for(const Params& params, int followers) {
  const int longest =
      std::max(static_cast<int>((-floor_of(params).min.x - march_length - 1) / params.spacing), 1);
  return std::max((followers + longest - 1) / longest, 1);
}

}  // namespace

double huddle_radius(int size) {
  return size < 2 ? 0 : (body_radius + 0.08) / math::direction(math::pi / size).y;
}

double outer_radius(int count, double first_radius, double pitch) {
  double radius = first_radius;
  for (; (count -= capacity(radius, pitch)) > 0; radius += pitch) {
  }
  return radius;
}

Bounds floor_of(const Params& params) {
  const double rings = outer_radius(params.participants, params.ring_radius, params.spacing);
  const double groups = params.game
                            ? std::max(groups_radius(params, 2), groups_radius(params, params.largest_call))
                            : groups_radius(params, params.group_size);
  const double half = std::max({rings + 2, groups + 2, 9.0, 3 + 0.75 * std::sqrt(params.participants)});
  return {{-2 * half, -half}, {2 * half, half}};
}

Vec2 muster_point(const Params& params, const State& state) {
  const double half_width = columns_for(params, params.participants - 1) * params.spacing / 2;
  return {ring_centre(state).x - march_length,
          ring_centre(state).y + std::max(params.ring_radius - half_width + params.spacing / 2, 0.0)};
}

void assign_line(const Params& params, State& state) {
  std::vector<Player*> followers = participants(state);
  for (Player* player : followers) {
    player->in_place = player->id == state.leader;
    player->slot = {};
  }
  std::erase_if(followers, [&state](const Player* player) { return player->id == state.leader; });
  std::ranges::stable_sort(followers, {},
                           [&state](const Player* player) { return -state.position_of(*player).x; });
  const std::size_t columns = columns_for(params, static_cast<int>(followers.size()));
  for (std::size_t first = 0, rank = 1; first < followers.size(); first += columns, ++rank) {
    const std::span row = std::span(followers).subspan(first, std::min(columns, followers.size() - first));
    std::ranges::stable_sort(row, {},
                             [&state](const Player* player) { return state.position_of(*player).y; });
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i]->slot =
          Vec2{-static_cast<double>(rank), static_cast<double>(i) - static_cast<double>(row.size() - 1) / 2} *
          params.spacing;
    }
  }
}

void assign_rings(const Params& params, State& state) {
  const std::vector<Player*> players = participants(state);
  std::vector<int> order;
  const std::vector<Vec2> slots =
      ring_slots(offsets_from(state, ring_centre(state), players), params.ring_radius, params.spacing, order);
  for (std::size_t i = 0; i < players.size(); ++i) {
    players[i]->slot = slots[i];
    players[i]->in_place = false;
  }
  state.ring_angle = 0;
  state.ring_speed = 0;
}

void assign_groups(const Params& params, State& state) {
  std::vector<Player*> players = participants(state);
  state.scramble.huddles.clear();
  state.random.shuffle(players);
  const std::size_t size = params.group_size;
  for (std::size_t i = 0; i < players.size(); ++i) {
    players[i]->left_over = i >= players.size() / size * size;
    players[i]->in_place = players[i]->left_over;
    players[i]->group = -1;
  }
  players.resize(players.size() / size * size);

  // Neighbours on the ring become partners.
  const Vec2 centre = ring_centre(state);
  const std::vector<Vec2> points = offsets_from(state, centre, players);
  std::vector<int> order;
  ring_slots(points, params.ring_radius, params.spacing, order);
  std::vector<Vec2> middles(players.size() / size);
  for (std::size_t i = 0; i < order.size(); ++i)
    middles[i / size] += points[order[i]] / static_cast<double>(size);
  std::vector<int> unused;
  const std::vector<Vec2> places = ring_slots(middles, first_group_radius(params, params.group_size),
                                              group_pitch(params.group_size), unused);

  std::vector<Vec2> within(points.size());
  std::vector<Vec2> slots(points.size());
  for (std::size_t i = 0; i < order.size(); ++i) within[order[i]] = points[order[i]] - middles[i / size];
  for (std::size_t group = 0; group < middles.size(); ++group) {
    const std::span members = std::span(order).subspan(group * size, size);
    spread_on_circle(within, members, huddle_radius(params.group_size), slots);
    for (const int member : members) {
      players[member]->group = static_cast<int>(group);
      players[member]->slot = centre + places[group] + slots[member];
    }
  }
}

void assign_huddle(State& state, int group, Vec2 spot) {
  std::vector<Player*> players = participants(state);
  std::erase_if(players, [group](const Player* player) { return player->group != group; });
  std::vector<int> members = indices(players.size());
  std::vector<Vec2> slots(players.size());
  spread_on_circle(offsets_from(state, spot, players), members,
                   huddle_radius(static_cast<int>(players.size())), slots);
  for (std::size_t i = 0; i < players.size(); ++i) players[i]->slot = spot + slots[i];
}

std::vector<Vec2> huddle_spots(const Params& params, const State& state, int size) {
  const double pitch = group_pitch(size);
  std::vector<Vec2> spots;
  for (int ring = 0; std::ssize(spots) <= state.alive() / size; ++ring) {
    const double radius = first_group_radius(params, size) + ring * pitch;
    const int count = capacity(radius, pitch);
    for (int place = 0; place < count; ++place)
      spots.push_back(ring_centre(state) + math::direction(2 * math::pi * place / count) * radius);
  }
  return spots;
}

}  // namespace sandpit::scenes::mingle
