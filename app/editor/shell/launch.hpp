#pragma once

#include "app/net/match.hpp"
#include "sandpit/core/files/catalog.hpp"

namespace sandpit::app::editor {

struct Furnishings;

struct LaunchOptions {
  std::string target;  ///< Empty reopens what was open last.
  double scale = 0;    ///< 0 follows the display.
  std::string probe_file;
  std::optional<net::MatchOptions> match;
  io::ReadOptions reading;
};

/// Runs the editor until the user quits. Throws InputError, before any window opens, for a bad target; and
/// NoDisplay.
void launch(const sim::Catalog& catalog, const LaunchOptions& options, const Furnishings& furnishings);

}  // namespace sandpit::app::editor
