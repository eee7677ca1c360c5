#pragma once

#include "app/cli/command.hpp"

namespace sandpit::app::cli {

/// `sandpit tree` for a BehaviorTree.CPP log.
int print_tree_log(const Arguments& arguments);

}  // namespace sandpit::app::cli
