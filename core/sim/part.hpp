#pragma once

#include <memory>

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::sim {

class World;
struct SceneInfo;

/// A scene's caches and buffers. Dropping them at any time changes no result.
using Scratch = std::shared_ptr<void>;

/// Something that a world has besides its scene's own state, such as a map or trees. It owns its commands and
/// its fields, and the World calls its hooks. A part that a world does without has no fields.
class Part {
 public:
  virtual ~Part() = default;

  /// Carries out the event if that is one of its commands, and says whether it was.
  virtual bool apply(const Event& event, World& world, Scratch& scratch) = 0;
  virtual void before_step(World& /*world*/, Scratch& /*scratch*/) {}

  /// Takes from a saved state what decides which fields there are.
  virtual void before_loading(const Value& /*saved*/, World& /*world*/) {}
  virtual void fields(Archive& /*archive*/) {}
  /// Throws InputError if the parts do not fit together.
  virtual void after_loading(World& /*world*/) {}
};

}  // namespace sandpit::sim
