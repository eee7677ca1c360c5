#pragma once

#include <concepts>
#include <stdexcept>

#include "sandpit/core/sim/world.hpp"

/// What a scene is, and the adapter that turns one into a World. See docs/add-a-scene.md.
namespace sandpit::sim {

/// What the functions that change a scene are given.
template <class S>
struct Context {
  const typename S::Params& params;
  typename S::State& state;
  typename S::Scratch& scratch;
  Map& map;
  Tick tick;  ///< In `step`, the tick being reached.
  std::uint64_t seed;
  const bt::Forest* forest;  ///< Null for a scene without trees.
  Scripting scripting;
  Policies* policies = nullptr;  ///< These three are null where the scene only looks.
  const SceneInfo* info = nullptr;
  std::vector<MissingThing>* missing_things = nullptr;

  /// For rules that several scenes share, whose State and Scratch are bases of this scene's.
  template <class Rules>
  Context<Rules> for_rules(const typename Rules::Params& theirs) const {
    return {theirs, state, scratch, map, tick, seed, forest, scripting, policies, info, missing_things};
  }
  /// The same for a scene that derives from them.
  template <class Rules>
    requires std::derived_from<S, Rules>
  operator Context<Rules>() const {
    return for_rules<Rules>(params);
  }

  /// A sweep fails the run if the scene turns out never to have such a thing. A scene that calls this lists
  /// what it has in `names_of_kind(ConstContext, kind)`.
  void note_missing(MissingThing thing) const {
    if (std::ranges::find(*missing_things, thing) == missing_things->end())
      missing_things->push_back(std::move(thing));
  }

  /// For a Policy leaf; see `Policies::decide`.
  std::optional<int> decide(std::string_view network, const Learner& agent,
                            const Policies::Observe& observe) const {
    const auto& networks = policies->entries();
    if (std::ranges::find(networks, network, &Policies::Entry::name) == networks.end())
      note_missing({SetNetwork::name, std::string(network)});
    return policies->decide(network, agent, *info, tick, seed, observe);
  }
};

/// What the functions that only look are given. They may still fill the scratch.
template <class S>
struct ConstContext {
  const typename S::Params& params;
  const typename S::State& state;
  typename S::Scratch& scratch;
  const Map& map;
  Tick tick;
  std::uint64_t seed;
  const bt::Forest* forest;
  Scripting scripting;

  /// As for a Context.
  template <class Rules>
    requires std::derived_from<S, Rules>
  operator ConstContext<Rules>() const {
    return {params, state, scratch, map, tick, seed, forest, scripting};
  }

  /// For a function that changes the scene to call one that looks.
  static ConstContext of(const Context<S>& c) {
    return {c.params, c.state, c.scratch, c.map,
            c.tick,   c.seed,  c.forest,  {c.scripting.scripts, c.scripting.params}};
  }
};

/// `apply` is overloaded for each alternative of `Command`. A scene that declares reports also has
/// `Table report(ConstContext, std::string_view name)`. One that declares trees has a `bt::Population minds`
/// in its state, and its leaves find the scene's `Context` as their host. A game has
/// `standings(ConstContext)` and `autopilot(ConstContext, int player)`. One with agents has
/// `agents(ConstContext, const AgentVisitor&)`, and perhaps `incidents(ConstContext, agent)`. One whose state
/// has several shapes has `State empty_state(const Params&)`. One with placed things has
/// `things(ConstContext)` and `properties(ConstContext, name)`. One whose leaves want another host has
/// `with_host(Context, use)`, which calls `use` with its address. One that declares `learning` has
/// `learners(ConstContext)`, `observe(ConstContext, agent, Observation&)`, `feedback(ConstContext, agent)`
/// and `act(Context, agent, action)`. One whose scripts have rules for their start has
/// `awaits_start(ConstContext)` and `run_starts(Context)`.
template <class S>
concept Scene = std::copyable<typename S::State> &&
                requires(Context<S> changing, ConstContext<S> looking, typename S::Params params,
                         typename S::State state, Declarer declarer, Archive& archive, Canvas canvas,
                         View view, Inspection inspection, Change change) {
                  typename S::Command;
                  params.declare(declarer);
                  state.fields(archive);
                  { S::describe() } -> std::same_as<SceneInfo>;
                  S::create(changing);
                  S::react(changing, change);
                  S::step(changing);
                  S::validate(looking);
                  S::draw(looking, canvas);
                  S::inspect(looking, view, inspection);
                  { S::metrics(looking) } -> std::same_as<std::vector<double>>;
                };

/// The World of a scene `S`. Each function here calls the scene's of that name, and is documented in World.
template <Scene S>
class WorldOf final : public World {
  using Commands = CommandSet<typename S::Command>;
  static constexpr bool has_minds = requires(typename S::State state) { state.minds; };
  // Each goes by the name alone, so that a function with a wrong signature does not compile.
  static constexpr bool is_game = requires { &S::standings; };
  static constexpr bool has_agents = requires { &S::agents; };
  static constexpr bool has_things = requires { &S::things; };
  static constexpr bool has_learners = requires { &S::learners; };

  static SceneInfo description() {
    SceneInfo info = S::describe();
    info.has_agents = has_agents;
    info.has_things = has_things;
    info.takes_players = requires { &S::forfeits; };
    return info;
  }

 public:
  /// What a list of scenes holds.
  static const SceneType& type() {
    static const SceneInfo info =
        complete(description(), Declarer::specs_of<typename S::Params>(), Commands::specs());
    static const SceneType scene{
        info, [](const Setup& setup) -> std::unique_ptr<World> { return std::make_unique<WorldOf>(setup); }};
    return scene;
  }

  /// It is empty until it is created or loaded.
  explicit WorldOf(const Setup& setup) : World(type().info, setup) {}
  std::unique_ptr<World> clone() const override { return std::make_unique<WorldOf>(*this); }
  std::size_t own_bytes() const override { return sizeof(*this); }
  /// The scene's own state, for tests to look at.
  const typename S::State& state() const { return state_; }
  /// For a game that changes the state itself, and not by commands.
  Context<S> changing(Scratch& scratch) {
    return {typed_params_, state_,      typed(scratch), map_.map, tick(),          seed_,
            forest(),      scripting(), &policies_,     &info(),  &missing_things_};
  }

  const bt::Population* population() const override {
    if constexpr (has_minds) return &state_.minds;
    return nullptr;
  }

  std::vector<double> metrics(Scratch& scratch) const override {
    if (const auto ahead = started(scratch)) return ahead->metrics(scratch);
    try {
      std::vector<double> values = S::metrics(looking(scratch));
      blank_missing(info().metrics, values);
      return values;
    } catch (ScriptError& error) {
      error.fault.tick = tick();
      throw ScriptError(error.fault);
    }
  }

  Table report(std::string_view name, Scratch& scratch) const override {
    if constexpr (requires { &S::report; }) {
      return S::report(looking(scratch), name);
    } else {
      throw std::logic_error("the scene declares a report but has no report function");
    }
  }

  void visit_agents([[maybe_unused]] Scratch& scratch,
                    [[maybe_unused]] const AgentVisitor& visit) const override {
    if constexpr (has_agents) S::agents(looking(scratch), visit);
  }

  std::vector<Incident> incidents([[maybe_unused]] int agent,
                                  [[maybe_unused]] Scratch& scratch) const override {
    if constexpr (requires { &S::incidents; }) return S::incidents(looking(scratch), agent);
    return {};
  }

  std::vector<Thing> things([[maybe_unused]] Scratch& scratch) const override {
    if constexpr (has_things) return S::things(looking(scratch));
    return {};
  }

  Properties properties([[maybe_unused]] std::string_view thing,
                        [[maybe_unused]] Scratch& scratch) const override {
    if constexpr (has_things) return S::properties(looking(scratch), thing);
    return {};
  }

  std::vector<Standing> standings([[maybe_unused]] Scratch& scratch) const override {
    if constexpr (is_game) return S::standings(looking(scratch));
    return {};
  }

  Intent autopilot([[maybe_unused]] int player, [[maybe_unused]] Scratch& scratch) const override {
    if constexpr (is_game) return S::autopilot(looking(scratch), player);
    return {};
  }

  std::vector<Learner> learners([[maybe_unused]] Scratch& scratch) const override {
    if (const auto ahead = started(scratch)) return ahead->learners(scratch);
    if constexpr (has_learners) return S::learners(looking(scratch));
    return {};
  }

  void observe([[maybe_unused]] int agent, [[maybe_unused]] Observation& observation,
               [[maybe_unused]] Scratch& scratch) const override {
    if (const auto ahead = started(scratch)) return ahead->observe(agent, observation, scratch);
    if constexpr (has_learners) S::observe(looking(scratch), agent, observation);
  }

  Feedback feedback([[maybe_unused]] int agent, [[maybe_unused]] Scratch& scratch) const override {
    if (const auto ahead = started(scratch)) return ahead->feedback(agent, scratch);
    if constexpr (has_learners) return S::feedback(looking(scratch), agent);
    return {};
  }

  std::vector<Forfeit> forfeits() const override {
    if constexpr (requires { &S::forfeits; }) return S::forfeits(state_);
    return {};
  }

  bool awaits_start([[maybe_unused]] Scratch& scratch) const override {
    if constexpr (requires { &S::awaits_start; })
      return fault() == nullptr && S::awaits_start(looking(scratch));
    return false;
  }

 private:
  /// A copy in which the scripts have started. Null if they have in this one. Throws ScriptError.
  std::unique_ptr<WorldOf> started(Scratch& scratch) const {
    if (!awaits_start(scratch)) return nullptr;
    auto copy = std::make_unique<WorldOf>(*this);
    Context<S> context = copy->changing(scratch);
    ++context.tick;  // They belong to the coming one.
    if constexpr (requires { &S::awaits_start; }) S::run_starts(context);
    return copy;
  }

  void act_in_scene([[maybe_unused]] int agent, [[maybe_unused]] int action,
                    [[maybe_unused]] Scratch& scratch) override {
    if constexpr (has_learners) S::act(changing(scratch), agent, action);
  }

  Names names_in_scene([[maybe_unused]] std::string_view kind,
                       [[maybe_unused]] Scratch& scratch) const override {
    if constexpr (requires { &S::names_of_kind; }) return S::names_of_kind(looking(scratch), kind);
    return {};
  }

  static typename S::Scratch& typed(Scratch& scratch) {
    if (!scratch) scratch = std::make_shared<typename S::Scratch>();
    return *static_cast<typename S::Scratch*>(scratch.get());
  }
  ConstContext<S> looking(Scratch& scratch) const {
    return {typed_params_, state_, typed(scratch), map(), tick(), seed_, forest(), scripting()};
  }

  void with_minds([[maybe_unused]] Scratch& scratch,
                  [[maybe_unused]] const std::function<void(bt::Population&, const bt::Population::Context&)>&
                      use) override {
    if constexpr (has_minds) {
      Context<S> context = changing(scratch);
      const auto use_with = [&](void* host) { use(state_.minds, {*forest(), tick(), host}); };
      if constexpr (requires { &S::with_host; }) {
        S::with_host(context, use_with);
      } else {
        use_with(&context);
      }
    }
  }
  void bind_params() override { typed_params_ = Declarer::fill<typename S::Params>(params()); }
  void clear_scene() override {
    if constexpr (requires { &S::empty_state; }) {
      state_ = S::empty_state(typed_params_);
    } else {
      state_ = {};
    }
  }
  void create_scene(Scratch& scratch) override { S::create(changing(scratch)); }
  void step_scene(Scratch& scratch) override { S::step(changing(scratch)); }
  void apply_to_scene(const Event& event, Scratch& scratch) override {
    Commands::dispatch(event, [&](const auto& command) { S::apply(changing(scratch), command); });
  }
  void react(Change change, Scratch& scratch) override { S::react(changing(scratch), change); }
  void draw_scene(Canvas& canvas, Scratch& scratch) const override {
    std::unique_ptr<WorldOf> ahead;
    try {
      ahead = started(scratch);
    } catch (const ScriptError&) {
      S::draw(looking(scratch), canvas);
      throw;
    }
    S::draw((ahead ? *ahead : *this).looking(scratch), canvas);
  }
  void inspect_scene(const View& view, Inspection& inspection, Scratch& scratch) const override {
    S::inspect(looking(scratch), view, inspection);
  }
  void scene_fields(Archive& archive) override { state_.fields(archive); }
  void validate_scene(Scratch& scratch) const override { S::validate(looking(scratch)); }

  typename S::Params typed_params_;
  typename S::State state_;
};

}  // namespace sandpit::sim
