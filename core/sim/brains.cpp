#include "sandpit/core/sim/brains.hpp"

#include <utility>

#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {
namespace {

using MindContext = bt::Population::Context;

/// The forest keeps its library alive.
std::shared_ptr<const bt::Forest> compiled(const Value& trees,
                                           const std::shared_ptr<const bt::Library>& library) {
  using Both = std::pair<std::shared_ptr<const bt::Library>, bt::Forest>;
  const auto both = std::make_shared<const Both>(library, bt::Forest::of_drafts(trees, *library));
  return {both, &both->second};
}

}  // namespace

std::shared_ptr<const bt::Library> with_game_leaves(const std::shared_ptr<const bt::Library>& nodes,
                                                    const std::shared_ptr<const bt::Library>& leaves) {
  if (!leaves) return nodes;
  auto all = std::make_shared<bt::Library>(*nodes);
  for (const bt::NodeType& leaf : leaves->types) all->add(leaf);
  return all;
}

Brains::Brains(std::shared_ptr<const Value> trees, const SceneInfo& info,
               std::shared_ptr<const bt::Library> game_leaves)
    : trees_(std::move(trees)),
      nodes_(info.nodes),
      game_leaves_(std::move(game_leaves)),
      forest_(trees_ ? compiled(*trees_, with_game_leaves(nodes_, game_leaves_)) : nullptr) {}

void Brains::change_library(const std::shared_ptr<const bt::Library>& nodes, World& world, Scratch& scratch) {
  if (!trees_) return;
  std::shared_ptr<const bt::Forest> next = compiled(*trees_, with_game_leaves(nodes, game_leaves_));
  world.with_minds(scratch,
                   [&](bt::Population& minds, const MindContext& c) { minds.change_forest(c, *next); });
  nodes_ = nodes;
  forest_ = std::move(next);
}

void Brains::change_game_leaves(std::shared_ptr<const bt::Library> leaves, World& world, Scratch& scratch) {
  game_leaves_ = std::move(leaves);
  change_library(world.info().nodes, world, scratch);
}

void Brains::set_tree(const SetTree& edit, World& world, Scratch& scratch) {
  Setup edited{.trees = trees_};
  edited.set_tree(edit.tree_name, edit.tree);
  if (edited.trees->as_object().empty()) throw InputError("the last tree cannot be removed");
  std::shared_ptr<const bt::Forest> next = compiled(*edited.trees, with_game_leaves(nodes_, game_leaves_));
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
  if (!trees_) return;
  if (!archive.is_loading()) return archive("trees", trees_);
  const std::shared_ptr<const Value> before = trees_;
  const std::shared_ptr<const bt::Forest> forest = std::exchange(forest_, nullptr);
  archive("trees", trees_);
  if (*trees_ == *before) forest_ = forest;
}

void Brains::after_loading(World& world) {
  if (!trees_) return;
  const SceneInfo& info = world.info();
  if (nodes_ != info.nodes) forest_ = nullptr;
  nodes_ = info.nodes;
  if (!forest_)
    forest_ = at_place("trees", [&] { return compiled(*trees_, with_game_leaves(nodes_, game_leaves_)); });
  require(info.names_own_trees ? !forest_->names.empty() : forest_->names == names_of(info.trees),
          "the trees are the scene's");
  require(world.population()->fits(*forest_), "each agent's state fits its tree");
}

}  // namespace sandpit::sim
