#pragma once

#include "app/editor/model/backward_search.hpp"
#include "app/editor/model/leaf_log.hpp"
#include "app/editor/model/referee.hpp"
#include "app/net/match.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/lab/condition.hpp"
#include "sandpit/core/lab/difference.hpp"
#include "sandpit/core/sim/history.hpp"
#include "sandpit/core/sim/metric_log.hpp"

namespace sandpit::app::editor {

/// Events that lie close together on the timeline.
struct Marker {
  sim::Tick tick = 0;
  std::string summary;  ///< Of the first.
  int count = 1;
  bool in_play = false;
};

/// The run that a fork left behind, at the same tick.
struct OriginalFrame {
  std::shared_ptr<const sim::World> world;
  sim::Picture picture;
  std::vector<double> metrics;
  std::vector<sim::MetricLog::Sample> plot;
  std::vector<lab::Difference> params;
  std::vector<lab::Difference> fields;
};

/// All that the window knows of a running scene. It never changes once it is published.
struct Frame {
  std::shared_ptr<const sim::World> world;
  sim::Picture picture;
  sim::Inspection inspection;
  std::vector<double> metrics;  ///< The scene's, then the milliseconds that a tick takes.
  std::vector<sim::MetricLog::Sample> plot;
  std::vector<Marker> markers;
  sim::Tick first_tick = 0;
  sim::Tick end_tick = 0;
  std::uint64_t seed = 0;
  std::uint64_t revision = 0;
  std::uint64_t jobs_done = 0;
  std::string undo_label;
  std::string redo_label;
  std::size_t keyframe_bytes = 0;
  bool playing = false;
  std::optional<sim::Tick> seek_target;  ///< While a long seek is under way.
  double ticks_per_second = 0;
  double draw_seconds = 0;
  sim::Marks marks;
  std::vector<LeafLog::Span> leaves;  ///< Of the selected agent.
  bt::Hit hit;                        ///< The latest.
  std::uint64_t hit_count = 0;
  std::vector<sim::Standing> standings;  ///< Best first.
  int player = 0;
  bool is_on_scoreboard = false;          ///< With its replay, and unchanged since: closing it loses nothing.
  std::optional<net::MatchStatus> match;  ///< Of the latest, even if it is over.
  bool is_replay = false;
  std::optional<OriginalFrame> original;
  bool is_catching_up = false;  ///< The original is not at this tick yet.
  std::string stop_problem;     ///< Why the stop condition cannot be read.

  bool in_match() const { return match && !match->is_over(); }
};

inline constexpr double flat_out = 1e9;

/// Plays, seeks and edits one document, a slice of time at a time. It belongs to a Session's thread.
class Engine {
 public:
  Engine(sim::Document document, std::size_t keyframe_budget);

  sim::Timeline& timeline() { return timeline_; }
  std::uint64_t revision() const { return history_.revision(); }

  void edit(const Value& command, sim::History::Gesture gesture);
  /// Starts again at tick 0, after `change` has had its way with the document.
  void restart(std::string label, const std::function<void(sim::Document&)>& change = {},
               sim::History::Gesture gesture = 0);
  void change_marks(const std::string& label, const std::function<void(sim::Marks&)>& change);
  void add_bookmark();
  void undo();
  void redo();

  void play(bool playing);
  bool is_playing() const { return playing_; }
  /// As a multiple of real time, or `flat_out`.
  void set_speed(double speed) { speed_ = speed; }
  void seek(sim::Tick tick);
  /// Pauses, and moves from wherever the last seek was going.
  void step_by(sim::Tick ticks);

  /// To the last tick before this one at which a breakpoint was hit, or the stop condition came true.
  void run_back();
  /// Flat out, until the next such tick or a pause.
  void run_on();

  /// Keeps the run as it is, to go along beside this one. Edits then keep the events that follow them.
  void fork();
  void end_fork();
  /// As it would be saved; nothing without a fork.
  std::optional<sim::Document> original() const;
  void find_first_difference();

  /// A restart or, in a game, a new one.
  void start_over();
  /// In a match, it brings the user's player back.
  void play_again();
  /// Plays from a tick, through one player's eyes.
  void watch(int player, sim::Tick from);
  /// Until it is over, whatever would change the timeline throws InputError, steering and dashing apart.
  void start_match(const net::MatchOptions& options);
  void leave_match();
  /// Hears of each game that the user has played to its end.
  std::function<void(const Score&, const sim::Document& replay)> on_score;

  /// How long until there is work for `advance`; nothing if there never will be.
  std::optional<double> seconds_until_due() const;
  /// Plays or seeks for about one frame's time. Returns whether the world moved.
  bool advance(const sim::Timeline::Interrupt& interrupt);
  Frame frame(sim::View view);

 private:
  struct Original {
    sim::Timeline timeline;
    sim::MetricLog plot;
  };

  void step();
  void after_edit();
  void refuse_in_match() const;
  bool take_as_game_input(const Value& command);
  bool advance_match();
  void record_score(sim::Tick certain_until);
  bool original_lags() const;
  void step_original();
  void search_difference(const sim::Timeline::Interrupt& interrupt);
  std::optional<OriginalFrame> original_frame(const sim::View& view);
  const lab::Condition* stop_condition();
  bool stop_condition_holds();
  void travel(void (sim::History::*direction)());
  std::optional<bt::Hit> breakpoint_hit(const sim::World& world) const;
  void stop_at_breakpoint();
  void search_back(const sim::Timeline::Interrupt& interrupt);
  std::vector<double> metrics();
  std::vector<Marker> markers() const;

  sim::Tick end_tick_ = 0;
  sim::Tick furthest_tick_ = 0;  ///< Ever reached: an undo brings the scrubber's length back to it.
  sim::Timeline timeline_;
  sim::History history_{timeline_};
  sim::MetricLog plot_;
  LeafLog leaves_;
  std::optional<BackwardSearch> search_;
  bool lands_on_hit_ = false;  ///< The seek under way ends at what `search_` found.
  bt::Hit hit_;
  std::uint64_t hit_count_ = 0;
  std::optional<sim::Tick> seek_target_;
  bool playing_ = false;
  double speed_ = 1;
  double ticks_due_ = 0;
  Stopwatch since_advance_;
  double step_seconds_ = 0;
  Stopwatch rate_window_;
  int ticks_in_window_ = 0;
  double ticks_per_second_ = 0;
  Referee referee_;
  std::uint64_t scored_revision_ = 0;
  int player_ = 0;
  std::unique_ptr<net::Match> match_;
  std::optional<net::MatchStatus> match_status_;
  bool is_replay_ = false;  ///< Until it is paused, the controls do nothing.
  std::unique_ptr<Original> original_;
  std::optional<lab::DifferenceSearch> difference_search_;
  sim::Tick search_origin_ = 0;
  std::string stop_text_;
  std::optional<lab::Condition> stop_condition_;
  std::string stop_problem_;
  bool runs_on_ = false;
};

}  // namespace sandpit::app::editor
