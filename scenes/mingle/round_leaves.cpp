#include <map>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/leaves.hpp"

namespace sandpit::scenes::mingle {
namespace {

struct CheckMouseClick {
  static constexpr const char* name = "CheckMouseClick";
  static constexpr const char* help =
      "Uses up a click that is waiting, and succeeds. If auto_click is set, waiting for that long counts as "
      "a click.";
  In<bool> wait{true};

  void declare(Ports& port) {
    port(wait,
         {.name = "wait",
          .help =
              "Whether the node keeps running while there is no click. If this is off, it fails instead."});
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    if (turn.state.clicks_waiting > 0) {
      --turn.state.clicks_waiting;
      return Status::success;
    }
    if (turn.params.auto_click > 0 && v.has_passed(turn.params.auto_click)) return Status::success;
    turn.state.awaited_click = turn.tick;
    return v.get(wait) ? Status::running : Status::failure;
  }
};

struct WithOrder {
  In<std::string> order{"follow"};
  void declare(Ports& port) {
    port(order, {.name = "order",
                 .help = "Any word. The shipped trees use follow, circle, scramble, pair and dance."});
  }
};

struct CheckOrder : WithOrder {
  static constexpr const char* name = "CheckOrder";
  static constexpr const char* help = "Succeeds if the shared key $Order holds this order.";
  Status tick(Visit& v) const { return status_of(order_of(play_of(v).scene.state) == v.get(order)); }
};

struct OrderFollow : WithOrder {
  static constexpr const char* name = "OrderFollow";
  static constexpr const char* help = "Gives everyone an order to follow, in the shared key $Order.";
  Status tick(Visit& v) const {
    Turn(v).give_order(v.get(order));
    return Status::success;
  }
};

struct OrderClear {
  static constexpr const char* name = "OrderClear";
  static constexpr const char* help = "Clears the shared key $Order.";
  static Status tick(Visit& v) {
    Turn(v).give_order("");
    return Status::success;
  }
};

struct NewRound {
  static constexpr const char* name = "NewRound";
  static constexpr const char* help = "Starts a new round, and breaks up the groups of the last round.";
  static Status tick(Visit& v) {
    State& state = Turn(v).state;
    ++state.round;
    state.groups = 0;
    state.scramble.huddles.clear();
    for (Player& player : state.players) {
      player.group = -1;
      player.left_over = false;
    }
    return Status::success;
  }
};

struct AssignSlots {
  static constexpr const char* name = "AssignSlots";
  static constexpr const char* help =
      "Gives every participant a slot in a formation. If the participants do not divide evenly into groups, "
      "those who are left over are chosen at random.";
  enum class Formation : std::uint8_t { line, ring, groups };
  Formation formation = Formation::line;

  void declare(Ports& port) {
    port(formation,
         {.name = "formation", .help = "The shape of the formation.", .choices = {"line", "ring", "groups"}});
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    constexpr std::array assign{assign_line, assign_rings, assign_groups};
    assign[static_cast<int>(formation)](turn.params, turn.state);
    return Status::success;
  }
};

struct WaitForFormation {
  static constexpr const char* name = "WaitForFormation";
  static constexpr const char* help = "Succeeds once every participant is in its slot.";
  static Status tick(Visit& v) {
    const auto is_ready = [](const Player& player) { return !player.is_participant() || player.in_place; };
    return std::ranges::all_of(Turn(v).state.players, is_ready) ? Status::success : Status::running;
  }
};

struct CountGroups {
  static constexpr const char* name = "CountGroups";
  static constexpr const char* help =
      "Counts the groups whose members all stand together, and sets the metric `groups` to that number.";
  static Status tick(Visit& v) {
    const Turn turn(v);
    std::map<int, bool> whole;
    for (const Player& player : turn.state.players) {
      if (!player.is_participant() || player.group < 0) continue;
      bool& together = whole.try_emplace(player.group, true).first->second;
      together = together && distance(turn.state.position_of(player), player.slot) < 1.5;
    }
    turn.state.groups =
        static_cast<int>(std::ranges::count_if(whole, [](const auto& group) { return group.second; }));
    return Status::success;
  }
};

Status follow_leader(const Visit& v, Status when_there) {
  const Turn turn(v);
  const Player* leader = turn.state.find(turn.state.leader);
  if (leader == nullptr) return Status::failure;
  // The line forms where the leader is going, not where it is: there it would hang out through a wall.
  const bool mustering = leader->has_goal && leader->goal == muster_point(turn.params, turn.state);
  const Vec2 slot =
      floor_of(turn.params)
          .grown(-body_radius)
          .clamp((mustering ? leader->goal : turn.state.position_of(*leader)) + turn.player.slot);
  return turn.hold(slot, mustering ? Vec2() : turn.state.body_of(*leader).velocity) ? when_there
                                                                                    : Status::running;
}

struct MoveToLeader {
  static constexpr const char* name = "MoveToLeader";
  static constexpr const char* help = "Walks to the agent's slot behind the leader, and succeeds on arrival.";
  static Status tick(Visit& v) { return follow_leader(v, Status::success); }
};

struct FormationFollow {
  static constexpr const char* name = "FormationFollow";
  static constexpr const char* help =
      "Keeps the agent in its slot behind the leader, for as long as there is a leader.";
  static Status tick(Visit& v) { return follow_leader(v, Status::running); }
};

struct CircularFormation {
  static constexpr const char* name = "CircularFormation";
  static constexpr const char* help =
      "Keeps the agent in its slot on the turning ring, and never finishes. The ring speeds up from rest, "
      "and an agent that is far from its slot hurries.";
  In<Vec2> centre{.default_key = "$Circular Position"};
  In<double> ramp{3};

  void declare(Ports& port) {
    port(centre, {.name = "centre", .help = "The centre of the ring."});
    port(ramp, {.name = "ramp",
                .help = "How long the ring takes to reach full speed.",
                .min = 0.1,
                .max = 30,
                .unit = "s"});
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    State& state = turn.state;
    if (state.ring_turned != turn.tick) {  // The first agent of each tick turns it for all.
      const double full =
          turn.params.circle_speed /
          outer_radius(turn.params.participants, turn.params.ring_radius, turn.params.spacing);
      state.ring_speed = std::min(state.ring_speed + full * sim::tick_seconds / v.get(ramp), full);
      state.ring_angle = std::fmod(state.ring_angle - state.ring_speed * sim::tick_seconds, 2 * math::pi);
      state.ring_turned = turn.tick;
    }
    const Vec2 spoke = rotated(turn.player.slot, math::direction(state.ring_angle));
    turn.hold(v.get(centre) + spoke, perpendicular(spoke) * -state.ring_speed);
    return Status::running;
  }
};

struct JoinGroup {
  static constexpr const char* name = "JoinGroup";
  static constexpr const char* help =
      "Walks to the agent's group and stays there. It fails if the agent has no group.";
  static Status tick(Visit& v) {
    const Turn turn(v);
    if (turn.player.group < 0) return Status::failure;
    turn.hold(turn.player.slot, {});
    return Status::running;
  }
};

struct Exists {
  static constexpr const char* name = "Exists";
  static constexpr const char* help = "Succeeds if there is such an agent.";
  enum class Who : std::uint8_t { leader, guard, left_over };
  Who who = Who::leader;

  void declare(Ports& port) {
    port(who, {.name = "who",
               .help = "The kind of agent to look for.",
               .choices = {"leader", "guard", "left-over"}});
  }
  Status tick(Visit& v) const {
    const State& state = play_of(v).scene.state;
    if (who == Who::leader) return status_of(state.find(state.leader) != nullptr);
    return status_of(std::ranges::any_of(state.players, [this](const Player& player) {
      return !player.gone && (who == Who::guard ? player.role == Role::guard : player.left_over);
    }));
  }
};

struct TakeLead {
  static constexpr const char* name = "TakeLead";
  static constexpr const char* help =
      "If there is no leader, this agent becomes the leader and switches to the leader's tree. It fails if "
      "the agent is left over.";
  static Status tick(Visit& v) {
    State& state = play_of(v).scene.state;
    if (state.find(state.leader) != nullptr) return Status::failure;
    const Turn turn(v);
    Player& player = turn.player;
    if (player.left_over || !player.is_participant()) return Status::failure;
    player.role = Role::leader;
    state.leader = player.id;
    state.role_of(turn.self).tree = tree_names[static_cast<int>(Role::leader)];
    turn.play.minds_are_stale = true;
    return Status::success;
  }
};

}  // namespace

void add_round_leaves(bt::Library& library) {
  library.add<CheckMouseClick, CheckOrder, OrderFollow, OrderClear, NewRound, AssignSlots, WaitForFormation,
              CountGroups, MoveToLeader, FormationFollow, CircularFormation, JoinGroup, Exists, TakeLead>();
}

}  // namespace sandpit::scenes::mingle
