#pragma once

#include <map>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/platform/output_file.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::record {

/// Writes one of our own scenes as a recording: compressed, if the name ends in .gz or .zst. A new file grows
/// as the scene runs, so that an editor can follow it. An earlier file stays as it is until `finish`.
/// Failures are InputErrors.
class SceneRecorder {
 public:
  explicit SceneRecorder(const std::string& path);

  /// With the shapes and text of the layers that the scene shows at first.
  void add(const sim::World& world, sim::Scratch& scratch);
  void finish();

 private:
  void add_changes(const sim::World& world, Value& line);
  void flush();

  // It writes to one of these two.
  std::optional<platform::File> new_file_;
  std::optional<platform::OutputFile> replacement_;
  std::string extension_;
  std::string unwritten_;
  Stopwatch since_flush_;
  Map map_;
  std::map<std::string, std::shared_ptr<const bt::Source>> trees_;
};

}  // namespace sandpit::record
