#include "scenes/mingle/leaves.hpp"

namespace sandpit::scenes::mingle {
namespace {

constexpr double arrival_rate = 4;  // The share of the way that is left, covered in a second.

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
                  .help = "The agent has arrived when it is within this distance.",
                  .min = 0.05,
                  .max = 50,
                  .unit = "cells",
                  .logarithmic = true});
    port(speed, {.name = "speed",
                 .help = "How fast the agent moves. 0 means its usual speed.",
                 .min = 0,
                 .max = 40,
                 .unit = "cells/s"});
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    const auto goal = place.find(v, turn);
    if (!goal) return Status::failure;
    const double away = turn.head_for(*goal, v.get(speed) > 0 ? v.get(speed) : turn.usual_speed());
    return away <= v.get(within) ? Status::success : Status::running;
  }
};

struct Face {
  static constexpr const char* name = "Face";
  static constexpr const char* help = "Turns toward a place or an agent.";
  Place place{Place::at(Landmark::target)};

  void declare(Ports& port) { place.declare(port); }
  Status tick(Visit& v) const {
    const Turn turn(v);
    const auto other = place.find(v, turn);
    if (!other) return Status::failure;
    constexpr double aligned_cosine = 0.999;
    constexpr double nearly_still = 0.4;  // Cells a second.
    turn.face(*other);
    const bool faces_it =
        dot(turn.self.facing, unit_or(*other - turn.position(), turn.self.facing)) > aligned_cosine;
    return faces_it && length(turn.body().velocity) < nearly_still ? Status::success : Status::running;
  }
};

struct PlayMusic {
  static constexpr const char* name = "PlayMusic";
  static constexpr const char* help = "Plays the music until the node is halted. It never finishes.";

  static void enter(Visit& v) {
    const Turn turn(v);
    if (turn.state.music_players++ == 0) turn.state.music_since = turn.tick;
  }
  static Status tick(Visit& /*visit*/) { return Status::running; }
  static void exit(Visit& v, bt::Exit /*reason*/) { --Turn(v).state.music_players; }
};

struct PlaySound {
  static constexpr const char* name = "PlaySound";
  static constexpr const char* help = "Plays a short sound, and succeeds at once.";
  enum class Short : std::uint8_t { whistle, shot, pop, chime };
  Short sound = Short::chime;

  void declare(Ports& port) {
    port(sound, {.name = "sound",
                 .help = "The sound to play.",
                 .choices = {sound_names.begin() + 1, sound_names.end()}});
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    const auto chosen = static_cast<Sound>(static_cast<int>(sound) + 1);
    // A crowd playing one sound at once is one sound.
    const auto is_same = [&](const Effect& effect) {
      return !effect.confetti && effect.sound == chosen && effect.tick == turn.tick;
    };
    if (std::ranges::none_of(turn.state.effects, is_same))
      turn.state.effects.push_back({chosen, false, turn.tick});
    return Status::success;
  }
};

}  // namespace

Turn::Turn(const Visit& visit)
    : Actor(play_of(visit), visit.agent()),
      play(play_of(visit)),
      params(play.scene.params),
      state(play.scene.state),
      tick(play.scene.tick),
      player(state.players[&self - state.cast.characters().data()]) {}

double Turn::head_for(Vec2 goal, double speed, Vec2 goal_velocity) const {
  constexpr double braking = 15;  // Cells a second, each second.
  const bool flies = player.role == Role::bullet;
  player.goal = goal;
  player.has_goal = true;
  const double away = distance(goal, position());
  const double stoppable = flies ? speed : std::sqrt(2 * braking * away);
  const Vec2 closing =
      limited((goal - position()) * (flies ? sim::ticks_per_second : arrival_rate), stoppable);
  steer(limited(goal_velocity + closing, speed));
  self.order.tolerance = away;
  self.order.pace = speed / body().speed;
  self.activity = agents::Activity::walking;
  return away;
}

bool Turn::hold(Vec2 slot, Vec2 slot_velocity) const {
  constexpr double far_behind = 3;  // Cells, at which it goes at twice its pace.
  constexpr double least_hurry = 0.3;
  constexpr double in_place_within = 0.35;
  const double hurry = std::clamp(distance(position(), slot) / far_behind, least_hurry, 1.0);
  const double speed = std::max(params.walk_speed * player.pace, length(slot_velocity)) * (1 + hurry);
  player.in_place = head_for(slot, speed, slot_velocity) < in_place_within;
  return player.in_place;
}

void Turn::give_order(std::string_view order) const {
  state.minds.shared[order_key].set(std::string(order), bt::stamp_of(tick));
}

void Place::declare(Ports& port) {
  Names choices = landmark_names;
  choices.insert(choices.begin(), "point");
  port(which, {.name = "place",
               .help = "Which place is meant. `point` is the position in the next port, `target` is the "
                       "agent's target, and `muster` and `ring` are the start and the end of the march.",
               .choices = choices});
  port(
      point,
      {.name = "point", .help = "The position that is used if the place is `point`.", .when = "place=point"});
}

std::optional<Vec2> Place::find(const Visit& visit, const Turn& turn) const {
  if (which == Which::point) return visit.get(point);
  const auto found = turn.play.find_landmark(static_cast<Landmark>(static_cast<int>(which) - 1), turn.player);
  return found ? std::optional(found->at) : std::nullopt;
}

void add_general_leaves(bt::Library& library) { library.add<MoveTo, Face, PlayMusic, PlaySound>(); }

}  // namespace sandpit::scenes::mingle
