#include "app/version.hpp"

namespace sandpit::app {

const char* version() { return SANDPIT_VERSION; }

}  // namespace sandpit::app
