#pragma once

namespace sandpit::app {

/// "1.2.3"
const char* version();

}  // namespace sandpit::app
