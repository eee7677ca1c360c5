#pragma once

#include "app/cli/command.hpp"
#include "sandpit/core/sim/timeline.hpp"

/// The options that say what to run, for every command that runs a scene.
namespace sandpit::app::cli {

std::vector<Option> run_options();
/// Opens the scene or file with those options applied, at the tick from which it is to run on.
sim::Timeline open_timeline(const Arguments& arguments, const sim::Catalog& catalog,
                            std::size_t keyframe_budget);

/// The two halves of that. The second returns the events that are still to be added.
sim::Document load_document(const Arguments& arguments, const sim::Catalog& catalog,
                            const char* option = "SCENE_OR_FILE");
std::vector<sim::Event> apply_run_options(const Arguments& arguments, const sim::Catalog& catalog,
                                          sim::Document& document);

/// --threads and --simd.
void apply_compute_options(const Arguments& arguments);

/// Steps, with a progress bar, and writes the files of --metrics and --trace. Returns the seconds spent
/// stepping.
double advance(const Arguments& arguments, sim::Timeline& timeline, sim::Tick ticks);

/// If the timeline is of a recording: reads on to that tick or the end, and logs what is wrong on the way.
void read_recording(sim::Timeline& timeline, sim::Tick tick);

}  // namespace sandpit::app::cli
