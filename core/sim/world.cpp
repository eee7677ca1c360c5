#include "core/sim/world.hpp"

#include "core/base/hash.hpp"
#include "core/sim/archives.hpp"
#include "core/sim/common_commands.hpp"

namespace sandpit::sim {

World::World(const SceneInfo& info, const Setup& setup)
    : seed_(setup.seed),
      map_(setup.map),
      info_(&info),
      params_(std::make_shared<const ParamValues>(setup.params)) {}

void World::start(Scratch& scratch) {
  bind_params();
  create_scene(scratch);
}

void World::step(Scratch& scratch) {
  ++tick_;
  step_scene(scratch);
}

void World::apply(const Event& event, Scratch& scratch) {
  const auto set = [&](const SetParam& command) { set_param(command.parameter, command.value, scratch); };
  const auto edit_map = [&](const auto& command) {
    const Map before = map_;
    command.apply(map_);
    if (map_ != before) react({Change::Kind::map}, scratch);
  };
  if (CommandSet<std::variant<SetParam>>::dispatch(event, set)) return;
  if (info_->has_map && CommandSet<MapCommand>::dispatch(event, edit_map)) return;
  apply_to_scene(event, scratch);
}

void World::set_param(std::string_view name, const Value& value, Scratch& scratch) {
  const std::size_t index = index_of_param(info_->params, name);
  if (params()[index] == value) return;
  ParamValues changed = params();
  changed[index] = value;
  params_ = std::make_shared<const ParamValues>(std::move(changed));
  if (info_->params[index].restarts) return start(scratch);
  bind_params();
  react({Change::Kind::parameter, name}, scratch);
}

Picture World::draw(const View& view, Scratch& scratch) const {
  Picture picture{.map = map_, .bounds = map_.bounds()};
  const Names layer_names = names_of(info_->layers);
  Canvas canvas(view, layer_names, picture);
  draw_scene(canvas, scratch);
  return picture;
}

Inspection World::inspect(const View& view, Scratch& scratch) const {
  Inspection inspection;
  inspect_scene(view, inspection, scratch);
  return inspection;
}

void World::fields(Archive& archive) {
  if (info_->has_map) archive("map", map_);
  scene_fields(archive);
}

std::uint64_t World::hash() const {
  return hash_combine(hash_fields([this](Archive& archive) { show_fields(archive); }), tick_);
}

Value World::save() const {
  Value saved = save_fields([this](Archive& archive) { show_fields(archive); });
  saved.as_object().emplace(saved.as_object().begin(), "params", params_object(info_->params, params()));
  return saved;
}

void World::load(const Value& saved, Tick tick, Scratch& scratch) {
  ParamValues values = defaults_of(info_->params);
  Warnings ignored;
  saved.read("params", [&](const Value& object) { read_params(info_->params, object, values, ignored); });
  params_ = std::make_shared<const ParamValues>(std::move(values));
  tick_ = tick;
  bind_params();
  load_fields(saved, [this](Archive& archive) { fields(archive); });
  require(map_.empty() != info_->has_map, "there is a map");
  validate_scene(scratch);
}

void require(bool holds, const char* what) {
  if (!holds) throw InputError(cat("it is damaged; a sound state has this: ", what));
}

}  // namespace sandpit::sim
