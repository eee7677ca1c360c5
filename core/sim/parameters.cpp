#include "sandpit/core/sim/parameters.hpp"

#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {
namespace {

/// One that no longer fits its declaration gives way to the default.
Value script_param_value(const ParamSpec& spec, const Value& chosen) {
  const Value* given = chosen.find(spec.name);
  try {
    return given != nullptr ? spec.checked(*given) : spec.default_value;
  } catch (const InputError&) {
    return spec.default_value;
  }
}

}  // namespace

void Parameters::follow_scripts(const SceneInfo& info) {
  ParamValues next = values();
  next.resize(info.own().params.size());
  for (const ParamSpec& spec : std::span(info.params).subspan(next.size()))
    next.push_back(script_param_value(spec, *of_scripts_));
  values_ = std::make_shared<const ParamValues>(std::move(next));
}

bool Parameters::apply(const Event& event, World& world, Scratch& scratch) {
  const auto set = command_of<SetParam>(event);
  if (!set) return false;
  const SceneInfo& info = world.info();
  const ParamSpecs& own = info.own().params;
  if (info.scripting && std::ranges::find(own, set->parameter, &ParamSpec::name) == own.end()) {
    Value chosen = *of_scripts_;
    chosen.set(set->parameter, set->value);
    of_scripts_ = std::make_shared<const Value>(std::move(chosen));
    follow_scripts(info);
    world.react({Change::Kind::parameter, set->parameter}, scratch);
    return true;
  }
  const std::size_t index = index_of_param(own, set->parameter);
  if (values()[index] == set->value) return true;
  ParamValues changed = values();
  changed[index] = set->value;
  values_ = std::make_shared<const ParamValues>(std::move(changed));
  if (own[index].restarts) {
    world.restart(own[index].shapes_map, scratch);
  } else {
    world.bind_params();
    world.react({Change::Kind::parameter, set->parameter}, scratch);
  }
  return true;
}

void Parameters::before_loading(const Value& saved, World& world) {
  const ParamSpecs& own = world.info().own().params;
  ParamValues loaded = defaults_of(own);
  Warnings ignored;
  saved.read("params", [&](const Value& object) { read_params(own, object, loaded, ignored); });
  values_ = std::make_shared<const ParamValues>(std::move(loaded));
  of_scripts_ = std::make_shared<const Value>(object_in(saved, "script_params"));
}

}  // namespace sandpit::sim
