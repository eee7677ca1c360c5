#pragma once

#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::bt {

/// What one agent keeps for one node that needs more than a counter and a timer. It lasts until that node, or
/// one below it, is edited. A loaded one may hold any finite numbers, so the node checks what it reads.
struct NodeData {
  /// Something that the node can make again from its lists. A copy is empty.
  struct Cache {
    Cache() = default;
    Cache(const Cache& /*other*/) {}
    Cache(Cache&&) noexcept = default;
    Cache& operator=(Cache other) noexcept {
      held = std::move(other.held);
      return *this;
    }
    ~Cache() = default;

    std::shared_ptr<void> held;
  };

  int step = 0;
  std::vector<std::vector<double>> lists;
  /// What it last weighed, only for showing. It is saved, but not hashed, and may be null.
  std::shared_ptr<const std::vector<float>> report;
  Stamp reported = 0;  ///< When. Likewise.
  Cache cache;

  void fields(Archive& a) {
    a("step", step);
    a("lists", lists);
    if (!a.has("report", report != nullptr)) return;
    a.counter("report", report);
    a.counter("reported", reported);
  }
};

}  // namespace sandpit::bt
