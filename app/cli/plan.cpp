#include <utility>

#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "sandpit/core/bt/planning.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/timeline.hpp"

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
      throw InputError("it asks about a scene, and there is none here; give the scene's file, with --agent");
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

bt::PlanAnswer plan_from_tree(const Arguments& arguments, const sim::Catalog& catalog, int stages) {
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
  bt::PlanAnswer plan = bt::first_plan({tree, mind, shared_keys, shared}, planner, errors, stages);
  log::warnings(warnings);
  // An operator whose cost is unknown might have made a cheaper plan.
  if (!errors.empty() && !plan.has_given_up) throw InputError(cat(file, ": ", errors.front()));
  return plan;
}

/// It plays on until that agent's planner has an answer.
bt::PlanAnswer plan_in_scene(const Arguments& arguments, const sim::Catalog& catalog, int stages) {
  constexpr sim::Tick most_ticks = 60 * sim::Tick{sim::ticks_per_second};
  if (arguments.has("--set"))
    throw InputError("--set is for a tree; a scene gives its agents their own keys");
  Warnings warnings;
  sim::Timeline timeline(catalog.load_document(arguments.text("FILE"), warnings));
  log::warnings(warnings);
  const std::string& name = arguments.text("--agent");
  for (const sim::Tick last = timeline.tick() + most_ticks; timeline.tick() < last; timeline.step()) {
    const sim::World& world = timeline.world();
    Names names;
    std::vector<int> ids;
    world.visit_agents(timeline.scratch(), [&](const sim::Agent& one) {
      names.emplace_back(one.name);
      ids.push_back(one.id);
    });
    const int id = ids[index_of_name("agent", name, names)];
    const bt::Mind* mind = world.population() != nullptr ? world.population()->find(id) : nullptr;
    if (mind == nullptr) throw InputError(cat(quote(name), " has no tree"));
    const bt::Tree& tree = world.forest()->trees[mind->tree];
    const int planner = planner_of(tree, arguments);
    bt::PlanAnswer plan =
        bt::plan_of({tree, *mind, world.forest()->shared_keys, world.population()->shared}, planner, stages);
    if (mind->data_of(planner) != nullptr && !plan.is_searching) return plan;
  }
  throw InputError(cat(quote(name), " has made no plan after a minute of play"));
}

int print_plan(const Arguments& arguments, const sim::Catalog& catalog) {
  constexpr int most_stages = 1000;
  const auto stages = static_cast<int>(arguments.integer("--search", 0, 1, most_stages));
  const bt::PlanAnswer plan =
      (arguments.has("--agent") ? plan_in_scene : plan_from_tree)(arguments, catalog, stages);
  Value answer = Value::Object{{"goal", plan.goal},
                               {"found", plan.is_found},
                               {"cost", plan.is_found ? Value(plan.cost) : Value()},
                               {"steps", Value(plan.steps)}};
  if (!plan.reason.empty()) answer.set("reason", plan.reason);
  if (plan.has_given_up) answer.set("gave_up", true);
  Value search = Value::Array();
  for (const bt::PlanAnswer::Stage& stage : plan.stages)
    search.push(
        Value::Object{{"steps", Value(stage.steps)}, {"cost", stage.cost}, {"estimate", stage.estimate}});
  if (stages > 0) answer.set("search", search);
  print(io::json_line(answer) + "\n");
  return done;
}

}  // namespace

Command plan_command() {
  return {
      "plan",
      "Run a tree's Planner node, and print the goal, cost and steps of its plan as JSON, or why there is no "
      "plan.",
      {{"FILE", "", "A tree file that has a Planner node. With --agent, give a scene file instead.", true},
       {"--agent", "NAME",
        "Print this agent's plan at the saved tick. If it has none yet, the scene runs until it has one."},
       {"--search", "N", "Also list the first N states that the search expands."},
       {"--set", "KEY=VALUE", "Give a blackboard key another starting value. May be repeated.", false, true},
       {"--planner", "NAME", "The Planner node to use, if the tree has several."}},
      print_plan,
      false,
      true};
}

}  // namespace sandpit::app::cli
