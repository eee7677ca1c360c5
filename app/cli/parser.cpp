#include <CLI/CLI.hpp>

#include <cstdio>

#include "app/base/log.hpp"
#include "app/base/version.hpp"
#include "app/cli/command.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/input_guard.hpp"
#include "sandpit/core/platform/process.hpp"
#include "sandpit/core/platform/signals.hpp"

namespace sandpit::app::cli {
namespace {

std::string overview(const sim::Catalog& catalog) {
  std::string text = "Commands (sandpit COMMAND --help says more):\n";
  for (const Command& command : commands()) {
    text += cat("  ", command.name, std::string(11 - command.name.size(), ' '), command.help, "\n");
  }
  return cat(text, "\nScenes: ", join(catalog.scene_names()));
}

/// CLI11 would only say that it did not expect the argument.
void check_option_names(const Command& command, const Names& words) {
  Names known{"--help", "--version"};
  for (const Option& option : command.options) {
    if (const std::size_t at = option.name.find("--"); at != std::string::npos)
      known.push_back(option.name.substr(at));
  }
  for (const std::string& word : words) {
    if (word == "--") return;
    if (word.starts_with("--")) index_of_name("option", word.substr(0, word.find('=')), known);
  }
}

int run(Command command, Names words, const sim::Catalog& catalog) {
  command.options = command.all_options();
  check_option_names(command, words);
  CLI::App parser(command.help, command.name.empty() ? "sandpit" : "sandpit " + command.name);
  parser.allow_windows_style_options(false);  // On Windows too, a word that starts with a slash is a path.
  parser.set_version_flag("--version", cat("sandpit ", version()));
  if (command.name.empty()) parser.footer(overview(catalog));
  std::vector<const CLI::Option*> declared;
  for (const Option& option : command.options) {
    const bool flag = option.value.empty() && option.name.starts_with("-");
    CLI::Option* added =
        flag ? parser.add_flag(option.name, option.help)->disable_flag_override()
             : parser.add_option(option.name, CLI::callback_t(), option.help)->type_name(option.value);
    added->required(option.required);
    if (option.repeats) added->take_all();
    if (option.repeats && !option.name.starts_with("-")) added->expected(1, -1)->allow_extra_args();
    declared.push_back(added);
  }
  std::ranges::reverse(words);  // As CLI11 wants them.
  try {
    parser.parse(words);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(cat(error.what(), "; see ", parser.get_name(), " --help"));
  }
  Arguments arguments;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (declared[i]->count() > 0) arguments.given[command.options[i].name] = declared[i]->results();
  }
  command.check_reader_options(arguments);
  return command.run(arguments, catalog);
}

/// A bare word that names nothing is more likely a mistyped command or scene than a missing file.
void check_first_word(const std::string& word, const sim::Catalog& catalog) {
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos || io::file_exists(word)) return;
  Names known = names_of(commands());
  for (const Names& more : {catalog.scene_names(), names_of(catalog.maps), names_of(catalog.examples),
                            names_of(catalog.experiments), names_of(catalog.trees())}) {
    known.insert(known.end(), more.begin(), more.end());
  }
  index_of_name("command, scene or file", word, known);
}

int dispatch(const Names& words, const sim::Catalog& catalog) {
  if (words.empty()) return run(editor_command(), words, catalog);
  for (const Command& command : commands()) {
    if (words[0] != command.name) continue;
    const platform::InputGuard guard;  // The editor has none, since it saves what it opened.
    return run(command, {words.begin() + 1, words.end()}, catalog);
  }
  check_first_word(words[0], catalog);
  return run(editor_command(), words, catalog);
}

}  // namespace

std::vector<Command> commands() {
  return {list_command(),  path_command(),    mapf_command(),       analyze_command(),
          run_command(),   tree_command(),    plan_command(),       sweep_command(),
          check_command(), grade_command(),   tournament_command(), merge_command(),
          diff_command(),  convert_command(), render_command(),     reference_command()};
}

int main(int argc, char** argv, const sim::Catalog& catalog) {
  platform::set_up_console();
  platform::tidy_up_on_signals();
  try {
    const int code = dispatch({argv + 1, argv + argc}, catalog);
    if (std::fflush(stdout) != 0) throw InputError("cannot write to standard output");
    return code;
  } catch (const std::bad_alloc&) {
    log::error("there is not enough memory for this input");
  } catch (const std::exception& error) {
    log::error(error.what());
  }
  return bad_input;
}

}  // namespace sandpit::app::cli
