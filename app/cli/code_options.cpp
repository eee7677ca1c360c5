#include "app/cli/code_options.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/submission.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {
namespace {

void apply_scripts(const Arguments& arguments, sim::Document& document) {
  const Value scripts = scripts_of(arguments);
  at_place("--script", [&] {
    document = document.with({.scripts = scripts.as_object()});
    sim::check_scripts_load(document);
  });
}

void apply_tree(const Arguments& arguments, const sim::Catalog& catalog, const std::string& assignment,
                sim::Document& document, Warnings& warnings) {
  const auto [name, file] = split_assignment(assignment);
  const std::shared_ptr<const sim::SceneInfo> info = document.info();
  if (!info->names_own_trees) find_named("tree", name, info->trees);
  const Value tree = catalog.load_tree_for(*info, file, warnings, read_options_for_tree(arguments, file));
  document = document.with({.trees = {{name, tree}}});
}

void apply_players(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  std::map<int, lab::Submission> by_team;
  for (const std::string& assignment : arguments.all("--player")) {
    const auto [name, file] = split_assignment(assignment);
    const std::int64_t team = parse_integer(name).value_or(-1);
    if (team < 0 || team >= bt::team_count)
      throw InputError(cat("expected a team from 0 to ", bt::team_count - 1, ", but found ", quote(name)));
    lab::add_file(by_team[static_cast<int>(team)], file, catalog);
  }
  for (const auto& [team, given] : by_team)
    at_place(cat("team ", team), [&, &number = team, &files = given] {
      document = document.with({.players = {{number, files.script, files.tree}}});
    });
}

}  // namespace

Value scripts_of(const Arguments& arguments) {
  Value scripts = Value::Object();
  for (const std::string& assignment : arguments.all("--script")) {
    at_place("--script", [&] {
      const auto [name, file] = split_assignment(assignment);
      scripts.set(name, io::read_text_file(file));
    });
  }
  return scripts;
}

void apply_code_options(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  Warnings warnings;
  if (arguments.has("--script")) apply_scripts(arguments, document);
  for (const std::string& assignment : arguments.all("--tree"))
    at_place("--tree", [&] { apply_tree(arguments, catalog, assignment, document, warnings); });
  at_place("--player", [&] { apply_players(arguments, catalog, document); });
  for (const std::string option : {"--network", "--policy"}) {
    for (const std::string& assignment : arguments.all(option)) {
      at_place(option, [&] {
        const auto [name, file] = split_assignment(assignment);
        sim::Overrides::Network network{name, sim::load_network(file, warnings)};
        if (option == "--policy") network.drives = name;
        document = document.with({.networks = {network}});
      });
    }
  }
  log::warnings(warnings);
  // A new script may lack a leaf that a tree uses.
  if (arguments.has("--script")) at_place("--script", [&document] { sim::check_code(document); });
}
void warn_of_unused_trees(const Arguments& arguments, const sim::Document& document) {
  if (arguments.has("--event") || arguments.has("--script") || !document.scene->info.names_own_trees) return;
  const Names trees = sim::names_in(sim::newest_trees(document));
  const Names asked_for = sim::trees_asked_for(document);
  for (const std::string& assignment : arguments.all("--tree")) {
    const std::string name = at_place("--tree", [&] { return split_assignment(assignment).first; });
    if (std::ranges::find(trees, name) == trees.end() &&
        std::ranges::find(asked_for, name) == asked_for.end())
      log::warning(cat("--tree: no agent is placed with it: ", unknown_name("tree", name, trees)));
  }
}

}  // namespace sandpit::app::cli
