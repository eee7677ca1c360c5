#include <utility>

#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "app/cli/tree_log.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/record/recording.hpp"
#include "sandpit/core/record/tree_log.hpp"

namespace sandpit::app::cli {
namespace {

class MockTrace final : public bt::Observer {
 public:
  explicit MockTrace(const bt::Tree& tree) : tree_(tree) {}

  void entered(int step) override { note("enter ", step, ""); }
  void ticked(int step) override { note("tick ", step, ""); }
  void exited(int step, bt::Exit reason) override {
    note("exit ", step, " " + bt::exit_names[static_cast<int>(reason)]);
  }

  Names events;

 private:
  void note(const char* verb, int step, const std::string& rest) {
    if (tree_.steps[step].type->name == "Mock")
      events.push_back(cat(verb, tree_.origins[step]->label(), rest));
  }

  const bt::Tree& tree_;
};

/// A scene's own leaves cannot run without it; say so, where "unknown node type" would mislead.
void refuse_scene_leaves(const bt::Tree& tree, const bt::Library& standard, const sim::Catalog& catalog) {
  for (const bt::Problem& problem : tree.problems) {
    for (const sim::SceneType* scene : catalog.scenes) {
      const sim::SceneInfo& info = scene->info;
      if (standard.find(problem.node->type) != nullptr || !info.nodes ||
          info.nodes->find(problem.node->type) == nullptr)
        continue;
      throw InputError(cat(problem.path, ": ", problem.node->type, " needs its scene; use sandpit run ",
                           info.name, " --tree NAME=TREE"));
    }
  }
}

int trace_tree(const Arguments& arguments, const sim::Catalog& catalog) {
  if (record::is_tree_log(arguments.text("TREE"))) return print_tree_log(arguments);
  if (record::is_recording(arguments.text("TREE")))
    throw InputError(
        cat(arguments.text("TREE"), " is a recording; open it in the editor, or with sandpit run"));
  if (!arguments.has("--ticks")) throw InputError("--ticks is required");
  if (arguments.has("--summary")) throw InputError("--summary is for a log, and this is a tree");
  const sim::Tick ticks = arguments.integer("--ticks", 0, 0, sim::max_tick);
  const bt::Library library = bt::Library::standard();
  Warnings warnings;
  const bt::Source source =
      catalog.load_tree(arguments.text("TREE"), nullptr, warnings, read_options_of(arguments));
  log::warnings(std::exchange(warnings, {}));  // A misspelt key may be why it does not compile.
  bt::Keys shared_keys;
  const bt::Tree tree = at_place(arguments.text("TREE"), warnings, [&] {
    bt::Tree compiled = bt::compile_draft(source, library, shared_keys);
    refuse_scene_leaves(compiled, library, catalog);
    compiled.require_sound();
    warnings.insert(warnings.end(), compiled.warnings.begin(), compiled.warnings.end());
    return compiled;
  });
  log::warnings(warnings);

  bt::Mind mind(tree);
  bt::Blackboard shared = bt::blackboard_for(shared_keys);
  Random random(arguments.integer("--seed", 1, 0, sim::max_seed));
  MockTrace trace(tree);
  for (sim::Tick tick = 0; tick < ticks; ++tick) {
    trace.events.clear();
    Warnings errors;
    const bt::Status status =
        bt::tick(tree, mind,
                 {.tick = tick, .shared = &shared, .random = &random, .observer = &trace, .errors = &errors});
    for (const std::string& error : errors) log::warning(cat("tick ", tick, ": ", error));
    print(io::json_line(Value::Object{{"tick", tick},
                                      {"status", bt::status_names[static_cast<int>(status)]},
                                      {"events", Value(trace.events)}}) +
          "\n");
  }
  return done;
}

}  // namespace

Command tree_command() {
  return {
      "tree",
      "Run a behavior tree without a scene, and print one line of JSON for each tick, which says what its "
      "Mock leaves and placeholders did. Given a BehaviorTree.CPP log, print its transitions instead.",
      {{"TREE", "", "A tree file (.json or .xml), or a log (.btlog or .db3).", true},
       {"--ticks", "N",
        "Run ticks 0 to N - 1. A root that has finished starts again on the next tick. This option is "
        "required for a tree."},
       {"--summary", "", "For a log, print each node's counts and running time instead of the transitions."},
       {"--seed", "S", "The seed for nodes that choose at random, such as RandomFallback. Default: 1."}},
      trace_tree,
      false,
      true};
}

}  // namespace sandpit::app::cli
