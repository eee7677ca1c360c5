#include "sandpit/core/base/cell_text.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

using sim::Hue;

void draw_route(sim::Pen& pen, const agents::Walker& body, Hue hue) {
  if (body.route.empty()) return;
  pen.line(body.position, body.route.target(), {hue, 0.7});
  pen.polyline(body.route.ahead(), {hue, 0.7});
}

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
    const Layer view = layer_of(c.map, enemys_view(c));
    show_layer(c, canvas, *pen, "enemy sees", view,
               {.ramp = sim::Ramp::tint, .color = {state.in_sight ? Hue::red : Hue::yellow, 0.3}});
  }
  if (auto pen = canvas.layer("tag")) {
    const double radius = canvas.at_least(0.45, 6);
    const agents::Walker& foe = state.body_of(enemy_agent);
    const agents::Walker& runner = state.body_of(player_agent);
    draw_route(*pen, foe, Hue::red);
    if (hunter.has_target) pen->cell(hunter.target, Hue::red, 1.5);
    if (state.runner.by_hand) draw_route(*pen, runner, Hue::sky);
    pen->disc(runner.position, radius, Hue::sky);
    pen->disc(runner.position + state.facing_of(player_agent) * (radius / 2), radius / 4, Hue::paper);
    pen->triangle(foe.position, state.facing_of(enemy_agent) * (1.4 * radius), 1.1 * radius, Hue::red);
    canvas.agent(enemy_agent, foe.position, radius);
    canvas.agent(player_agent, runner.position, radius);
    canvas.handle(marker_names[enemy], foe.position);
    canvas.handle(marker_names[player], runner.position);
  }
  if (state.caught_tick < 0) return canvas.notice(enemy_activity(hunter));
  canvas.notice(cat("Caught at tick ", state.caught_tick, "."), sim::Tone::warning);
  canvas.notice("Press R to play again, or rewind.", sim::Tone::hint);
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
  const auto show = [&](Agent who, std::string_view state) {
    const agents::Character& character = c.state.cast.characters()[who];
    const agents::Walker& body = c.state.body_of(who);
    visit(
        {who, character.name, character.traits.team, body.position, is_over ? Vec2() : body.velocity, state});
  };
  show(enemy_agent, enum_names(Hunter::Mode())[static_cast<int>(c.state.hunter.mode)]);
  const char* players_state = c.state.in_sight ? "seen" : "unseen";
  show(player_agent, is_over ? "caught" : players_state);
}

}  // namespace sandpit::scenes::terrain
