#include "sandpit/core/script/program.hpp"

#include "sandpit/core/script/leaf.hpp"
#include "sandpit/core/script/members.hpp"

namespace sandpit::script {
namespace {

constexpr auto type_words = std::to_array<sim::ScriptWord>({
    {"", "Point", "vector", "A position, in cells. The centre of a cell has whole coordinates."},
    {"vector", "x", "number",
     "The x component. Make a vector with vector(x, y), or from an agent or a table with vector(other). "
     "Vectors can be added, subtracted and compared, and multiplied or divided by a number."},
    {"vector", "y", "number", "The y component, which grows downward."},
    {"vector", "length", "fun(): number", "Returns the length of the vector."},
    {"vector", "unit", "fun(): vector",
     "Returns the vector scaled to a length of 1. The zero vector stays zero."},
    {"vector", "limited", "fun(most: number): vector",
     "Returns the vector, shortened to the length most if it is longer."},
    {"vector", "distance", "fun(other: vector): number", "Returns the distance between two points."},
    {"vector", "dot", "fun(other: vector): number", "Returns the dot product."},
    {"vector", "cross", "fun(other: vector): number",
     "Returns the 2D cross product, which is positive if other points clockwise from this vector on the "
     "screen."},
    {"vector", "angle", "fun(): number",
     "Returns the direction in radians. 0 is right, and angles grow clockwise on the screen."},
    {"vector", "rotated", "fun(angle: number): vector",
     "Returns the vector turned clockwise on the screen by an angle in radians."},
    {"", "Status", R"("success"|"failure"|"running")",
     "The result of a leaf. A leaf may also return true for success and false for failure."},
    {"", "Colour", R"("ink"|"paper"|"grey"|"blue"|"sky"|"green"|"yellow"|"orange"|"red"|"purple")",
     "The name of a colour. The exact shade depends on the theme."},
    {"", "Setting",
     "{name: string, default?: any, min?: number, max?: number, help?: string, unit?: string, type?: "
     "string, choices?: string[], logarithmic?: boolean}",
     "Describes a parameter, or a leaf's port. The type is number, integer, boolean or text, and is inferred "
     "from the default if you leave it out. A port can also have the type point, any, or key (a blackboard "
     "key to write). Ports of the types place, agent, route, zone, door and item are picked on the map."},
    {"", "Leaf",
     "{name: string, help?: string, ports?: Setting[], tick: (fun(agent: agent, world: world, ports: "
     "ports): Status|boolean), "
     "enter?: fun(agent: agent, world: world, ports: ports), exit?: fun(agent: agent, world: world, ports: "
     "ports, reason: string), for_hand_ins?: boolean}",
     "Describes a leaf node. enter runs when the leaf starts, tick runs in each tick, and exit runs once "
     "when the leaf ends, with the reason success, failure or halted. A student's tree may use a leaf from "
     "the scene's own scripts only if for_hand_ins is true."},
    {"", "Metric",
     "{name: string, help?: string, unit?: string, optional?: boolean, yes_or_no?: boolean, value: "
     "(fun(world: world): number|boolean|nil)}",
     "Describes a metric. The function value must not change the scene. It returns nil for no value: "
     "averages and checks leave such runs out, and count them. Set optional if missing values are expected. "
     "For a yes_or_no metric that is not optional, nil means no."},
    {"", "Layer",
     "{name: string, help?: string, shown?: boolean, above?: boolean, draw: fun(world: world, draw: draw)}",
     "Describes a layer. The function draw must not change the scene. The layer is drawn under the agents, "
     "unless above is true."},
});

}  // namespace

Program::Program(const Dialect& words, const sim::SceneInfo& scene_info, std::shared_ptr<const Value> texts,
                 int own_team)
    : dialect(words),
      scene(scene_info),
      sources(std::move(texts)),
      team(own_team),
      machine_(*sources, team == the_rules ? dialect.members : dialect.hand_in_members, *this) {
  for (const auto& [name, rules] : {std::pair{"on_start", &declarations_.on_start},
                                    {"on_tick", &declarations_.on_tick},
                                    {"on_event", &declarations_.on_event}}) {
    if (rules->empty() && machine_.global_function(name))
      keep_line(printed, cat("Warning: nothing calls the function ", name, ". Add the line sandpit.", name,
                             "(", name, ")."));
  }
  if (team != the_rules || dialect.hand_in_members.empty()) return;
  std::vector<sim::HandIn>& hand_ins = declarations_.contest.hand_ins;
  for (const auto& source : sources->as_object()) {
    const std::optional<int> player = sim::team_of_player(source.first);
    if (!player) continue;
    std::erase_if(hand_ins, [&player](const sim::HandIn& declared) { return declared.team == *player; });
    hand_ins.push_back({*player, source.first});
  }
  for (sim::HandIn& hand_in : hand_ins) load_hand_in(hand_in);
}

bool Program::loads(const std::string& script) {
  const std::vector<sim::HandIn>& hand_ins = declarations_.contest.hand_ins;
  const bool is_hand_in = sim::team_of_player(script) ||
                          std::ranges::find(hand_ins, script, &sim::HandIn::script) != hand_ins.end();
  if (is_hand_in && team == the_rules && !dialect.hand_in_members.empty()) return false;
  loaded_.push_back(script);
  return true;
}

void Program::load_hand_in(sim::HandIn& hand_in) {
  const Value* text = sources->find(hand_in.script);
  if (text == nullptr) return;
  try {
    auto own = std::make_unique<Program>(
        dialect, scene, std::make_shared<const Value>(Value::Object{{hand_in.script, *text}}), hand_in.team);
    adopt_declarations(*own, hand_in.script);
    hand_ins_[hand_in.team] = std::move(own);
  } catch (const ScriptError& error) {
    hand_in.problem = error.fault;
  }
}

/// Its parameters stay its own, and its metrics are left out, so that it has no say in how it is measured.
void Program::adopt_declarations(const Program& hand_in, const std::string& script) {
  std::vector<LeafDefinition> leaves = hand_in.declarations_.leaves;
  for (LeafDefinition& leaf : leaves) {
    leaf.team = hand_in.team;
    if (sim::team_of_player(script)) leaf.name = sim::leaf_of_player(leaf.name, leaf.team);
    if (scene.nodes->find(leaf.name) != nullptr ||
        std::ranges::find(declarations_.leaves, leaf.name, &LeafDefinition::name) !=
            declarations_.leaves.end())
      throw ScriptError(
          {script, 1,
           cat("the scene has a leaf called ", quote(leaf.name), " already; give yours another name")});
  }
  declarations_.leaves.insert(declarations_.leaves.end(), leaves.begin(), leaves.end());
  for (Declarations::Layer layer : hand_in.declarations_.layers) {
    layer.name = cat(script, ": ", layer.name);
    layer.team = hand_in.team;
    declarations_.layers.push_back(std::move(layer));
  }
  for (const std::string& line : hand_in.printed) keep_line(printed, line);
  if (!hand_in.declarations_.metrics.empty())
    keep_line(printed, cat("Warning: the metrics of the hand-in ", quote(script), " are left out."));
}

Declarations& Program::being_declared(const Call& call) {
  auto* program = dynamic_cast<Program*>(&call.host<Host>());
  if (program == nullptr)
    throw InputError("declare it at the top level of a script, not while the scene runs");
  return program->declarations_;
}

void Program::print(const std::string& line) { keep_line(printed, line); }

void keep_line(Names& printed, std::string line) {
  constexpr std::size_t most_lines = 100;
  constexpr std::size_t longest_line = 1000;
  if (printed.size() > most_lines) return;
  if (printed.size() == most_lines) line = cat("(Only ", most_lines, " lines are shown for one tick.)");
  printed.push_back(line.size() > longest_line ? with_broken_utf8_replaced(line.substr(0, longest_line)) + "…"
                                               : std::move(line));
}

void declare_scripts(const Dialect& dialect, const Value& sources, sim::SceneInfo& info, Names& printed) {
  Program program(dialect, info, std::make_shared<const Value>(sources));
  const Declarations& declared = program.declarations();
  printed = program.printed;
  info.params.insert(info.params.end(), declared.params.begin(), declared.params.end());
  for (const sim::MetricSpec& metric : declared.metrics) {
    // A script's takes the place of a built-in one of its name.
    const auto known = std::ranges::find(info.metrics, metric.name, &sim::MetricSpec::name);
    (known != info.metrics.end() ? *known : info.metrics.emplace_back()) = metric;
  }
  for (const sim::LayerSpec& layer : declared.layers) {
    // One that has the name of a layer of the scene's draws on that.
    if (std::ranges::count(info.layers, layer.name, &sim::LayerSpec::name) == 0) info.layers.push_back(layer);
  }
  info.scripting.hook_count = declared.on_start.size() + declared.on_tick.size() + declared.on_event.size();
  for (const int rule : declared.on_start)
    info.scripting.starting.push_back(program.machine().script_of(rule));
  info.scripting.hook_count += declared.contest.hand_ins.size();
  if (!declared.task.help.empty()) info.learning.reward = declared.task.help;
  if (declared.task.size > 0)
    info.learning.observations.push_back(
        {"script", declared.task.size, "The numbers that the task's observe function returns."});
  if (declared.task.grid > 0)
    info.learning.observations.push_back({"grid", declared.task.grid_size(),
                                          "Four grids of the cells around the agent, row by row: walls, "
                                          "allies, remembered enemies and remembered items."});
  info.learning.task_actions = names_of(declared.task.actions);
  info.contest = declared.contest;
  auto nodes = std::make_shared<bt::Library>(*info.nodes);
  for (const LeafDefinition& leaf : declared.leaves) nodes->add(node_type_of(leaf));
  info.nodes = std::move(nodes);
}

std::vector<sim::ScriptWord> words_of(const Dialect& dialect) {
  std::vector<sim::ScriptWord> words;
  for (const Member& member : dialect.members)
    words.push_back({owner_names[member.owner], member.name, member.type, member.help});
  words.insert(words.end(), type_words.begin(), type_words.end());
  words.insert(words.end(), dialect.types.begin(), dialect.types.end());
  return words;
}

}  // namespace sandpit::script
