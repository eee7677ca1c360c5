#include "sandpit/core/lab/unused.hpp"

#include <set>

#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::lab {
namespace {

using WorldTest = std::function<bool(sim::Timeline&)>;

bool is_among(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

Names script_names_of(const sim::Document& document) {
  const std::shared_ptr<const Value> scripts = sim::newest_scripts(document);
  return scripts ? sim::names_in(*scripts) : Names();
}

void visit_nodes(const bt::Node& node, const std::function<void(const bt::Node&)>& visit) {
  visit(node);
  for (const bt::Node& child : node.children) visit_nodes(child, visit);
}

void visit_nodes(const sim::Document& document, const std::function<void(const bt::Node&)>& visit) {
  const Value trees = sim::newest_trees(document);
  for (const std::string& name : sim::names_in(trees)) {
    Warnings given_before;
    const bt::Source tree = bt::Source::from_value(trees.at(name), given_before);
    visit_nodes(tree.root, visit);
    for (const bt::Subtree& subtree : tree.subtrees) visit_nodes(subtree.root, visit);
  }
}

/// What Policy leaves call their networks.
Names networks_asked_for(const sim::Document& document) {
  Names names;
  visit_nodes(document, [&names](const bt::Node& node) {
    if (node.type != "Policy") return;
    const Value* given = node.param("network");
    names.push_back(given != nullptr ? plain_text(*given) : sim::usual_network);
  });
  return names;
}

bool do_scripts_quote(const sim::Document& document, const std::string& name) {
  const std::shared_ptr<const Value> scripts = sim::newest_scripts(document);
  return scripts && std::ranges::any_of(scripts->as_object(), [&name](const auto& script) {
           const std::string& text = script.second.as_text();
           return text.find(cat("'", name, "'")) != std::string::npos ||
                  text.find(cat('"', name, '"')) != std::string::npos;
         });
}

/// Whether its scripts give the scene anything, or the trees any leaf, that the other's do not.
bool declares_more(const sim::Document& document, const sim::Document& other) {
  const std::shared_ptr<const sim::SceneInfo> own = document.info();
  const std::shared_ptr<const sim::SceneInfo> others = other.info();
  const Names leaves = names_of(others->nodes->types);
  bool lacks_a_leaf = false;
  visit_nodes(document,
              [&](const bt::Node& node) { lacks_a_leaf = lacks_a_leaf || !is_among(leaves, node.type); });
  return lacks_a_leaf || own->scripting.hook_count != others->scripting.hook_count ||
         own->layers.size() != others->layers.size() || own->describe() != others->describe();
}

class UsageCheck {
 public:
  UsageCheck(const Experiment& experiment, const Experiment& original)
      : experiment_(experiment), original_(original), ending_(ending_of(experiment)) {
    constexpr std::int64_t most_spread_runs = 16;
    const std::int64_t runs = experiment.run_count();
    for (std::int64_t i = 0; i < most_spread_runs; ++i) samples_.insert(1 + i * runs / most_spread_runs);
    std::int64_t runs_for_each_value = runs;
    for (const Axis& axis : experiment.axes) {
      runs_for_each_value /= std::ssize(axis.values);
      for (std::int64_t i = 0; i < std::ssize(axis.overrides); ++i)
        samples_.insert(1 + i * runs_for_each_value);
    }
  }

  void check_tree(const std::string& name) const {
    if (!experiment_.info().names_own_trees) return;
    const bool was_there = is_among(sim::names_in(sim::newest_trees(original_.scene)), name);
    const auto is_asked_for = [&](const sim::Document& run) {
      return is_among(sim::trees_asked_for(run), name) || (was_there && do_scripts_quote(run, name));
    };
    const auto is_running = [&name](sim::Timeline& timeline) {
      const sim::World& world = timeline.world();
      const int tree = world.forest()->index_of(name);
      return std::ranges::any_of(world.population()->minds(),
                                 [tree](const bt::Mind& mind) { return mind.tree == tree; });
    };
    const auto is_given_by_a_script = [&](const sim::Document& run) {
      return sim::newest_scripts(run) && ever_holds(run, is_running);
    };
    if (in_any_sample(is_asked_for) || in_any_sample(is_given_by_a_script)) return;
    const sim::Document first = experiment_.document_of(1);
    Names others = sim::names_in(sim::newest_trees(first));
    std::ranges::copy(sim::trees_asked_for(first), std::back_inserter(others));
    refuse("no agent runs it", "tree", name, others);
  }

  void check_script(const std::string& name, bool is_an_axis) const {
    const Names known = script_names_of(is_an_axis ? original_.scene : original_.first_variant());
    if (is_among(known, name)) return;
    const std::shared_ptr<const sim::SceneInfo> info = experiment_.first_variant().info();
    if (std::ranges::find(info->contest.hand_ins, name, &sim::HandIn::script) != info->contest.hand_ins.end())
      return;
    // Either way, the script that it was meant to replace would be left to be judged.
    Names hand_ins;
    for (const Axis& axis : original_.axes) {
      if (axis.kind == Axis::Kind::script) hand_ins.push_back(axis.name.substr(axis.name.find(':') + 1));
    }
    if (!is_an_axis && !hand_ins.empty()) refuse("it replaces none of the scene's", "script", name, hand_ins);
    const bool is_mistyped =
        std::ranges::any_of(known, [&name](const std::string& other) { return is_near_miss(name, other); });
    if (is_mistyped) refuse("it replaces none of the scene's", "script", name, known);
    if (!experiment_.info().nodes) return;  // Such a scene calls a function of its scripts by name.
    const auto without = [&name](const sim::Document& run) {
      return run.with({.scripts = {{name, Value()}}});
    };
    const auto adds_to_scene = [&](const sim::Document& run) { return declares_more(run, without(run)); };
    // It may hold functions that the other scripts call.
    const auto changes_the_run = [&](const sim::Document& run) {
      return outcome_of(run) != outcome_of(without(run));
    };
    if (!in_any_sample(adds_to_scene) && !in_any_sample(changes_the_run))
      refuse("nothing calls it, and no tree has a leaf of it", "script", name, known);
  }

  void check_network(const std::string& name) const {
    const auto is_asked_for = [&name](const sim::Document& run) {
      return std::ranges::any_of(networks_asked_for(run), [&name](const std::string& asked) {
        return asked == name || asked.starts_with('{');
      });
    };
    Names others = networks_asked_for(experiment_.document_of(1));
    const auto is_driving = [&](sim::Timeline& timeline) {
      const Names agents = names_of(timeline.world().learners(timeline.scratch()));
      return std::ranges::any_of(timeline.world().policies().entries(),
                                 [&](const sim::Policies::Entry& entry) {
                                   return entry.name == name && is_among(agents, entry.drives);
                                 });
    };
    if (in_any_sample(is_asked_for) ||
        in_any_sample([&](const sim::Document& run) { return ever_holds(run, is_driving); }))
      return;
    sim::Timeline first(experiment_.document_of(1), [](const std::string& /*complaint*/) {}, 0);
    first.step();  // By then, scripts have placed their agents.
    std::ranges::copy(names_of(first.world().learners(first.scratch())), std::back_inserter(others));
    std::ranges::copy(names_of(first.world().policies().entries()), std::back_inserter(others));
    refuse("no Policy leaf names it, and it drives no agent", "network", name, others);
  }

 private:
  [[noreturn]] static void refuse(const char* reason, const char* kind, const std::string& name,
                                  const Names& known) {
    std::set<std::string> others(known.begin(), known.end());
    others.erase(name);
    const std::string start = cat("the ", kind, " ", quote(name), " is not used: ", reason);
    if (others.empty()) throw InputError(start);
    const std::string advice = unknown_name(kind, name, {others.begin(), others.end()});
    throw InputError(start + advice.substr(advice.rfind("; did you mean")));
  }

  bool in_any_sample(const std::function<bool(const sim::Document&)>& holds) const {
    return std::ranges::any_of(samples_,
                               [&](std::int64_t run) { return holds(experiment_.document_of(run)); });
  }

  /// Plays a run until `test` holds or the run ends.
  bool play_until(sim::Timeline& timeline, const WorldTest& test) const {
    while (!test(timeline)) {
      const bool is_over = timeline.tick() >= experiment_.ticks || timeline.world().fault() != nullptr ||
                           (ending_ && ending_->holds(timeline.world(), timeline.scratch()));
      if (is_over) return false;
      timeline.step();
    }
    return true;
  }

  /// A run that a script's error ends proves nothing, so it counts as a use. Its row will give the error.
  bool ever_holds(const sim::Document& run, const WorldTest& test) const {
    try {
      sim::Timeline timeline(run, [](const std::string& /*complaint*/) {}, 0);
      if (play_until(timeline, test) || timeline.world().fault() != nullptr) return true;
      timeline.step();  // Scripts place their agents in the first tick, which the experiment may leave out.
      return test(timeline);
    } catch (const ScriptError&) {
      return true;
    }
  }

  /// How a run ends, without its hash, which covers the scripts' texts.
  std::string outcome_of(const sim::Document& run) const {
    try {
      sim::Timeline timeline(run, nullptr, 0);
      play_until(timeline, [](sim::Timeline& /*timeline*/) { return false; });
      std::string outcome = cat(timeline.tick());
      for (const double value : timeline.world().metrics(timeline.scratch()))
        outcome += " " + metric_field(value);
      timeline.world().visit_agents(timeline.scratch(), [&outcome](const sim::Agent& agent) {
        outcome += cat(" ", agent.position.x, ",", agent.position.y);
      });
      return outcome;
    } catch (const InputError& error) {
      return error.what();
    }
  }

  const Experiment& experiment_;
  const Experiment& original_;
  std::optional<Condition> ending_;
  std::set<std::int64_t> samples_;  ///< The numbers of some runs, among which is one of each variant.
};

}  // namespace

void refuse_unused_code(const Experiment& experiment, const Experiment& original, const Names& given) {
  const UsageCheck usage(experiment, original);
  const auto check = [&usage](const std::string& axis, bool is_varied) {
    const std::string name = axis.substr(axis.find(':') + 1);
    if (axis.starts_with("tree:")) usage.check_tree(name);
    if (axis.starts_with("script:")) usage.check_script(name, is_varied);
    if (axis.starts_with("network:")) usage.check_network(name);
  };
  for (const std::string& axis : given) check(axis, false);
  for (const Axis& axis : experiment.axes) {
    if (axis.kind != Axis::Kind::parameter) check(axis.name, true);
  }
}

}  // namespace sandpit::lab
