#pragma once

#include <bitset>
#include <set>

#include "sandpit/core/agents/stage.hpp"
#include "sandpit/core/path/cost.hpp"
#include "sandpit/core/runtime/commands.hpp"
#include "sandpit/core/runtime/state.hpp"
#include "sandpit/core/script/session.hpp"
#include "sandpit/core/sim/scene.hpp"

/// Agents with their trees and scripts, without any drawing or editing. See docs/architecture.md.
namespace sandpit::runtime {

struct Params {
  double memory_span = agents::StageSettings().seconds_to_forget;
  double footstep_range = agents::StageSettings().footsteps;
  int route_effort = static_cast<int>(agents::TrafficSettings().search_effort);
  agents::Routing routing = agents::Routing::grid;
  double clock_day = 240;
  double clock_start = 6;

  /// See `agents::StageSettings::hours`.
  double hours_at(sim::Tick tick) const {
    return clock_start +
           static_cast<double>(tick) * agents::hours_a_day / (clock_day * sim::ticks_per_second);
  }
  void declare(Declarer& param);
};

struct Scratch {
  agents::StageScratch stage;
  std::shared_ptr<script::Program> program;
  /// From every cell to the goal that a script last asked about.
  struct {
    Map map;
    Cell goal;
    std::vector<path::Cost> costs;
  } walks;
  /// Of a leaf's exit during an edit, which has to be finished before it can fail.
  std::optional<Fault> late_fault;
  /// If it is set, it hears of each deed just before the rules do.
  std::function<void(const agents::Deed&)> on_deed;
  std::vector<bt::Status> earlier_statuses;  ///< For a `bt::CauseFinder`.
};

/// In the order of the playground's actions.
enum ButtonNumber : std::uint8_t { sneak_button, use_button, attack_button };

struct Rules {
  using Params = runtime::Params;
  using State = runtime::State;
  using Scratch = runtime::Scratch;
};
using Context = sim::Context<Rules>;
using ConstContext = sim::ConstContext<Rules>;

/// For a Play that only looks, which is then what keeps scripts from changing anything.
template <class S>
sim::Context<S> as_changing(const sim::ConstContext<S>& c) {
  auto& state = const_cast<typename S::State&>(c.state);
  return {c.params, state, c.scratch, const_cast<Map&>(c.map), c.tick, c.seed, c.forest, c.scripting};
}

/// A scene for the length of one tick, one edit or one look: the host of its leaves and of its scripts. As it
/// stands it is the playground. A scene with rules of its own derives from it.
class Play : public agents::Stage, public script::Session {
 public:
  explicit Play(Context context);
  /// Scripts can then change nothing.
  explicit Play(ConstContext context);

  // A tick is these, in order. The first also senses, and the last moves.
  void begin_tick();
  /// Ticks the tree of each agent that has not been taken over, and notes why any turns to something else.
  void think();
  void run_rules();
  void end_tick();
  /// Only the part of `begin_tick` that runs the scripts' `on_start`, for a look ahead.
  void run_starts();
  /// In place of `think`, for a scene that chooses whose turn it is.
  void think_for(int agent);

  /// For a scene's functions of these names.
  void with_host(const std::function<void(void*)>& use);
  void react(sim::Change change);

  /// It has a mind after the next `match_minds`. Without an id it takes the next. Throws InputError past the
  /// limit.
  int add_agent(std::string name, Vec2 at, const Casting& casting, const Value& keys = {}, int id = nobody);
  /// Gives each agent the tree that its role names. Not for leaves to call.
  void match_minds();
  /// Gives one a new mind, with its starting keys.
  void renew_mind(int id);
  /// Removes the dead and the leaving. Not for leaves to call.
  void reap();
  /// The same for the one at that place in the cast.
  void remove(std::ptrdiff_t index);
  bt::Population::Context tree_context() { return {*c.forest, c.tick, static_cast<agents::Stage*>(this)}; }
  /// In the Log, once.
  void report(const std::string& problem);

  // What a person, a learner and a Policy leaf all do to an agent, in control.cpp.
  /// Gives it to a person, and the one that they had back to its tree. `nobody` does only the second.
  void take_over(int id);
  /// Takes it from its tree if need be, and returns its controls. Any number of agents can have those.
  Control& pilot(int id);
  /// Gives one that has been taken over, by whomever, back to its tree.
  void release(int id);
  /// As `pilot`, and gives it a learner's action.
  void act(int id, int action);
  /// The action of a learner, or of a Policy leaf.
  void carry_out(Control& control, int action);
  virtual void steer(Control& control, Vec2 direction);
  /// The buttons count from 0, in the order of the scene's actions.
  virtual void press(Control& control, int button);
  /// Moves it for this tick.
  virtual void obey(Control& control);
  virtual void observe(int agent, sim::Observation& observation);

  /// Those whose centres are within `range`, with their distances, nearest first.
  std::vector<std::pair<double, int>> agents_near(Vec2 point, double range);
  /// After one has been added or put elsewhere.
  void forget_positions() { nearby_.reset(); }
  /// In a word or two. A leaf is told what it was doing when the tick began, or the answer would depend on
  /// whose tree runs first.
  virtual std::string_view state_of(const agents::Character& character) const;

  // Hand-ins, in fence.cpp.
  int fence_of(int agent) override;
  int fence_of(const agents::Character& character);
  bool runs_hand_in(int agent) override;
  bool has_forfeited(int team) const override;
  void forfeit(int team, const std::string& cause) override;
  script::Allowance allowance_of(int team) override;
  void note_spent(int team, std::int64_t instructions) override { kept_for(team).debt += instructions; }
  const agents::Limits* limits_on(const agents::Character& character) override;
  /// The name of the tree that it runs. Empty is none.
  std::string_view tree_of(const agents::Character& character);
  /// Whether `--player` has given that team a script or a tree.
  bool has_player(int team) { return fences().players[team]; }

  Vec2 read_place(script::Call& call) override;
  void note_halted(int agent) override { find(agent)->order.lasts = false; }
  bool may_change() const override { return may_change_; }
  const script::Data* memory_of(int agent) const override;
  void keep_memory(int agent, std::string_view encoded) override;
  Random* random_of(int agent) override;
  std::string name_of(int agent) const override;

  const Context c;
  /// Whether scripts may add agents and items, paint the map and change traits. Otherwise rules decide those.
  const bool is_sandbox;
  bool minds_are_stale = false;
  /// The goal whose walks a script has been charged for, whether they were cached or not.
  std::optional<Cell> paid_goal;

 protected:
  /// For a scene with rules of its own, in which footsteps make no sound.
  template <class S>
  Play(const sim::Context<S>& context, const script::Dialect& dialect, agents::Locomotion locomotion,
       bool changes, Bounds open_floor = {})
      : Play(context.template for_rules<Rules>(silent), dialect, {.locomotion = locomotion}, open_floor,
             changes) {}

  /// Halts its tree and stops it, when it is taken over.
  virtual void take_from_tree(int id);
  /// When a person has let it go.
  virtual void give_to_tree(int id) { cast.traffic.set_yielding(id, true); }
  /// The agent has just left the cast, where it had that index.
  virtual void note_removal(int /*id*/, std::size_t /*index*/) {}

 private:
  static constexpr Params silent{.footstep_range = 0, .route_effort = 1'000'000};

  Play(Context context, const script::Dialect& dialect, agents::TrafficSettings traffic, Bounds open_floor,
       bool changes);
  void think_at(std::size_t mind_index);

  /// Which teams have hand-ins.
  struct Fences {
    std::bitset<agents::team_count> teams;
    std::bitset<agents::team_count> players;
    std::array<std::string_view, agents::team_count> player_trees;
    std::span<const sim::HandIn> hand_ins;
    agents::Limits limits;
    bool has_declared_limits = false;
  };
  const Fences& fences();
  Team& kept_for(int team);
  void begin_hand_ins_tick();
  /// Whether it may think. A hand-in's tree that names a key of everyone's forfeits here.
  bool passes_fence(const agents::Character& character, const bt::Mind& mind);
  /// Stops those who have forfeited or are held by a tag, and takes avoidance from those who may not have it.
  void limit_orders();

  bool may_change_;
  std::vector<agents::Activity> earlier_activities_;
  std::set<int> checked_trees_;  ///< Whose names have been looked for in this tick.
  /// Of all the memories of the rules, and then of each hand-in. Each is counted when one first changes.
  std::array<std::optional<std::size_t>, 1 + agents::team_count> memory_bytes_;
  std::optional<agents::BodyGrid> nearby_;
  std::optional<Fences> fences_;
};

/// The Play whose tree is being ticked.
inline Play& play_of(const bt::Visit& visit) { return static_cast<Play&>(visit.host<agents::Stage>()); }

/// The standard nodes, and the leaves that work in every scene with agents.
std::shared_ptr<bt::Library> general_library();
/// For a scene that declares `learning`.
void add_policy_leaf(bt::Library& library);

/// After an edit: a key that the mind's tree has only now takes the value that its agent was `given` for it.
void fill_unset_keys(bt::Population& minds, const bt::Population::Context& context, const bt::Mind& mind,
                     const Value& given);

// For a scene's functions of these names.
bool awaits_start(const State& state, const sim::Scripts* scripts);
void validate(const State& state, const Map& map);
Names names_of_kind(const State& state, std::string_view kind);

}  // namespace sandpit::runtime
