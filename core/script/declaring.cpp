#include "sandpit/core/script/members.hpp"
#include "sandpit/core/script/program.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/stage.hpp"

// What a script can declare while it loads.
namespace sandpit::script {
namespace {

constexpr std::size_t most_of_a_kind = 1000;

/// Only while scripts load.
const Dialect& dialect_of(const Call& call) { return call.host<Program>().dialect; }

template <class Declared>
bool has_name(const Declared& declared, std::string_view name) {
  return std::ranges::any_of(declared, [name](const auto& one) { return one.name == name; });
}

void check_keys(const Value& table, const Names& known) {
  for (const auto& member : table.as_object()) index_of_name("field", member.first, known);
}

std::string text_or_none(const Value& table, std::string_view key) {
  return table.find(key) != nullptr ? table.text_at(key) : "";
}

bool flag_or(const Value& table, std::string_view key, bool usual) {
  return table.find(key) == nullptr ? usual
                                    : table.read(key, [](const Value& flag) { return flag.as_bool(); });
}

int function_number(const Value& value) {
  const Value* number = value.find("function");
  if (number == nullptr) throw InputError(cat("expected a function, found ", value.describe()));
  return static_cast<int>(number->as_integer());
}

int function_or_none(const Value& table, std::string_view key) {
  return table.find(key) != nullptr ? table.read(key, function_number) : no_function;
}

/// Such names go into conditions, command lines, XML and the heads of columns.
template <class Declared>
std::string new_name(const Value& table, const Declared& declared, std::string_view marks = "_") {
  constexpr std::size_t longest = 64;
  const std::string& name = table.text_at("name");
  const auto is_letter = [](char one) {
    return (one >= 'a' && one <= 'z') || (one >= 'A' && one <= 'Z') || one == '_';
  };
  const auto fits = [&](char one) {
    return is_letter(one) || (one >= '0' && one <= '9') || marks.find(one) != std::string_view::npos;
  };
  if (name.empty() || name.size() > longest || !is_letter(name[0]) || !std::ranges::all_of(name, fits))
    throw InputError(cat("name: expected a letter, and then letters, digits or any of ", quote(marks),
                         ", but found ", quote(name)));
  if (has_name(declared, name)) throw InputError(cat(quote(name), " is declared already"));
  if (declared.size() >= most_of_a_kind) throw InputError(cat("there can be at most ", most_of_a_kind));
  return name;
}

/// A sweep has a column for each parameter and each metric, besides its own.
void check_column(const Call& call, const std::string& name, const Names& others) {
  static const Names own{"run", "seed", "tick", "ticks", "hash", "error", "sweep"};
  if (std::ranges::count(own, name) + std::ranges::count(others, name) +
          std::ranges::count(call.host<Program>().scene.params, name, &ParamSpec::name) >
      0)
    throw InputError(cat(quote(name), " is taken: a sweep could not tell the two columns apart"));
}

const Names setting_fields{"name", "default", "min", "max", "help", "unit", "type", "choices", "logarithmic"};
const Names plain_types{"number", "integer", "boolean", "text"};
const Names port_types{"number", "integer", "boolean", "text", "point", "any", "key",
                       "place",  "agent",   "route",   "zone", "door",  "item"};

std::string type_of_default(const Value& given) {
  if (given.is_bool()) return "boolean";
  if (given.is_text()) return bt::key_in(given) ? "any" : "text";
  if (given.is_array()) return "point";
  return "number";
}

/// Without a range, a slider gets one of ten times the default.
void read_range(const Value& table, ParamSpec& spec, bool is_port) {
  constexpr double widest = 1e9;
  const double usual = spec.default_value.is_number() ? spec.default_value.as_number() : 0;
  const double reach = is_port ? widest : std::max(10 * std::abs(usual), 1.0);
  const auto end = [&](const char* key, double otherwise) {
    const ParamSpec any_number{.name = key, .min = -widest, .max = widest};
    return table.find(key) != nullptr ? any_number.checked(table.at(key)).as_number()
                                      : std::clamp(otherwise, -widest, widest);
  };
  spec.min = end("min", is_port || usual < 0 ? -reach : 0);
  spec.max = end("max", std::max(reach, spec.min + reach));
  if (spec.min > spec.max) throw InputError("min is above max");
  if (spec.default_value.is_null()) spec.default_value = std::clamp(0.0, spec.min, spec.max);
}

/// Of a parameter, or of a leaf's port.
LeafDefinition::Port read_setting(const Value& table, std::string name, bool is_port) {
  LeafDefinition::Port port{{.name = std::move(name),
                             .help = text_or_none(table, "help"),
                             .unit = text_or_none(table, "unit"),
                             .logarithmic = flag_or(table, "logarithmic", false)}};
  ParamSpec& spec = port.spec;
  if (const Value* given = table.find("default")) spec.default_value = *given;
  const std::string type =
      table.find("type") != nullptr ? table.text_at("type") : type_of_default(spec.default_value);
  index_of_name("type", type, is_port ? port_types : plain_types);
  const auto take_type = [&spec](ParamType chosen, const Value& usual) {
    spec.type = chosen;
    if (spec.default_value.is_null()) spec.default_value = usual;
  };
  if (table.find("choices") != nullptr) {
    spec.choices = table.read("choices", sim::names_from);
    take_type(ParamType::choice, spec.choices.front());
  } else if (type == "number" || type == "integer") {
    spec.type = type == "number" ? ParamType::number : ParamType::integer;
    read_range(table, spec, is_port);
  } else if (type == "boolean") {
    take_type(ParamType::boolean, false);
  } else if (type == "text" || type == "key") {
    port.is_key = type == "key";
    take_type(ParamType::text, port.is_key ? spec.name : "");
  } else if (type == "point") {
    take_type(ParamType::point, value_of(Vec2()));
    spec.picks = {"place"};
  } else {
    spec.type = ParamType::any;
    if (type != "any")
      spec.picks = type == "place" ? Names{"place", "point", "zone", "agent", "item", "door"} : Names{type};
  }
  if (!is_port || !bt::key_in(spec.default_value)) spec.default_value = spec.checked(spec.default_value);
  return port;
}

/// A list of tables; or a table by name, whose values are such tables or just defaults.
std::vector<LeafDefinition::Port> read_ports(const Value& given) {
  Value::Array tables = given.is_object() ? Value::Array() : given.as_array();
  for (const auto& [name, port] : given.is_object() ? given.as_object() : Value::Object()) {
    tables.push_back(port.is_object() ? port : Value::Object{{"default", port}});
    tables.back().set("name", name);
  }
  std::vector<LeafDefinition::Port> ports;
  ParamSpecs named_so_far;
  for (const Value& table : tables) {
    check_keys(table, setting_fields);
    ports.push_back(read_setting(table, new_name(table, named_so_far), true));
    named_so_far.push_back(ports.back().spec);
  }
  return ports;
}

void declare_param(Call& call) {
  Declarations& declared = Program::being_declared(call);
  const Value table = read_table(call, setting_fields);
  ParamSpec spec = read_setting(table, new_name(table, declared.params), false).spec;
  check_column(call, spec.name, names_of(declared.metrics));
  spec.group = "From scripts";
  declared.params.push_back(std::move(spec));
}

void declare_leaf(Call& call) {
  static const bt::Library standard = bt::Library::standard();
  Declarations& declared = Program::being_declared(call);
  const Value table = read_table(call, {"name", "help", "ports", "tick", "enter", "exit", "for_hand_ins"});
  LeafDefinition leaf{new_name(table, declared.leaves), text_or_none(table, "help")};
  if (standard.find(leaf.name) != nullptr)
    throw InputError(cat("every tree has a node called ", quote(leaf.name), " already"));
  if (table.find("ports") != nullptr) leaf.ports = table.read("ports", read_ports);
  leaf.tick = table.read("tick", function_number);
  leaf.enter = function_or_none(table, "enter");
  leaf.exit = function_or_none(table, "exit");
  leaf.is_for_hand_ins = flag_or(table, "for_hand_ins", false);
  leaf.dialect = &dialect_of(call);
  declared.leaves.push_back(std::move(leaf));
}

void declare_metric(Call& call) {
  Declarations& declared = Program::being_declared(call);
  const Value table = read_table(call, {"name", "help", "unit", "optional", "yes_or_no", "value"});
  const std::string name = new_name(table, declared.metrics);
  check_column(call, name, names_of(declared.params));
  sim::MetricSpec spec{.name = name,
                       .help = text_or_none(table, "help"),
                       .unit = text_or_none(table, "unit"),
                       .is_yes_or_no = flag_or(table, "yes_or_no", false)};
  spec.is_optional = flag_or(table, "optional", false);
  declared.metrics.push_back({std::move(spec), table.read("value", function_number)});
}

void declare_layer(Call& call) {
  Declarations& declared = Program::being_declared(call);
  const Value table = read_table(call, {"name", "help", "shown", "above", "draw"});
  const std::string name = new_name(table, declared.layers, "_- ");
  const sim::LayerSpec spec{.name = name,
                            .help = text_or_none(table, "help"),
                            .shown = flag_or(table, "shown", true),
                            .lies_below = !flag_or(table, "above", false)};
  declared.layers.push_back({spec, table.read("draw", function_number)});
}

std::vector<TaskDefinition::Action> read_actions(const Value& list, const sim::SceneInfo& scene) {
  constexpr std::size_t most_actions = 32;
  if (list.as_array().size() > most_actions) throw InputError(cat("there can be at most ", most_actions));
  const Names built_in = scene.action_names();
  std::vector<TaskDefinition::Action> actions;
  for (const Value& table : list.as_array()) {
    check_keys(table, {"name", "run"});
    actions.push_back({new_name(table, actions, "_-"), table.read("run", function_number)});
    if (std::ranges::find(built_in, actions.back().name) != built_in.end())
      throw InputError(cat("every learner has an action called ", quote(actions.back().name), " already"));
  }
  return actions;
}

}  // namespace

Value read_table(Call& call, const Names& known) {
  Value table = call.value();
  if (!table.is_object()) throw InputError(cat("expected a table with the fields ", join(known)));
  check_keys(table, known);
  return table;
}

void declare_rule(Call& call, std::vector<int> Declarations::* rules) {
  std::vector<int>& declared = Program::being_declared(call).*rules;
  if (declared.size() >= most_of_a_kind) throw InputError(cat("there can be at most ", most_of_a_kind));
  declared.push_back(function_number(call.value()));
}

void declare_task(Call& call) {
  constexpr int most_numbers = 512;
  constexpr int widest_grid = 7;
  TaskDefinition& task = Program::being_declared(call).task;
  const Value table = read_table(
      call, {"help", "reward", "score", "done", "when_gone", "observe", "size", "grid", "actions"});
  // These two outlast a later task, so that one can change the reward of a level that has its own actions.
  if (table.find("grid") != nullptr) task.grid = static_cast<int>(table.integer_at("grid", 0, widest_grid));
  if (table.find("actions") != nullptr)
    task.actions = table.read(
        "actions", [&call](const Value& list) { return read_actions(list, call.host<Program>().scene); });
  const auto is_one_of_those = [](const auto& field) {
    return field.first == "grid" || field.first == "actions";
  };
  if (std::ranges::all_of(table.as_object(), is_one_of_those)) return;
  task = {.help = text_or_none(table, "help"),
          .reward = function_or_none(table, "reward"),
          .score = function_or_none(table, "score"),
          .done = function_or_none(table, "done"),
          .observe = function_or_none(table, "observe"),
          .grid = task.grid,
          .actions = task.actions};
  if (task.reward == no_function && task.score == no_function)
    throw InputError("a task needs a reward or a score");
  if (task.help.empty()) task.help = "As its script defines.";
  if (task.observe == no_function && table.find("size") != nullptr)
    throw InputError("size is how many numbers observe returns, and the task has no observe");
  if (task.observe != no_function) task.size = static_cast<int>(table.integer_at("size", 1, most_numbers));
  if (table.find("when_gone") != nullptr)
    task.when_gone = table.read("when_gone", [](const Value& number) { return number.as_number(); });
}

Members declaring_members() {
  return {
      {of_sandpit, "param", "fun(param: Setting)",
       "Declares a parameter, which gets a slider and can be varied in a sweep. Read it as "
       "world.params.NAME.",
       declare_param},
      {of_sandpit, "leaf", "fun(leaf: Leaf)",
       "Declares a leaf node for behavior trees. It replaces any leaf of the scene that has the same name.",
       declare_leaf},
      {of_sandpit, "metric", "fun(metric: Metric)",
       "Declares a metric: a number that the editor plots, and that runs and sweeps report.", declare_metric},
      {of_sandpit, "layer", "fun(layer: Layer)",
       "Declares a layer of the viewport, which your function draws. If the scene has a layer of that name, "
       "the function draws on that layer.",
       declare_layer},
  };
}

}  // namespace sandpit::script
