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
    case ParamType::any:
      // Of the playground's first preset.
      if (spec.name == "name" || spec.name == "as")
        return random.pick(Names{"thief", "Ada", "key", "vault", "exit", "north round", "new"});
      return spec.default_value;
    default: return spec.default_value;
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

Value random_command(Random& random, const sim::SceneInfo& info, Bounds bounds) {
  if (random.chance(0.3)) {
    const ParamSpec spec = random.pick(info.params);
    return sim::set_command(spec.name, random_value(random, spec, bounds));
  }
  const sim::EventSpec spec = random.pick(info.events);
  Value command = sim::command(spec.name);
  for (const ParamSpec& field : spec.fields)
    command.set(field.name, random_value(random, field, bounds.grown(2)));
  return command;
}

}  // namespace sandpit::test
