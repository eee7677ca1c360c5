#pragma once

#include "app/editor/model/opener.hpp"

namespace sandpit::app::editor {

/// Puts the user's finished games on the scoreboard, and opens their replays.
class ScoreKeeper {
 public:
  ScoreKeeper(const Services& services, Opener& opener, std::string folder)
      : services_(services), opener_(opener), board_(std::move(folder)) {}

  /// For a game that has just been opened.
  void follow(Workspace& workspace);
  void watch_replay(const Score& score);

 private:
  void add(Score score, const sim::Document& replay);
  /// Reads the board in the background, after `first`.
  void list(const sim::SceneType& scene, const std::function<void()>& first = {});

  Services services_;
  Opener& opener_;
  Scoreboard board_;
};

}  // namespace sandpit::app::editor
