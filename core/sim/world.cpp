#include "sandpit/core/sim/world.hpp"

#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/tree_commands.hpp"
#include "sandpit/core/sim/work.hpp"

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

/// Autoremap then shared the keys that start with "_" too, so a state that used one has fewer keys. It plays
/// on that way, until a tree is edited.
std::shared_ptr<const bt::Forest> forest_as_in_release_1(const Value& trees, const bt::Library& nodes) {
  struct Planted {
    bt::Library library;
    std::optional<bt::Forest> forest;
  };
  const auto planted = std::make_shared<Planted>(Planted{nodes});
  planted->library.shares_private_keys = true;
  return {planted, &planted->forest.emplace(bt::Forest::of_drafts(trees, planted->library))};
}

void fault_fields(Archive& a, Fault& fault) {
  a("failed_script", fault.script);
  a("failed_line", fault.line);
  a("failure", fault.cause);
  a("failed_tick", fault.tick);
  a("failed_agent", fault.agent);
  a("failed_agent_name", fault.agent_name);
}

}  // namespace

void Setup::set_tree(std::string_view name, Value tree) {
  auto changed = std::make_shared<Value>(*trees);
  if (tree.is_null()) {
    changed->erase(name);
  } else {
    changed->set(name, std::move(tree));
  }
  trees = std::move(changed);
}

World::World(const SceneInfo& info, const Setup& setup)
    : seed_(setup.seed),
      map_(setup.map),
      info_(&info),
      makes_own_map_(setup.map.empty()),
      params_(std::make_shared<const ParamValues>(setup.params)),
      trees_(setup.trees),
      script_params_(std::make_shared<const Value>(setup.script_params)) {
  if (!info.is_recording) adopt_scripts(load_scripts(info, setup.scripts));
  if (trees_) forest_ = std::make_shared<const bt::Forest>(bt::Forest::of_drafts(*trees_, *info_->nodes));
}

void World::start(Scratch& scratch) {
  bind_params();
  clear_scene();
  create_scene(scratch);
  if (scripts_) printed_ = scripts_->printed;
}

void World::stand_at(Tick tick, std::shared_ptr<const bt::Forest> forest, Names printed) {
  tick_ = tick;
  forest_ = std::move(forest);
  printed_ = std::move(printed);
}

void World::adopt_scripts(std::shared_ptr<const Scripts> scripts) {
  const SceneInfo& own = info_->own();
  scripts_ = std::move(scripts);
  info_ = scripts_ ? &scripts_->info : &own;
  ParamValues values = params();
  values.resize(own.params.size());
  for (const ParamSpec& spec : std::span(info_->params).subspan(own.params.size()))
    values.push_back(script_param_value(spec, *script_params_));
  params_ = std::make_shared<const ParamValues>(std::move(values));
  if (scripts_ && scripts_->problem) note_fault(*scripts_->problem);
}

void World::note_fault(Fault fault) {
  fault.tick = tick_;
  if (!fault_) fault_ = std::make_shared<const Fault>(std::move(fault));
}

void World::step(Scratch& scratch) {
  ++tick_;
  printed_.clear();
  missing_things_.clear();
  try {
    if (!fault_ && !policies_.empty()) let_networks_drive(scratch);
    if (!fault_) step_scene(scratch);
  } catch (const ScriptError& error) {
    note_fault(error.fault);
  }
  if (!forest_ || population()->errors.empty()) return;
  for (const std::string& error : std::exchange(const_cast<bt::Population*>(population())->errors, {}))
    printed_.push_back("Warning: " + error);
}

void World::let_networks_drive(Scratch& scratch) {
  policies_.forget_before(tick_);
  for (const Policies::Entry& entry : policies_.entries()) {
    if (entry.drives.empty()) continue;
    const std::vector<Learner> all = learners(scratch);
    const auto agent = std::ranges::find(all, entry.drives, &Learner::name);
    // By its second tick, a script has placed its agents.
    if (agent == all.end() && tick_ == entry.since + 2)
      printed_.push_back(cat("Warning: the network ", quote(entry.name),
                             " drives nobody: ", unknown_name("agent", entry.drives, names_of(all))));
    if (agent == all.end()) continue;
    if (feedback(agent->id, scratch).must_wait) continue;  // As in the episodes that trained it.
    const auto look = [&](Observation& observation) { observe(agent->id, observation, scratch); };
    try {
      if (const auto action = policies_.decide(entry.name, *agent, *info_, tick_, seed_, look))
        act_in_scene(agent->id, *action, scratch);
    } catch (const ScriptError&) {
      throw;
    } catch (const InputError& error) {
      printed_.push_back(cat("Warning: ", quote(entry.drives), " is let go: ", error.what()));
      policies_.release(agent->name);
    }
  }
}

void World::act(const Learner& agent, int action, Scratch& scratch) {
  policies_.release(agent.name);
  try {
    act_in_scene(agent.id, action, scratch);
  } catch (const ScriptError& error) {
    note_fault(error.fault);
  }
}

bool World::apply_to_learners(const Event& event, Scratch& scratch) {
  if (const auto order = command_of<Act>(event)) {
    const std::vector<Learner> all = learners(scratch);
    act(*find_named("agent", order->agent, all),
        static_cast<int>(index_of_name("action", order->action, info_->action_names())), scratch);
    return true;
  }
  if (const auto edit = command_of<SetNetwork>(event)) {
    // Scripts may yet place the agent, and a scene that has none for now may get one.
    const std::vector<Learner> all = learners(scratch);
    if (!edit->drives.empty() && !scripts_ && !all.empty()) find_named("agent", edit->drives, all);
    policies_.set(*edit, *info_, tick_);
    return true;
  }
  return false;
}

void World::apply(const Event& event, Scratch& scratch) {
  try {
    apply_command(event, scratch);
  } catch (const ScriptError& error) {
    note_fault(error.fault);
  }
}

void World::apply_command(const Event& event, Scratch& scratch) {
  const auto set = [&](const SetParam& command) { set_param(command.parameter, command.value, scratch); };
  const auto edit_map = [&](const auto& command) {
    const Map before = map_;
    command.apply(map_);
    if (map_ != before) react({Change::Kind::map}, scratch);
  };
  if (CommandSet<std::variant<SetParam>>::dispatch(event, set)) return;
  if (info_->has_map && CommandSet<MapCommand>::dispatch(event, edit_map)) return;
  if (forest_ && apply_to_trees(event, scratch)) return;
  if (const auto edit = info_->scripting ? command_of<SetScript>(event) : std::nullopt)
    return set_script(*edit, scratch);
  if (info_->learning && apply_to_learners(event, scratch)) return;
  apply_to_scene(event, scratch);
  if (info_->action_of(event.spec->name) != nullptr)
    policies_.release("");  // A person has taken the controls.
}

bool World::apply_to_trees(const Event& event, Scratch& scratch) {
  if (const auto edit = command_of<SetTree>(event)) {
    Setup next{.trees = trees_};
    next.set_tree(edit->tree_name, edit->tree);
    if (next.trees->as_object().empty()) throw InputError("the last tree cannot be removed");
    if (edit->restart)
      on_stage(scratch,
               [&](bt::Population& minds, const auto& stage) { minds.restart(stage, edit->tree_name); });
    replant(next.trees, *info_->nodes, scratch);
    if (info_->names_own_trees) react({Change::Kind::code}, scratch);
    return true;
  }
  return CommandSet<std::variant<ForceNode, SetKey>>::dispatch(
      event, [&]<class Command>(const Command& command) {
        on_stage(scratch, [&](bt::Population& minds, const bt::Population::Stage& stage) {
          if constexpr (std::is_same_v<Command, ForceNode>) {
            minds.force(*forest_, command.agent, command.tree, command.node, command.result);
          } else {
            minds.set_key(stage, command.agent, command.key, bt::datum_from(command.value));
          }
        });
      });
}

void World::replant(std::shared_ptr<const Value> trees, const bt::Library& library, Scratch& scratch) {
  auto forest = std::make_shared<const bt::Forest>(bt::Forest::of_drafts(*trees, library));
  on_stage(scratch, [&](bt::Population& minds, const auto& stage) { minds.change_forest(stage, *forest); });
  trees_ = std::move(trees);
  forest_ = std::move(forest);
}

void World::set_script(const SetScript& command, Scratch& scratch) {
  std::shared_ptr<const Scripts> scripts = load_scripts(
      *info_, with_script(scripts_ ? scripts_->sources : nullptr, command.script_name, command.source));
  if (trees_) replant(trees_, *(scripts ? scripts->info : info_->own()).nodes, scratch);
  fault_.reset();
  adopt_scripts(std::move(scripts));
  if (scripts_) printed_.insert(printed_.end(), scripts_->printed.begin(), scripts_->printed.end());
  react({Change::Kind::code, command.script_name}, scratch);
}

void World::set_param(std::string_view name, const Value& value, Scratch& scratch) {
  if (info_->scripting && std::ranges::count(info_->own().params, name, &ParamSpec::name) == 0) {
    Value chosen = *script_params_;
    chosen.set(name, value);
    script_params_ = std::make_shared<const Value>(std::move(chosen));
    adopt_scripts(scripts_);
    return react({Change::Kind::parameter, name}, scratch);
  }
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
  for (std::size_t i = 0; i < layer_names.size(); ++i)
    picture.layers[i].lies_below = info_->layers[i].lies_below;
  try {
    draw_scene(canvas, scratch);
  } catch (const ScriptError& error) {
    picture.fault = error.fault;
    picture.fault->tick = tick_;
  }
  if (fault_) picture.fault = *fault_;
  if (picture.fault)
    picture.notices.insert(picture.notices.begin(), {"Error in " + picture.fault->text(), Tone::warning});
  if (const auto warning = partial_map_warning(*info_, {map_.width(), map_.height()}))
    canvas.notice(*warning, Tone::warning);
  return picture;
}

Inspection World::inspect(const View& view, Scratch& scratch) const {
  Inspection inspection;
  try {
    inspect_scene(view, inspection, scratch);
  } catch (const ScriptError& error) {
    inspection.section("Error", error.what());
  }
  policies_.inspect(view.selected_agent(), *info_, inspection);
  return inspection;
}

Names World::names_of_kind(std::string_view kind, Scratch& scratch) const {
  return kind == SetNetwork::name ? names_of(policies_.entries()) : names_in_scene(kind, scratch);
}

std::vector<double> World::metrics_named(const Names& names, Scratch& scratch) const {
  const std::vector<double> values = metrics(scratch);
  std::vector<double> named;
  named.reserve(names.size());
  for (const std::string& name : names) {
    const auto found = std::ranges::find(info_->metrics, name, &MetricSpec::name);
    named.push_back(found != info_->metrics.end() ? values[found - info_->metrics.begin()] : no_value);
  }
  return named;
}

/// A state without scripts has none of these fields, so it hashes and saves as in a scene that takes none.
void World::script_fields(Archive& archive) {
  if (!scripts_) return;
  std::shared_ptr<const Value> sources = scripts_->sources;
  archive("scripts", sources);
  bool has_failed = fault_ != nullptr;
  archive("has_failed", has_failed);
  Fault fault = fault_ ? *fault_ : Fault();
  if (has_failed) fault_fields(archive, fault);
  if (archive.is_loading()) fault_ = has_failed ? std::make_shared<const Fault>(fault) : nullptr;
}

void World::fields(Archive& archive) {
  if (info_->has_map) archive("map", map_);
  if (trees_) archive("trees", trees_);
  script_fields(archive);
  archive.unless_empty("policies", policies_);
  scene_fields(archive);
}

std::uint64_t World::hash() const {
  return hash_combine(hash_fields([this](Archive& archive) { show_fields(archive); }), tick_);
}

Value World::save() const {
  Value saved = save_fields([this](Archive& archive) { show_fields(archive); });
  Value::Object& members = saved.as_object();
  members.insert(members.begin(), {{"state_version", info_->state_version()},
                                   {"params", params_object(info_->own().params, params())}});
  if (!script_params_->as_object().empty()) saved.set("script_params", *script_params_);
  return saved;
}

void World::load(const Value& saved, Tick tick, Scratch& scratch) {
  tick_ = tick;
  const SceneInfo& own = info_->own();
  ParamValues values = defaults_of(own.params);
  Warnings ignored;
  saved.read("params", [&](const Value& object) { read_params(own.params, object, values, ignored); });
  params_ = std::make_shared<const ParamValues>(std::move(values));
  const auto members = [&saved](const char* key) {
    return saved.find(key) == nullptr
               ? Value::Object()
               : saved.read(key, [](const Value& object) { return object.as_object(); });
  };
  script_params_ = std::make_shared<const Value>(members("script_params"));
  std::shared_ptr<const Value> sources;
  for (const auto& [name, text] : members("scripts")) sources = with_script(sources, name, text);
  require(own.scripting || !sources, "only a scene that takes scripts has any");
  fault_.reset();
  adopt_scripts(load_scripts(own, sources));
  bind_params();
  clear_scene();
  load_fields(saved, [this](Archive& archive) { fields(archive); });
  require(map_.empty() != info_->has_map, "there is a map");
  if (trees_) {
    forest_ = at_place("trees", [&] {
      return std::make_shared<const bt::Forest>(bt::Forest::of_drafts(*trees_, *info_->nodes));
    });
    require(own.names_own_trees ? !forest_->names.empty() : forest_->names == names_of(own.trees),
            "the trees are the scene's");
    if (!population()->fits(*forest_)) forest_ = forest_as_in_release_1(*trees_, *info_->nodes);
    require(population()->fits(*forest_), "each agent's state fits its tree");
  }
  validate_scene(scratch);
}

void refuse_to_change_recording() {
  throw InputError("a recording can be watched, but not changed or run again");
}

void require(bool holds, const char* what) {
  if (!holds) throw InputError(cat("it is damaged; a sound state has this: ", what));
}

}  // namespace sandpit::sim
