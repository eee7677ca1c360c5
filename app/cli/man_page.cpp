#include "app/base/version.hpp"
#include "app/cli/command.hpp"

namespace sandpit::app::cli {
namespace {

/// One line of running text.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text)
    line += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : std::string(1, letter);
  return line + "\n";
}

std::string entry(std::string_view term, std::string_view meaning) {
  return cat(".TP\n.B\n", roff(term), roff(meaning));
}

}  // namespace

std::string man_page(const sim::Catalog& catalog) {
  std::string page = cat(".TH SANDPIT 1 \"\" \"sandpit ", version(),
                         "\"\n.SH NAME\nsandpit \\- an editor for game-AI experiments\n.SH SYNOPSIS\n",
                         roff("sandpit [SCENE|FILE] [OPTIONS]"), ".br\n", roff("sandpit COMMAND [ARGUMENTS]"),
                         ".SH COMMANDS\n");
  std::vector<Command> all = commands();
  all.insert(all.begin(), editor_command());
  for (const Command& command : all) {
    page += cat(".SS sandpit ", command.name, "\n", roff(command.help));
    for (const Option& option : command.all_options())
      page += entry(cat(option.name, " ", option.value), option.help);
  }
  page += ".SH SCENES\n";
  for (const sim::SceneType* scene : catalog.scenes) page += entry(scene->info.name, scene->info.summary);
  return cat(page, ".SH EXIT STATUS\n", entry("0", "Done."), entry("1", "A check failed."),
             entry("2", "Bad usage or input."), ".SH FILES\n", entry("~/.config/sandpit", "Settings."),
             entry("~/.local/share/sandpit", "Best scores, with their replays."),
             entry("~/.local/state/sandpit", "Unsaved work, for recovery after a crash."), ".SH SEE ALSO\n",
             roff("The manual in share/doc/sandpit/docs."));
}

}  // namespace sandpit::app::cli
