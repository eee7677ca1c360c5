#pragma once

#include "sandpit/core/files/detail/plain_scene.hpp"

/// All that sandpit knows of earlier scene files.
namespace sandpit::sim::detail {

/// Which trees and scripts a save from before version 3 has up to its saved tick, if they were edited by
/// hand.
enum class Past : std::uint8_t {
  as_saved,
  as_written,  ///< For a save that is to be replayed, since its start was edited too.
};

/// From a file of any version, and of any version of its scene. Throws InputError for one that is damaged, or
/// newer than this sandpit.
PlainScene migrated(Value file, const SceneInfo& info, Warnings& warnings, Past past = Past::as_saved);

/// What can only be done once `document` has been read from `plain`, but before any edits are made to it.
void finish_migration(PlainScene& plain, Document& document);

/// A save from before version 3 has no record of how it began, so only a replay can show that its seed, map,
/// parameters or events have been edited. False if that would take too long, or could prove nothing.
bool replay_shows_edits(const PlainScene& plain, const Document& document);

}  // namespace sandpit::sim::detail
