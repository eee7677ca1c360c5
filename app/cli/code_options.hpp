#pragma once

#include "app/cli/command.hpp"

/// --script, --tree, --network and --policy.
namespace sandpit::app::cli {

/// {name: text}, of each --script.
Value scripts_of(const Arguments& arguments);
/// At tick 0 they replace what the scene starts from. Later they are events.
void apply_code_options(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document);
/// For a single run, before the options are applied. A sweep refuses such a tree instead.
void warn_of_unused_trees(const Arguments& arguments, const sim::Document& document);

}  // namespace sandpit::app::cli
