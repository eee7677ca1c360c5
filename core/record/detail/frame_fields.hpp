#pragma once

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/record/detail/frame.hpp"

namespace sandpit::record {

/// The same for two values that differ only in the order of their keys, or as 3 does from 3.0.
std::uint64_t content_digest(const Value& value);

/// Shows an archive that does not load what two frames are compared by. The order in which a game wrote its
/// agents, keys, metrics, shapes and log lines does not count, since its threads may race. Nor does a field,
/// key, metric or layer whose name is in `ignored`.
void list_fields(const Frame& frame, const Names& ignored, Archive& archive);

}  // namespace sandpit::record
