#pragma once

#include "sandpit/core/lab/results.hpp"

/// Version 1 of a sweep's CSV had a number in place of no value: a metric's `none`, 0 where its `needs` was
/// not met, and -1 for a script's optional metric. These bring such rows to version 2, and leave others as
/// they are.
namespace sandpit::lab {

/// Rows of another experiment keep their fingerprint, and so stay those of another.
void migrate_rows(Results& results, const Experiment& experiment);

/// For the shards of a sweep whose experiment is not at hand. Returns the scripts' metrics that hold a -1
/// which may or may not be a value; those stay as they are.
Names migrate_rows(std::vector<Results>& parts, const sim::Catalog& catalog);

}  // namespace sandpit::lab
