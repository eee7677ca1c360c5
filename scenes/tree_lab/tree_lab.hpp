#pragma once

#include "sandpit/core/sim/scene.hpp"

/// One tree, with no world round it: for stepping through a tree from another program.
namespace sandpit::scenes::tree_lab {

struct Params {
  int period = 1;
  bool repeat = true;

  void declare(Declarer& param);
};

struct State {
  bt::Population minds;
  int successes = 0;
  int failures = 0;
  std::vector<std::uint8_t> results;  ///< The root's latest statuses, oldest first.

  void fields(Archive& a);
};

struct Halt {
  static constexpr const char* name = "halt";
  static constexpr const char* help = "Halts the tree, so that its next tick starts at the root.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  static void declare(Declarer& /*field*/) {}
};

struct Scene {
  using Params = tree_lab::Params;
  using State = tree_lab::State;
  struct Scratch {};
  using Command = std::variant<Halt>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void apply(Context c, const Halt& command);
  static void react(Context /*c*/, sim::Change /*change*/) {}
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
};

}  // namespace sandpit::scenes::tree_lab
