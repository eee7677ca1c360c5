#include "sandpit/core/sim/brains.hpp"

#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {
namespace {

using MindContext = bt::Population::Context;

std::shared_ptr<const bt::Forest> compiled(const Value& trees, const bt::Library& library) {
  return std::make_shared<const bt::Forest>(bt::Forest::of_drafts(trees, library));
}

}  // namespace

Brains::Brains(std::shared_ptr<const Value> trees, const SceneInfo& info)
    : trees_(std::move(trees)), forest_(trees_ ? compiled(*trees_, *info.nodes) : nullptr) {}

void Brains::change_library(const bt::Library& library, World& world, Scratch& scratch) {
  if (!trees_) return;
  std::shared_ptr<const bt::Forest> next = compiled(*trees_, library);
  world.with_minds(scratch,
                   [&](bt::Population& minds, const MindContext& c) { minds.change_forest(c, *next); });
  forest_ = std::move(next);
}

void Brains::set_tree(const SetTree& edit, World& world, Scratch& scratch) {
  Setup edited{.trees = trees_};
  edited.set_tree(edit.tree_name, edit.tree);
  if (edited.trees->as_object().empty()) throw InputError("the last tree cannot be removed");
  std::shared_ptr<const bt::Forest> next = compiled(*edited.trees, *world.info().nodes);
  world.with_minds(scratch, [&](bt::Population& minds, const MindContext& c) {
    if (edit.restart) minds.restart(c, edit.tree_name);
    minds.change_forest(c, *next);
  });
  trees_ = std::move(edited.trees);
  forest_ = std::move(next);
  world.react({Change::Kind::code}, scratch);
}

bool Brains::apply(const Event& event, World& world, Scratch& scratch) {
  if (!trees_) return false;
  if (const auto edit = command_of<SetTree>(event)) {
    set_tree(*edit, world, scratch);
  } else if (const auto force = command_of<ForceNode>(event)) {
    world.with_minds(scratch, [&](bt::Population& minds, const MindContext& c) {
      minds.force(c.forest, force->agent, force->tree, force->node, force->result);
    });
  } else if (const auto write = command_of<SetKey>(event)) {
    world.with_minds(scratch, [&](bt::Population& minds, const MindContext& c) {
      minds.set_key(c, write->agent, write->key, bt::datum_from(write->value));
    });
  } else {
    return false;
  }
  return true;
}

void Brains::fields(Archive& archive) {
  if (trees_) archive("trees", trees_);
}

void Brains::after_loading(World& world) {
  if (!trees_) return;
  const SceneInfo& info = world.info();
  forest_ = at_place("trees", [&] { return compiled(*trees_, *info.nodes); });
  require(info.names_own_trees ? !forest_->names.empty() : forest_->names == names_of(info.trees),
          "the trees are the scene's");
  require(world.population()->fits(*forest_), "each agent's state fits its tree");
}

}  // namespace sandpit::sim
