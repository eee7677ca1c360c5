#pragma once

#include "sandpit/core/files/detail/plain_scene.hpp"

/// Version 3 of the scene format, which leads with the work: to and from the plain form.
namespace sandpit::sim::detail {

Value laid_out(Value plain, const SceneInfo& info);
/// Finds what has been edited by hand. The file must have passed its checksum. Throws InputError.
PlainScene unfolded(Value file, const SceneInfo& info);

/// Of the parts of a save that only sandpit may write: its tick, its state and "as_saved".
std::uint64_t checksum_of_save(const Value& file);

}  // namespace sandpit::sim::detail
