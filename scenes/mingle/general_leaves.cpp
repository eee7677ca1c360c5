#include "sandpit/core/math/elementary.hpp"
#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/leaves.hpp"

namespace sandpit::scenes::mingle {
namespace {

constexpr double arrival_rate = 4;  // The share of the way that is left, covered in a second.

Body& body_of(State& state, int agent) {
  const auto found = std::ranges::lower_bound(state.bodies, agent, {}, &Body::id);
  if (found == state.bodies.end() || found->id != agent)
    throw InputError(cat("agent ", agent, " has no body, so the scene's state is damaged"));
  return *found;
}

template <class Wanted>
std::optional<Vec2> nearest(const Actor& actor, Wanted wanted) {
  std::optional<Vec2> best;
  for (const Body& other : actor.state.bodies) {
    if (other.gone || other.id == actor.body.id || !wanted(other)) continue;
    if (!best || distance(other.position, actor.body.position) < distance(*best, actor.body.position))
      best = other.position;
  }
  return best;
}

void declare_speed(Ports& port, In<double>& speed) {
  port(speed,
       {.name = "speed", .help = "0 is the agent's usual speed.", .min = 0, .max = 40, .unit = "cells/s"});
}

double speed_or_usual(double speed, const Actor& actor) { return speed > 0 ? speed : actor.usual_speed(); }

struct MoveTo {
  static constexpr const char* name = "MoveTo";
  static constexpr const char* help =
      "Goes to a place or an agent, and succeeds on arrival. It fails if there is no such agent.";
  Place place;
  In<double> within{0.3};
  In<double> speed;

  void declare(Ports& port) {
    place.declare(port);
    port(within, {.name = "within",
                  .help = "How near is near enough.",
                  .min = 0.05,
                  .max = 50,
                  .unit = "cells",
                  .logarithmic = true});
    declare_speed(port, speed);
  }
  Status tick(Visit& v) const {
    const Actor actor(v);
    const auto goal = place.find(v, actor);
    if (!goal) return Status::failure;
    return actor.steer(*goal, speed_or_usual(v.get(speed), actor)) <= v.get(within) ? Status::success
                                                                                    : Status::running;
  }
};

struct Wander {
  static constexpr const char* name = "Wander";
  static constexpr const char* help = "Strolls about the floor for ever, with a pause now and then.";
  In<double> speed;

  void declare(Ports& port) { declare_speed(port, speed); }
  Status tick(Visit& v) const {
    const Actor actor(v);
    Body& body = actor.body;
    int& ticks_left = v.state().counter;
    if (ticks_left == 0) {
      ticks_left = v.random().between(100, 280);
      const Vec2 way = rotated(body.heading, math::direction(v.random().uniform(-2, 2)));
      body.wander_goal =
          floor_of(actor.params).grown(-1.5).clamp(body.position + way * v.random().uniform(2, 6));
    }
    --ticks_left;
    actor.steer(body.wander_goal, v.get(speed) > 0 ? v.get(speed) : actor.usual_speed() / 2);
    return Status::running;
  }
};

struct Ranged {
  Place place{Place::Which::nearest};
  In<double> range{4};

  void declare(Ports& port) {
    place.declare(port);
    port(range, {.name = "distance",
                 .help = "Between the two centres.",
                 .min = 0,
                 .max = 100,
                 .unit = "cells",
                 .logarithmic = true});
  }
};

struct Flee : Ranged {
  static constexpr const char* name = "Flee";
  static constexpr const char* help = "Runs from a place or an agent, and succeeds once it is that far away.";

  Status tick(Visit& v) const {
    const Actor actor(v);
    const auto threat = place.find(v, actor);
    const Vec2 here = actor.body.position;
    if (!threat || distance(here, *threat) >= v.get(range)) return Status::success;
    actor.steer(
        floor_of(actor.params).grown(-1).clamp(here + unit_or(here - *threat, actor.body.heading) * 3),
        1.3 * actor.usual_speed());
    return Status::running;
  }
};

struct IsNear : Ranged {
  static constexpr const char* name = "IsNear";
  static constexpr const char* help = "Succeeds if a place or an agent is within that distance.";

  Status tick(Visit& v) const {
    const Actor actor(v);
    const auto other = place.find(v, actor);
    return status_of(other && distance(actor.body.position, *other) <= v.get(range));
  }
};

struct Face {
  static constexpr const char* name = "Face";
  static constexpr const char* help = "Turns toward a place or an agent.";
  Place place{Place::Which::target};

  void declare(Ports& port) { place.declare(port); }
  Status tick(Visit& v) const {
    const Actor actor(v);
    const auto other = place.find(v, actor);
    if (!other) return Status::failure;
    Vec2& heading = actor.body.heading;
    const Vec2 way = unit_or(*other - actor.body.position, heading);
    heading = math::turn_toward(heading, way, 0.2);
    return dot(heading, way) > 0.999 && length(actor.body.velocity) < 0.4 ? Status::success : Status::running;
  }
};

struct Say {
  static constexpr const char* name = "Say";
  static constexpr const char* help = "Shows text over the agent for a while.";
  In<std::string> text{"Hello"};
  In<double> seconds{1};

  void declare(Ports& port) {
    port(text, {.name = "text", .help = "What it says."});
    port(seconds, {.name = "seconds", .help = "For how long.", .min = 0, .max = 60, .unit = "s"});
  }
  Status tick(Visit& v) const {
    Actor(v).body.says = v.get(text);
    return v.has_passed(v.get(seconds)) ? Status::success : Status::running;
  }
  static void exit(Visit& v, bt::Exit /*reason*/) { Actor(v).body.says.clear(); }
};

struct PlayMusic {
  static constexpr const char* name = "PlayMusic";
  static constexpr const char* help = "Plays the music for as long as it runs, which is until it is halted.";

  static void enter(Visit& v) {
    const Actor actor(v);
    if (actor.state.music_players++ == 0) actor.state.music_since = actor.tick;
  }
  static Status tick(Visit& /*visit*/) { return Status::running; }
  static void exit(Visit& v, bt::Exit /*reason*/) { --Actor(v).state.music_players; }
};

struct PlaySound {
  static constexpr const char* name = "PlaySound";
  static constexpr const char* help = "Plays a short sound, and succeeds at once.";
  enum class Short : std::uint8_t { whistle, shot, pop, chime };
  Short sound = Short::chime;

  void declare(Ports& port) {
    port(sound,
         {.name = "sound", .help = "Which one.", .choices = {sound_names.begin() + 1, sound_names.end()}});
  }
  Status tick(Visit& v) const {
    const Actor actor(v);
    const auto chosen = static_cast<Sound>(static_cast<int>(sound) + 1);
    // A crowd playing one sound at once is one sound.
    const auto is_same = [&](const Effect& effect) {
      return !effect.confetti && effect.sound == chosen && effect.tick == actor.tick;
    };
    if (std::ranges::none_of(actor.state.effects, is_same))
      actor.state.effects.push_back({chosen, false, actor.tick});
    return Status::success;
  }
};

}  // namespace

Actor::Actor(const Visit& visit)
    : params(visit.host<Scene::Context>().params),
      state(visit.host<Scene::Context>().state),
      tick(visit.host<Scene::Context>().tick),
      body(body_of(state, visit.agent())) {}

double Actor::usual_speed() const {
  constexpr double bullet_speed = 18;
  if (body.role == Role::bullet) return bullet_speed;
  return body.role == Role::guard ? params.guard_speed : params.walk_speed * body.pace;
}

double Actor::steer(Vec2 goal, double speed, Vec2 goal_velocity) const {
  const double rate = body.role == Role::bullet ? sim::ticks_per_second : arrival_rate;
  body.goal = goal;
  body.has_goal = true;
  // No faster than it could stop in the way that is left.
  const double away = distance(goal, body.position);
  const double stoppable = body.role == Role::bullet ? speed : std::sqrt(30 * away);
  body.desired = limited(goal_velocity + limited((goal - body.position) * rate, stoppable), speed);
  return away;
}

bool Actor::hold(Vec2 slot, Vec2 slot_velocity) const {
  const double hurry = std::clamp(distance(body.position, slot) / 3, 0.3, 1.0);
  body.in_place = steer(slot, std::max(params.walk_speed * body.pace, length(slot_velocity)) * (1 + hurry),
                        slot_velocity) < 0.35;
  return body.in_place;
}

void Actor::give_order(std::string_view order) const {
  state.minds.shared[order_key].set(std::string(order), bt::stamp_of(tick));
}

void Place::declare(Ports& port) {
  port(which, {.name = "place",
               .help = "point is the next parameter; target is whom the agent is after; muster and ring are "
                       "the ends of the march.",
               .choices = {"point", "target", "leader", "partner", "nearest", "guard", "centre", "muster",
                           "ring", "door"}});
  port(point, {.name = "point", .help = "Used if the place is point.", .when = "place=point"});
}

std::optional<Vec2> Place::find(const Visit& visit, const Actor& actor) const {
  const auto position_of = [&actor](int id) {
    const Body* other = actor.state.find(id);
    return other != nullptr ? std::optional(other->position) : std::nullopt;
  };
  switch (which) {
    case Which::point: return visit.get(point);
    case Which::target: return position_of(actor.body.target);
    case Which::leader: return position_of(actor.state.leader);
    case Which::partner:
      return nearest(actor,
                     [&](const Body& other) { return other.group >= 0 && other.group == actor.body.group; });
    case Which::nearest: return nearest(actor, [](const Body& other) { return other.is_participant(); });
    case Which::guard: return nearest(actor, [](const Body& other) { return other.role == Role::guard; });
    case Which::centre: return ring_centre(actor.state);
    case Which::muster: return muster_point(actor.params, actor.state);
    case Which::ring: return Vec2{ring_centre(actor.state).x, muster_point(actor.params, actor.state).y};
    case Which::door: break;
  }
  return door_of(actor.params);
}

void add_general_leaves(bt::Library& library) {
  library.add<MoveTo, Wander, Flee, IsNear, Face, Say, PlayMusic, PlaySound>();
}

}  // namespace sandpit::scenes::mingle
