#include "scenes/mingle/leaves.hpp"

namespace sandpit::scenes::mingle {
namespace {

bool is_hunted(const State& state, int id) {
  return std::ranges::any_of(state.bodies,
                             [id](const Body& other) { return !other.gone && other.target == id; });
}

struct SpawnAgent {
  static constexpr const char* name = "SpawnAgent";
  static constexpr const char* help = "Brings in a new agent. It fails when the scene holds 6,000.";
  enum class Newcomer : std::uint8_t { guard, follower };
  Newcomer who = Newcomer::guard;
  Place place{Place::Which::door};

  void declare(Ports& port) {
    port(who, {.name = "tree",
               .help = "What it is, and the tree that it runs.",
               .choices = {"AgentTriangle", "ParticipantFollower"}});
    place.declare(port);
  }
  Status tick(Visit& v) const {
    const Actor actor(v);
    const auto where = place.find(v, actor);
    if (!where || actor.state.bodies.size() >= most_bodies) return Status::failure;
    actor.state.spawn(who == Newcomer::guard ? Role::guard : Role::follower, *where);
    return Status::success;
  }
};

struct PickTarget {
  static constexpr const char* name = "PickTarget";
  static constexpr const char* help =
      "Goes after the nearest participant who is left over, not yet hit, and nobody else's target. It fails "
      "if there is none.";

  static Status tick(Visit& v) {
    const Actor actor(v);
    actor.body.target = -1;
    const Body* best = nullptr;
    const auto away = [&actor](const Body& other) { return distance(other.position, actor.body.position); };
    for (const Body& other : actor.state.bodies) {
      if (!other.left_over || other.gone || other.hits > 0 || is_hunted(actor.state, other.id)) continue;
      if (best == nullptr || away(other) < away(*best)) best = &other;
    }
    if (best != nullptr) actor.body.target = best->id;
    return status_of(best != nullptr);
  }
};

struct Shoot {
  static constexpr const char* name = "Shoot";
  static constexpr const char* help =
      "Fires one bullet, which runs the Bullet tree and has the same target. It fails without a target.";

  static Status tick(Visit& v) {
    const Actor actor(v);
    State& state = actor.state;
    const Body shooter = actor.body;
    if (state.find(shooter.target) == nullptr || state.bodies.size() >= most_bodies) return Status::failure;
    state.spawn(Role::bullet, shooter.position + shooter.heading * (1.6 * body_radius));
    state.bodies.back().target = shooter.target;
    state.bodies.back().heading = shooter.heading;
    ++state.shots;
    return Status::success;
  }
};

struct Hit {
  static constexpr const char* name = "Hit";
  static constexpr const char* help = "Hits the target, if it is within touch.";

  static Status tick(Visit& v) {
    const Actor actor(v);
    Body* victim = actor.state.find(actor.body.target);
    if (victim == nullptr || distance(victim->position, actor.body.position) > 1) return Status::failure;
    ++victim->hits;
    victim->velocity += actor.body.heading * 3;
    return Status::success;
  }
};

struct WaitForDeath {
  static constexpr const char* name = "WaitForDeath";
  static constexpr const char* help =
      "Stands still, and succeeds once it has been hit and nothing is after it any more, so that a burst of "
      "any length lands whole.";

  static Status tick(Visit& v) {
    const Actor actor(v);
    return actor.body.hits > 0 && !is_hunted(actor.state, actor.body.id) ? Status::success : Status::running;
  }
};

struct Explode {
  static constexpr const char* name = "Explode";
  static constexpr const char* help = "Throws confetti.";

  static Status tick(Visit& v) {
    constexpr std::size_t most_effects = 300;
    const Actor actor(v);
    if (actor.state.effects.size() < most_effects)
      actor.state.effects.push_back({.confetti = true, .tick = actor.tick, .at = actor.body.position});
    return Status::success;
  }
};

struct DeleteSelf {
  static constexpr const char* name = "DeleteSelf";
  static constexpr const char* help =
      "Removes the agent at the end of its tick. It never finishes, so nothing after it runs; whatever is "
      "running in its tree is halted. A participant "
      "counts as eliminated.";

  static Status tick(Visit& v) {
    const Actor actor(v);
    if (actor.body.is_participant()) ++actor.state.eliminated;
    actor.body.gone = true;
    actor.state.minds.remove(actor.body.id);
    return Status::running;
  }
};

}  // namespace

void add_staff_leaves(bt::Library& library) {
  library.add<SpawnAgent, PickTarget, Shoot, Hit, WaitForDeath, Explode, DeleteSelf>();
}

}  // namespace sandpit::scenes::mingle
