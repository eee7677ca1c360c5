#include "sandpit/core/sim/contest.hpp"

#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::sim {
namespace {

constexpr std::string_view player_stem = "player ";

}  // namespace

std::string player_name(int team) { return cat(player_stem, team); }

std::optional<int> team_of_player(std::string_view name) {
  if (name.size() != player_stem.size() + 1 || !name.starts_with(player_stem)) return std::nullopt;
  const int team = name.back() - '0';
  return team >= 0 && team < bt::team_count ? std::optional(team) : std::nullopt;
}

std::string leaf_of_player(std::string_view name, int team) { return cat(name, "_", team); }
std::string team_prefix_of_player(int team) { return cat(bt::team_prefix, "player", team, "_"); }

}  // namespace sandpit::sim
