#include "tests/scenes/random_commands.hpp"

namespace sandpit::test {
namespace {

Value random_value(Random& random, const ParamSpec& spec, Bounds bounds) {
  const auto point = [&] {
    return Vec2{random.uniform(bounds.min.x, bounds.max.x), random.uniform(bounds.min.y, bounds.max.y)};
  };
  const double number =
      random.pick(std::array{spec.min, capped_max(spec), random.uniform(spec.min, capped_max(spec))});
  switch (spec.type) {
    case ParamType::boolean: return random.chance(0.5);
    case ParamType::integer: return std::llround(number);
    case ParamType::number: return number;
    case ParamType::choice: return random.pick(spec.choices);
    case ParamType::cell: return value_of(cell_at(point()));
    case ParamType::point: return value_of(point());
    case ParamType::cells: return Value::Array{value_of(cell_at(point())), value_of(cell_at(point()))};
    default: return spec.default_value;
  }
}

Value tree_command(Random& random, const bt::Forest& forest) {
  const int tree = random.below(std::ssize(forest.trees));
  bt::Source source = *forest.trees[tree].source;
  if (!source.root.children.empty()) {
    std::vector<bt::Node>& branches = source.root.children;
    std::swap(branches.front(), branches[random.below(std::ssize(branches))]);
  }
  return sim::command("tree", {{"name", forest.names[tree]}, {"tree", source.to_value()}});
}

/// Gives the fields that name something a name that the world has.
void name_what_is_there(Value& command, Random& random, const sim::World& world, sim::Scratch& scratch) {
  const std::string type = command.text_at("type");
  const std::vector<sim::Thing> things = world.things(scratch);
  const std::vector<sim::Learner> learners = world.learners(scratch);
  const bt::Population* minds = world.population();
  const bt::Mind* mind = minds != nullptr && !minds->minds().empty()
                             ? &minds->minds()[random.below(std::ssize(minds->minds()))]
                             : nullptr;
  const bool has_keys = mind != nullptr && !mind->board.empty();
  if (type == "tree" || (type == "blackboard" && !has_keys)) {
    command = tree_command(random, *world.forest());
  } else if (type == "force" && mind != nullptr) {
    command.set("tree", world.forest()->names[mind->tree]);
    command.set("node", "root");
    command.set("agent", mind->agent);
  } else if (type == "blackboard") {
    command.set("key", random.pick(world.forest()->trees[mind->tree].keys).name);
    command.set("agent", mind->agent);
  } else if (type == "script") {
    command.set("name", "spare");
    command.set("source", Value());
  } else if (type == "act" && !learners.empty()) {
    command.set("agent", random.pick(learners).name);
    command.set("action", random.pick(world.info().action_names()));
  } else if ((type == "move" || type == "copy" || type == "delete" || type == "property") &&
             !things.empty()) {
    command.set("name", random.pick(things).name);
    if (type == "move") command.set("grip", -1);
    if (type == "copy") command.set("as", cat("copy ", random.below(1000)));
    if (type == "property") command.set("property", "name");
    if (type == "property") command.set("value", cat("renamed ", random.below(1000)));
  }
}

}  // namespace

double capped_max(const ParamSpec& spec) {
  return spec.type == ParamType::integer && (spec.restarts || spec.unit == "cells" || spec.name == "count")
             ? std::clamp(150.0, spec.min, spec.max)
             : spec.max;
}

sim::Document capped(sim::Document start) {
  for (std::size_t i = 0; i < start.setup.params.size(); ++i) {
    const ParamSpec& spec = start.scene->info.params[i];
    if (spec.type == ParamType::integer)
      start.setup.params[i] = std::llround(std::min(start.setup.params[i].as_number(), capped_max(spec)));
  }
  return start;
}

Value random_command(Random& random, const sim::World& world, sim::Scratch& scratch, Bounds bounds) {
  const sim::SceneInfo& info = world.info();
  if (random.chance(0.3)) {
    const ParamSpec spec = random.pick(info.params);
    return sim::set_command(spec.name, random_value(random, spec, bounds));
  }
  const sim::EventSpec spec = random.pick(info.events);
  Value command = sim::command(spec.name);
  const bool is_careless = random.chance(0.15);
  for (const ParamSpec& field : spec.fields)
    command.set(field.name, random_value(random, field, is_careless ? bounds.grown(2) : bounds));
  if (!is_careless) name_what_is_there(command, random, world, scratch);
  return command;
}

}  // namespace sandpit::test
