#pragma once

#include "app/editor/model/scoreboard.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// Watches the user's game, and says when it has ended and how it was played. Watching a replay is no game.
class Referee {
 public:
  void note_input() { has_played_ = true; }
  void note_rewind() { was_rewound_ = true; }
  void note_slow_motion() { was_slowed_ = true; }
  /// Once for each life that the user had a hand in. A death counts only at or before `certain_until`.
  std::optional<Score> finished_game(sim::Timeline& timeline, int player,
                                     sim::Tick certain_until = sim::max_tick);

 private:
  bool has_played_ = false;
  bool was_alive_ = false;
  bool was_rewound_ = false;
  bool was_slowed_ = false;
};

}  // namespace sandpit::app::editor
