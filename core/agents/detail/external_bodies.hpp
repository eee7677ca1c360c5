#pragma once

#include "sandpit/core/agents/router.hpp"
#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents::detail {

/// Lets the walkers that a game moves take a step like any other, and then takes that step back. What is left
/// of it is their wish.
class ExternalBodies {
 public:
  /// Before the step. The walker must stay at its address.
  void rehearse(Walker& walker, Router& router);
  /// After it.
  void put_back();

 private:
  struct Original {
    Walker* walker;
    Vec2 position;
    Vec2 velocity;
  };

  std::vector<Original> originals_;
};

}  // namespace sandpit::agents::detail
