#pragma once

// Map is in base, because states and their archives are made of it. Programs may include it from here too.
#include "sandpit/core/base/map.hpp"
#include "sandpit/core/grid/cell.hpp"
