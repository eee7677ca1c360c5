#pragma once

#include "app/net/match.hpp"
#include "sandpit/core/sim/catalog.hpp"

namespace sandpit::app::editor {

struct LaunchOptions {
  std::string target;  ///< Empty reopens what was open last.
  double scale = 0;    ///< 0 follows the display.
  std::string probe_file;
  std::optional<net::MatchOptions> match;
  io::ReadOptions reading;
};

/// No window could be opened.
class NoDisplay : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs the editor until the user quits. Throws InputError, before any window opens, for a bad target.
void launch(const sim::Catalog& catalog, const LaunchOptions& options);

}  // namespace sandpit::app::editor
