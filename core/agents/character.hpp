#pragma once

#include "sandpit/core/agents/memory.hpp"
#include "sandpit/core/agents/scenery.hpp"
#include "sandpit/core/base/params.hpp"
#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::agents {

using bt::team_count;

/// What is chosen for a character when it is placed.
struct Traits {
  int team = 1;
  double radius = 0.4;
  double speed = 3;
  double sight = 10;
  double fov = 110;
  double notice = 0.3;
  double hearing = 10;
  double health = 100;
  double facing = 0;

  void declare(Declarer& field);
  /// In the order of `declare`.
  ParamValues values() const;
  /// Throws InputError on loading one that is out of range.
  void fields(Archive& a);
};

/// What a character is doing, in a word or two.
enum class Activity : std::uint8_t {
  idle,
  walking,
  patrolling,
  following,
  chasing,
  fleeing,
  wandering,
  looking,
  searching,
  hiding,
  attacking,
  fetching
};
const Names& enum_names(Activity any);

/// What its legs have been told. It lapses unless it is given anew on each tick, or `lasts`.
struct Order {
  enum class Kind : std::uint8_t { none, go, steer };
  friend const Names& enum_names(Kind /*any*/) {
    static const Names names{"none", "go", "steer"};
    return names;
  }

  Kind kind = Kind::none;
  Vec2 aim;              ///< A goal, or a velocity.
  double tolerance = 0;  ///< How near to the goal it stops; or for how many cells it means to steer.
  double pace = 1;       ///< Its share of its speed. Under forces, one that steers may hurry at more than 1.
  bool is_fresh = false;
  bool lasts = false;
  bool ignores_others = false;  ///< See `Walker::ignores_others`.

  void fields(Archive& a);
};

/// The latest that a team mate has sent under one name.
struct Signal {
  std::string name;
  Vec2 place;
  double seconds_ago = 0;

  void fields(Archive& a);
};

/// Where a searcher thinks that its quarry may be, in a window of the map.
struct Hunch {
  Cell origin;  ///< Of the window.
  terrain::Layer belief;
  Vec2 heading;

  void fields(Archive& a);
};

/// A place that its friends' queries leave to it. It lapses once it has been neither there nor on its way.
struct Claim {
  bool is_held = false;
  Vec2 place;
  double neglected_for = 0;  ///< Seconds.

  void fields(Archive& a);
};

/// All of a character but its body, which is a Walker of the same id.
struct Character {
  int id = 0;
  Traits traits;
  Vec2 facing{1, 0};
  Vec2 gaze;  ///< The way that it has been told to face on this tick; zero follows its walk.
  Order order;
  Activity activity = Activity::idle;
  double health = 0;
  Memory memory;
  std::vector<Signal> signals;
  /// Its own, so that nothing that others do changes its random choices.
  Random random;

  // Seconds that are left.
  double cooldown = 0;
  double tagged_for = 0;
  double says_for = 0;
  double stride = 0;  ///< Until its next footstep.

  std::string name;
  Vec2 home;  ///< Where it was placed.
  std::string says;
  Hunch hunch;
  Claim claim;
  int leader = nobody;  ///< With whom it keeps formation.

  void fields(Archive& a);
};

}  // namespace sandpit::agents
