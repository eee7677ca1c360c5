#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/scene_file.hpp"

namespace sandpit::app::cli {
namespace {

std::string metrics_row(sim::Timeline& timeline) {
  std::string row = cat(timeline.tick());
  for (const double value : timeline.world().metrics(timeline.scratch())) row += cat(",", value);
  return row + "\n";
}

/// Returns the seconds spent stepping.
double advance(sim::Timeline& timeline, sim::Tick ticks, std::string* metrics) {
  double seconds = 0;
  Progress progress(ticks);
  for (sim::Tick done = 1; done <= ticks; ++done) {
    const Stopwatch watch;
    timeline.step();
    seconds += watch.seconds();
    if (metrics != nullptr) *metrics += metrics_row(timeline);
    progress.show(done);
  }
  return seconds;
}

int run(const Arguments& arguments, const sim::Catalog& catalog) {
  const sim::Tick ticks = arguments.integer("--ticks", 0, 0, sim::max_tick);
  // Keyframes only cost time unless there is a rewind to come.
  sim::Timeline timeline =
      open_timeline(arguments, catalog, arguments.has("--seek") ? sim::default_keyframe_budget : 0);
  const sim::SceneInfo& info = timeline.world().info();
  const sim::Tick seek = arguments.integer("--seek", 0, 0, timeline.tick() + ticks);

  std::string table = cat("tick,", join(names_of(info.metrics), ","), "\n");
  const double seconds = advance(timeline, ticks, arguments.has("--metrics") ? &table : nullptr);
  if (arguments.has("--metrics")) io::write_file(arguments.text("--metrics"), table);
  if (arguments.has("--seek")) {
    timeline.on_complaint(log::warning);
    timeline.seek(seek);
  }
  if (arguments.has("--save")) sim::save_scene(timeline.snapshot(), arguments.text("--save"));

  Value::Object metrics;
  for (const double value : timeline.world().metrics(timeline.scratch()))
    metrics.emplace_back(info.metrics[metrics.size()].name, value);
  print(io::json_line(Value::Object{{"scene", info.name},
                                    {"tick", timeline.tick()},
                                    {"hash", hex_text(timeline.world().hash())},
                                    {"metrics", metrics},
                                    {"seconds", seconds}}) +
        "\n");
  return done;
}

}  // namespace

Command run_command() {
  std::vector<Option> options = run_options();
  options.insert(options.begin() + 1, {"--ticks", "N", "Run N more ticks; a second is 60.", true});
  options.insert(options.end(), {{"--save", "FILE", "Save the scene at the reported tick."},
                                 {"--metrics", "FILE.csv", "Write the metrics, a row for each tick run."},
                                 {"--seek", "TICK", "Afterwards, rewind to TICK and report that."}});
  return {"run", "Run a scene without a window, and print its hash and metrics as JSON.", options, run};
}

}  // namespace sandpit::app::cli
