#include "sandpit/core/base/cell_text.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

using sim::Hue;

enum Agent : std::uint8_t { enemy_agent, player_agent };

std::string enemy_activity(const Hunter& hunter) {
  if (hunter.mode == Hunter::Mode::chase) return "Chasing the player, who is in sight.";
  return hunter.mode == Hunter::Mode::search ? "Searching where its belief is strongest."
                                             : "Patrolling what it has gone longest without seeing.";
}

void draw_tag(Scene::ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  const Hunter& hunter = state.hunter;
  if (auto pen = canvas.layer("staleness")) {
    const auto seconds = [&](Cell cell) {
      return static_cast<float>(hunter.age - hunter.last_seen[c.map.index_of(cell)]) / sim::ticks_per_second;
    };
    pen->field(c.map, {.ramp = sim::Ramp::tint, .high = 60, .color = {Hue::blue, 0.6}},
               [&](Cell cell) { return c.map.is_open(cell) ? seconds(cell) : sim::no_value; });
    if (const auto cell = canvas.cursor_cell())
      canvas.readout("unseen for", fixed_text(seconds(*cell), 1) + " s");
  }
  if (auto pen = canvas.layer("belief"))
    show_layer(c, canvas, *pen, "belief", hunter.belief,
               {.ramp = sim::Ramp::tint, .color = {Hue::purple, 0.85}});
  if (auto pen = canvas.layer("enemy-view")) {
    const Layer view = layer_of(c.map, hunter.view(c.scratch.surveyor.sight(c.map), c.params.enemy));
    show_layer(c, canvas, *pen, "enemy sees", view,
               {.ramp = sim::Ramp::tint, .color = {state.in_sight ? Hue::red : Hue::yellow, 0.3}});
  }
  if (auto pen = canvas.layer("tag")) {
    const double radius = canvas.at_least(0.45, 6);
    const path::Walker& runner = state.runner.body;
    pen->polyline(hunter.body.remaining(), {Hue::red, 0.7});
    if (hunter.has_target) pen->cell(hunter.target, Hue::red, 1.5);
    if (state.runner.by_hand) pen->polyline(runner.remaining(), {Hue::sky, 0.7});
    pen->disc(runner.position, radius, Hue::sky);
    pen->disc(runner.position + runner.heading * (radius / 2), radius / 4, Hue::paper);
    pen->triangle(hunter.body.position, hunter.body.heading * (1.4 * radius), 1.1 * radius, Hue::red);
    canvas.agent(enemy_agent, hunter.body.position, radius);
    canvas.agent(player_agent, runner.position, radius);
    canvas.handle(marker_names[enemy], hunter.body.position);
    canvas.handle(marker_names[player], runner.position);
  }
  if (state.caught_tick < 0) return canvas.notice(enemy_activity(hunter));
  canvas.notice(cat("Caught at tick ", state.caught_tick, ". Press R to play again, or rewind."),
                sim::Tone::warning);
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  draw_analysis(c, canvas);
  if (c.params.tag) draw_tag(c, canvas);
}

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  if (view.selection && view.selected_agent() < 0 && c.map.contains(cell_at(view.selection->at))) {
    const Cell cell = cell_at(view.selection->at);
    inspect_analysis(c, cell, inspection.section("Cell " + cell_text(cell)));
  }
  if (!c.params.tag) return;
  const Hunter& hunter = c.state.hunter;
  sim::Section& section = inspection.section("Enemy", enemy_activity(hunter));
  section.row("Heading for", hunter.has_target ? cell_text(hunter.target) : "nowhere");
  if (hunter.mode == Hunter::Mode::search)
    section.row("Belief dies in",
                fixed_text(c.params.enemy.belief_seconds - hunter.lost_for * sim::tick_seconds, 1), " s");
  inspection
      .section("Player", c.params.bot && !c.state.runner.by_hand
                             ? "The bot plays. Use W, A, S and D, or the Walk tool, to take over."
                             : "The bot is off: you steer, or a policy does.")
      .row("Seen", c.state.in_sight ? "yes" : "no");
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  if (!c.params.tag) return;
  const bool is_over = c.state.caught_tick >= 0;
  const auto speed_at = [&](Vec2 at, double speed) {
    return is_over ? 0 : speed / std::max(c.map.at(cell_at(at)), ground);
  };
  const Hunter& hunter = c.state.hunter;
  const Vec2 hunter_at = hunter.body.position;
  visit({enemy_agent, "enemy", 1, hunter_at, hunter.body.course() * speed_at(hunter_at, c.params.enemy.speed),
         enum_names(hunter.mode)[static_cast<int>(hunter.mode)]});
  const Player& runner = c.state.runner;
  const Vec2 runner_at = runner.body.position;
  visit({player_agent, "player", 0, runner_at, runner.motion * speed_at(runner_at, c.params.player_speed),
         is_over            ? "caught"
         : c.state.in_sight ? "seen"
                            : "unseen"});
}

}  // namespace sandpit::scenes::terrain
