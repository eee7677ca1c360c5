#pragma once

#include "sandpit/core/bt/population.hpp"

namespace sandpit::bt {

struct Breakpoint {
  enum class On : std::uint8_t { enter, success, failure, halt, change };

  std::string tree;
  std::string target;  ///< A node's path, or for `change` a key.
  On on = On::enter;
  int agent = -1;  ///< -1 is any.

  bool operator==(const Breakpoint&) const = default;
  void declare(Declarer& field);
  std::string summary() const;
  /// False once an edit has removed its node or key.
  bool has_target(const Forest& forest) const;

  static Breakpoint from_value(const Value& value, Warnings& warnings);
  Value to_value() const;
};

inline const Names breakpoint_kinds{"enter", "success", "failure", "halt", "change"};

struct Hit {
  Breakpoint breakpoint;
  int agent = -1;  ///< -1 for a shared key.
};

/// The state itself records what happened on its last tick, so this needs no hooks, and gives the same answer
/// whichever way that tick was reached.
std::optional<Hit> first_hit(const std::vector<Breakpoint>& breakpoints, const Forest& forest,
                             const Population& population, std::int64_t tick);

}  // namespace sandpit::bt
