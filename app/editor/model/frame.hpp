#pragma once

#include "app/editor/model/activity.hpp"
#include "app/net/match.hpp"
#include "sandpit/core/lab/plain_differences.hpp"
#include "sandpit/core/sim/metric_log.hpp"
#include "sandpit/core/sim/world.hpp"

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
  std::vector<lab::PlainDifference> fields;  ///< The first hundred, with those that only keep books last.
  std::size_t field_count = 0;
  std::string file;  ///< Of a recording that is compared with; empty for a fork's original.
};

/// All that the window knows of a running scene. It never changes once it is published.
struct Frame {
  std::shared_ptr<const sim::World> world;
  sim::Picture picture;
  sim::Inspection inspection;
  double draw_seconds = 0;
  std::uint64_t jobs_done = 0;

  // The document.
  sim::Setup setup;
  sim::Marks marks;
  bool has_map_edits = false;
  bool has_code_edits = false;
  std::shared_ptr<const sim::Event> path_request;  ///< The latest, if there has been one.
  std::uint64_t revision = 0;
  std::string undo_label;
  std::string redo_label;
  std::vector<bool> milestones_in_effect;
  std::size_t keyframe_bytes = 0;

  // Its course.
  std::vector<double> metrics;  ///< The scene's, then the milliseconds that a tick takes.
  std::vector<sim::MetricLog::Sample> plot;
  std::vector<Marker> markers;
  Activity activity;
  sim::Tick first_tick = 0;
  sim::Tick end_tick = 0;
  bool playing = false;
  std::optional<sim::Tick> seek_target;  ///< While a long seek is under way.
  double ticks_per_second = 0;

  // Code.
  sim::Events newer_code;          ///< The last edit to each tree that is edited after this tick.
  bool plays_as_recorded = false;  ///< Playing on leaves those edits where they are.
  bool has_moved_code = false;     ///< The last step of the history brought some back.

  std::shared_ptr<const Value> scripts;  ///< {name: text}, each at its newest; null if there are none.
  std::optional<Fault> fault;            ///< Of a rule, a leaf, a metric or a layer.

  // Placed things.
  std::vector<sim::Thing> things;
  sim::Properties properties;  ///< Of the view's thing.
  Names later_names;           ///< That events give to things at other ticks.

  // Stops.
  bt::Hit hit;  ///< The latest.
  std::uint64_t hit_count = 0;
  std::string stop_problem;  ///< Why the stop condition cannot be read.

  // A game.
  std::vector<sim::Standing> standings;  ///< Best first.
  int player = 0;
  bool is_on_scoreboard = false;          ///< With its replay, and unchanged since: closing it loses nothing.
  std::optional<net::MatchStatus> match;  ///< Of the latest, even if it is over.
  bool is_replay = false;

  // A recording.
  std::optional<sim::Tape::Extent> recording;
  bool is_following = false;

  // A fork.
  std::optional<OriginalFrame> original;
  bool is_catching_up = false;  ///< The original is not at this tick yet.

  bool in_match() const { return match && !match->is_over(); }
};

}  // namespace sandpit::app::editor
