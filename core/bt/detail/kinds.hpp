#pragma once

#include "sandpit/core/bt/mind.hpp"

/// What the standard nodes share.
namespace sandpit::bt::detail {

struct Composite {
  static constexpr Kind kind = Kind::composite;
};

/// Its counter is the number of the child that it has reached.
struct Serial : Composite {
  static constexpr Progress progress = Progress::at_child;
};

/// It runs its children side by side.
struct Concurrent : Composite {
  static constexpr Progress progress = Progress::by_each_child;
};

struct Decorator {
  static constexpr Kind kind = Kind::decorator;
};

struct Condition {
  static constexpr bool is_condition = true;
};

/// For one that has been through all its children. The last is looked at first, and nearly always settles it.
inline Status unless_all_skipped(const Visit& visit, Status result) {
  for (int child = visit.child_count() - 1; child >= 0; --child) {
    if (visit.child_state(child).status != Status::skipped) return result;
  }
  return Status::skipped;
}

/// A port that names a status as BehaviorTree.CPP does, or a key that holds such a name.
struct StatusPort {
  static inline const Names choices{"RUNNING", "SUCCESS", "FAILURE", "SKIPPED"};
  Loose word;

  explicit StatusPort(const char* initial) : word{std::string(initial)} {}
  void declare(Ports& port, const char* name, const char* help) {
    port(word, {.name = name, .help = help, .choices = choices});
  }
  Status status(const Visit& v) const {
    const auto* text = std::get_if<std::string>(&v.get(word));
    const auto choice = text != nullptr ? std::ranges::find(choices, *text) : choices.end();
    if (choice == choices.end())
      return v.fail(cat("a port needs one of ", join(choices), ", but its key holds ",
                        datum_value(v.get(word)).describe()));
    return static_cast<Status>(choice - choices.begin() + 1);
  }
};

/// Makes `child` the running one, halting the one that was. The counter holds its number.
inline void hand_over(Visit& v, int child) {
  if (v.state().counter != child && v.state().counter < v.child_count()) v.stop(v.state().counter);
  v.state().counter = child;
}

/// A Fallback that tries its children in an order of its own.
struct Chooser : Serial {
  static void enter(Visit& v) {
    for (int child = 0; child < v.child_count(); ++child) v.child_state(child).flags &= ~NodeState::tried;
  }
  /// -1 if there is none.
  static int running_child(const Visit& v) {
    const int child = v.state().counter;
    return child < v.child_count() && v.is_running(child) ? child : -1;
  }
  static bool is_untried(const Visit& v, int child) {
    return (v.child_state(child).flags & NodeState::tried) == 0;
  }

  /// Tries the children that `choose` names, each at most once, until one does not fail or it gives -1.
  template <class Choose>
  static Status try_chosen(Visit& v, Choose choose) {
    for (;;) {
      const int child = choose();
      if (child < 0) return unless_all_skipped(v, Status::failure);
      hand_over(v, child);
      if (const Status status = v.run(child); status != Status::failure && status != Status::skipped)
        return status;
      v.child_state(child).flags |= NodeState::tried;
    }
  }
};

/// A node that its parent reads.
struct Passive {
  static constexpr bool is_passive = true;
  static Status tick(Visit& /*visit*/) { return Status::failure; }
};

void add_utility_nodes(Library& library);
void add_planner_nodes(Library& library);
void add_scripted_nodes(Library& library);
void add_comparing_nodes(Library& library);
void add_nav2_nodes(Library& library);

}  // namespace sandpit::bt::detail
