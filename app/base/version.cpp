#include "app/base/version.hpp"

namespace sandpit::app {

const char* version() { return SANDPIT_VERSION; }

}  // namespace sandpit::app
