#include "sandpit/core/base/error.hpp"

namespace sandpit {

void throw_input_error(const char* message) { throw InputError(message); }

}  // namespace sandpit
