#include "sandpit/core/sim/world.hpp"

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/tree_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {

void Setup::set_tree(std::string_view name, Value tree) {
  auto changed = std::make_shared<Value>(*trees);
  changed->set(name, std::move(tree));
  trees = std::move(changed);
}

World::World(const SceneInfo& info, const Setup& setup)
    : seed_(setup.seed),
      map_(setup.map),
      info_(&info),
      makes_own_map_(setup.map.empty()),
      params_(std::make_shared<const ParamValues>(setup.params)),
      trees_(setup.trees) {
  if (trees_) forest_ = std::make_shared<const bt::Forest>(*trees_, *info.nodes);
}

void World::start(Scratch& scratch) {
  bind_params();
  clear_scene();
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
  if (forest_ && apply_to_trees(event, scratch)) return;
  apply_to_scene(event, scratch);
}

bool World::apply_to_trees(const Event& event, Scratch& scratch) {
  return CommandSet<TreeCommand>::dispatch(event, [&]<class Command>(const Command& command) {
    on_stage(scratch, [&](bt::Population& minds, const bt::Population::Stage& stage) {
      if constexpr (std::is_same_v<Command, ForceNode>) {
        minds.force(*forest_, command.agent, command.tree, command.node, command.result);
      } else if constexpr (std::is_same_v<Command, SetKey>) {
        minds.set_key(stage, command.agent, command.key, bt::datum_from(command.value));
      } else {
        Setup next{.trees = trees_};
        next.set_tree(command.tree_name, command.tree);
        auto forest = std::make_shared<const bt::Forest>(*next.trees, *info_->nodes);
        minds.change_forest(stage, *forest);
        trees_ = next.trees;
        forest_ = std::move(forest);
      }
    });
  });
}

void World::set_param(std::string_view name, const Value& value, Scratch& scratch) {
  const std::size_t index = index_of_param(info_->params, name);
  if (params()[index] == value) return;
  ParamValues changed = params();
  changed[index] = value;
  params_ = std::make_shared<const ParamValues>(std::move(changed));
  if (info_->params[index].restarts) {
    if (forest_) on_stage(scratch, [](bt::Population& minds, const auto& stage) { minds.halt_all(stage); });
    if (makes_own_map_ && info_->params[index].shapes_map) map_ = {};
    return start(scratch);
  }
  bind_params();
  react({Change::Kind::parameter, name}, scratch);
}

Picture World::draw(const View& view, Scratch& scratch) const {
  Picture picture{.map = map_, .bounds = map_.bounds()};
  const Names layer_names = names_of(info_->layers);
  Canvas canvas(view, layer_names, picture);
  draw_scene(canvas, scratch);
  if (const auto warning = partial_map_warning(*info_, {map_.width(), map_.height()}))
    canvas.notice(*warning, Tone::warning);
  return picture;
}

Inspection World::inspect(const View& view, Scratch& scratch) const {
  Inspection inspection;
  inspect_scene(view, inspection, scratch);
  return inspection;
}

void World::fields(Archive& archive) {
  if (info_->has_map) archive("map", map_);
  if (trees_) archive("trees", trees_);
  scene_fields(archive);
}

std::uint64_t World::hash() const {
  return hash_combine(hash_fields([this](Archive& archive) { show_fields(archive); }), tick_);
}

Value World::save() const {
  Value saved = save_fields([this](Archive& archive) { show_fields(archive); });
  Value::Object& members = saved.as_object();
  members.insert(members.begin(), {{"state_version", info_->state_version()},
                                   {"params", params_object(info_->params, params())}});
  return saved;
}

int state_version_of(const Value& saved, const SceneInfo& info) {
  if (saved.find("state_version") == nullptr) return 1;
  const std::int64_t version = saved.integer_at("state_version", 1, std::numeric_limits<int>::max());
  if (version > info.state_version())
    throw InputError(cat("state_version: version ", version, " of ", info.name,
                         "'s state is newer than this sandpit, which reads up to version ",
                         info.state_version()));
  return static_cast<int>(version);
}

void keep_old_behaviour(Value& params, int state_version, const SceneInfo& info) {
  for (const StateUpgrade& upgrade : std::span(info.upgrades).subspan(state_version - 1)) {
    for (const auto& [name, value] : upgrade.old_behaviour) {
      if (params.find(name) == nullptr) params.set(name, value);
    }
  }
}

void World::load(const Value& saved, Tick tick, Scratch& scratch) {
  tick_ = tick;
  const int version = state_version_of(saved, *info_);
  if (version == info_->state_version()) return load_current(saved, scratch);
  Value upgraded = saved;
  for (int from = version; from < info_->state_version(); ++from) {
    const StateUpgrade& upgrade = info_->upgrades[from - 1];
    if (upgrade.apply) at_place(cat("as version ", from), [&] { upgrade.apply(upgraded); });
  }
  keep_old_behaviour(member_of(upgraded, "params"), version, *info_);
  load_current(upgraded, scratch);
}

void World::load_current(const Value& saved, Scratch& scratch) {
  ParamValues values = defaults_of(info_->params);
  Warnings ignored;
  saved.read("params", [&](const Value& object) { read_params(info_->params, object, values, ignored); });
  params_ = std::make_shared<const ParamValues>(std::move(values));
  bind_params();
  clear_scene();
  load_fields(saved, [this](Archive& archive) { fields(archive); });
  require(map_.empty() != info_->has_map, "there is a map");
  if (trees_) {
    forest_ = at_place("trees", [&] { return std::make_shared<const bt::Forest>(*trees_, *info_->nodes); });
    require(forest_->names == names_of(info_->trees), "the trees are the scene's");
    require(population()->fits(*forest_), "each agent's state fits its tree");
  }
  validate_scene(scratch);
}

void require(bool holds, const char* what) {
  if (!holds) throw InputError(cat("it is damaged; a sound state has this: ", what));
}

}  // namespace sandpit::sim
