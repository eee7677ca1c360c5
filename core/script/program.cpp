#include "sandpit/core/script/program.hpp"

#include "sandpit/core/script/leaf.hpp"
#include "sandpit/core/script/members.hpp"

namespace sandpit::script {
namespace {

constexpr auto type_words = std::to_array<sim::ScriptWord>({
    {"", "Point", "{x: number, y: number}", "In cells. The centre of a cell has whole numbers."},
    {"", "Status", R"("success"|"failure"|"running")",
     "Of a leaf. It may return true or false for the first two."},
    {"", "Colour", R"("ink"|"paper"|"grey"|"blue"|"sky"|"green"|"yellow"|"orange"|"red"|"purple")",
     "The theme picks the shade."},
    {"", "Setting",
     "{name: string, default?: any, min?: number, max?: number, help?: string, unit?: string, type?: "
     "string, choices?: string[], logarithmic?: boolean}",
     "A parameter or a port. Its type follows from its default, or is number, integer, boolean or text. A "
     "port's may also be point, any, key (a key to write), "
     "or place, agent, route, zone, door or item, which are picked on the map."},
    {"", "Leaf",
     "{name: string, help?: string, ports?: Setting[], tick: (fun(agent: agent, world: world, ports: "
     "ports): Status|boolean), "
     "enter?: fun(agent: agent, world: world, ports: ports), exit?: fun(agent: agent, world: world, ports: "
     "ports, reason: string)}",
     "Each enter is followed by one exit, whose reason is success, failure or halted."},
    {"", "Metric",
     "{name: string, help?: string, unit?: string, optional?: boolean, yes_or_no?: boolean, value: "
     "(fun(world: world): number|boolean|nil)}",
     "It only looks. Nil is no value, which means and checks leave out and count; an optional metric says "
     "that this is expected. For a yes-or-no metric that is not optional, nil is no, as it is in Lua."},
    {"", "Layer",
     "{name: string, help?: string, shown?: boolean, above?: boolean, draw: fun(world: world, draw: draw)}",
     "It only looks. It lies under the agents, unless it is above."},
});

}  // namespace

Program::Program(const Dialect& words, const sim::SceneInfo& scene_info, std::shared_ptr<const Value> texts)
    : dialect(words),
      scene(scene_info),
      sources(std::move(texts)),
      machine_(*sources, dialect.members, *this) {
  for (const auto& [name, rules] : {std::pair{"on_start", &declarations_.on_start},
                                    {"on_tick", &declarations_.on_tick},
                                    {"on_event", &declarations_.on_event}}) {
    if (rules->empty() && machine_.global_function(name))
      keep_line(printed, cat("Warning: nothing calls the function ", name, ". Add the line sandpit.", name,
                             "(", name, ")."));
  }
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
  const Program program(dialect, info, std::make_shared<const Value>(sources));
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
  if (!declared.task.help.empty()) info.learning.reward = declared.task.help;
  if (declared.task.size > 0)
    info.learning.observations.push_back({"script", declared.task.size, "What the task's observe returns."});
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
