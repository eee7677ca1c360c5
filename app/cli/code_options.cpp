#include "app/cli/code_options.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/altering.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {
namespace {

void apply_scripts(const Arguments& arguments, sim::Document& document) {
  const Value scripts = scripts_of(arguments);
  at_place("--script", [&] {
    for (const auto& [name, text] : scripts.as_object()) sim::use_script(document, name, text);
    const auto loaded = sim::load_scripts(document.scene->info, sim::newest_scripts(document));
    if (loaded->problem) throw InputError(loaded->problem->text());
  });
}

void apply_tree(const Arguments& arguments, const sim::Catalog& catalog, const std::string& assignment,
                sim::Document& document, Warnings& warnings) {
  const auto [name, file] = split_assignment(assignment);
  const std::shared_ptr<const sim::SceneInfo> info = document.info();
  if (!info->names_own_trees) find_named("tree", name, info->trees);
  const bt::Source tree = catalog.load_tree(file, info->nodes.get(), warnings, read_options_of(arguments));
  const Names trees = sim::names_in(sim::newest_trees(document));
  const bool is_used =
      std::ranges::count(trees, name) + std::ranges::count(sim::trees_asked_for(document), name) > 0;
  if (!is_used && !arguments.has("--event") && !arguments.has("--script"))
    warnings.push_back(cat("--tree: no agent is placed with it: ", unknown_name("tree", name, trees)));
  sim::use_tree(document, name, tree.to_value());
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
  for (const std::string option : {"--network", "--policy"}) {
    for (const std::string& assignment : arguments.all(option)) {
      at_place(option, [&] {
        const auto [name, file] = split_assignment(assignment);
        sim::use_network(document, name, sim::load_network(file, warnings), option == "--policy" ? name : "");
      });
    }
  }
  log::warnings(warnings);
  // A new script may lack a leaf that a tree uses.
  if (arguments.has("--script")) at_place("--script", [&document] { sim::check_code(document); });
}
}  // namespace sandpit::app::cli
