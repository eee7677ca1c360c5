#pragma once

#include "sandpit/core/runtime/playground.hpp"

namespace sandpit::runtime {

/// Throws InputError unless a new thing could be called that.
void check_new_name(const State& state, std::string_view name);
/// `wanted`, once it has been checked; or, for an empty one, the stem and the first free number from `first`.
std::string name_for(const State& state, const std::string& wanted, std::string_view stem, int first = 1);
/// Throws InputError, suggesting the nearest name.
void check_exists(const State& state, std::string_view name);
/// Returns its name. Throws InputError past the limit.
std::string add_item(State& state, const std::string& name, const std::string& kind, Vec2 at);

/// Runs an edit, and takes it back if it throws InputError. A script's error is no reason to.
void edit_whole(Context c, const std::function<void(Play&)>& edit);

}  // namespace sandpit::runtime
