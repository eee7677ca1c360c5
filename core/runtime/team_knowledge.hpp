#pragma once

#include "sandpit/core/agents/actor.hpp"

namespace sandpit::runtime {

/// What the agents of one team know between them. Each answer goes through all the cast.
class TeamKnowledge {
 public:
  TeamKnowledge(agents::Stage& stage, int team) : stage_(stage), team_(team) {}

  /// Whether it is a friend, or in sight and noticed.
  bool senses(int agent) const;
  /// Where it is, or else where it was last seen. Nothing if none of them remembers it.
  std::optional<Vec2> place_of(int agent) const;
  /// The item as they believe it to be. It has a carrier only if they sense that.
  agents::Item account_of(const agents::Item& item) const;

 private:
  /// Null if none of them has one.
  const agents::Sighting* latest_sighting(int id) const;

  agents::Stage& stage_;
  int team_;
};

}  // namespace sandpit::runtime
