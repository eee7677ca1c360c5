#pragma once

#include "sandpit/core/files/catalog.hpp"

namespace sandpit::scenes {

/// Every scene, map and example that sandpit ships.
sim::Catalog catalog();

}  // namespace sandpit::scenes
