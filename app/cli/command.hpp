#pragma once

#include <functional>
#include <map>

#include "sandpit/core/files/catalog.hpp"

/// Commands are declared as data, which keeps CLI11's heavy header in one file.
namespace sandpit::app::cli {

enum ExitCode : std::uint8_t { done = 0, check_failed = 1, bad_input = 2 };

struct Option {
  /// "--ticks" or "-o,--out" for an option, or "MAP" for a positional argument.
  std::string name;
  /// How its value is shown in the help; empty for a flag and for a positional argument.
  std::string value;
  std::string help;
  bool required = false;
  bool repeats = false;
};

/// What was typed. The readers throw InputError, naming the option.
class Arguments {
 public:
  std::map<std::string, Names, std::less<>> given;

  bool has(std::string_view name) const { return given.contains(name); }
  const std::string& text(std::string_view name) const;
  Names all(std::string_view name) const { return has(name) ? given.find(name)->second : Names(); }
  std::int64_t integer(std::string_view name, std::int64_t fallback, std::int64_t min,
                       std::int64_t max) const;
  double number(std::string_view name, double fallback, double min, double max) const;
  /// A cell of `map`.
  Cell cell(std::string_view name, const Map& map) const;
  /// The position of the value among `choices`; the first is the default.
  std::size_t choice(std::string_view name, const Names& choices) const;
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<int(const Arguments&, const sim::Catalog&)> run;
  /// Each adds the options of those files to `options`.
  bool reads_maps = false;
  bool reads_trees = false;

  std::vector<Option> all_options() const;
  /// Throws InputError for an option that says how to read a map or a tree, when none is to be read.
  void check_reader_options(const Arguments& arguments) const;
};

Command editor_command();
Command list_command();
Command path_command();
Command mapf_command();
Command analyze_command();
Command run_command();
Command tree_command();
Command plan_command();
Command sweep_command();
Command check_command();
Command grade_command();
Command tournament_command();
Command merge_command();
Command diff_command();
Command render_command();
Command convert_command();
Command reference_command();
/// All but the editor's, which has no name.
std::vector<Command> commands();
/// In roff.
std::string man_page(const sim::Catalog& catalog);

/// The whole program: parses the command line, runs the command, and returns the exit code.
int main(int argc, char** argv, const sim::Catalog& catalog);

/// Writes results to stdout.
void print(std::string_view text);
/// Loads a map, and logs the warnings.
Map load_map(const sim::Catalog& catalog, const Arguments& arguments, std::string_view option);
/// For a command that reads one file, to which each of them must apply.
io::ReadOptions read_options_of(const Arguments& arguments);
/// Only the `wanted` options, for one of the several files that a command reads.
io::ReadOptions read_options_of(const Arguments& arguments, const Names& wanted);
/// For one of the files of --tree.
io::ReadOptions read_options_for_tree(const Arguments& arguments, const std::string& file);
/// Splits "NAME=VALUE".
std::pair<std::string, std::string> split_assignment(const std::string& text);

}  // namespace sandpit::app::cli
