#include "sandpit/core/platform/signals.hpp"

namespace sandpit::platform {

// A page gets no signals, and its files go with it.
void tidy_up_on_signals() {}

}  // namespace sandpit::platform
