#pragma once

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/base/text.hpp"

/// Code that is not trusted, and the games and exercises that it is handed in for. See docs/courses.md.
namespace sandpit::sim {

/// A script or a tree, or both, that is fenced in with one team.
struct HandIn {
  int team = 0;
  std::string script;  ///< Its name; empty if there is none.
  std::string tree;
  std::optional<Fault> problem;  ///< Why the script does not load.
};

/// What a scene's scripts have declared about those.
struct Contest {
  struct Side {
    int team = 0;
    std::string score;  ///< A metric. The side with more of it wins.
  };

  std::vector<HandIn> hand_ins;
  ParamValues limits;       ///< Empty unless they are declared.
  std::vector<Side> sides;  ///< Two for a game, and otherwise none.
  std::int64_t ticks = 0;   ///< The longest that a game lasts.
};

/// A team whose hand-in has failed, and which does nothing more.
struct Forfeit {
  int team = 0;
  std::string cause;

  std::string text() const { return cat("team ", team, " forfeits: ", cause); }
};

/// A script or tree of that name is the team's hand-in, with no declaration. It takes the place of the team's
/// trees.
std::string player_name(int team);
std::optional<int> team_of_player(std::string_view name);
/// What a player's own leaf, or a "$team." key of its tree, is called in the scene. So two players can use
/// one name.
std::string leaf_of_player(std::string_view name, int team);
std::string team_prefix_of_player(int team);

}  // namespace sandpit::sim
