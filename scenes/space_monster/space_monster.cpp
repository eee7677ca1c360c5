#include "scenes/space_monster/space_monster.hpp"

#include <utility>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/waves.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr int spare_matter = 20'000;  // Beyond what a full match starts with.
constexpr std::size_t longest_name = 64;

Monster& monster_for(Scene::Context c, int player) {
  const auto found = std::ranges::find(c.state.monsters, player, &Monster::player);
  if (found == c.state.monsters.end()) throw InputError(cat("there is no player ", player));
  return *found;
}

int matter_in(const std::vector<Bait>& baits) {
  int sum = 0;
  for (const Bait& bait : baits) sum += bait.mass;
  return sum;
}

}  // namespace

void Monster::fields(Archive& a) {
  a("player", player);
  a("name", name);
  a("at", at);
  a("velocity", velocity);
  a("steering", steering);
  a("by_hand", by_hand);
  a("mass", mass);
  a("score", score);
  a("best", best);
  a("born", born);
  a("died", died);
  a("ate", ate);
  a("bitten", bitten);
  a("dashed", dashed);
  a("dashed_from", dashed_from);
  a("baited", baited);
  a("starred", starred);
  a("course", course);
}

void State::fields(Archive& a) {
  a("monsters", monsters);
  a("bots", bots);
  a("field", field);
  a("dots", dots);
  a("reserve", reserve);
  a("random", random);
  a("is_match", is_match);
  a("hunted_since", hunted_since);
  a("packs", packs);
  a("baits", baits);
  a("stars", stars);
}

const Monster* State::monster_of(int player) const {
  const auto found = std::ranges::find(monsters, player, &Monster::player);
  return found == monsters.end() ? nullptr : &*found;
}

const Ground& arena_of(const Params& params, Scratch& scratch) {
  if (scratch.ground.size() != Cell{params.width, params.height})
    scratch.ground.update(Map(params.width, params.height));
  return scratch.ground;
}

Bounds inside_of(Bounds arena, double margin) {
  return arena.grown(-std::min(margin, std::min(arena.size().x, arena.size().y) / 2));
}

void Scene::create(Context c) {
  State& state = c.state;
  const Bounds arena = arena_of(c.params, c.scratch).bounds();
  state.random = Random(c.seed);
  state.reserve = c.params.dots + sim::max_players * c.params.start_mass + spare_matter;
  spawn(c, state.monsters.emplace_back());
  // In three packs, or more if they would be too dense, well away from the middle.
  const int packs = 3 + c.params.bots / 400;
  const double turn = state.random.uniform(0, 2 * math::pi);
  const double pack_radius = 0.4 * std::sqrt(static_cast<double>(c.params.bots) / packs) + 1;
  for (int i = 0; i < c.params.bots; ++i) {
    const Vec2 way = math::direction(turn + 2 * math::pi * (i % packs) / packs);
    const Vec2 den = arena.centre() + Vec2{way.x * arena.size().x, way.y * arena.size().y} * 0.36;
    state.bots.add(arena.grown(-0.1).clamp(den + noise(state.random.next(), 0) * pack_radius), -way);
  }
  while (sow_dots(c)) continue;
  lead_packs(c);
}

void Scene::apply(Context c, const sim::Steer& command) {
  Monster& monster = monster_for(c, command.player);
  monster.by_hand = true;
  monster.steering = limited(command.direction, 1);
}

void Scene::apply(Context c, const sim::Dash& command) {
  Monster& monster = monster_for(c, command.player);
  monster.by_hand = true;
  dash(c, monster);
}

void Scene::apply(Context c, const DropBait& command) {
  Monster& monster = monster_for(c, command.player);
  monster.by_hand = true;
  drop_bait(c, monster);
}

void Scene::apply(Context c, const sim::Join& command) {
  if (command.player_name.size() > longest_name)
    throw InputError(cat("a name has at most ", longest_name, " bytes"));
  std::vector<Monster>& monsters = c.state.monsters;
  c.state.is_match = true;
  if (c.state.monster_of(command.player) == nullptr)
    spawn(c, *monsters.insert(std::ranges::upper_bound(monsters, command.player, {}, &Monster::player),
                              {.player = command.player}));
  monster_for(c, command.player).name = command.player_name;
}

void Scene::apply(Context c, const sim::Leave& command) {
  c.state.reserve += monster_for(c, command.player).mass;
  std::erase_if(c.state.monsters,
                [&command](const Monster& monster) { return monster.player == command.player; });
}

void Scene::step(Context c) {
  constexpr int sowing_ticks = 30;
  move_monsters(c);
  open_wave(c);
  lead_packs(c);
  move_swarm(c);
  // In turns, so that a tick's new bots show as exactly that much lost mass.
  c.tick % 2 == 0 ? feed_swarm(c) : feed_monsters(c);
  if (c.tick % sowing_ticks == 0) sow_dots(c);
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const Ground& arena = arena_of(c.params, c.scratch);
  const auto is_inside = [&arena](Vec2 at) { return arena.bounds().contains(at); };
  const auto is_past = [&c](sim::Tick tick) { return tick >= never && tick <= c.tick; };
  int previous = -1;
  for (const Monster& m : state.monsters) {
    sim::require(m.player > std::exchange(previous, m.player) && m.player < sim::max_players,
                 "the players are in order");
    sim::require(is_inside(m.at) && is_inside(m.dashed_from) && length(m.velocity) < 1e3 &&
                     length(m.steering) < 1.01 && m.course.is_sound(),
                 "the monsters are in the arena");
    sim::require(sim::are_counts(m.score, m.best) && m.mass >= 0 && m.mass <= max_agents &&
                     std::ranges::all_of(
                         std::array{m.born, m.died, m.ate, m.bitten, m.dashed, m.baited, m.starred}, is_past),
                 "the monsters' counts are in range");
  }
  sim::require(state.bots.is_sound() && arena.holds(state.bots) && std::ranges::all_of(state.dots, is_inside),
               "bots and dots are in the arena");
  sim::require(state.field.fits(arena) && state.reserve >= 0 && state.reserve <= max_agents &&
                   is_past(state.hunted_since),
               "the field and the reserve fit the arena");
  sim::require(std::ssize(state.packs) <= most_packs, "the packs are few");
  for (const Pack& pack : state.packs) {
    sim::require(is_inside(pack.centre) && is_inside(pack.aim) && length(pack.velocity) < 1e3 &&
                     pack.size >= 0 && pack.size <= max_agents && pack.pace >= 0 && pack.pace <= leap_pace &&
                     is_past(pack.pounced),
                 "the packs are in the arena");
  }
  for (const Bait& bait : state.baits) {
    sim::require(is_inside(bait.at) && bait.player >= 0 && bait.player < sim::max_players && bait.mass > 0 &&
                     bait.mass <= max_agents && bait.portion > 0,
                 "the baits are in the arena");
  }
  sim::require(std::ranges::all_of(state.stars, is_inside), "the stars are in the arena");
}

std::vector<double> Scene::metrics(ConstContext c) {
  const State& state = c.state;
  double mass = 0;
  double score = 0;
  for (const Monster& monster : state.monsters) {
    mass += monster.mass;
    score += monster.score;
  }
  const auto dots = static_cast<double>(state.dots.size());
  return {dots + mass + state.bots.size() + matter_in(state.baits) + state.reserve,
          score,
          mass,
          static_cast<double>(state.bots.size()),
          mass == 0 ? 1.0 : 0.0,
          dots,
          static_cast<double>(state.monsters.size()),
          static_cast<double>(wave_at(c).number),
          static_cast<double>(std::ranges::count_if(state.packs, &Pack::exists))};
}

std::vector<sim::Standing> Scene::standings(ConstContext c) {
  std::vector<sim::Standing> all;
  all.reserve(c.state.monsters.size());
  for (const Monster& m : c.state.monsters)
    all.push_back({m.player, m.name, m.score, m.best, m.is_alive(), m.by_hand, m.born, m.died, m.at});
  return all;
}

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const State& state = c.state;
  if (const Monster* monster = state.monster_of(view.player)) {
    inspection.section("Your monster")
        .row("Mass", monster->mass)
        .row("Top speed", fixed_text(speed_of(*monster, c.params), 1), " cells/s")
        .row("Steered by", monster->by_hand ? "you" : "the autopilot");
  }
  const std::vector<double> totals = metrics(c);
  inspection.section("Matter", "Nothing is made or lost.")
      .row("In monsters", totals[2])
      .row("In bots", state.bots.size())
      .row("In dots", state.dots.size())
      .row("In bait", matter_in(state.baits))
      .row("Waiting", state.reserve)
      .row("Total", totals[0]);
  auto& swarm = inspection.section("Swarm").row("Speed", fixed_text(swarm_speed(c), 1), " cells/s");
  for (std::size_t i = 0; i < state.packs.size(); ++i) {
    const Pack& pack = state.packs[i];
    if (pack.exists()) swarm.row(cat("Pack ", i + 1), pack.size, " bots, ", name_of(pack.role));
  }
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  for (const Monster& monster : c.state.monsters) {
    if (!monster.is_alive()) continue;
    const std::string_view name = monster.name.empty() ? std::string_view("monster") : monster.name;
    visit({monster.player, name, 0, monster.at, monster.velocity,
           c.tick - monster.dashed < dash_ticks ? "dashing" : "roaming"});
  }
  const Agents& bots = c.state.bots;
  for (int i = 0; i < bots.size(); ++i) {
    const Pack* pack = pack_of(c.state.packs, bots.tag[i]);
    // Their ids follow the players' numbers.
    visit({sim::max_players + bots.id[i], "bot", 1, bots.position(i), bots.velocity(i),
           name_of(pack != nullptr ? pack->role : Role::hunting)});
  }
}

}  // namespace sandpit::scenes::space_monster
