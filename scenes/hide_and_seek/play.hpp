#pragma once

#include "scenes/hide_and_seek/driver.hpp"
#include "scenes/scripting/session.hpp"

namespace sandpit::scenes::hide_and_seek {

using bt::Status;
using Progress = Driver::Progress;

inline Status status_of(Progress progress) {
  return progress == Progress::going ? Status::running : bt::status_of(progress == Progress::arrived);
}

/// One agent for the length of its turn, with the skills that a tree, a script and a person all use.
class Actor {
 public:
  Actor(Scene::Context context, Player& player)
      : c(context),
        state(context.state),
        arena(context.scratch.arena(context.map)),
        self(player),
        driver(context, player) {}

  Vec2 position() const { return driver.position(); }
  Kind side() const { return state.kinds[self.body]; }
  /// For the Inspector and traces, and to tell its side which tool is taken.
  void does(Activity activity, int tool = none);
  /// It lets go of any tool, and leaves its job to others.
  void drop_job();
  /// Returns `status`. If that is a hider's failure with the tool of its job, its side learns from it.
  Status noting_failure(Status status, int tool);
  /// Keeps its speed for a tick, between two goals. Returns running.
  Status coast();
  /// Along `waypoints`, at a share of its top speed.
  Progress follow_waypoints(double pace);

  // Each walks up to the tool first.
  Status fetch(int tool);
  Status lock(int tool);
  Status brace(int tool);
  Status pry(int tool);
  /// It stays up for as long as it touches any tool.
  Status climb(int ramp);

  /// Call last.
  void finish();

  const Scene::Context c;
  State& state;
  Arena& arena;
  Player& self;
  Driver driver;
  std::optional<Vec2> glimpse;  ///< A seeker's: a point of a hider's body that is in sight.

 private:
  Progress walk_up_to(int tool, Activity activity);
};

/// The scene for the length of one tick, one edit or one look: the host of its leaves and of its scripts.
class Play final : public scripting::Session {
 public:
  explicit Play(Scene::Context context);
  /// Scripts can then change nothing.
  explicit Play(Scene::ConstContext context);

  bt::Population::Stage tree_stage() { return {*c.forest, c.tick, this}; }
  /// To each agent that has none.
  void give_minds();
  /// After it has been edited or taken over: it lets go of everything, and its tree starts again.
  void interrupt(Player& player);

  Vec2 read_place(script::Call& call) override;
  bool may_change() const override { return may_change_; }
  const script::Data* memory_of(int agent) const override;
  void keep_memory(int agent, std::string_view encoded) override;
  Random* random_of(int agent) override;
  std::string name_of(int agent) const override { return c.state.name_of(agent); }

  const Scene::Context c;
  Actor* actor = nullptr;  ///< Whose turn it is.

 private:
  bool may_change_ = true;
};

// What a person, a learner and a Policy leaf all do to an agent.
void steer(Control& control, Vec2 direction);
void press_grab(Scene::Context c, Player& player, Control& control);
void press_use(Scene::Context c, Player& player, Control& control);
/// Moves it for this tick.
void obey(Actor& actor, Control& control);

const scripting::Dialect& dialect();

}  // namespace sandpit::scenes::hide_and_seek
