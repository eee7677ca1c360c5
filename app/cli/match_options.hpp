#pragma once

#include "app/cli/command.hpp"
#include "app/net/match.hpp"

/// What the editor and `run` share for hosting and joining.
namespace sandpit::app::cli {

std::vector<Option> match_options();
/// Nothing unless --host or --join is given.
std::optional<net::MatchOptions> read_match_options(const Arguments& arguments);

}  // namespace sandpit::app::cli
