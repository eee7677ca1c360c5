#pragma once

#include "sandpit/core/edit/references.hpp"

namespace sandpit::app::editor {

/// A `sim::ScriptRedirector` for Lua. It finds the texts that spell one of the names, and those from which
/// the script may put one together, and the keys of tables that are such a name. All else in the script,
/// comments included, stays as it is.
std::string redirect_script(const std::string& script, const std::string& source, const sim::NameSet& names,
                            const sim::Redirect& redirect);

}  // namespace sandpit::app::editor
