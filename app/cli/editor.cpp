#include "app/cli/match_options.hpp"

#ifdef SANDPIT_HAS_EDITOR
#include "app/editor/panels/panels.hpp"
#include "app/editor/shell/launch.hpp"
#endif

namespace sandpit::app::cli {
namespace {

constexpr const char* headless_commands =
    "These commands need no display: sandpit list, path, run, analyze, tree, sweep, diff and convert; see "
    "sandpit --help";

int open_editor([[maybe_unused]] const Arguments& arguments, [[maybe_unused]] const sim::Catalog& catalog) {
#ifdef SANDPIT_HAS_EDITOR
  editor::LaunchOptions options{
      .target = arguments.has("SCENE_OR_FILE") ? arguments.text("SCENE_OR_FILE") : "",
      .scale = arguments.number("--scale", 0, 0.5, 4),
      .probe_file = arguments.has("--probe") ? arguments.text("--probe") : "",
      .match = read_match_options(arguments),
      .reading = read_options_of(arguments)};
  if (options.match && !arguments.has("--players")) options.match->players = net::until_begun;
  try {
    editor::launch(catalog, options, editor::standard_furnishings());
  } catch (const editor::NoDisplay& error) {
    throw InputError(cat(error.what(), ". ", headless_commands));
  }
  return done;
#else
  throw InputError(cat("this build has no editor (SANDPIT_EDITOR is off). ", headless_commands));
#endif
}

}  // namespace

Command editor_command() {
  Command command{"",
                  "An editor for game-AI experiments. Without a command, sandpit opens the editor.",
                  {{"SCENE_OR_FILE", "",
                    "What to open: a scene's name, a shared link, or the file of a scene, map, tree, "
                    "experiment or recording."},
                   {"--scale", "FACTOR",
                    "Scale the interface by this factor, from 0.5 to 4. Default: the display's own scale."},
                   {"--probe", "FILE",
                    "For UI tests: keep FILE up to date with the editor's state and where its widgets are."}},
                  open_editor,
                  true,
                  true};
  std::ranges::copy(match_options(), std::back_inserter(command.options));
  return command;
}

}  // namespace sandpit::app::cli
