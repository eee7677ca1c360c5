#pragma once

#include "sandpit/core/agents/skill.hpp"
#include "scenes/hide_and_seek/driver.hpp"

namespace sandpit::scenes::hide_and_seek {

using bt::Status;
using Progress = Driver::Progress;

inline Status status_of(Progress progress) {
  return progress == Progress::going ? Status::running : bt::status_of(progress == Progress::arrived);
}

/// One agent for the length of its turn, with the skills that a tree, a script and a person all use.
class Contestant : public agents::Actor {
 public:
  Contestant(agents::Stage& on, Scene::Context context, Player& own)
      : Actor(on, own.body),
        c(context),
        state(context.state),
        arena(context.scratch.arena(context.map)),
        player(own),
        driver(context, own) {}

  Kind side() const { return state.kinds[player.body]; }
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

  /// One tick of the order that a general leaf or a script has given it.
  agents::Errand follow_order();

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
  Player& player;
  Driver driver;
  std::optional<Vec2> glimpse;  ///< A seeker's: a point of a hider's body that is in sight.

 private:
  Progress walk_up_to(int tool, Activity activity);
};

/// The match for the length of one tick, one edit or one look. Its agents move by forces, which Box2D
/// applies.
class Play final : public runtime::Play {
 public:
  explicit Play(Scene::Context context, bool changes = true);
  explicit Play(Scene::ConstContext context) : Play(runtime::as_changing(context), false) {}

  /// Makes the cast those who are in the arena, where their bodies now are.
  void match_cast();
  /// After it has been edited or taken over: it lets go of everything, and its tree starts again.
  void interrupt(Player& player);
  /// Throws InputError unless it is that agent's turn.
  Contestant& turn_of(int agent) const;

  agents::Vision vision_of(const agents::Character& character) const override;
  agents::Errand send(agents::Character& character, agents::Order order, double slack) override;
  std::string_view state_of(const agents::Character& character) const override;

  // control.cpp
  void steer(runtime::Control& control, Vec2 direction) override;
  void press(runtime::Control& control, int button) override;
  void obey(runtime::Control& control) override;
  void observe(int agent, sim::Observation& observation) override {
    Scene::observe(Scene::ConstContext::of(scene), agent, observation);
  }

  const Scene::Context scene;
  Contestant* turn = nullptr;  ///< Whose it is.

 private:
  void take_from_tree(int id) override;
  void give_to_tree(int id) override { take_from_tree(id); }
  void note_removal(int id, std::size_t index) override;
};

/// The agent that a skill is used for. Throws InputError unless it is its turn.
inline Contestant& contestant_of(const agents::Actor& actor) {
  return static_cast<Play&>(actor.stage).turn_of(actor.self.id);
}

/// Those that only this scene has.
const std::vector<agents::Skill>& own_skills();
const script::Dialect& dialect();

}  // namespace sandpit::scenes::hide_and_seek
