#include "scenes/terrain/terrain.hpp"

#include <ranges>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/grid/line.hpp"
#include "scenes/builtin.hpp"

namespace sandpit::scenes::terrain {
namespace {

void stamp(Scene::Context c, const Source& source) {
  if (!c.map.is_open(source.at)) return;
  Layer& layer = source.team == Team::none ? c.state.influence : c.state.teams;
  if (layer.empty()) layer = Layer(c.map);
  layer[source.at] = source.team == Team::blue ? -1 : 1;
}

}  // namespace

void State::fields(Archive& a) {
  a("markers", markers);
  a("sources", sources);
  a("influence", influence);
  a("teams", teams);
  a("cast", cast);
  a("enemy", hunter);
  a("player", runner);
  a("in_sight", in_sight);
  a("sightings", sightings);
  a("searches", searches);
  a("search_ticks", search_ticks);
  a("caught_tick", caught_tick);
}

void Scratch::cancel_unless(const Map& map) {
  if (job_ && job_->map() != map) job_.reset();
}

const Layer& Scratch::visibility(const Map& map, bool wait, double& progress) {
  constexpr std::size_t cells_worth_waiting_for = 4096;  // A few milliseconds.
  cancel_unless(map);
  if (!job_) {
    visibility_.conform(map);
    job_ = std::make_unique<VisibilityJob>(map, compute::threads());
  }
  if (wait || map.cell_count() <= cells_worth_waiting_for) job_->wait();
  progress = job_->collect(visibility_);
  return visibility_;
}

void Scene::create(Context c) {
  static const Map village =
      builtin_map("village");  // Read once: a learner starts thousands of games a second.
  if (c.map.empty()) c.map = village;
  for (const Vec2 share : {Vec2{0.42, 0.6}, Vec2{0.52, 0.6}, Vec2{0.06, 0.88}, Vec2{0.92, 0.12}}) {
    const Cell wanted = cell_at({share.x * (c.map.width() - 1), share.y * (c.map.height() - 1)});
    c.state.markers.push_back(c.map.nearest_open(wanted).value_or(wanted));
  }
  if (c.params.tag) start_tag(c);
}

void Scene::place(Context c, Marker marker, Cell at) {
  c.map.check_contains(at);
  if (marker < player) {
    c.state.markers[marker] = at;
  } else if (c.params.tag) {
    const Agent who = marker == player ? player_agent : enemy_agent;
    c.state.cast.traffic.stop(who);
    c.state.cast.traffic.put(who, centre_of(c.map.nearest_open(at).value_or(at)));
  }
}

void Scene::apply(Context c, const AddSource& command) {
  walk_line(command.from, command.to, [&](Cell cell) {
    if (!c.map.is_open(cell)) return true;
    std::erase_if(c.state.sources, [&](const Source& old) {
      return old.at == cell && (old.team == Team::none) == (command.team == Team::none);
    });
    stamp(c, c.state.sources.emplace_back(Source{cell, command.team}));
    return true;
  });
}

void Scene::apply(Context c, const ClearSources& /*command*/) {
  c.state.sources.clear();
  c.state.influence = c.state.teams = {};
}

void Scene::apply(Context c, const Walk& command) {
  c.map.check_contains(command.at);
  if (!c.params.tag) return;
  apply(c, Steer());
  Runners{c.state.cast, c.map, c.scratch.tables}.send(player_agent, command.at);
}

void Scene::apply(Context c, const Steer& command) {
  c.state.runner.by_hand = true;
  c.state.runner.keys = unit_or(command.direction);
  if (c.params.tag) c.state.cast.traffic.stop(player_agent);
}

void Scene::react(Context c, sim::Change change) {
  State& state = c.state;
  if (change.name == "bot") state.runner.by_hand = false;
  if (change.name == "tag" && c.params.tag) start_tag(c);
  if (change.kind != sim::Change::Kind::map) return;
  c.scratch.cancel_unless(c.map);
  for (Cell& marker : state.markers) marker = cell_at(c.map.bounds().grown(-0.5).clamp(centre_of(marker)));
  for (Layer* layer : {&state.influence, &state.teams}) {
    if (!layer->empty()) layer->conform(c.map);
  }
  if (!c.params.tag) return;
  state.hunter.conform(c.map);
  state.cast.traffic.settle(c.map, c.scratch.tables.traffic);
}

void Scene::step(Context c) {
  Spread spread = c.params.spread;
  for (Layer* layer : {&c.state.influence, &c.state.teams}) {
    spread.two_teams = layer == &c.state.teams;
    if (!layer->empty()) c.scratch.tables.spreader.step(c.map, *layer, spread);
  }
  for (const Source& source : c.state.sources) {
    if (c.params.hold_sources) stamp(c, source);
  }
  if (c.params.tag && c.state.caught_tick < 0) step_tag(c);
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  sim::require(state.markers.size() == player &&
                   std::ranges::all_of(state.markers, [&c](Cell cell) { return c.map.contains(cell); }),
               "the markers are on the map");
  for (const Layer* layer : {&state.influence, &state.teams})
    sim::require(*layer == Layer() || layer->fits(c.map), "the layers fit the map");
  sim::require(!c.params.tag || state.hunter.fits(c.map), "the enemy's memory fits the map");
  const auto ids = state.cast.characters() | std::views::transform(&agents::Character::id);
  sim::require(!c.params.tag || std::ranges::equal(ids, std::array{0, 1}), "the two who play tag are there");
  sim::require(length(state.runner.keys) < 2, "the keys hold a direction");
  sim::require(
      sim::are_counts(state.sightings, state.searches, state.search_ticks, state.runner.ticks_to_think),
      "counts are in range");
}

std::vector<double> Scene::metrics(ConstContext c) {
  const State& state = c.state;
  const double search_seconds = static_cast<double>(state.search_ticks) * sim::tick_seconds;
  return {state.caught_tick >= 0 ? 1.0 : 0.0, static_cast<double>(state.caught_tick),
          static_cast<double>(state.sightings), static_cast<double>(state.searches),
          search_seconds / std::max(state.searches, 1)};
}

}  // namespace sandpit::scenes::terrain
