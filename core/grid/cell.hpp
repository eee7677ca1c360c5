#pragma once

// Cell is in math, because parameters are made of it. Programs may include it from here too.
#include "sandpit/core/math/cell.hpp"
