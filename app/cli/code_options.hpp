#pragma once

#include "app/cli/command.hpp"

/// --script, --tree, --network and --policy.
namespace sandpit::app::cli {

/// {name: text}, of each --script.
Value scripts_of(const Arguments& arguments);
/// At tick 0 they replace what the scene starts from. Later they are events.
void apply_code_options(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document);

}  // namespace sandpit::app::cli
