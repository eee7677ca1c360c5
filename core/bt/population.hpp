#pragma once

#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt {

/// The minds of a scene's agents, and the blackboard that they share. Whatever removes a mind or changes its
/// tree goes through here, and halts it first: that is how every entered node comes to exit.
class Population {
 public:
  /// What the trees run in; the rest of the Surroundings is the population's own.
  struct Context {
    const Forest& forest;
    std::int64_t tick = 0;
    void* host = nullptr;
    Observer* observer = nullptr;
    int ticks_per_second = sandpit::ticks_per_second;
  };

  Population() = default;
  /// It has no minds yet. The seed is for the nodes that choose at random.
  Population(const Forest& forest, std::uint64_t seed)
      : shared(blackboard_for(forest.shared_keys)), random_(seed) {}
  /// Of minds that ran elsewhere, only to be looked at. They must be in the order of their agents' numbers.
  explicit Population(std::vector<Mind> minds) : minds_(std::move(minds)) {}

  /// In the order of their agents' numbers. One that was removed stays until the next `tick`, with `tree`
  /// intact and nothing running, so that a debugger can see its last moves.
  const std::vector<Mind>& minds() const { return minds_; }
  /// Null if there is none.
  const Mind* find(int agent) const;

  /// This and the next two may be called by leaves. They take effect when the agent that is being ticked has
  /// finished, or otherwise at the next `settle` or `tick`. `add` returns the new agent's number.
  int add(int tree);
  /// Halts that agent's tree and drops its mind.
  void remove(int agent) { requests_.push_back({agent, -1}); }
  /// Halts that agent's tree and starts another of the forest.
  void switch_tree(int agent, int tree) { requests_.push_back({agent, tree}); }
  /// Carries out the requests that are waiting.
  void settle(const Context& context);
  /// For a scene that numbers its agents itself: gives one a new mind at once, or none for a `tree` of -1.
  /// Not for leaves to call.
  void assign(const Context& context, int agent, int tree);

  /// Ticks every mind that existed before the call.
  void tick(const Context& context);
  /// For a scene that chooses who thinks, and gives each its own random generator. `index` is in `minds`.
  void tick_one(const Context& context, std::size_t index, Random& random);
  /// Sets the clock of a mind that keeps its own time. `index` is in `minds`.
  void set_clock(std::size_t index, Stamp clock) { minds_[index].clock = clock; }
  /// Gives an agent that has a mind another one, of the same forest, without halting anything.
  void replace(int agent, Mind mind);
  /// Halts that agent's tree, which starts from its root on the next tick.
  void halt_one(const Context& context, int agent);
  /// The same for every agent.
  void halt_all(const Context& context);
  /// Halts all who run that tree, and clears its nodes' timers and counters. Their keys stay.
  void restart(const Context& context, std::string_view tree);
  /// Follows an edit. Only the nodes that it touches are halted: the others run on, with their timers and
  /// counters. Blackboards keep their values by name. The minds of a tree that has gone are removed.
  void change_forest(const Context& context, const Forest& next);

  /// These throw InputError, having changed nothing. An `agent` of -1 is all that run `tree`.
  void force(const Forest& forest, int agent, std::string_view tree, std::string_view path, Status result);
  /// Writes a key of that agent's, or a shared one if its name begins with "$".
  void set_key(const Context& context, int agent, std::string_view key, const Datum& value);

  void fields(Archive& a);
  /// For checking a loaded state.
  bool fits(const Forest& forest) const;
  /// Whether an agent is about to go.
  bool has_removals() const { return !removed_.empty(); }

  Blackboard shared;
  Warnings errors;  ///< That nodes have newly had, for the host to take away and show. They are not saved.

 private:
  struct Request {
    int agent;
    int tree;  ///< -1 removes.
  };

  Surroundings surroundings(const Context& context) {
    return {context.tick, &shared, &random_, context.host, context.observer, context.ticks_per_second,
            &errors};
  }
  Mind& mind_of(int agent);

  std::vector<Mind> minds_;
  std::vector<int> removed_;
  std::vector<Request> requests_;
  int next_agent_ = 0;
  Random random_;
};

}  // namespace sandpit::bt
