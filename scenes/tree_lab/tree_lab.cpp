#include "scenes/tree_lab/tree_lab.hpp"

#include "scenes/builtin.hpp"

namespace sandpit::scenes::tree_lab {
namespace {

using bt::Status;
using sim::Hue;

constexpr int columns = 90;
constexpr int rows = 2;
constexpr std::size_t kept_results = std::size_t{columns} * rows;
constexpr std::array status_hues{Hue::grey, Hue::blue, Hue::green, Hue::red, Hue::yellow};

bt::Population::Context stage_of(Scene::Context& c) { return {*c.forest, c.tick, &c}; }
Status last_result(const State& state) {
  return state.results.empty() ? Status::idle : static_cast<Status>(state.results.back());
}

Names running_leaves(Scene::ConstContext c) {
  const bt::Tree& tree = c.forest->trees[0];
  Names labels;
  for (std::size_t step = 0; step < tree.steps.size(); ++step) {
    if (tree.steps[step].child_count == 0 && c.state.minds.minds()[0].nodes[step].status == Status::running)
      labels.push_back(tree.origins[step]->label());
  }
  return labels;
}

}  // namespace

void Params::declare(Declarer& param) {
  param(period, {.name = "period",
                 .help = "How many ticks of the scene pass between two ticks of the tree. Timers in the tree "
                         "still follow the time of the scene.",
                 .min = 1,
                 .max = 120,
                 .logarithmic = true});
  param(repeat,
        {.name = "repeat",
         .help = "If on, the tree starts again when its root finishes. If off, the scene ends there."});
}

void State::fields(Archive& a) {
  a("minds", minds);
  a("successes", successes);
  a("failures", failures);
  a("results", results);
}

sim::SceneInfo Scene::describe() {
  return {
      .name = "tree-lab",
      .title = "Tree lab: your own tree",
      .summary =
          "Open a BehaviorTree.CPP file from a robot or a game, and step through it. A node that sandpit "
          "does not know is a placeholder, whose result you set.",
      .things_to_try = {"Open an XML tree with File > Open.",
                        "Select a placeholder, and give it the results RRF in the Inspector.",
                        "Step with the arrow keys, and rewind to see why a branch ran.",
                        "Save the tree as .xml: nothing that was in the file is lost."},
      .layers = {{"results",
                  "One bar for each recent tick of the tree, coloured by the result of the root.",
                  true,
                  {{Hue::blue, "running"},
                   {Hue::green, "success"},
                   {Hue::red, "failure"},
                   {Hue::yellow, "skipped"}}}},
      .metrics = {{"successes", "How many times the root has succeeded."},
                  {"failures", "How many times the root has failed."},
                  {"running", "How many leaves are running."},
                  sim::yes_or_no_metric("over", "This is 1 once the root has finished, if repeat is off.")},
      .tools = {{"halt", "Click to halt the tree.", "\uf04d", Halt::name}},
      .trees = tree_lab_trees(),
      .nodes = std::make_shared<const bt::Library>(bt::Library::standard()),
      .subject = sim::Subject::tree,
      .end_metric = "over"};
}

void Scene::create(Context c) {
  c.state.minds = {*c.forest, c.seed};
  c.state.minds.add(0);
  c.state.minds.settle(stage_of(c));
}

void Scene::apply(Context c, const Halt& /*command*/) { c.state.minds.halt_all(stage_of(c)); }

void Scene::step(Context c) {
  State& state = c.state;
  if ((c.tick - 1) % c.params.period != 0 || (!c.params.repeat && last_result(state) > Status::running))
    return;
  state.minds.tick(stage_of(c));
  const Status result = state.minds.minds()[0].nodes[0].status;
  state.successes += result == Status::success ? 1 : 0;
  state.failures += result == Status::failure ? 1 : 0;
  if (state.results.size() == kept_results)
    state.results.erase(state.results.begin(), state.results.begin() + columns);
  state.results.push_back(static_cast<std::uint8_t>(result));
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  sim::require(state.minds.minds().size() == 1 && !state.minds.has_removals(), "there is one agent");
  sim::require(
      sim::are_counts(state.successes, state.failures) && state.results.size() <= kept_results &&
          std::ranges::all_of(state.results, [](std::uint8_t result) { return result < status_hues.size(); }),
      "the results are in range");
}

std::vector<double> Scene::metrics(ConstContext c) {
  return {static_cast<double>(c.state.successes), static_cast<double>(c.state.failures),
          static_cast<double>(running_leaves(c).size()),
          !c.params.repeat && last_result(c.state) > Status::running ? 1.0 : 0.0};
}

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  constexpr double row_pitch = 2.4;
  canvas.set_bounds({{-1, -6}, {columns, rows * row_pitch}});
  const Names running = running_leaves(c);
  if (c.state.results.empty()) {
    canvas.notice("Step or play. Each bar is one tick of the tree.", sim::Tone::hint);
  } else {
    canvas.notice(cat("Root: ", bt::status_names[c.state.results.back()],
                      running.empty() ? "" : ", in " + running[0],
                      running.size() > 1 ? cat(" and ", running.size() - 1, " more") : ""));
  }
  auto pen = canvas.layer("results");
  for (int i = 0; pen && i < columns * rows; ++i) {
    const int row = i / columns;
    const bool is_past = i < std::ssize(c.state.results);
    pen->box({static_cast<double>(i % columns), row * row_pitch}, {0.4, 0}, 1,
             is_past ? sim::Color(status_hues[c.state.results[i]]) : sim::Color(Hue::grey, 0.15));
  }
}

void Scene::inspect(ConstContext c, const sim::View& /*view*/, sim::Inspection& inspection) {
  const bt::Tree& tree = c.forest->trees[0];
  inspection.section("Tree")
      .row("Nodes", tree.steps.size())
      .row("Placeholders", std::ranges::count_if(
                               tree.origins, [](const bt::Node* node) { return !node->placeholder.empty(); }))
      .row("Running", join(running_leaves(c)));
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  const Names running = running_leaves(c);
  const std::string& result = bt::status_names[static_cast<int>(last_result(c.state))];
  visit({.name = "tree", .state = running.empty() ? result : running[0]});
}

}  // namespace sandpit::scenes::tree_lab
