#include "scenes/mingle/leaves.hpp"

namespace sandpit::scenes::mingle {
namespace {

bool is_hunted(const State& state, int id) {
  return std::ranges::any_of(state.players,
                             [id](const Player& other) { return !other.gone && other.target == id; });
}

struct SpawnAgent {
  static constexpr const char* name = "SpawnAgent";
  static constexpr const char* help = "Adds a new agent. It fails if the scene already has 6,000 agents.";
  enum class Newcomer : std::uint8_t { guard, follower };
  Newcomer who = Newcomer::guard;
  Place place{Place::at(Landmark::door)};

  void declare(Ports& port) {
    port(who, {.name = "tree",
               .help = "The tree that the new agent runs. AgentTriangle makes a guard.",
               .choices = {"AgentTriangle", "ParticipantFollower"}});
    place.declare(port);
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    const auto where = place.find(v, turn);
    if (!where || turn.state.players.size() >= most_players) return Status::failure;
    turn.play.spawn(who == Newcomer::guard ? Role::guard : Role::follower, *where, {1, 0});
    return Status::success;
  }
};

struct PickTarget {
  static constexpr const char* name = "PickTarget";
  static constexpr const char* help =
      "Takes as its target the nearest participant who is left over, has not been hit, and is nobody else's "
      "target. It fails if there is none.";

  static Status tick(Visit& v) {
    const Turn turn(v);
    turn.player.target = -1;
    const Player* best = nullptr;
    const auto away = [&turn](const Player& other) {
      return distance(turn.state.position_of(other), turn.position());
    };
    for (const Player& other : turn.state.players) {
      if (!other.left_over || other.gone || other.hits > 0 || is_hunted(turn.state, other.id)) continue;
      if (best == nullptr || away(other) < away(*best)) best = &other;
    }
    if (best != nullptr) turn.player.target = best->id;
    return status_of(best != nullptr);
  }
};

struct Shoot {
  static constexpr const char* name = "Shoot";
  static constexpr const char* help =
      "Fires one bullet, which runs the Bullet tree and has the same target. It fails without a target.";

  static Status tick(Visit& v) {
    const Turn turn(v);
    State& state = turn.state;
    constexpr double muzzle = 1.6 * body_radius;
    const int target = turn.player.target;
    if (state.find(target) == nullptr || state.players.size() >= most_players) return Status::failure;
    turn.play.spawn(Role::bullet, turn.position() + turn.self.facing * muzzle, turn.self.facing).target =
        target;
    ++state.shots;
    return Status::success;
  }
};

struct Hit {
  static constexpr const char* name = "Hit";
  static constexpr const char* help =
      "Hits the agent's target. It fails if the target is more than 1 cell away.";

  static Status tick(Visit& v) {
    const Turn turn(v);
    Player* victim = turn.state.find(turn.player.target);
    if (victim == nullptr || distance(turn.state.position_of(*victim), turn.position()) > 1)
      return Status::failure;
    ++victim->hits;
    constexpr double recoil = 3;  // Cells a second.
    turn.state.cast.traffic.changeable(victim->id).velocity += unit_or(turn.body().velocity) * recoil;
    return Status::success;
  }
};

struct WaitForDeath {
  static constexpr const char* name = "WaitForDeath";
  static constexpr const char* help =
      "Stands still until the agent has been hit and is nobody's target any more, and then succeeds. Every "
      "bullet of a burst therefore lands first.";

  static Status tick(Visit& v) {
    const Turn turn(v);
    return turn.player.hits > 0 && !is_hunted(turn.state, turn.player.id) ? Status::success : Status::running;
  }
};

struct Explode {
  static constexpr const char* name = "Explode";
  static constexpr const char* help = "Throws confetti.";

  static Status tick(Visit& v) {
    constexpr std::size_t most_effects = 300;
    const Turn turn(v);
    if (turn.state.effects.size() < most_effects)
      turn.state.effects.push_back({.confetti = true, .tick = turn.tick, .at = turn.position()});
    return Status::success;
  }
};

struct DeleteSelf {
  static constexpr const char* name = "DeleteSelf";
  static constexpr const char* help =
      "Removes the agent at the end of the tick, and halts whatever is running in its tree. The node never "
      "finishes, so nothing after it runs. A participant counts as eliminated.";

  static Status tick(Visit& v) {
    const Turn turn(v);
    if (turn.player.is_participant()) ++turn.state.eliminated;
    turn.player.gone = true;
    turn.state.role_of(turn.self).is_leaving = true;
    return Status::running;
  }
};

}  // namespace

void add_staff_leaves(bt::Library& library) {
  library.add<SpawnAgent, PickTarget, Shoot, Hit, WaitForDeath, Explode, DeleteSelf>();
}

}  // namespace sandpit::scenes::mingle
