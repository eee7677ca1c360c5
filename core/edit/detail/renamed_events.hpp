#pragma once

#include "sandpit/core/edit/detail/new_names.hpp"

namespace sandpit::sim::detail {

/// Gives things their new names in the events that place them and are done to them. `document.events` must be
/// the events for which `names` was made, but for their references. It may gain and lose events; the position
/// of its saved state follows.
void rename_in_events(Document& document, const NewNames& names, bool agents_have_first_names);

}  // namespace sandpit::sim::detail
