#include "app/cli/code_options.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/tree_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {
namespace {

/// The scripts as they will stand.
std::shared_ptr<const Value> apply_scripts(const Arguments& arguments, sim::Document& document,
                                           std::vector<sim::Event>& events) {
  const sim::SceneInfo& info = document.scene->info;
  std::shared_ptr<const Value> newest = sim::newest_scripts(document);
  if (!arguments.has("--script")) return newest;
  if (!info.scripting) throw InputError(cat("--script: the scene ", info.name, " takes no scripts"));
  const Value scripts = scripts_of(arguments);
  for (const auto& [name, text] : scripts.as_object()) {
    newest = sim::with_script(newest, name, text);
    Warnings none;
    if (document.tick > 0) {
      events.push_back(info.read_event(sim::command(sim::SetScript::name, {{"name", name}, {"source", text}}),
                                       document.tick, none));
      continue;
    }
    document.saved = {};
    document.drop_first_events(sim::SetScript::name, name);
    document.setup.scripts = sim::with_script(document.setup.scripts, name, text);
  }
  if (const auto& problem = sim::load_scripts(info, newest)->problem)
    throw InputError("--script: " + problem->text());
  return newest;
}

/// A new script may lack a leaf that a tree uses.
void check_trees(const Value& trees, const sim::SceneInfo& info) {
  for (const auto& [name, tree] : trees.as_object()) {
    Warnings given_before;
    at_place(cat("--script: the tree ", quote(name)),
             [&, &source = tree] { info.read_tree(source, false, given_before); });
  }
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

std::vector<sim::Event> apply_code_options(const Arguments& arguments, const sim::Catalog& catalog,
                                           sim::Document& document) {
  std::vector<sim::Event> events;
  const std::shared_ptr<const sim::SceneInfo> info =
      sim::info_with(document.scene->info, apply_scripts(arguments, document, events));
  Value trees = sim::newest_trees(document);
  Warnings warnings;
  for (const std::string& assignment : arguments.all("--tree")) {
    at_place("--tree", [&] {
      const auto [name, file] = split_assignment(assignment);
      if (!info->names_own_trees) find_named("tree", name, info->trees);
      const Value tree =
          catalog.load_tree(file, info->nodes.get(), warnings, read_options_of(arguments)).to_value();
      const bool is_used =
          trees.find(name) != nullptr || std::ranges::count(sim::trees_asked_for(document), name) > 0;
      if (!is_used && !arguments.has("--event") && !arguments.has("--script"))
        warnings.push_back(
            cat("--tree: no agent is placed with it: ", unknown_name("tree", name, sim::names_in(trees))));
      trees.set(name, tree);
      Warnings already_given;
      if (document.tick > 0)
        return events.push_back(info->read_event(sim::command("tree", {{"name", name}, {"tree", tree}}),
                                                 document.tick, already_given));
      document.saved = {};
      document.drop_first_events(sim::SetTree::name, name);
      document.setup.set_tree(name, tree);
    });
  }
  log::warnings(warnings);
  if (arguments.has("--script") && !trees.is_null()) check_trees(trees, *info);
  return events;
}

}  // namespace sandpit::app::cli
