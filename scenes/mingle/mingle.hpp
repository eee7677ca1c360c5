#pragma once

#include "sandpit/core/runtime/account.hpp"
#include "sandpit/core/runtime/play.hpp"

/// The round itself is in the trees. The code here only gives them a crowd to move, and places to move to.
namespace sandpit::scenes::mingle {

struct Params {
  int participants = 24;
  int group_size = 2;
  double auto_click = 2;
  double walk_speed = 3;
  double circle_speed = 2;
  double guard_speed = 4.5;
  double spacing = 1.3;
  double ring_radius = 5;
  bool game = true;
  int largest_call = 6;
  double scramble_time = 6;
  int survivors = 4;

  void declare(Declarer& param);
};

inline constexpr double body_radius = 0.4;
inline constexpr int most_players = 6000;
inline constexpr int largest_group = 20;

/// Each has the tree of the same number.
enum class Role : std::uint8_t { leader, follower, guard, bullet };
inline const Names& enum_names(Role /*any*/) {
  static const Names names{"leader", "follower", "guard", "bullet"};
  return names;
}

inline const Names tree_names{"ParticipantLeader", "ParticipantFollower", "AgentTriangle", "Bullet"};

enum class Sound : std::uint8_t { music, whistle, shot, pop, chime };
inline const Names sound_names{"music", "whistle", "shot", "pop", "chime"};
inline const Names& enum_names(Sound /*any*/) { return sound_names; }

/// The shared keys that the leaves use, in the order of the library's.
enum SharedKey : std::uint8_t { order_key, centre_key };

/// What the game knows of an agent, be that a participant, a guard or a bullet.
struct Player {
  int id = 0;
  Role role = Role::follower;
  Vec2 goal;  ///< Where the game's leaves sent it on this tick.
  bool has_goal = false;
  /// In the line, relative to the leader; on the ring, relative to the centre before it has turned; in a
  /// group, on the floor.
  Vec2 slot;
  bool in_place = false;
  int group = -1;
  int wanted_group = -1;  ///< The one that it is running for, in a scramble.
  double pace = 1;        ///< Its share of the usual speed.
  bool left_over = false;
  int target = -1;  ///< The agent that it is after.
  int hits = 0;
  bool gone = false;  ///< It leaves at the start of the next tick, so that a debugger can see its last moves.

  bool is_participant() const { return role <= Role::follower && !gone; }
  void fields(Archive& a);
};

/// A sound, or a burst of confetti, that is still playing out.
struct Effect {
  Sound sound = Sound::pop;
  bool confetti = false;
  sim::Tick tick = 0;
  Vec2 at;

  void fields(Archive& a);
};

/// A place on the floor where a group can gather.
struct Huddle {
  Vec2 spot;
  int members = 0;

  void fields(Archive& a);
};

/// The part of a game's round from the call until the time is up.
struct Scramble {
  int size = 0;  ///< The last that was called.
  sim::Tick called_tick = 0;
  std::vector<Huddle> huddles;  ///< By a player's `group`. There are none between scrambles.
  int too_slow = 0;             ///< Over all rounds.

  bool is_open() const { return !huddles.empty(); }
  double seconds_since_call(sim::Tick tick) const {
    return static_cast<double>(tick - called_tick) / sim::ticks_per_second;
  }
  void fields(Archive& a);
};

struct State : runtime::State {
  std::vector<Player> players;  ///< In the order of the cast.
  int leader = -1;
  int clicks_waiting = 0;
  sim::Tick last_click = -1000;
  sim::Tick awaited_click = -1000;  ///< The last tick on which a tree waited for one.
  double ring_angle = 0;
  double ring_speed = 0;  ///< Radians a second.
  sim::Tick ring_turned = -1;
  int music_players = 0;
  sim::Tick music_since = 0;
  std::vector<Effect> effects;
  int round = 0;
  int groups = 0;
  int eliminated = 0;
  int shots = 0;
  Scramble scramble;
  bool over = false;

  /// How many participants there are.
  int alive() const;
  /// Null if there is none, or it is gone.
  const Player* find(int id) const;
  Player* find(int id);
  const agents::Character& character_of(const Player& player) const {
    return cast.characters()[&player - players.data()];
  }
  const agents::Walker& body_of(const Player& player) const {
    return cast.traffic.walkers()[&player - players.data()];
  }
  Vec2 position_of(const Player& player) const { return body_of(player).position; }
  void fields(Archive& a);
};

struct Click {
  static constexpr const char* name = "click";
  static constexpr const char* help =
      "Moves the round on. The click waits until a tree checks for it. A second click within a quarter of a "
      "second is ignored.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  static void declare(Declarer& /*field*/) {}
};

struct Scene {
  using Params = mingle::Params;
  using State = mingle::State;
  using Scratch = runtime::Scratch;
  using Command = std::variant<Click>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void apply(Context c, const Click& click);
  static void react(Context c, sim::Change change);
  static bool awaits_start(ConstContext c) { return runtime::awaits_start(c.state, c.scripting.scripts); }
  static void run_starts(Context c);
  static void with_host(Context c, const std::function<void(void*)>& use);
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static Names names_of_kind(ConstContext c, std::string_view kind) {
    return runtime::names_of_kind(c.state, kind);
  }
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static std::vector<sim::Incident> incidents(ConstContext c, int agent) {
    return runtime::incidents_of(c.state, agent);
  }
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
};

/// The current order, which is empty while they mill about.
std::string_view order_of(const State& state);
/// The "Circular Position".
Vec2 ring_centre(const State& state);
std::vector<sim::SoundSpec> sounds();

}  // namespace sandpit::scenes::mingle
