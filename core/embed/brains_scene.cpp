#include "sandpit/core/embed/brains_scene.hpp"

#include <cmath>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/runtime/play.hpp"

namespace sandpit::embed {
namespace {

using BrainsWorld = sim::WorldOf<BrainsScene>;

/// Until the game says where they are, a recording shows the brains in rows.
Vec2 place_in_rows(int id) {
  constexpr int per_row = 10;
  constexpr int rows = 1000;
  constexpr Vec2 spacing{6, 3};
  const int row = id / per_row % rows;
  return {spacing.x * (id % per_row), spacing.y * row};
}

std::string_view running_leaf(const BrainsScene::ConstContext& c, std::size_t index) {
  const bt::Mind& mind = c.state.minds.minds()[index];
  if (!c.state.brains[index].reason.is_running(mind)) return "";
  return c.forest->trees[mind.tree].origins[mind.leaf]->label();
}

bt::MindView view_of(const bt::Forest& forest, const BrainsScene::State& state, std::size_t index) {
  const bt::Mind& mind = state.minds.minds()[index];
  return {forest.trees[mind.tree], mind, forest.shared_keys, state.minds.shared};
}

std::string explanation(const BrainsScene::ConstContext& c, std::size_t index) {
  const Brain& brain = c.state.brains[index];
  return brain.reason
      .sentence(brain.name, view_of(*c.forest, c.state, index), brain.time, BrainsScene::clock_rate)
      .text;
}

}  // namespace

void Brain::fields(Archive& a) {
  a("name", name);
  a("random", random);
  a("time", time);
  a("remainder", remainder);
  reason.fields(a);
  a("spare_keys", spare_keys);
  a.counter("position", position);
  if (!a.is_loading()) return;
  sim::require(sim::are_counts(time) && std::abs(remainder) <= 1, "a brain's clock is in range");
  for (const auto& key : spare_keys.as_object()) bt::datum_from(key.second);
  bt::datum_from(value_of(position));
}

std::size_t BrainsScene::State::index_of(int agent) const {
  const bt::Mind* mind = minds.find(agent);
  if (mind == nullptr) throw InputError(cat("there is no agent ", agent));
  return mind - minds.minds().data();
}

void BrainsScene::State::fields(Archive& a) {
  a("minds", minds);
  a("brains", brains);
  a("next_id", next_id);
}

const sim::SceneType& BrainsScene::type() { return BrainsWorld::type(); }

BrainsScene::Context BrainsScene::context_of(sim::World& world, sim::Scratch& scratch) {
  return static_cast<BrainsWorld&>(world).changing(scratch);
}

sim::SceneInfo BrainsScene::describe() {
  return {
      .name = "brains",
      .title = "Brains alone",
      .layers = {{"agents", "The agents, at the positions that the game reported."},
                 {"names", "Each agent's name and running leaf."}},
      .metrics = {{"agents", "The number of agents."}},
      .presets = {{"empty"}},
      .trees = {{"Tree", R"({"format": "sandpit.tree", "version": 1, "root": {"type": "AlwaysSuccess"}})"}},
      .nodes = std::make_shared<const bt::Library>(bt::Library::standard()),
      .names_own_trees = true,
      .start = {.blank_preset = "empty"}};
}

int BrainsScene::add(Context c, const std::string& name, std::string_view tree) {
  const int tree_index = tree.empty() ? 0 : c.forest->index_of(tree);
  sim::require(sim::are_counts(c.state.next_id + 2), "there are ids left");
  const int id = c.state.next_id++;
  c.state.minds.assign(tree_context(c), id, tree_index);
  c.state.minds.set_clock(c.state.brains.size(), bt::stamp_of(0));
  c.state.brains.push_back({.name = name.empty() ? cat("agent ", id) : name,
                            .random = Random(hash_combine(c.seed, id)),
                            .position = place_in_rows(id)});
  return id;
}

void BrainsScene::remove(Context c, int agent) {
  const std::size_t index = c.state.index_of(agent);
  c.state.minds.assign(tree_context(c), agent, -1);
  c.state.brains.erase(c.state.brains.begin() + static_cast<std::ptrdiff_t>(index));
}

bool BrainsScene::has_thought_in_this_frame(const Context& c, std::size_t index) {
  return c.state.minds.minds()[index].nodes[0].visited == bt::stamp_of(c.tick);
}

bt::Status BrainsScene::think(const Context& c, std::size_t index, double seconds) {
  Brain& brain = c.state.brains[index];
  const double due = brain.remainder + seconds * clock_rate;
  const double whole = std::floor(due + 0.5);
  brain.time += static_cast<std::int64_t>(whole);
  brain.remainder = due - whole;
  // A clock of 0 would be none, and comes round once in a week.
  c.state.minds.set_clock(index, std::max<bt::Stamp>(bt::stamp_of(brain.time), 1));

  const bt::Mind& mind = c.state.minds.minds()[index];
  bt::CauseFinder finder(view_of(*c.forest, c.state, index), c.scratch.earlier_statuses);
  bt::Population::Context context = tree_context(c);
  context.observer = &finder;
  c.state.minds.tick_one(context, index, brain.random);
  brain.reason.follow(finder, brain.time);
  return mind.nodes[0].status;
}

void BrainsScene::react(Context c, sim::Change /*change*/) {
  for (std::size_t i = 0; i < c.state.brains.size(); ++i) {
    const bt::Mind& mind = c.state.minds.minds()[i];
    runtime::fill_unset_keys(c.state.minds, tree_context(c), mind, c.state.brains[i].spare_keys);
    c.state.brains[i].reason.follow_edit(c.forest->trees[mind.tree], mind);
  }
}

void BrainsScene::validate(ConstContext c) {
  const std::vector<bt::Mind>& minds = c.state.minds.minds();
  sim::require(minds.size() == c.state.brains.size(), "each brain has a mind");
  sim::require(sim::are_counts(c.state.next_id) && (minds.empty() || minds.back().agent < c.state.next_id),
               "the ids are in range");
}

void BrainsScene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  for (std::size_t i = 0; i < c.state.brains.size(); ++i) {
    const Brain& brain = c.state.brains[i];
    visit({.id = c.state.minds.minds()[i].agent,
           .name = brain.name,
           .position = brain.position,
           .state = running_leaf(c, i)});
  }
}

void BrainsScene::draw(ConstContext c, sim::Canvas& canvas) {
  constexpr double radius = 0.4;
  if (canvas.view().explains_only)
    return canvas.notice(explanation(c, c.state.index_of(canvas.view().selected_agent())));
  std::optional<sim::Pen> bodies = canvas.layer("agents");
  std::optional<sim::Pen> names = canvas.layer("names");
  agents(c, [&](const sim::Agent& agent) {
    if (bodies) bodies->disc(agent.position, radius, sim::Hue::sky);
    if (names)
      names->label(agent.position + Vec2{0, 2 * radius},
                   cat(agent.name, agent.state.empty() ? "" : ": ", agent.state));
  });
}

void BrainsScene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const std::size_t index = c.state.index_of(view.selected_agent());
  const Brain& brain = c.state.brains[index];
  sim::Section& section = inspection.section(brain.name, explanation(c, index));
  section.row("Its time", fixed_text(static_cast<double>(brain.time) / clock_rate, 2), " s");
  for (const auto& [key, value] : brain.spare_keys.as_object()) section.row(key, plain_text(value));
}

}  // namespace sandpit::embed
