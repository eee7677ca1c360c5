#pragma once

#include "sandpit/core/embed/editions.hpp"
#include "sandpit/core/files/scene_recorder.hpp"

namespace sandpit::embed {

/// Records a game's world. Its time only ever goes forward, also over a rollback. If the file cannot be
/// written any further, that is logged once, and the game goes on.
class GameRecorder {
 public:
  /// Throws InputError if the file cannot be made. `origin` is that of the Source.
  GameRecorder(const std::string& path, const Value& origin, Log log);

  /// For the log of the next frame.
  void note(std::string line);
  void add(const sim::World& world, sim::Scratch& scratch, double seconds_since_last);
  /// A game may pause, or crash, after any step.
  void end_step();
  void flush();

 private:
  void attempt(const std::function<void()>& write);

  std::optional<sim::SceneRecorder> recorder_;
  Log log_;
  Names notes_;
  double seconds_ = 0;
};

}  // namespace sandpit::embed
