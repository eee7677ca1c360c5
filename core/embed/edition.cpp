#include "sandpit/core/embed/edition.hpp"

#include <set>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/edit/history.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::embed {
namespace {

/// The members of `after` that `before` lacks or has otherwise.
Value::Object changed_members(const Value& before, const Value& after) {
  Value::Object changed;
  for (const auto& [name, value] : after.as_object()) {
    const Value* old = before.find(name);
    if (old == nullptr || *old != value) changed.emplace_back(name, value);
  }
  return changed;
}

Names removed_members(const Value& before, const Value& after) {
  Names removed = sim::names_in(before);
  std::erase_if(removed, [&after](const std::string& name) { return after.find(name) != nullptr; });
  return removed;
}

Value scripts_or_none(const std::shared_ptr<const Value>& sources) {
  return sources ? *sources : Value::Object();
}

/// A placeholder is a node that was meant for the game, so one that is left is worth a word.
void check_trees(const bt::Forest& forest, const bt::Library& library, Edition& edition) {
  for (std::size_t i = 0; i < forest.trees.size(); ++i) {
    const bt::Tree& tree = forest.trees[i];
    const std::string place = cat("the tree ", quote(forest.names[i]), ": ");
    for (const bt::Problem& problem : tree.problems)
      edition.problems.push_back(cat(place, problem.path, ": ", problem.message));
    for (const std::string& warning : tree.warnings) edition.warnings.push_back(place + warning);
    std::set<std::string> stand_ins;
    for (std::size_t step = 0; step < tree.steps.size(); ++step) {
      const bt::Node& node = *tree.origins[step];
      const bool is_declared = !node.placeholder.empty() || tree.source->model_of(node.type) != nullptr;
      const bt::NodeType* namesake = library.find(node.type);
      const bool is_the_games =
          namesake != nullptr && namesake->replaces_placeholders && node.children.empty();
      if (is_declared && !is_the_games && !node.disabled && tree.steps[step].type->name != node.type)
        stand_ins.insert(node.type);
    }
    for (const std::string& type : stand_ins)
      edition.warnings.push_back(
          cat(place, "the game has no node ", quote(type), ", so that runs as a placeholder"));
  }
}

bool is_mark(const sim::Thing& thing) {
  return thing.kind == "point" || thing.kind == "route" || thing.kind == "zone";
}

/// What a running world keeps as it is: where agents, doors and items were placed.
std::vector<std::pair<std::string, Bounds>> placements_in(const sim::World& world) {
  sim::Scratch scratch;
  std::vector<std::pair<std::string, Bounds>> placements;
  for (const sim::Thing& thing : world.things(scratch)) {
    if (!is_mark(thing))
      placements.emplace_back(thing.name, thing.kind == "door" ? thing.bounds : Bounds{thing.at, thing.at});
  }
  return placements;
}

}  // namespace

Edition::Edition(const sim::Document& read, const std::shared_ptr<const bt::Library>& game_leaves)
    : trees(sim::newest_trees(read)), scripts(scripts_or_none(sim::newest_scripts(read))) {
  sim::check_scripts_load(read);
  sim::check_trees_exist(read);
  sim::Timeline timeline(read, {}, 0);
  as_saved = timeline.snapshot();
  restarted = sim::History(timeline).restarted();
  params = params_object(timeline.world().info().params, timeline.world().params());
  // A thing that a script makes is not there at tick 0, so an edit to it has to be skipped.
  start = sim::Timeline(restarted, [](const std::string&) {}, 0).world().clone();

  const auto library = sim::with_game_leaves(read.info()->nodes, game_leaves);
  check_trees(bt::Forest::of_drafts(trees, *library), *library, *this);
  const auto list_code = [this](Archive& a) {
    a("trees", trees);
    a("scripts", scripts);
    a("params", params);
  };
  digest = hash_combine(sim::hash_fields(list_code), start->hash());
}

void Edition::take_script_from(const Edition& other, const std::string& name) {
  if (const Value* text = other.scripts.find(name)) {
    scripts.set(name, *text);
  } else {
    scripts.erase(name);
  }
  digest = hash_combine(digest, other.digest);
}

void EditionChange::apply(const Value& command) const {
  try {
    const sim::Event event = world.info().read_event(command, world.tick(), warnings);
    world.apply(event, scratch);
    if (event.spec->subject_field.empty()) return;
    std::erase_if(schedule, [&](const auto& later) {
      return later->tick > world.tick() && sim::have_one_subject(*later, event);
    });
  } catch (const InputError& error) {
    warnings.push_back(cat("a change to ", command.at("name").describe(), " is left out: ", error.what()));
  }
}

void EditionChange::change_code(const Value& old_trees, const Value& old_scripts, const Edition& to) const {
  const auto set_script = [this](const std::string& name, const Value& text) {
    apply(sim::command(sim::SetScript::name, {{"name", name}, {"source", text}}));
  };
  const auto set_tree = [this](const std::string& name, const Value& tree) {
    apply(sim::command(sim::SetTree::name, {{"name", name}, {"tree", tree}, {"draft", true}}));
  };
  // Scripts come first, since the trees may use their new leaves.
  for (const std::string& name : removed_members(old_scripts, to.scripts)) set_script(name, {});
  for (const auto& [name, text] : changed_members(old_scripts, to.scripts)) set_script(name, text);
  for (const auto& [name, tree] : changed_members(old_trees, to.trees)) set_tree(name, tree);
  if (!world.info().has_things)
    return;  // A brain alone cannot be without a tree, so those of an old save stay.
  for (const std::string& name : removed_members(old_trees, to.trees)) set_tree(name, {});
}

void EditionChange::change_marks(const Edition& from, const Edition& to) const {
  sim::Scratch unused;
  const std::vector<agents::Mark>& before =
      playground.context_of(*from.start, unused).state.cast.scenery.marks;
  const std::vector<agents::Mark>& after = playground.context_of(*to.start, unused).state.cast.scenery.marks;
  runtime::State& state = playground.context_of(world, scratch).state;
  std::vector<agents::Mark>& marks = state.cast.scenery.marks;
  std::erase_if(marks, [&](const agents::Mark& mark) {
    return agents::named(before, mark.name) != nullptr && agents::named(after, mark.name) == nullptr;
  });
  for (const agents::Mark& mark : after) {
    const agents::Mark* old = agents::named(before, mark.name);
    if (old != nullptr && old->kind == mark.kind && old->points == mark.points && old->parts == mark.parts)
      continue;
    if (agents::Mark* present = agents::named(marks, mark.name)) {
      *present = mark;
    } else if (!state.has_thing(mark.name)) {
      marks.push_back(mark);
    }
  }
  state.taken_names.clear();
}

void EditionChange::change_properties(const Edition& from, const Edition& to) const {
  sim::Scratch unused;
  const auto properties_in = [&unused](const Edition& edition, const std::string& thing) {
    const sim::Properties all = edition.start->properties(thing, unused);
    return params_object(all.specs, all.values);
  };
  for (const sim::Thing& thing : to.start->things(unused)) {
    const Value before = properties_in(from, thing.name);
    if (before.as_object().empty()) continue;
    for (const auto& [property, value] : changed_members(before, properties_in(to, thing.name))) {
      const bool is_new_unset_key = value.is_null() && before.find(property) == nullptr;
      if (is_new_unset_key || !playground.context_of(world, scratch).state.has_thing(thing.name)) continue;
      apply(sim::command(sim::SetProperty::name,
                         {{"name", thing.name}, {"property", property}, {"value", value}}));
    }
  }
}

void EditionChange::make(const Edition& from, const Edition& to) const {
  change_code(from.trees, from.scripts, to);
  for (const auto& [name, value] : changed_members(from.params, to.params))
    apply(sim::set_command(name, value));
  if (!world.info().has_things) return;
  change_marks(from, to);
  change_properties(from, to);
  if (from.start->map() != to.start->map() || placements_in(*from.start) != placements_in(*to.start))
    warnings.emplace_back(
        "its walls, or where its agents, doors and items start, take effect when it is next opened");
}

void EditionChange::make_from_unknown(const Edition& to) const {
  const Value old_trees = *world.trees();
  change_code(old_trees, scripts_or_none(world.scripts() != nullptr ? world.scripts()->sources : nullptr),
              to);
}

}  // namespace sandpit::embed
