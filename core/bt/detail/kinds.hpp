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

/// A port that names a status, as BehaviorTree.CPP does.
struct StatusPort {
  enum class Choice : std::uint8_t { running, success, failure, skipped };
  Choice choice;

  void declare(Ports& port, const char* name, const char* help) {
    port(choice, {.name = name, .help = help, .choices = {"RUNNING", "SUCCESS", "FAILURE", "SKIPPED"}});
  }
  Status status() const { return static_cast<Status>(static_cast<int>(choice) + 1); }
};

void add_scripted_nodes(Library& library);
void add_nav2_nodes(Library& library);

}  // namespace sandpit::bt::detail
