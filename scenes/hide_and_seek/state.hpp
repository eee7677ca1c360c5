#pragma once

#include "sandpit/core/runtime/state.hpp"
#include "sandpit/core/sim/event.hpp"
#include "sandpit/core/terrain/layer.hpp"
#include "scenes/hide_and_seek/forts.hpp"

namespace sandpit::scenes::hide_and_seek {

enum class Kind : std::uint8_t { box, plank, long_plank, ramp, hider, seeker };
inline const Names kind_names{"box", "plank", "long-plank", "ramp", "hider", "seeker"};
inline const Names& enum_names(Kind /*any*/) { return kind_names; }
inline constexpr std::array<Vec2, 4> tool_halves{
    {{0.62, 0.62}, {short_half, 0.16}, {long_half, 0.16}, {0.6, 0.32}}};

/// Bodies start with one agent of each side. Tools and further agents follow.
inline constexpr int hider_body = 0;
inline constexpr int seeker_body = 1;
inline constexpr int first_tool = 2;
inline constexpr int most_bodies = 62;
inline constexpr int most_a_side = 3;
/// In place of a body's number.
inline constexpr int none = agents::nobody;

/// What holds a tool in place, besides a hider who braces it.
struct Fastening {
  bool is_locked = false;
  bool is_broken = false;  ///< Its lock has been pried off.
  int prop = none;         ///< The ramp that has been set against it from within.
  bool is_wedged = false;  ///< That ramp has not been worked loose.
  double pried = 0;        ///< Seconds spent on the wedge, or else on the lock.

  bool holds() const { return is_locked || is_wedged; }
  void fields(Archive& a);
};

/// How near an agent has come to what it is after. It is stuck while that does not improve.
struct Headway {
  Vec2 goal;
  double least = 0;  ///< Of the way that was left, in cells.
  int detours = 0;   ///< Times that it has had to start again from farther away.
  int stuck_ticks = 0;
  bool is_trying = false;

  void fields(Archive& a);
};

/// Following its walker's route by force, dragging a tool, and getting unstuck.
struct Legs {
  Vec2 goal;
  bool arrives = false;
  int ticks_to_replan = 0;
  int held = none;
  std::vector<Vec2> trail;  ///< Where it has been while dragging, oldest first; the tool follows it.
  Headway headway;
  Vec2 wriggle;

  void fields(Archive& a);
};

/// What an agent means to do with one tool. While it does, its side leaves that tool to it.
struct Job {
  enum class Kind : std::uint8_t { nothing, lock, stash, close, decoy, wedge, lean };
  friend const Names& enum_names(Kind /*any*/) {
    static const Names names{"nothing", "lock", "stash", "close", "decoy", "wedge", "lean"};
    return names;
  }

  Kind kind = Kind::nothing;
  int tool = none;
  Piece piece;

  explicit operator bool() const { return kind != Kind::nothing; }
  void fields(Archive& a);
};

enum class Activity : std::uint8_t {
  stand,
  walk,
  fetch,
  haul,
  seat,
  hold_door,
  lock,
  hide,
  duck,
  brace,
  slip_out,
  visit,
  investigate,
  circle,
  pursue,
  shove,
  pry,
  climb,
  peek,
  vault,
  stunned
};
inline const Names& enum_names(Activity /*any*/) {
  static const Names names{"stand",  "walk",  "fetch", "haul",     "seat",  "hold-door",   "lock",
                           "hide",   "duck",  "brace", "slip-out", "visit", "investigate", "circle",
                           "pursue", "shove", "pry",   "climb",    "peek",  "vault",       "stunned"};
  return names;
}

/// What the match knows of an agent. While that is in the arena, it is also in the cast, under its body's
/// number.
struct Player {
  int body = 0;
  Legs legs;
  Job job;
  Activity activity = Activity::stand;
  int tool = none;              ///< That its activity is about.
  Vec2 target;                  ///< Where it means to look, or to hide.
  std::vector<Vec2> waypoints;  ///< Of a way round an obstacle, or into cover.

  // While a person or a learner works it.
  bool is_crosswise = false;  ///< How it drags a tool.
  int worked = none;          ///< The tool that it pries, climbs or braces.

  int stunned_ticks = 0;  ///< A seeker's: how much longer it lies blind and helpless after a fall.

  // A hider's.
  double sighting_ticks = 0;
  bool is_spotted = false;
  double braced = 0;             ///< Seconds for which it has held a tool against a seeker.
  sim::Tick lies_low_until = 0;  ///< After ducking, it stays in its cover and starts no job before this tick.
  sim::Tick next_plan = 0;
  sim::Tick next_escape = 0;  ///< Neither is tried again before its tick.

  void fields(Archive& a);
};

/// What the hiders have agreed on.
struct Works {
  /// After so many `mishaps` they leave a tool alone, and after so many `failures` a piece.
  static constexpr int most_tries = 2;

  Fort fort;  ///< It has no places until one is chosen.
  bool is_abandoned = false;
  std::vector<int> mishaps;    ///< A tool for each job that failed with it.
  std::vector<Vec2> failures;  ///< A face for each piece that could not be placed.

  bool has_fort() const { return !fort.places.empty() && !is_abandoned; }
  void fields(Archive& a);
};

/// What the seekers know. They tell each other everything.
struct Search {
  /// A tool as they last saw it. They have seen them all before the match.
  struct Memory {
    Vec2 centre;
    Vec2 axis{1, 0};
    bool present = false;
    bool locked = false;  ///< They learn this only by touch.

    void fields(Archive& a);
  };

  /// In `searched`.
  static constexpr float seen = 1;
  static constexpr float put_off = 0.5F;

  std::vector<Memory> tools;  ///< By body.
  terrain::Layer searched;
  terrain::Layer suspicion;
  int rounds = 0;  ///< Times that they have run out of places to look at.
  Vec2 clue;       ///< The latest sound or glimpse.
  sim::Tick clue_tick = -1;

  void fields(Archive& a);
};

enum class Phase : std::uint8_t { preparation, search, over };
inline const Names& enum_names(Phase /*any*/) {
  static const Names names{"preparation", "search", "over"};
  return names;
}

struct State : runtime::State {
  std::vector<Body> bodies;
  // By body.
  std::vector<Kind> kinds;
  std::vector<Vec2> homes;  ///< Where each was put.
  std::vector<Fastening> fastenings;
  std::vector<physics::Contact> contacts;

  std::vector<Player> players;  ///< In the order of their bodies.
  Works works;
  Search search;

  Random cue_noise;
  Phase phase = Phase::preparation;
  int phase_ticks = 0;
  bool sealed = false;
  sim::Tick spotted_tick = -1;
  int longest_stuck = 0;
  int idle_ticks = 0;

  Vec2 position_of(int body) const { return bodies[body].shape.centre; }
  /// For any number.
  bool has_tool(int body) const {
    return body >= 0 && body < std::ssize(bodies) && kinds[body] <= Kind::ramp && bodies[body].present;
  }
  /// Those that are there.
  std::vector<int> tools() const;
  std::vector<Box> tool_boxes(int except = none) const;
  /// As the seekers last saw them.
  Box known_box(int tool) const {
    return {search.tools[tool].centre, bodies[tool].shape.half, search.tools[tool].axis};
  }
  std::vector<int> known_tools() const;
  std::vector<Box> known_boxes(int except = none) const;

  /// Null if that body is no agent.
  const Player* player_of(int body) const;
  Player* player_of(int body) { return const_cast<Player*>(std::as_const(*this).player_of(body)); }
  /// Those of one side that are in the arena.
  std::vector<const Player*> side(Kind kind) const;
  /// In a straight line, to the nearest. Infinite if there is none.
  double distance_to_seekers(Vec2 place) const;
  /// Such as "hider", "seeker 2" or "long plank".
  std::string name_of(int body) const;
  /// Whether another of that agent's side holds the tool, or means to.
  bool is_claimed(int tool, const Player& asker) const;
  bool is_held_by_mate(int tool, const Player& asker) const;
  /// While a person plays a seeker, the picture keeps the hiders' secrets.
  bool is_seeker_played() const {
    return control.agent != none && kinds[control.agent] == Kind::seeker && phase != Phase::over;
  }
  /// `none` if it is open.
  int tool_in(const Piece& piece) const;

  void fields(Archive& a);
};

}  // namespace sandpit::scenes::hide_and_seek
