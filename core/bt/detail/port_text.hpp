#pragma once

#include "sandpit/core/base/value.hpp"

namespace sandpit::bt {

/// The list of "1,2,3", "1;2;3" or "[1, 2, 3]". Any other text stays as it is.
Value numbers_in(const std::string& text);

}  // namespace sandpit::bt
