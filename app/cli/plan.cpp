#include <utility>

#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "sandpit/core/bt/planning.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::cli {
namespace {

/// Nothing is run, so an operator's body may use a scene's or a game's own nodes. Only what planning reads
/// has to be sound.
void check_planning_nodes(const bt::Tree& tree, const bt::Library& library) {
  for (const bt::Problem& problem : tree.problems) {
    const bt::NodeType* type = library.find(*problem.node);
    const std::string_view family = type == nullptr               ? ""
                                    : type->belongs_in != nullptr ? type->belongs_in
                                                                  : std::string_view(type->name);
    if (family == "Planner" || problem.path == "blackboard")
      throw InputError(cat(problem.path, ": ", problem.message));
  }
}

/// Outside a scene there is nothing to ask, so to call one of its functions is an error.
bt::Library library_for_planning(const sim::Catalog& catalog) {
  bt::Library library = bt::Library::standard();
  for (const sim::SceneType* scene : catalog.scenes) {
    if (scene->info.nodes && library.functions.empty()) library.functions = scene->info.nodes->functions;
  }
  for (bt::Function& function : library.functions) {
    function.call = [](const bt::Visit& /*visit*/, const bt::Datum& /*argument*/) -> double {
      throw InputError(
          "it asks about a scene, and there is none here; plan with a key in its place, or run the scene");
    };
  }
  return library;
}

int planner_of(const bt::Tree& tree, const Arguments& arguments) {
  const std::vector<int> planners = bt::planners_in(tree);
  if (planners.empty()) throw InputError("this tree has no Planner");
  Names names;
  for (const int step : planners) names.emplace_back(bt::label_of(tree, step));
  if (arguments.has("--planner"))
    return planners[index_of_name("planner", arguments.text("--planner"), names)];
  if (planners.size() > 1)
    throw InputError(cat("this tree has several planners (", join(names), "); name one with --planner"));
  return planners.front();
}

int print_plan(const Arguments& arguments, const sim::Catalog& catalog) {
  const std::string& file = arguments.text("FILE");
  const bt::Library library = library_for_planning(catalog);
  Warnings warnings;
  const bt::Source source = catalog.load_tree(file, nullptr, warnings, read_options_of(arguments));
  log::warnings(std::exchange(warnings, {}));
  bt::Keys shared_keys;
  const bt::Tree tree = at_place(file, warnings, [&] {
    bt::Tree compiled = bt::compile_draft(source, library, shared_keys);
    check_planning_nodes(compiled, library);
    warnings.insert(warnings.end(), compiled.warnings.begin(), compiled.warnings.end());
    return compiled;
  });
  bt::Mind mind(tree);
  bt::Blackboard shared = bt::blackboard_for(shared_keys);
  for (const std::string& assignment : arguments.all("--set")) {
    at_place("--set", [&] {
      const auto [name, text] = split_assignment(assignment);
      const bool is_shared = name.starts_with('$');
      const bt::Keys& keys = is_shared ? shared_keys : tree.keys;
      const bt::KeySpec* key = find_named("key", bt::key_for_team(name, 0), keys);
      const bt::Datum value = bt::datum_from(ParamSpec{.name = name, .type = ParamType::any}.parse(text));
      if (key->type != bt::DatumType::any && key->type != bt::type_of(value))
        throw InputError(
            cat("the key ", quote(name), " holds ", bt::datum_type_names[static_cast<int>(key->type)]));
      (is_shared ? shared : mind.board)[key - keys.data()].value = value;
    });
  }
  const int planner = at_place(file, [&] { return planner_of(tree, arguments); });
  Warnings errors;
  const bt::PlanAnswer plan = bt::first_plan({tree, mind, shared_keys, shared}, planner, errors);
  log::warnings(warnings);
  // An operator whose cost is unknown might have made a cheaper plan.
  if (!errors.empty()) throw InputError(cat(file, ": ", errors.front()));
  Value answer = Value::Object{{"goal", plan.goal},
                               {"found", plan.is_found},
                               {"cost", plan.is_found ? Value(plan.cost) : Value()},
                               {"steps", Value(plan.steps)}};
  if (!plan.is_found) answer.set("reason", plan.reason);
  if (plan.has_given_up) answer.set("gave_up", true);
  print(io::json_line(answer) + "\n");
  return done;
}

}  // namespace

Command plan_command() {
  return {"plan",
          "Plan from a tree's starting values, and print the goal, the cost and the steps as JSON. With no "
          "plan, print the reason.",
          {{"FILE", "", "A tree file with a Planner in it.", true},
           {"--set", "KEY=VALUE", "Start a key at another value.", false, true},
           {"--planner", "NAME", "Which one, if the tree has several."}},
          print_plan,
          false,
          true};
}

}  // namespace sandpit::app::cli
