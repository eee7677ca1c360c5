#pragma once

#include "sandpit/core/runtime/reason.hpp"
#include "sandpit/core/sim/scene.hpp"

namespace sandpit::embed {

/// What one of the game's own entities has besides its mind.
struct Brain {
  std::string name;
  Random random;
  /// Of its own clock, which has `BrainsScene::clock_rate` ticks a second.
  std::int64_t time = 0;
  double remainder = 0;  ///< The part of a tick that rounding has left over.
  runtime::Reason reason;
  Value spare_keys = Value::Object();  ///< What the game has put in keys that the tree does not have.
  Vec2 position;                       ///< Only for recordings.

  void fields(Archive& a);
};

/// Trees with no world round them. Each brain thinks when the game says, and keeps its own time. A tick of
/// the scene is a frame of the game: each brain thinks at most once in it.
struct BrainsScene {
  /// The usual frame rates all divide it, so their timers end on the exact frame.
  static constexpr int clock_rate = 7200;

  struct Params {
    static void declare(Declarer& /*param*/) {}
  };
  struct State {
    bt::Population minds;
    std::vector<Brain> brains;  ///< In the order of the minds.
    int next_id = 0;

    /// In both of those. Throws InputError if there is no such agent.
    std::size_t index_of(int agent) const;
    void fields(Archive& a);
  };
  struct Scratch {
    std::vector<bt::Status> earlier_statuses;  ///< For a `bt::CauseFinder`.
  };
  using Command = std::variant<>;
  using Context = sim::Context<BrainsScene>;
  using ConstContext = sim::ConstContext<BrainsScene>;

  static const sim::SceneType& type();
  /// `world` must be of that type.
  static Context context_of(sim::World& world, sim::Scratch& scratch);
  static bt::Population::Context tree_context(const Context& c) {
    return {*c.forest, c.tick, nullptr, nullptr, clock_rate};
  }

  /// Returns its id. An empty name takes a free one, and an empty `tree` the first.
  static int add(Context c, const std::string& name, std::string_view tree);
  static void remove(Context c, int agent);
  static bool has_thought_in_this_frame(const Context& c, std::size_t index);
  /// Lets `seconds` go by for that brain, and ticks its tree.
  static bt::Status think(const Context& c, std::size_t index, double seconds);

  static sim::SceneInfo describe();
  static void create(Context c) { c.state.minds = {*c.forest, c.seed}; }
  static void react(Context c, sim::Change change);
  static void step(Context /*c*/) {}
  /// It has no commands of its own, so this is never called.
  template <class AnyCommand>
  static void apply(Context /*c*/, const AnyCommand& /*command*/) {}
  static void validate(ConstContext c);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
  static std::vector<double> metrics(ConstContext c) { return {static_cast<double>(c.state.brains.size())}; }
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
};

}  // namespace sandpit::embed
