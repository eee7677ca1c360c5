#pragma once

#include "sandpit/core/lab/experiment.hpp"

namespace sandpit::lab {

/// Throws InputError, with the nearest name, if the experiment varies a tree, script or network that nothing
/// uses: its rows would seem to be about something that never ran. `given` adds those that were put into its
/// scene, named as axes are, and `original` is the experiment before that. Where scripts decide what is used,
/// it plays a few runs to find out.
void refuse_unused_code(const Experiment& experiment, const Experiment& original, const Names& given);

inline void refuse_unused_code(const Experiment& experiment) {
  refuse_unused_code(experiment, experiment, {});
}

}  // namespace sandpit::lab
