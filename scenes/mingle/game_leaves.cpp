#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/leaves.hpp"
#include "scenes/mingle/scramble.hpp"

namespace sandpit::scenes::mingle {
namespace {

struct IsGame {
  static constexpr const char* name = "IsGame";
  static constexpr const char* help = "Succeeds if the parameter game is on.";
  static Status tick(Visit& v) { return status_of(play_of(v).scene.params.game); }
};

struct CallSize {
  static constexpr const char* name = "CallSize";
  static constexpr const char* help =
      "Calls the size of this round's groups, and starts the scramble's clock.";
  In<int> size;

  void declare(Ports& port) {
    port(size, {.name = "size",
                .help = "The size to call. At 0, a size that leaves somebody over is chosen at random.",
                .min = 0,
                .max = largest_group});
  }
  Status tick(Visit& v) const {
    const Turn turn(v);
    State& state = turn.state;
    const int called = v.get(size) > 0
                           ? v.get(size)
                           : choose_size(turn.params, state.alive(), state.scramble.size, state.random);
    open_scramble(turn.params, state, called, turn.tick);
    return Status::success;
  }
};

struct WaitForGroups {
  static constexpr const char* name = "WaitForGroups";
  static constexpr const char* help =
      "Succeeds once scramble_time has passed since the call, or no more groups can be filled.";
  static Status tick(Visit& v) {
    const Turn turn(v);
    const bool is_late = turn.state.scramble.seconds_since_call(turn.tick) >= turn.params.scramble_time;
    return is_late || is_settled(turn.state) ? Status::success : Status::running;
  }
};

struct CloseGroups {
  static constexpr const char* name = "CloseGroups";
  static constexpr const char* help =
      "Ends the scramble. Anyone who does not stand in a full group is left over. If no group is full, "
      "everyone is spared.";
  static Status tick(Visit& v) {
    close_scramble(Turn(v).state);
    return Status::success;
  }
};

struct EndGame {
  static constexpr const char* name = "EndGame";
  static constexpr const char* help =
      "Ends the game, and sets the metric `over`. It fails if the parameter `game` is off, or if more "
      "participants are left than the parameter `survivors` allows.";
  static Status tick(Visit& v) {
    const Turn turn(v);
    State& state = turn.state;
    state.over = state.over || (turn.params.game && state.alive() <= turn.params.survivors);
    return status_of(state.over);
  }
};

struct Hesitate {
  static constexpr const char* name = "Hesitate";
  static constexpr const char* help = "Stands still for a random time, and succeeds.";
  In<double> longest{1};

  void declare(Ports& port) {
    port(longest, {.name = "longest",
                   .help = "The longest time that the agent may hesitate.",
                   .min = 0,
                   .max = 60,
                   .unit = "s"});
  }
  void enter(Visit& v) const {
    v.state().counter = v.random().between(0, static_cast<int>(v.get(longest) * sim::ticks_per_second));
  }
  static Status tick(Visit& v) {
    return v.has_passed(v.state().counter * sim::tick_seconds) ? Status::success : Status::running;
  }
};

struct IsGroupFull {
  static constexpr const char* name = "IsGroupFull";
  static constexpr const char* help =
      "Succeeds during a scramble if the agent's group has the size that was called.";
  static Status tick(Visit& v) {
    const Turn turn(v);
    return status_of(is_full(turn.state, turn.player.group));
  }
};

struct RunForGroup {
  static constexpr const char* name = "RunForGroup";
  static constexpr const char* help =
      "Leaves the agent's group for a more promising group that has room, and succeeds on joining it. It "
      "fails if there is no such group, or if that group fills up or breaks up first.";
  In<double> range{200};
  In<double> appeal{2};

  void declare(Ports& port) {
    port(range, {.name = "distance",
                 .help = "How far the agent looks for a group.",
                 .min = 0,
                 .max = 200,
                 .unit = "cells",
                 .logarithmic = true});
    port(appeal, {.name = "appeal",
                  .help = "How much farther the agent will run for each member that a group already has.",
                  .min = 0,
                  .max = 50,
                  .unit = "cells"});
  }
  void enter(Visit& v) const {
    const Turn turn(v);
    if (!turn.player.is_participant()) return;
    turn.player.wanted_group = best_group(turn.state, turn.player, v.get(range), v.get(appeal));
    if (turn.player.wanted_group >= 0) change_group(turn.state, turn.player, -1);
  }
  static Status tick(Visit& v) {
    const Turn turn(v);
    const int wanted = turn.player.wanted_group;
    const Huddle* huddle = huddle_of(turn.state, wanted);
    if (huddle == nullptr || huddle->members == 0 || is_full(turn.state, wanted)) return Status::failure;
    const double within_touch = huddle_radius(huddle->members) + 3 * body_radius;
    if (turn.head_for(huddle->spot, 2 * turn.usual_speed()) > within_touch) return Status::running;
    change_group(turn.state, turn.player, wanted);
    return Status::success;
  }
  static void exit(Visit& v, bt::Exit /*reason*/) { Turn(v).player.wanted_group = -1; }
};

struct StartGroup {
  static constexpr const char* name = "StartGroup";
  static constexpr const char* help =
      "Starts a group at the nearest free place, unless the agent already has a group. It fails outside a "
      "scramble, or if no place is free.";
  static Status tick(Visit& v) {
    const Turn turn(v);
    if (huddle_of(turn.state, turn.player.group) != nullptr) return Status::success;
    const int group = nearest_empty_group(turn.state, turn.position());
    if (group < 0 || !turn.player.is_participant()) return Status::failure;
    change_group(turn.state, turn.player, group);
    return Status::success;
  }
};

}  // namespace

void add_game_leaves(bt::Library& library) {
  library.add<IsGame, CallSize, WaitForGroups, CloseGroups, EndGame, Hesitate, IsGroupFull, RunForGroup,
              StartGroup>();
}

}  // namespace sandpit::scenes::mingle
