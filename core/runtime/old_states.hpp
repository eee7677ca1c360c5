#pragma once

#include "sandpit/core/base/value.hpp"

/// For the upgrades of states that release 2 saved, when each scene kept its agents in a way of its own.
namespace sandpit::runtime {

/// The values are as they are in the saved JSON.
struct OldAgent {
  int id = 0;
  std::string name;
  int team = 0;
  double radius = 0;
  Value position;
  Value velocity;
  Value facing;
  Value random;
};

/// Gives the state a cast, with nobody in it.
void add_cast(Value& state);
/// Ids must rise. Returns its walker, which lasts until the next call.
Value& add_to_cast(Value& state, const OldAgent& agent);
/// Gives the state those members of `runtime::State` that it lacks, with a role for each of the cast.
void add_roles(Value& state, const Names& trees);

/// From version 1 of the playground's state to version 2.
void upgrade_playground(Value& state);
/// A role kept one reason, for its running leaf. That becomes the beginning of the leaf's branch.
void keep_reasons_by_branch(Value& state);
/// Whether two states of the playground differ in their seed, or in what their events have placed.
bool differ_in_what_was_placed(const Value& saved, const Value& replayed);

}  // namespace sandpit::runtime
