#pragma once

#include "app/editor/model/code_rule.hpp"
#include "app/editor/model/follower.hpp"
#include "app/editor/model/game_session.hpp"
#include "app/editor/model/journal.hpp"
#include "app/editor/model/original.hpp"
#include "app/editor/model/playback.hpp"
#include "app/editor/model/stops.hpp"

namespace sandpit::app::editor {

/// What the user can ask of one document. Its parts hold the state; it only keeps them in step, a slice of
/// time at a time. It belongs to a Session's thread.
class Engine {
 public:
  Engine(const sim::Document& document, std::size_t keyframe_budget);

  sim::Timeline& timeline() { return timeline_; }
  std::uint64_t revision() const { return history_.revision(); }

  void edit(const Value& command, sim::History::Gesture gesture);
  /// Starts again at tick 0, after `change` has had its way with the document.
  void restart(std::string label, const std::function<void(sim::Document&)>& change = {},
               sim::History::Gesture gesture = 0);
  /// Goes on at this tick with a rewritten document, as one step. Unless it `keeps_the_run`, the plots go.
  void revise(std::string label, sim::Document document, bool keeps_the_run);
  /// A restart or, in a game, a new one.
  void start_over();
  /// Gives up a saved state that the events no longer lead to, and runs them under today's rules.
  void replay_anew();
  void change_marks(const std::string& label, const std::function<void(sim::Marks&)>& change);
  /// As part of the edit to that tree that has just been made. `paths` is from `bt::paths_after`.
  void move_breakpoints(const std::string& tree, const std::map<std::string, std::string>& paths);
  void add_bookmark();
  void undo();
  void redo();
  /// Notes the last edit, so that others can tell when it is undone.
  void add_milestone() { milestones_.push_back(history_.last_step()); }
  /// For each of them, in order.
  std::vector<bool> milestones_in_effect() const;

  void play(bool playing);
  bool is_playing() const {
    return playback_.is_playing() || (playback_.is_following() && follower_.is_live());
  }
  /// As a multiple of real time, or `flat_out`.
  void set_speed(double speed) { playback_.set_speed(speed); }
  /// Shows that tick as it was recorded.
  void seek(sim::Tick tick);
  /// A recording is then followed as it grows.
  void go_to_end();
  /// Pauses, and moves from wherever the last seek was going. Forward, that is playing on.
  void step_by(sim::Tick ticks);
  /// To the last tick before this one at which a breakpoint was hit, or the stop condition came true.
  void run_back();
  /// Flat out, until the next such tick or a pause.
  void run_on();

  /// Plays with each tree as it was at each tick, first taking back a move of the newest ones.
  void play_as_recorded();
  /// Brings them back to this tick now.
  void use_newest_code();

  /// Keeps the run as it is, to go along beside this one. Edits then keep the play that follows them.
  void fork();
  /// Goes on with a fork whose original was saved.
  void resume_fork(const sim::Document& original);
  /// For a recording: another goes along beside it, in an original's place.
  void compare_with(const sim::Document& other);
  void end_fork();
  /// As it would be saved; nothing without a fork.
  std::optional<sim::Document> original() const;
  void find_first_difference();

  /// In a lobby, it begins the match; in a match, it brings the user's player back.
  void play_again();
  /// Plays from a tick, through one player's eyes.
  void watch(int player, sim::Tick from);
  /// Until it is over, whatever would change the timeline throws InputError, the player's actions apart.
  void start_match(const net::MatchOptions& options);
  /// Takes the host's lobby into its countdown.
  void begin_match();
  void leave_match();
  void on_score(GameSession::ScoreListener listener) { game_.on_score(std::move(listener)); }

  /// What the frames' `activity` is to be of.
  void watch_activity(Watch wanted) { journal_.watch(std::move(wanted)); }

  /// How long until there is work for `advance`; nothing if there never will be.
  std::optional<double> seconds_until_due() const;
  /// Plays or seeks for about one frame's time. Returns whether the world moved.
  bool advance(const sim::Interrupt& interrupt);
  Frame frame(sim::View view);

 private:
  /// False if the tick was broken off.
  bool step();
  void prepare_to_play();
  void after_edit();
  /// An edit is meant to mend a script's error, so it goes in just before the tick that failed.
  void go_before_fault();
  /// Pauses, and says so once.
  void stop_for(const Fault& fault);
  void travel(void (sim::History::*direction)());
  bool advance_match();
  /// Returns whether there is anything new to show.
  bool follow_recordings(const sim::Interrupt& interrupt);
  void refuse_changes() const;
  bool original_lags() const { return original_ && !navigator_.is_searching() && original_->lags(); }

  sim::Timeline timeline_;
  sim::History history_{timeline_};
  Playback playback_;
  Follower follower_{timeline_};
  bool is_left_alone_;  ///< The user has yet to choose a tick, so a recording that grows is followed.
  Navigator navigator_{timeline_};
  CodeRule code_{timeline_, history_};
  Stops stops_{timeline_};
  Journal journal_;
  GameSession game_{timeline_, history_};
  std::optional<Original> original_;
  std::vector<std::uint64_t> milestones_;
  std::optional<Fault> reported_fault_;
};

}  // namespace sandpit::app::editor
