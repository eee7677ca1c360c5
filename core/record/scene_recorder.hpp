#pragma once

#include <map>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::record {

/// Writes one of our own scenes as a recording: compressed, if the name ends in .gz or .zst. The file grows
/// as it runs, so that an editor can follow it. Failures are InputErrors.
class SceneRecorder {
 public:
  explicit SceneRecorder(const std::string& path);

  /// With the shapes and text of the layers that the scene shows at first.
  void add(const sim::World& world, sim::Scratch& scratch);
  /// Call it at the end.
  void flush();

 private:
  void add_changes(const sim::World& world, Value& line);

  platform::File file_;
  std::string extension_;
  std::string unwritten_;
  Stopwatch since_flush_;
  Map map_;
  std::map<std::string, std::shared_ptr<const bt::Source>> trees_;
};

}  // namespace sandpit::record
