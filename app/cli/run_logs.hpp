#pragma once

#include "app/cli/command.hpp"
#include "sandpit/core/files/scene_recorder.hpp"
#include "sandpit/core/platform/output_file.hpp"
#include "sandpit/core/sim/timeline.hpp"

/// The CSV files that follow a run tick by tick. They are written as it goes, since they can outgrow memory.
namespace sandpit::app::cli {

/// --trace and --trace-every.
std::vector<Option> trace_options();

class RunLogs {
 public:
  /// Opens the files of --metrics and --trace, where they are given, and traces the timeline's present tick.
  RunLogs(const Arguments& arguments, sim::Timeline& timeline);

  static bool are_wanted(const Arguments& arguments) {
    return arguments.has("--metrics") || arguments.has("--trace") || arguments.has("--record");
  }
  /// After each step.
  void record();
  void finish();

 private:
  void trace_agents();
  void write_metrics();

  sim::Timeline& timeline_;
  Names metric_names_;
  std::optional<platform::OutputFile> metrics_;
  std::optional<platform::OutputFile> trace_;
  sim::Tick trace_every_;
  std::optional<sim::SceneRecorder> recorder_;
};

}  // namespace sandpit::app::cli
