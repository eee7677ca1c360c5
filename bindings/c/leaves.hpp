#pragma once

#include "bindings/c/boundary.hpp"

namespace sandpit::c_api {

/// `key_units` are those of the points in ports. Without a world, they are only declared. Throws InputError.
embed::GameLeaves leaves_of(std::span<const sandpit_leaf> leaves, sandpit_world* world,
                            const Units& key_units);

}  // namespace sandpit::c_api
