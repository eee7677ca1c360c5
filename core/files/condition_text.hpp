#pragma once

#include "sandpit/core/sim/scene_info.hpp"

/// The text of a condition over metrics, as scenes and experiments store it. `lab::Condition` runs it.
namespace sandpit::sim {

/// The word, number, sign or bracket that follows `token`, which is a part of `text`. Empty at the end.
std::string_view next_condition_token(std::string_view text, std::string_view token);

/// How two numbers are compared.
struct Relation {
  const char* sign;
  bool below;
  bool equal;
  bool above;

  /// Null if that is no such sign.
  static const Relation* of(std::string_view sign);
  /// With `no_value` on either side, only != holds.
  bool holds(double left, double right) const;
};

/// Before `missing(NAME)`, a metric with no value was a number, such as -1, when it was compared with 0 or
/// less. This rewrites such a condition so that it holds just when it did.
std::string migrate_condition(std::string_view text, const SceneInfo& info);

}  // namespace sandpit::sim
