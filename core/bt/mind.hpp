#pragma once

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/base/ticks.hpp"
#include "sandpit/core/bt/node_data.hpp"
#include "sandpit/core/bt/tree.hpp"

namespace sandpit::bt {

/// All that one agent keeps for one node.
struct NodeState {
  /// What happened on the tick `visited`, and two marks of the engine's: `child_ran` and `tried`.
  enum Flag : std::uint8_t { entered = 1, succeeded = 2, failed = 4, child_ran = 8, tried = 16, erred = 32 };

  Status status = Status::idle;  ///< Running, or how it last ended; idle if it was halted.
  Status forced = Status::idle;  ///< Unless idle, the result that it gives without running.
  std::uint16_t flags = 0;
  std::int32_t counter = 0;  ///< The node's own; 0 on entry.
  Stamp since = 0;           ///< The time of entry, unless the node changes it.
  Stamp visited = 0;

  /// Whether that happened to the node on that tick.
  bool did(Flag flag, Stamp tick) const { return visited == tick && (flags & flag) != 0; }
  /// For people to read, when two states are compared.
  std::string text() const;
};

}  // namespace sandpit::bt

template <>
inline constexpr bool sandpit::is_plain_data<sandpit::bt::NodeState> =
    std::has_unique_object_representations_v<sandpit::bt::NodeState>;

namespace sandpit::bt {

/// One agent's state for one tree: flat arrays, and no pointers.
struct Mind {
  int agent = 0;
  int tree = 0;   ///< In the forest, if there is one.
  int leaf = -1;  ///< The last step without children that ran on, or else the last that was ticked.
  /// For a mind that keeps its own time, what its timers read. At 0 they read the tick.
  Stamp clock = 0;
  int team = 0;  ///< As of its latest tick, if its tree has "$team." keys.
  std::vector<NodeState> nodes;
  Blackboard board;
  std::vector<NodeData> data;  ///< For the few nodes that have any, in the order of their steps.
  /// The latest of each node that has had one. They are only for showing, and are not saved.
  std::vector<std::pair<int, std::string>> errors;
  /// Halts that a node's status does not show, since it was skipped or ticked again on the same tick. They
  /// too are not saved.
  std::vector<std::pair<int, Stamp>> hidden_halts;

  Mind() = default;
  /// A mind that has not yet run, with the keys at their first values.
  explicit Mind(const Tree& definition)
      : nodes(definition.steps.size()), board(blackboard_for(definition.keys)) {}
  /// What its timers read on that tick.
  Stamp time_at(Stamp tick) const { return clock != 0 ? clock : tick; }
  /// Whether that node was halted on that tick, which must be the latest.
  bool was_halted(int step, Stamp tick) const;
  /// Null if that node has none.
  const NodeData* data_of(int step) const;
  /// That of the node which made a report last. Null if none has.
  const NodeData* latest_report() const;
  void fields(Archive& a);
  /// Whether a loaded mind has the nodes and keys of that tree.
  bool fits(const Tree& definition) const;
};

/// Hears every entry, tick and exit.
class Observer {
 public:
  virtual ~Observer() = default;
  /// A node starts. `step` is its place in the tree's `steps`.
  virtual void entered(int step) = 0;
  /// A node is ticked, whether it has just started or runs on.
  virtual void ticked(int step) = 0;
  /// A node ends or is halted. Every entry has exactly one exit.
  virtual void exited(int step, Exit reason) = 0;
};

/// What trees run in.
struct Surroundings {
  std::int64_t tick = 0;
  Blackboard* shared = nullptr;  ///< Needed if a tree has "{$keys}".
  Random* random = nullptr;      ///< Needed for RandomFallback.
  void* host = nullptr;          ///< The game, for its own leaves.
  Observer* observer = nullptr;
  int ticks_per_second = sandpit::ticks_per_second;
  Warnings* errors = nullptr;  ///< Gets a sentence when a node has an error that it did not have before.
};

/// Ticks the root once. Loops run an instant child once a tick, and retries have a budget, so it always
/// returns. It allocates nothing unless texts or lists are at work.
Status tick(const Tree& tree, Mind& mind, const Surroundings& surroundings);
/// Exits every running node, deepest first and left to right. Given a step, only that branch is halted.
void halt(const Tree& tree, Mind& mind, const Surroundings& surroundings, int step = 0);

/// A node's view of the tick.
class Visit {
 public:
  struct Walk {
    const Tree& tree;
    Mind& mind;
    const Surroundings& surroundings;
    Stamp now;
    Stamp time = mind.time_at(now);
    mutable int repeats_left = 100'000;
  };

  /// The engine makes one for each node that it ticks.
  Visit(const Walk& walk, int index)
      : walk_(walk), step_(walk.tree.steps[index]), state_(walk.mind.nodes[index]), index_(index) {}

  /// This agent's state for this node.
  NodeState& state() const { return state_; }
  /// The rest of that state, which is empty at first. The reference lasts until another node is ticked.
  NodeData& data() const;
  /// The tick that is being run.
  Stamp now() const { return walk_.now; }
  /// What timers read. It is `now`, unless the mind keeps its own time.
  Stamp time() const { return walk_.time; }
  /// Since `state().since`.
  double seconds_passed() const {
    return static_cast<double>(time() - state_.since) / walk_.surroundings.ticks_per_second;
  }
  /// Since `state().since`, with `seconds` rounded to whole ticks.
  bool has_passed(double seconds) const {
    return time() - state_.since >= seconds * walk_.surroundings.ticks_per_second - 0.5 + 1e-9;
  }
  /// The number of the agent whose tree this is.
  int agent() const { return walk_.mind.agent; }
  /// The tree that the node is in.
  const Tree& tree() const { return walk_.tree; }
  /// The generator to draw from, so that a run can be replayed.
  Random& random() const { return *walk_.surroundings.random; }
  /// The game, as it was given in the Surroundings. `Host` must be that object's type.
  template <class Host>
  Host& host() const {
    return *static_cast<Host*>(walk_.surroundings.host);
  }

  /// Disabled children do not count.
  int child_count() const { return step_.child_count; }
  /// A child's view, through which a parent reads a passive one.
  Visit visit_of(int child) const { return {walk_, step_.first_child + child}; }
  /// Ticks a child, which is entered first unless it is running.
  Status run(int child);
  /// For a child that this node has ticked before, and has not reset since. If that has ended, it is not
  /// taken to start anew: its preconditions are not tested, and `was_reset` is false for it.
  Status run_again(int child);
  /// Whether this tick is its first since its parent began, or began it anew.
  bool was_reset() const { return was_reset_; }
  /// Whether the node was entered on this tick.
  bool has_just_entered() const { return has_just_entered_; }
  /// For a loop that may go round within one tick. It comes out false once the tree has done that too often.
  bool may_repeat() const { return walk_.repeats_left-- > 0; }

  /// For a type that `keeps_places`: the children as written, of which a disabled one is skipped.
  int place_count() const {
    return has_places() ? static_cast<int>(step_.extras->places.size()) : child_count();
  }
  /// Ticks the child in that place, or gives `skipped` for a disabled one.
  Status run_place(int place) {
    return child_in(place) == Extras::disabled ? Status::skipped : run(child_in(place));
  }
  /// Halts the child in that place, if it is running.
  void stop_place(int place) const {
    if (child_in(place) != Extras::disabled) stop(child_in(place));
  }
  /// The number of the child in that place, or `Extras::disabled`.
  int child_in(int place) const {
    return place >= place_count() ? Extras::disabled : has_places() ? step_.extras->places[place] : place;
  }
  /// Whether the last child as written is disabled.
  bool ends_disabled() const { return step_.extras != nullptr && step_.extras->ends_disabled; }

  /// Shows the message on the node, and returns failure.
  Status fail(const std::string& message) const;
  /// The same for an InputError from `work`, which otherwise gives the result.
  template <class Work>
  Status attempt(const Work& work) const {
#ifdef __cpp_exceptions
    try {
      return work();
    } catch (const InputError& error) {
      return fail(error.what());
    }
#else
    return work();
#endif
  }

  /// This agent's state for one of the children.
  NodeState& child_state(int child) const { return walk_.mind.nodes[step_.first_child + child]; }
  /// Whether that child has been entered and has not yet exited.
  bool is_running(int child) const { return child_state(child).status == Status::running; }
  /// Does nothing unless the child is running. The engine halts whatever a finished node leaves running.
  void stop(int child, Exit reason = Exit::halted) const {
    Visit(walk_, step_.first_child + child).stop_self(reason);
  }
  /// Null unless the child is of that type.
  template <class T>
  const T* child_as(int child) const {
    const Tree::Step& step = walk_.tree.steps[step_.first_child + child];
    return step.type->name == T::name ? static_cast<const T*>(step.instance) : nullptr;
  }

  /// The value of a key, which is empty while the key is unset.
  const Datum& read(Slot slot) const { return entry(slot).value; }
  /// Returns false, and changes nothing, if the key has another type.
  bool write(Slot slot, const Datum& value) const;
  /// The key's value together with the tick on which it last changed.
  Entry& entry(Slot slot) const {
    return slot.shared ? (*walk_.surroundings.shared)[slot.index_for(walk_.mind.team)]
                       : walk_.mind.board[slot.index];
  }
  /// The type that a key holds.
  DatumType type_at(Slot slot) const {
    return slot.shared ? type_of(read(slot)) : walk_.tree.keys[slot.index].type;
  }
  /// The port's constant, or the value of its key.
  const Datum& get(const Loose& port) const { return port.slot ? read(port.slot) : port.value; }

  /// The formula's value. It may throw InputError, so use it in an `attempt`.
  double get(const Formula& port) const {
    if (const double* number = port.sole_key ? std::get_if<double>(&read(port.sole_key)) : nullptr)
      return *number;
    return port.expression ? port.expression.number(*this) : port.value;
  }

  /// The same as a `T`. A number from a key is clamped to the declared range.
  template <class T>
  decltype(auto) get(const In<T>& port) const {
    if constexpr (std::is_same_v<T, Datum>) {
      return port.slot ? read(port.slot) : port.value;
    } else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, double>) {
      if (!port.slot) return T{port.value};
      const double* number = std::get_if<double>(&read(port.slot));
      return static_cast<T>(
          std::clamp(number != nullptr ? *number : number_in(port.slot, port.value), port.min, port.max));
    } else if constexpr (std::is_same_v<T, bool>) {
      const bool* flag = port.slot ? std::get_if<bool>(&read(port.slot)) : &port.value;
      return flag != nullptr ? *flag : number_in(port.slot, port.value ? 1 : 0) != 0;
    } else {
      const T* held = port.slot ? std::get_if<T>(&read(port.slot)) : nullptr;
      return held != nullptr ? *held : port.value;
    }
  }

 private:
  friend Status bt::tick(const Tree&, Mind&, const Surroundings&);
  friend void bt::halt(const Tree&, Mind&, const Surroundings&, int);

  bool has_places() const { return step_.extras != nullptr && !step_.extras->places.empty(); }
  void read_senses() const;
  Status tick_self();
  Status tick_with_scripts();
  Status run_type();
  /// Idle if none of them decides.
  Status test_preconditions();
  Status run_scripts_after(Status status) const;
  void note_error(const std::string& message) const;
  /// For a key that holds no number. It is an error unless that is a flag, or a text that spells one of the
  /// two.
  double number_in(Slot slot, double fallback) const;
  SANDPIT_COLD void note_unset(Slot slot) const;
  SANDPIT_COLD void note_hidden_halt() const;
  bool has_inputs() const;
  void stop_self(Exit reason);
  void leave(Exit reason);

  const Walk& walk_;
  const Tree::Step& step_;
  NodeState& state_;
  int index_;
  bool was_reset_ = false;
  bool has_just_entered_ = false;
  bool stays_unreset_ = false;
};

}  // namespace sandpit::bt
