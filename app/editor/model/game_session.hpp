#pragma once

#include "app/editor/model/frame.hpp"
#include "app/editor/model/referee.hpp"
#include "sandpit/core/edit/history.hpp"

namespace sandpit::app::editor {

/// The user's place in a game: which player they are, whether they play, watch or are in a match, and their
/// scores. In any other scene it does nothing.
class GameSession {
 public:
  using ScoreListener = std::function<void(const Score&, const sim::Document& replay)>;

  GameSession(sim::Timeline& timeline, const sim::History& history)
      : timeline_(timeline), history_(history) {}

  /// It hears of each game that the user has played to its end.
  void on_score(ScoreListener listener) { on_score_ = std::move(listener); }
  Referee& referee() { return referee_; }
  int player() const { return player_; }
  bool is_out();

  /// For a game that starts anew.
  void reset();
  /// Until `stop_watching`, the controls do nothing.
  void watch(int player);
  void stop_watching() { is_watching_ = false; }
  /// True if the command is a player's action that must not go onto the timeline as an edit.
  bool take_action(const Value& command);
  /// A death counts only at or before `certain_until`.
  void record_score(sim::Tick certain_until = sim::max_tick);

  bool in_match() const { return match_ != nullptr; }
  /// Throws InputError during a match.
  void refuse_in_match() const;
  void start_match(const net::MatchOptions& options);
  bool in_lobby() const { return match_ && match_->status().phase == net::MatchStatus::Phase::waiting; }
  /// Only the host's does anything.
  void begin_match() { match_->begin(); }
  /// The next `advance_match` ends it.
  void leave_match() { match_->leave(); }
  /// Returns whether there is anything new to show.
  bool advance_match();

  void show(Frame& frame);

 private:
  sim::Timeline& timeline_;
  const sim::History& history_;
  ScoreListener on_score_;
  Referee referee_;
  std::uint64_t scored_revision_ = 0;
  int player_ = 0;
  bool is_watching_ = false;
  std::unique_ptr<net::Match> match_;
  std::optional<net::MatchStatus> match_status_;
};

}  // namespace sandpit::app::editor
