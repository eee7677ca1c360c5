#include "sandpit/core/sim/world.hpp"

#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/draw/link_drawing.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {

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
      map_(setup.map, info),
      parameters_(setup.params, setup.script_params),
      scripts_(info, setup.scripts),
      brains_(setup.trees, scripts_.info(), setup.game_leaves) {
  if (scripts() != nullptr) parameters_.follow_scripts(scripts_.info());
}

void World::start(Scratch& scratch) {
  bind_params();
  clear_scene();
  create_scene(scratch);
  if (scripts() != nullptr) printed_ = scripts()->printed;
}

void World::restart(bool makes_new_map, Scratch& scratch) {
  with_minds(scratch, [](bt::Population& minds, const auto& context) { minds.halt_all(context); });
  if (makes_new_map && map_.is_generated) map_.map = {};
  start(scratch);
}

void World::stand_at(Tick tick, std::shared_ptr<const bt::Forest> forest, Names printed) {
  tick_ = tick;
  brains_ = Brains(std::move(forest));
  printed_ = std::move(printed);
}

void World::step(Scratch& scratch) {
  ++tick_;
  printed_.clear();
  missing_things_.clear();
  if (fault() != nullptr) return;
  try {
    for (Part* part : parts()) part->before_step(*this, scratch);
    step_scene(scratch);
  } catch (const ScriptError& error) {
    scripts_.note_fault(error.fault, tick_);
  }
  if (forest() == nullptr || population()->errors.empty()) return;
  with_minds(scratch, [this](bt::Population& minds, const auto& /*context*/) {
    for (const std::string& error : minds.errors) printed_.push_back("Warning: " + error);
    minds.errors.clear();
  });
}

void World::act(const Learner& agent, int action, Scratch& scratch) {
  policies_.release(agent.name);
  try {
    act_in_scene(agent.id, action, scratch);
  } catch (const ScriptError& error) {
    scripts_.note_fault(error.fault, tick_);
  }
}

void World::apply(const Event& event, Scratch& scratch) {
  try {
    for (Part* part : parts()) {
      if (part->apply(event, *this, scratch)) return;
    }
    apply_to_scene(event, scratch);
    const bool person_takes_controls = info().action_of(event.spec->name) != nullptr;
    if (person_takes_controls) policies_.release("");
  } catch (const ScriptError& error) {
    scripts_.note_fault(error.fault, tick_);
  }
}

Picture World::draw(const View& view, Scratch& scratch) const {
  Picture picture{.map = map(), .bounds = map().bounds()};
  const Names layer_names = names_of(info().layers);
  Canvas canvas(view, layer_names, picture);
  for (std::size_t i = 0; i < layer_names.size(); ++i)
    picture.layers[i].lies_below = info().layers[i].lies_below;
  if (info().takes_links && !view.explains_only) draw_links(map(), canvas);
  try {
    draw_scene(canvas, scratch);
  } catch (const ScriptError& error) {
    picture.fault = error.fault;
    picture.fault->tick = tick_;
  }
  if (fault() != nullptr) picture.fault = *fault();
  if (picture.fault)
    picture.notices.insert(picture.notices.begin(), {"Error in " + picture.fault->text(), Tone::warning});
  for (const Forfeit& forfeit : forfeits())
    canvas.notice(cat("The hand-in of ", forfeit.text()), Tone::warning);
  if (const auto warning = partial_map_warning(info(), {map().width(), map().height()}))
    canvas.notice(*warning, Tone::warning);
  if (map_.has_left_out_links) canvas.notice(unused_links_warning, Tone::warning);
  return picture;
}

Inspection World::inspect(const View& view, Scratch& scratch) const {
  Inspection inspection;
  try {
    inspect_scene(view, inspection, scratch);
  } catch (const ScriptError& error) {
    inspection.section("Error", error.what());
  }
  policies_.inspect(view.selected_agent(), info(), inspection);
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
    const auto found = std::ranges::find(info().metrics, name, &MetricSpec::name);
    named.push_back(found != info().metrics.end() ? values[found - info().metrics.begin()] : no_value);
  }
  return named;
}

void World::fields(Archive& archive) {
  for (Part* part : parts()) part->fields(archive);
  scene_fields(archive);
}

std::uint64_t World::hash() const {
  return hash_combine(hash_fields([this](Archive& archive) { show_fields(archive); }), tick_);
}

Value World::save() const {
  Value saved = save_fields([this](Archive& archive) { show_fields(archive); });
  Value::Object& members = saved.as_object();
  members.insert(members.begin(), {{"state_version", info().state_version()},
                                   {"params", params_object(info().own().params, params())}});
  if (!script_params().as_object().empty()) saved.set("script_params", script_params());
  return saved;
}

void World::load(const Value& saved, Tick tick, Scratch& scratch) {
  tick_ = tick;
  const auto load_all = [&] { load_fields(saved, [this](Archive& archive) { fields(archive); }); };
  load_parts(saved, load_all, scratch);
}

void World::write(Archive& archive) const {
  Tick tick = tick_;
  std::uint64_t seed = seed_;
  Value outline = Value::Object{{"params", params_object(info().own().params, params())},
                                {"script_params", script_params()}};
  if (scripts() != nullptr) outline.set("scripts", *scripts()->sources);
  archive("tick", tick);
  archive("seed", seed);
  archive("outline", outline);
  show_fields(archive);
}

void World::read(Archive& archive, Scratch& scratch) {
  Value outline;
  archive("tick", tick_);
  archive("seed", seed_);
  archive("outline", outline);
  require(tick_ >= 0 && tick_ <= max_tick, "the tick is in range");
  printed_.clear();
  missing_things_.clear();
  load_parts(outline, [&] { fields(archive); }, scratch);
}

void World::load_parts(const Value& outline, const std::function<void()>& load_fields, Scratch& scratch) {
  for (Part* part : parts()) part->before_loading(outline, *this);
  bind_params();
  clear_scene();
  load_fields();
  for (Part* part : parts()) part->after_loading(*this);
  validate_scene(scratch);
}

void World::set_game_leaves(std::shared_ptr<const bt::Library> leaves, Scratch& scratch) {
  brains_.change_game_leaves(std::move(leaves), *this, scratch);
  react({Change::Kind::code}, scratch);
}

void refuse_to_change_recording() {
  throw InputError("a recording can be watched, but not changed or run again");
}

void require(bool holds, const char* what) {
  if (!holds) throw InputError(cat("it is damaged; a sound state has this: ", what));
}

}  // namespace sandpit::sim
