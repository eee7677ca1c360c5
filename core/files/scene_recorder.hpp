#pragma once

#include <map>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/platform/output_file.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {

/// Writes one of our own scenes as a recording: compressed, if the name ends in .gz or .zst. A new file grows
/// as the scene runs, so that an editor can follow it. Failures are InputErrors.
class SceneRecorder {
 public:
  /// An earlier file stays as it is until `finish`.
  explicit SceneRecorder(const std::string& path);
  /// For a game, which the editor follows. An earlier file is written over at once, and each frame explains
  /// every agent. `source` goes in the header, unless it is null.
  SceneRecorder(const std::string& path, const Value& source);

  /// With the shapes and text of the layers that the scene shows at first.
  void add(const World& world, Scratch& scratch) { add(world, scratch, world.seconds(), world.printed()); }
  void add(const World& world, Scratch& scratch, double seconds, Names log);
  /// Hands what has been added to the system.
  void flush();
  /// Frames that are compressed one by one would take several times the room.
  void flush_unless_compressed();
  void finish();

 private:
  void add_changes(const World& world, Value& line);

  // It writes to one of these two.
  std::optional<platform::File> new_file_;
  std::optional<platform::OutputFile> replacement_;
  std::string extension_;
  bool is_for_game_ = false;
  std::string unwritten_;
  Stopwatch since_flush_;
  Map map_;
  std::map<std::string, std::shared_ptr<const bt::Source>> trees_;
};

}  // namespace sandpit::sim
