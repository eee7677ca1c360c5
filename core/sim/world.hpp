#pragma once

#include <memory>

#include "sandpit/core/draw/inspection.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/game.hpp"
#include "sandpit/core/sim/parameters.hpp"
#include "sandpit/core/sim/policies.hpp"
#include "sandpit/core/sim/scripts.hpp"
#include "sandpit/core/sim/stage.hpp"
#include "sandpit/core/sim/tape.hpp"

namespace sandpit::sim {

/// What a run starts from.
struct Setup {
  std::uint64_t seed = 1;
  ParamValues params;
  Map map;  ///< Empty lets the scene make its own.
  /// {name: tree}, in the scene's order; null for a scene without trees.
  std::shared_ptr<const Value> trees;

  /// {name: text}; null if there are none.
  std::shared_ptr<const Value> scripts;
  /// {name: value}, for the parameters of scripts. By name, since an edit to a script changes their list.
  Value script_params = Value::Object();
  std::shared_ptr<Tape> tape;  ///< Null unless it is a recording.
  /// Types of node that a game adds to the scene's; null if there are none.
  std::shared_ptr<const bt::Library> game_leaves;

  /// A null tree removes it.
  void set_tree(std::string_view name, Value tree);
};

/// What a common command has just changed, so that the scene can bring its state in line.
struct Change {
  enum class Kind : std::uint8_t { map, parameter, code };
  Kind kind;
  std::string_view name;  ///< Of the parameter, or of the script. Empty for a tree.
};

/// A name that a node has asked for, and that nothing bears at this tick.
struct MissingThing {
  std::string kind;  ///< Such as "route". Empty if any thing would do.
  std::string name;  ///< Empty if any of that kind would do.

  auto operator<=>(const MissingThing&) const = default;
};

/// Any scene at one tick, with its type erased: a list of parts, and then the scene's own state. `scene.hpp`
/// makes the implementation for all but recordings.
class World {
 public:
  virtual ~World() = default;
  virtual std::unique_ptr<World> clone() const = 0;

  /// With what its scripts declare, so it lasts only until they are next edited.
  const SceneInfo& info() const { return scripts_.info(); }
  Tick tick() const { return tick_; }
  /// A recording keeps its game's clock.
  virtual double seconds() const { return static_cast<double>(tick_) * tick_seconds; }
  /// Where an agent's position is in the picture. A recording keeps its game's units.
  virtual Vec2 drawn_at(Vec2 position) const { return position; }
  const ParamValues& params() const { return parameters_.values(); }
  const Map& map() const { return map_.map; }
  /// False if it was given one: the parameters that would shape it then do nothing.
  bool makes_own_map() const { return map_.is_generated; }
  /// Both are null for a scene without behavior trees.
  const bt::Forest* forest() const { return brains_.forest(); }
  virtual const bt::Population* population() const = 0;
  /// {name: tree}, from which the forest was compiled.
  const std::shared_ptr<const Value>& trees() const { return brains_.trees(); }
  /// As an edit: see `Setup::game_leaves`.
  void set_game_leaves(std::shared_ptr<const bt::Library> leaves, Scratch& scratch);
  std::uint64_t seed() const { return seed_; }
  /// Null if there are none.
  const Scripts* scripts() const { return scripts_.loaded(); }
  const Value& script_params() const { return parameters_.of_scripts(); }
  /// Null unless a script has failed. Nothing then moves, until a script is edited.
  const Fault* fault() const { return scripts_.fault(); }
  /// For an error that a script has had outside `step` and `apply`.
  void note_fault(Fault fault) { scripts_.note_fault(std::move(fault), tick_); }
  /// What scripts have printed since this tick began.
  const Names& printed() const { return printed_; }

  /// What nodes have asked for in vain during this tick. It is no part of the state.
  const std::vector<MissingThing>& missing_things() const { return missing_things_; }
  /// What a node could ask for now, of a `MissingThing`'s kind.
  Names names_of_kind(std::string_view kind, Scratch& scratch) const;

  void start(Scratch& scratch);
  void step(Scratch& scratch);
  /// Throws InputError, having changed nothing, if the event makes no sense now.
  void apply(const Event& event, Scratch& scratch);

  Picture draw(const View& view, Scratch& scratch) const;
  Inspection inspect(const View& view, Scratch& scratch) const;
  /// In the order of `info().metrics`, with `no_value` for one that has none. Throws ScriptError.
  virtual std::vector<double> metrics(Scratch& scratch) const = 0;
  virtual Table report(std::string_view name, Scratch& scratch) const = 0;
  /// Throws InputError for an unknown name.
  double metric(std::string_view name, Scratch& scratch) const {
    return metrics(scratch)[info().metric_index(name)];
  }
  /// Those of another version of the scripts, by name; no value for one that is not declared now.
  std::vector<double> metrics_named(const Names& names, Scratch& scratch) const;
  /// Both are empty unless `info().has_things`.
  virtual std::vector<Thing> things(Scratch& /*scratch*/) const { return {}; }
  virtual Properties properties(std::string_view /*thing*/, Scratch& /*scratch*/) const { return {}; }
  /// In any order. It visits none unless `info().has_agents`.
  virtual void visit_agents(Scratch& /*scratch*/, const AgentVisitor& /*visit*/) const {}
  /// Of this tick, for one agent.
  virtual std::vector<Incident> incidents(int /*agent*/, Scratch& /*scratch*/) const { return {}; }
  /// None, unless `info().takes_players`.
  virtual std::vector<Forfeit> forfeits() const { return {}; }
  /// Whether a script's `on_start` is yet to run. Whoever looks meanwhile is shown the world as it will leave
  /// it.
  virtual bool awaits_start(Scratch& /*scratch*/) const { return false; }
  /// Both are empty unless the scene is a game.
  virtual std::vector<Standing> standings(Scratch& /*scratch*/) const { return {}; }
  virtual Intent autopilot(int /*player*/, Scratch& /*scratch*/) const { return {}; }

  /// These four are for a scene that declares `learning`. `agent` is a learner's id; of one that is gone,
  /// nothing is observed.
  virtual std::vector<Learner> learners(Scratch& /*scratch*/) const { return {}; }
  virtual void observe(int /*agent*/, Observation& /*observation*/, Scratch& /*scratch*/) const {}
  virtual Feedback feedback(int /*agent*/, Scratch& /*scratch*/) const { return {}; }
  /// What an `act` event does. The agent must be there, and the action one of the scene's.
  void act(const Learner& agent, int action, Scratch& scratch);
  const Policies& policies() const { return policies_; }

  /// Covers the tick, the map and the scene's fields; not the parameters, nor counters of work.
  std::uint64_t hash() const;
  /// The state, its version and the current parameters.
  Value save() const;
  /// Takes a state of the scene's present version. Throws InputError for one that is damaged; the world must
  /// then be thrown away.
  void load(const Value& saved, Tick tick, Scratch& scratch);
  /// The same as those two, with the tick and the seed, through an archive that keeps fields in their order.
  /// Trees and scripts that have not changed are not compiled again.
  void write(Archive& archive) const;
  void read(Archive& archive, Scratch& scratch);
  /// Lists the state to an archive that does not load.
  void show_fields(Archive& archive) const { const_cast<World*>(this)->fields(archive); }
  /// Of the object itself, without what its fields own.
  virtual std::size_t own_bytes() const = 0;

 protected:
  World(const SceneInfo& info, const Setup& setup);
  World(const World&) = default;

  /// Calls `use` with the population, and the context in which its nodes can exit.
  virtual void with_minds(
      Scratch& scratch, const std::function<void(bt::Population&, const bt::Population::Context&)>& use) = 0;
  virtual void bind_params() = 0;
  /// Gives the state the shape that the parameters ask for, before it is created or loaded.
  virtual void clear_scene() {}
  virtual void create_scene(Scratch& scratch) = 0;
  virtual void step_scene(Scratch& scratch) = 0;
  virtual void apply_to_scene(const Event& event, Scratch& scratch) = 0;
  virtual void react(Change change, Scratch& scratch) = 0;
  virtual void draw_scene(Canvas& canvas, Scratch& scratch) const = 0;
  virtual void inspect_scene(const View& view, Inspection& inspection, Scratch& scratch) const = 0;
  virtual void scene_fields(Archive& archive) = 0;
  virtual void validate_scene(Scratch& scratch) const = 0;
  virtual void act_in_scene(int /*agent*/, int /*action*/, Scratch& /*scratch*/) {}
  virtual Names names_in_scene(std::string_view /*kind*/, Scratch& /*scratch*/) const { return {}; }

  /// For a world that a tape makes.
  void stand_at(Tick tick, std::shared_ptr<const bt::Forest> forest, Names printed);
  Scripting scripting() { return {scripts(), &params(), &printed_}; }
  Scripting scripting() const { return {scripts(), &params()}; }

  std::uint64_t seed_;
  MapPart map_;
  Policies policies_;
  std::vector<MissingThing> missing_things_;

 private:
  friend Parameters;
  friend MapPart;
  friend ScriptSlot;
  friend Brains;
  friend Policies;

  /// In the order of their fields.
  std::array<Part*, 5> parts() { return {&parameters_, &map_, &brains_, &scripts_, &policies_}; }
  void fields(Archive& archive);
  /// `outline` has what decides which fields there are: the parameters and the scripts.
  void load_parts(const Value& outline, const std::function<void()>& load_fields, Scratch& scratch);
  /// Starts the scene anew at this tick.
  void restart(bool makes_new_map, Scratch& scratch);

  Tick tick_ = 0;
  Parameters parameters_;
  ScriptSlot scripts_;
  Brains brains_;
  Names printed_;
};

/// A registered scene.
struct SceneType {
  const SceneInfo& info;
  /// The world is not started: call `start` or `load`.
  std::unique_ptr<World> (*make)(const Setup& setup);
};

/// Throws InputError.
[[noreturn]] void refuse_to_change_recording();

/// For a scene's `validate`: throws InputError unless the loaded state keeps the invariant `what`.
void require(bool holds, const char* what);

/// For the same: none is negative, or so large that counting on would overflow.
template <class... Counts>
bool are_counts(Counts... counts) {
  return ((counts >= 0 && counts < std::numeric_limits<Counts>::max() / 2) && ...);
}

}  // namespace sandpit::sim
