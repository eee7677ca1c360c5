#include <thread>

#include "app/base/log.hpp"
#include "app/cli/match_options.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_logs.hpp"
#include "app/cli/run_options.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::cli {
namespace {

/// Plays by autopilot, through the same inputs as a person. Returns whether the match reached its last tick.
bool play_match(sim::Timeline& timeline, const net::MatchOptions& options) {
  constexpr int think_ticks = 6;
  timeline.on_complaint(log::warning);
  const std::unique_ptr<net::Match> match = net::Match::open(options, timeline);
  Progress progress(options.last_tick);
  for (sim::Tick thought = -think_ticks; !match->status().is_over();) {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    match->advance();
    progress.show(timeline.tick());
    if (match->status().phase != net::MatchStatus::Phase::playing || timeline.tick() < thought + think_ticks)
      continue;
    thought = timeline.tick();
    const sim::Intent intent = timeline.world().autopilot(match->status().player, timeline.scratch());
    const sim::SceneInfo& info = timeline.world().info();
    if (info.direction_action() != nullptr) match->steer(intent.direction);
    if (intent.dash && info.button_action(0) != nullptr) match->press(0);
  }
  if (match->status().phase == net::MatchStatus::Phase::refused) throw InputError(match->status().text);
  if (match->status().phase == net::MatchStatus::Phase::broken) log::error(match->status().text);
  return match->status().phase == net::MatchStatus::Phase::finished;
}

int run_scene(const Arguments& arguments, const sim::Catalog& catalog) {
  const sim::Tick ticks = arguments.integer("--ticks", 0, 0, sim::max_tick);
  std::optional<net::MatchOptions> match = read_match_options(arguments);
  // Keyframes only cost time unless there is a rewind to come.
  const bool rewinds = arguments.has("--seek") || arguments.has("--join");
  sim::Timeline timeline = open_timeline(arguments, catalog, rewinds ? sim::default_keyframe_budget : 0);
  check_output_files(arguments);
  const sim::Tick seek = arguments.integer("--seek", 0, 0, match ? ticks : timeline.tick() + ticks);

  bool is_whole = true;
  double seconds = 0;
  if (match) {
    match->last_tick = ticks;
    const Stopwatch watch;
    is_whole = play_match(timeline, *match);
    seconds = watch.seconds();
    // From a replay, because a client's own ticks were guesses.
    if (const sim::Tick last = timeline.tick(); RunLogs::are_wanted(arguments) && timeline.seek(0))
      advance(arguments, timeline, last - timeline.tick());
  } else {
    seconds = advance(arguments, timeline, ticks);
  }
  if (arguments.has("--seek")) {
    timeline.on_complaint(log::warning);
    timeline.seek(seek);
  }
  if (arguments.has("--save")) sim::save_scene(timeline.snapshot(), arguments.text("--save"));

  const sim::SceneInfo& info = timeline.world().info();
  Value::Object metrics;
  for (const double value : timeline.world().metrics(timeline.scratch()))
    metrics.emplace_back(info.metrics[metrics.size()].name, value);
  Value report = Value::Object{{"scene", info.name},
                               {"tick", timeline.tick()},
                               {"hash", hex_text(timeline.world().hash())},
                               {"metrics", metrics},
                               {"seconds", seconds}};
  Value forfeits;
  for (const sim::Forfeit& forfeit : timeline.world().forfeits())
    forfeits.push(Value::Object{{"team", forfeit.team}, {"cause", forfeit.cause}});
  if (!forfeits.is_null()) report.set("forfeits", std::move(forfeits));
  if (info.is_recording) {
    report.set("time", timeline.world().seconds());
    report.set("log", Value(timeline.world().printed()));
  }
  print(io::json_line(report) + "\n");
  return is_whole ? done : check_failed;
}

}  // namespace

Command run_command() {
  std::vector<Option> options = run_options();
  options.insert(options.begin() + 1, {"--ticks", "N",
                                       "Run N more ticks; 60 ticks are one second. For a recording, report "
                                       "frame N. In a match, everyone stops at tick N.",
                                       true});
  options.insert(options.end(),
                 {{"--save", "FILE", "Save the scene at the reported tick."},
                  {"--metrics", "FILE.csv", "Write the metrics as CSV, with one row for each tick."},
                  {"--seek", "TICK", "After the run, rewind to TICK and report that tick."}});
  std::ranges::copy(trace_options(), std::back_inserter(options));
  std::ranges::copy(match_options(), std::back_inserter(options));
  return {"run",   "Run a scene without a window, and print its hash and metrics as JSON.",
          options, run_scene,
          true,    true};
}

}  // namespace sandpit::app::cli
