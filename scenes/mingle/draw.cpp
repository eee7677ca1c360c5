#include <map>

#include "sandpit/core/math/elementary.hpp"
#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/play.hpp"
#include "scenes/mingle/scramble.hpp"

namespace sandpit::scenes::mingle {
namespace {

using sim::Hue;

std::string leaf_of(Scene::ConstContext c, const Player& player) {
  const bt::Mind* mind = c.state.minds.find(player.id);
  return mind == nullptr || mind->leaf < 0 ? "" : c.forest->trees[mind->tree].origins[mind->leaf]->label();
}

void draw_floor(Scene::ConstContext c, sim::Pen& pen) {
  const Bounds floor = floor_of(c.params);
  pen.box(floor.centre(), {floor.size().x / 2, 0}, floor.size().y / 2, {Hue::grey, 0.13});
  pen.box(floor.centre(), {floor.size().x / 2, 0}, floor.size().y / 2, {Hue::grey, 0.6}, 1.5);
  pen.box({floor.max.x, 0}, {0.25, 0}, 1.2, Hue::purple);
  const Vec2 centre = ring_centre(c.state);
  const double radius = outer_radius(c.params.participants, c.params.ring_radius, c.params.spacing) + 0.9;
  const bool music = c.state.music_players > 0;
  pen.disc(centre, radius, {music ? Hue::yellow : Hue::grey, 0.1});
  for (int i = 0; i < 12; ++i) {
    const Vec2 spoke = math::direction(c.state.ring_angle + i * math::pi / 6);
    pen.line(centre + spoke * 0.8, centre + spoke * radius, {Hue::grey, 0.25}, 1);
    pen.disc(centre + spoke * radius, 0.14, {Hue::yellow, music && (i + c.tick / 18) % 3 == 0 ? 1 : 0.3});
  }
}

Hue hue_of(const State& state, const Player& player) {
  if (player.left_over) return Hue::red;
  if (state.scramble.is_open() && !is_full(state, player.group)) return Hue::orange;
  return player.role == Role::leader ? Hue::yellow : Hue::green;
}

void draw_player(const State& state, const Player& player, sim::Pen& pen) {
  const Vec2 at = state.position_of(player);
  const Vec2 facing = state.character_of(player).facing;
  if (player.role == Role::bullet)
    return pen.line(at - unit_or(state.body_of(player).velocity, facing) * 0.35, at, Hue::yellow, 3);
  if (player.role == Role::guard) {
    pen.disc(at, 1.25 * body_radius, Hue::purple);
    return pen.triangle(at + facing * 0.06, facing * 0.28, 0.3, Hue::paper);
  }
  pen.disc(at, body_radius, hue_of(state, player));
  for (const double side : {-0.14, 0.14}) pen.disc(at + rotated({0.2, side}, facing), 0.07, Hue::paper);
  if (player.role == Role::leader) pen.disc(at, body_radius + 0.13, Hue::yellow, 1.25);
}

/// Every piece follows from the burst's age, so confetti needs no state and rewinds for free.
void draw_confetti(const Effect& burst, sim::Tick tick, sim::Pen& pen) {
  const double age = static_cast<double>(tick - burst.tick) * sim::tick_seconds;
  Random random(burst.tick);
  for (int i = 0; i < 70; ++i) {
    const Vec2 way = math::direction(random.uniform(0, 7)) * random.uniform(0.4, 3.2);
    const Vec2 spin = math::direction(random.uniform(0, 7) + age * random.uniform(-9, 9));
    const Hue hue = random.pick(std::array{Hue::sky, Hue::green, Hue::yellow, Hue::orange, Hue::purple});
    pen.box(burst.at + way * (1 - math::exp(-5 * age)), spin * 0.13, 0.06, {hue, std::min(3 - 2 * age, 1.0)});
  }
}

/// A mat for each group of a scramble, and how many members stand on it. Those on their way do not count.
void draw_huddles(const State& state, sim::Pen& pen) {
  const int size = state.scramble.size;
  const double radius = huddle_radius(size) + 2 * body_radius;
  const std::vector<Huddle>& huddles = state.scramble.huddles;
  std::vector<int> on_mat(huddles.size());
  for (const Player& player : state.players) {
    const Huddle* own = huddle_of(state, player.group);
    if (own != nullptr && distance(state.position_of(player), own->spot) < radius) ++on_mat[player.group];
  }
  for (std::size_t group = 0; group < huddles.size(); ++group) {
    const Huddle& huddle = huddles[group];
    if (huddle.members == 0) continue;
    const Hue hue = on_mat[group] < size ? Hue::orange : Hue::green;
    pen.disc(huddle.spot, radius, {hue, 0.15});
    pen.disc(huddle.spot, radius, {hue, 0.7}, 1);
    if (on_mat[group] < size)
      pen.label(huddle.spot - Vec2{0, radius}, cat(on_mat[group], "/", size), hue, true);
  }
}

void draw_links(Scene::ConstContext c, sim::Canvas& canvas) {
  const std::vector<Player>& players = c.state.players;
  const std::string_view order = order_of(c.state);
  if (auto pen = canvas.layer("slots"); pen && !order.empty() && !c.state.scramble.is_open()) {
    for (const Player& player : players) {
      if (player.is_participant() && player.has_goal)
        pen->disc(player.goal, body_radius + 0.05, {Hue::sky, 0.7}, 1);
    }
  }
  if (auto pen = canvas.layer("targets")) {
    for (const Player& player : players) {
      if (player.has_goal) pen->arrow(c.state.position_of(player), player.goal, Hue::grey, 1);
      if (const Player* target = c.state.find(player.target))
        pen->line(c.state.position_of(player), c.state.position_of(*target), Hue::red, 1);
    }
  }
  if (auto pen = canvas.layer("partners"); pen && c.state.scramble.is_open()) {
    draw_huddles(c.state, *pen);
  } else if (pen && !order.empty() && !c.state.over) {
    std::map<int, Vec2> last_member;
    for (const Player& player : players) {
      if (player.group < 0) continue;
      if (last_member.contains(player.group))
        pen->line(last_member[player.group], c.state.position_of(player), {Hue::green, 0.6}, 3);
      last_member[player.group] = c.state.position_of(player);
    }
  }
}

void draw_call(Scene::ConstContext c, sim::Canvas& canvas) {
  const Scramble& scramble = c.state.scramble;
  const double left = std::max(c.params.scramble_time - scramble.seconds_since_call(c.tick), 0.0);
  // A label would jump about to keep off those who run across the middle.
  if (auto pen = canvas.layer("floor"))
    pen->figure(ring_centre(c.state), cat("Groups of ", scramble.size), Hue::yellow);
  canvas.gauge({"Time", fixed_text(left, 1) + " s", left / c.params.scramble_time, Hue::orange});
}

/// Whether rounds of the fixed size have stopped eliminating anyone.
bool is_stalemate(Scene::ConstContext c) {
  return !c.params.game && c.state.round > 0 && order_of(c.state).empty() && c.state.alive() > 0 &&
         c.state.alive() % c.params.group_size == 0;
}

void draw_notice(Scene::ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  const auto hint = [&canvas](const char* text) { canvas.notice(text, sim::Tone::hint); };
  if (state.over) {
    canvas.notice(cat(state.alive(), " survive after round ", state.round, "."), sim::Tone::good);
    return hint("Press R to play again.");
  }
  if (state.scramble.is_open()) draw_call(c, canvas);
  canvas.notice(
      cat(state.round == 0 ? "" : cat("Round ", state.round, ": "), state.alive(), " in the game."));
  if (c.tick == 0) {
    hint("Press Space to play.");
  } else if (state.clicks_waiting > 0) {
    hint("Your click is waiting its turn.");
  } else if (state.awaited_click == c.tick && c.params.auto_click == 0) {
    hint(state.music_players > 0 ? "Click to stop the music." : "Click to start a round.");
  }
  if (is_stalemate(c))
    canvas.notice(
        cat("Groups of ", c.params.group_size, " now leave nobody over. Change Group size, or turn Game on."),
        sim::Tone::hint);
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  canvas.set_bounds(floor_of(c.params));
  if (auto pen = canvas.layer("floor")) draw_floor(c, *pen);
  draw_links(c, canvas);
  auto agents = canvas.layer("agents");
  auto leaves = canvas.layer("leaves");
  for (const Player& player : c.state.players) {
    if (player.gone) continue;
    const agents::Character& character = c.state.character_of(player);
    canvas.agent(player.id, c.state.position_of(player), body_radius);
    if (agents) draw_player(c.state, player, *agents);
    const Vec2 above = c.state.position_of(player) - Vec2{0, canvas.at_least(body_radius + 0.3, 11)};
    auto& pen = leaves ? leaves : agents;
    if (!pen) continue;
    if (character.says_for > 0) {
      pen->label(above, character.says, Hue::orange, true);
    } else if (player.id == canvas.view().selected_agent() || (leaves && canvas.view().points_per_cell > 8)) {
      pen->label(above, leaf_of(c, player), Hue::ink, true);
    }
  }
  for (const Effect& effect : c.state.effects) {
    if (!effect.confetti) canvas.cue({static_cast<int>(effect.sound), effect.tick});
    if (effect.confetti && agents) draw_confetti(effect, c.tick, *agents);
  }
  if (c.state.music_players > 0) canvas.cue({static_cast<int>(Sound::music), c.state.music_since});
  draw_notice(c, canvas);
  runtime::explain_selection(c.state, *c.forest, c.tick, canvas);
  if (!c.state.troubles.empty()) canvas.notice(c.state.troubles.front(), sim::Tone::warning);
  if (c.scripting.scripts) Play(c).draw_layers(canvas);
}

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  if (const Player* player = c.state.find(view.selected_agent())) {
    inspection.section(cat("Agent ", player->id))
        .row("Tree", tree_names[static_cast<int>(player->role)])
        .row("Running", leaf_of(c, *player))
        .row("Position", fixed_text(c.state.position_of(*player).x, 2), ", ",
             fixed_text(c.state.position_of(*player).y, 2))
        .row("Speed", fixed_text(length(c.state.body_of(*player).velocity), 2), " cells/s")
        .row("Pace", fixed_text(100 * player->pace, 0), "% of the usual")
        .row("Group", player->left_over   ? "left over"
                      : player->group < 0 ? "none"
                                          : cat(player->group + 1))
        .row("In its slot", player->in_place ? "yes" : "no");
  }
  inspection.section("Round")
      .row("Order", order_of(c.state).empty() ? "none" : order_of(c.state))
      .row("Music", c.state.music_players > 0 ? "playing" : "off")
      .row("Clicks waiting", c.state.clicks_waiting);
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  for (const Player& player : c.state.players) {
    if (player.gone) continue;
    const std::string leaf = leaf_of(c, player);
    const std::string_view scripted = c.state.scripted_state_of(player.id);
    const std::string& role = enum_names(player.role)[static_cast<int>(player.role)];
    visit({player.id, role, player.is_participant() ? 0 : 1, c.state.position_of(player),
           c.state.body_of(player).velocity, scripted.empty() ? leaf : scripted});
  }
}

}  // namespace sandpit::scenes::mingle
