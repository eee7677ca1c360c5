#pragma once

#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/sim/document.hpp"

/// What other programs have recorded, as scenes that can be watched but not changed. See docs/recordings.md.
namespace sandpit::record {

bool is_recording(const std::string& path);
/// Nothing unless the file is a recording or a tree's log. It reads no more than the first frame; the rest,
/// and its warnings, come through the document's tape. Throws InputError, naming the file.
std::optional<sim::Document> open_recording(const std::string& path, const io::ReadOptions& options = {});

/// The field in which a frame differs from another if its line could not be read.
inline constexpr const char* unreadable_field = "unreadable";
/// Stands for what follows the last frame of a recording that has been read through, such as a line that a
/// crash cut short. Empty if nothing does. `tape` is from `open_recording`.
std::string unreadable_end(const sim::Tape& tape);

}  // namespace sandpit::record
