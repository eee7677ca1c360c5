#include "app/cli/run_logs.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::app::cli {

namespace {

/// Empty for no value.
std::string cell_of(double number) { return std::isnan(number) ? "" : cat(number); }

}  // namespace

std::vector<Option> trace_options() {
  return {
      {"--trace", "FILE.csv",
       "Write one CSV row for each agent at each tick, with the columns tick,id,name,team,x,y,vx,vy,state."},
      {"--trace-every", "N", "Trace only the first tick and the ticks that are multiples of N. Default: 1."},
      {"--record", "FILE.jsonl",
       "Record the run, for playback in the editor. The file is compressed if its name ends in .gz or "
       ".zst."}};
}

RunLogs::RunLogs(const Arguments& arguments, sim::Timeline& timeline)
    : timeline_(timeline),
      metric_names_(names_of(timeline.world().info().is_recording ? timeline.world().info().metrics
                                                                  : timeline.document().info()->metrics)),
      trace_every_(arguments.integer("--trace-every", 1, 1, sim::max_tick)) {
  const sim::SceneInfo& info = timeline.world().info();
  if (arguments.has("--trace-every") && !arguments.has("--trace"))
    throw InputError("--trace-every needs --trace");
  if (arguments.has("--metrics")) {
    std::string header = "tick";
    for (const std::string& name : metric_names_) header += "," + io::csv_field(name);
    metrics_.emplace(arguments.text("--metrics")).write(header + "\n");
    if (info.is_recording) write_metrics();  // Its first frame is data like any other.
  }
  if (arguments.has("--record") && info.is_recording)
    throw InputError("--record: this is a recording already");
  if (arguments.has("--record"))
    recorder_.emplace(arguments.text("--record")).add(timeline.world(), timeline.scratch());
  if (!arguments.has("--trace")) return;
  if (!info.has_agents)
    log::warning(cat("--trace: the scene ", info.name, " lists no agents, so the file has no rows."));
  trace_.emplace(arguments.text("--trace")).write("tick,id,name,team,x,y,vx,vy,state\n");
  trace_agents();
}

void RunLogs::trace_agents() {
  // Adding 0 turns -0 into 0.
  const auto pair_text = [](Vec2 pair) { return cat(cell_of(pair.x + 0.0), ",", cell_of(pair.y + 0.0)); };
  timeline_.world().visit_agents(timeline_.scratch(), [&](const sim::Agent& agent) {
    trace_->write(cat(timeline_.tick(), ",",
                      agent.own_id.empty() ? cat(agent.id) : io::csv_field(agent.own_id), ",",
                      io::csv_field(agent.name), ",", agent.team, ",", pair_text(agent.position), ",",
                      pair_text(agent.velocity), ",", io::csv_field(agent.state), "\n"));
  });
}

void RunLogs::record() {
  if (trace_ && timeline_.tick() % trace_every_ == 0) trace_agents();
  if (recorder_) recorder_->add(timeline_.world(), timeline_.scratch());
  if (metrics_) write_metrics();
}

void RunLogs::write_metrics() {
  std::string row = cat(timeline_.tick());
  for (const double value : timeline_.world().metrics_named(metric_names_, timeline_.scratch()))
    row += "," + cell_of(value);
  metrics_->write(row + '\n');
}

void RunLogs::finish() {
  if (metrics_) metrics_->finish();
  if (trace_) trace_->finish();
  if (recorder_) recorder_->finish();
}

}  // namespace sandpit::app::cli
