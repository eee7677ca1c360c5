#include "sandpit/core/runtime/play.hpp"
#include "scenes/mesh_drawing.hpp"
#include "scenes/playground/why.hpp"

namespace sandpit::scenes::playground {
namespace {

using agents::Character;
using sim::Hue;

/// The first six are those of the trails.
constexpr std::array<Hue, agents::team_count> team_hues{Hue::sky,    Hue::orange, Hue::green, Hue::purple,
                                                        Hue::yellow, Hue::red,    Hue::blue,  Hue::grey};
/// With more than so many, cones and names would hide the agents.
constexpr std::size_t a_few = 24;
constexpr double zoom_for_names = 11;  ///< Points for each cell.
constexpr double label_points = 9;     ///< From the edge of a thing to the middle of its name.

Hue hue_of(agents::Colour colour, Hue usual) {
  if (colour == agents::Colour::usual) return usual;
  return static_cast<Hue>(
      index_of_name("colour", enum_names(colour)[static_cast<int>(colour)], sim::hue_names));
}

Hue hue_of(const agents::Mark& zone) { return hue_of(zone.colour, Hue::blue); }
Hue hue_of(const agents::Item& item) { return hue_of(item.colour, Hue::yellow); }

Hue hue_of(const State& state, const Character& character) {
  return hue_of(state.role_of(character).appearance.colour, team_hues[character.traits.team]);
}

/// The parts never touch side by side, so only their tops and bottoms can lie inside the zone.
void draw_shaped_zone(const agents::Mark& zone, sim::Pen& pen) {
  const sim::Color rim{hue_of(zone), 0.55};
  std::map<double, std::vector<double>> ends_by_level;
  for (const agents::AreaPart& part : zone.parts) {
    const Bounds box = part.bounds();
    pen.box(box.centre(), {box.size().x / 2, 0}, box.size().y / 2, {hue_of(zone), 0.09});
    for (const double x : {box.min.x, box.max.x}) {
      pen.line({x, box.min.y}, {x, box.max.y}, rim, 1);
      ends_by_level[box.min.y].push_back(x);
      ends_by_level[box.max.y].push_back(x);
    }
  }
  // Where a top and a bottom overlap, they cancel.
  for (auto& [y, ends] : ends_by_level) {
    std::ranges::sort(ends);
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
      if (ends[i] < ends[i + 1]) pen.line({ends[i], y}, {ends[i + 1], y}, rim, 1);
    }
  }
}

/// The middle of a zone's top edge.
Vec2 top_of(const agents::Mark& zone) {
  const Bounds top = zone.parts.empty() ? zone.bounds() : zone.parts.front().bounds();
  return {top.centre().x, top.min.y};
}

void draw_marks(const ConstContext& c, sim::Canvas& canvas, sim::Pen& pen) {
  for (const agents::Mark& mark : c.state.cast.scenery.marks) {
    if (!mark.parts.empty()) {
      draw_shaped_zone(mark, pen);
    } else if (mark.kind == agents::Mark::Kind::zone) {
      const Bounds box = mark.bounds();
      pen.box(box.centre(), {box.size().x / 2, 0}, box.size().y / 2, {hue_of(mark), 0.09});
      pen.box(box.centre(), {box.size().x / 2, 0}, box.size().y / 2, {hue_of(mark), 0.55}, 1);
    } else if (mark.kind == agents::Mark::Kind::point) {
      pen.disc(mark.points.front(), canvas.at_least(0.3, 5), Hue::purple, 1.5);
      pen.disc(mark.points.front(), canvas.at_least(0.1, 1.5), Hue::purple);
    } else {
      pen.polyline(mark.points, {Hue::grey, 0.5}, 1);
      if (mark.loops) pen.line(mark.points.back(), mark.points.front(), {Hue::grey, 0.5}, 1);
      for (const Vec2 point : mark.points) pen.disc(point, canvas.at_least(0.13, 2.5), {Hue::grey, 0.9});
    }
  }
}

void draw_belief(const Map& map, const agents::Hunch& hunch, sim::Pen& pen) {
  if (hunch.belief.empty() || hunch.belief.peak() <= 0) return;
  pen.field(map, {sim::Ramp::tint, 0, hunch.belief.peak(), {Hue::purple, 0.4}, 0.5F},
            [&hunch](Cell cell) { return hunch.belief.at(cell - hunch.origin); });
}

void draw_cone(const Map& opaque, const agents::Cast& cast, const Character& character, sim::Pen& pen) {
  const agents::Vision vision(opaque, cast.eyes_of(character));
  const double awareness = character.memory.awareness_of_enemies();
  pen.fan(vision.eye(), vision.rim(),
          awareness >= 1  ? sim::Color(Hue::red, 0.22)
          : awareness > 0 ? sim::Color(Hue::yellow, 0.3)
                          : sim::Color(Hue::grey, 0.25));
}

bool always_shows_cone(const agents::Cast& cast, const Character& character) {
  constexpr double widest = 180;  // Degrees. A few wider ones would cover the map.
  return cast.characters().size() <= a_few && character.traits.fov <= widest;
}

/// What selecting it adds, but for the limits of avoidance, which take a look at every other agent.
void draw_explanation(const ConstContext& c, const Character& character, sim::Canvas& canvas) {
  const agents::Cast& cast = c.state.cast;
  agents::Floorplan& floorplan = c.scratch.stage.floorplan;
  floorplan.update(c.map, cast.scenery.doors);
  if (auto pen = canvas.layer("cones"); pen && !always_shows_cone(cast, character))
    draw_cone(floorplan.opaque(), cast, character, *pen);
  draw_latest_query(c, character, canvas);
  draw_why(c, character, canvas);
}

void draw_senses(const ConstContext& c, sim::Canvas& canvas, const Character* selected) {
  constexpr double noise_seconds = 0.5;
  const agents::Cast& cast = c.state.cast;
  agents::Floorplan& floorplan = c.scratch.stage.floorplan;
  floorplan.update(c.map, cast.scenery.doors);
  const bool are_few = cast.characters().size() <= a_few;
  auto beliefs = canvas.layer("belief");
  auto cones = canvas.layer("cones");
  for (const Character& character : cast.characters()) {
    const bool is_selected = &character == selected;
    if (beliefs && (is_selected || (are_few && selected == nullptr)))
      draw_belief(c.map, character.hunch, *beliefs);
    if (cones && (is_selected || always_shows_cone(cast, character)))
      draw_cone(floorplan.opaque(), cast, character, *cones);
  }
  auto pen = canvas.layer("noise");
  for (const agents::Noise& noise : cast.noises) {
    const double age = std::min(noise.seconds_ago / noise_seconds, 1.0);
    if (pen && (are_few || noise.team == nobody))
      pen->disc(noise.position, noise.loudness * std::sqrt(age), {Hue::yellow, 0.5 * (1 - age)}, 1);
  }
}

void draw_things(const ConstContext& c, sim::Canvas& canvas, sim::Pen& pen) {
  constexpr std::array door_hues{Hue::green, Hue::orange, Hue::red};
  for (const agents::Door& door : c.state.cast.scenery.doors) {
    const Vec2 middle = door.bounds().centre();
    const Vec2 half = door.bounds().size() / 2;
    const Hue hue = door_hues[static_cast<int>(door.state)];
    const bool is_open = door.state == agents::Door::State::open;
    pen.box(middle, {half.x, 0}, half.y, Hue::paper);  // The map may have a wall there.
    pen.box(middle, {half.x, 0}, half.y, {hue, is_open ? 0.12 : 0.6});
    pen.box(middle, {half.x, 0}, half.y, {hue, is_open ? 0.5 : 1}, 1);
  }
  for (const agents::Item& item : c.state.cast.scenery.items) {
    if (item.carrier != nobody) continue;
    const double size = canvas.at_least(0.26, 4);
    pen.box(item.position, Vec2{0.707, 0.707} * size, size, hue_of(item));
    pen.box(item.position, Vec2{0.707, 0.707} * size, size, Hue::ink, 1);
  }
}

/// Each fills about as much of the body's disc as it can.
void draw_look(sim::Pen& pen, agents::Look look, Vec2 at, Vec2 facing, double radius, sim::Color color) {
  constexpr double half_side = 0.8;
  constexpr double ring_points = 2.5;
  constexpr double faint = 0.35;
  const Vec2 eighth_turn = unit_or({1, 1});
  switch (look) {
    case agents::Look::disc: pen.disc(at, radius, color); break;
    case agents::Look::square: pen.box(at, facing * (half_side * radius), half_side * radius, color); break;
    case agents::Look::diamond:
      pen.box(at, rotated(facing, eighth_turn) * (half_side * radius), half_side * radius, color);
      break;
    case agents::Look::triangle: pen.triangle(at, facing * radius, radius, color); break;
    case agents::Look::ring:
      pen.disc(at, radius, {color.hue, faint * color.alpha});
      pen.disc(at, radius, color, ring_points);
      break;
  }
}

void draw_body(const ConstContext& c, const Character& character, sim::Canvas& canvas, sim::Pen& pen) {
  const Vec2 at = c.state.cast.body_of(character).position;
  const double radius = canvas.at_least(character.traits.radius, 2);
  const agents::Look look = c.state.role_of(character).appearance.look;
  draw_look(pen, look, at, character.facing, radius,
            {hue_of(c.state, character), character.tagged_for > 0 ? 0.4 : 1});
  canvas.agent(character.id, at, radius);
  if (const agents::Walker& body = c.state.cast.body_of(character); body.is_on_link()) {
    const Vec2 passing = lerp(at, centre_of(body.crossing.link.to), body.crossing.progress());
    draw_look(pen, look, passing, character.facing, radius, {hue_of(c.state, character), 0.45});
  }
  if (radius * canvas.view().points_per_cell > 3 && look != agents::Look::triangle)
    pen.triangle(at + character.facing * (0.35 * radius), character.facing * (0.45 * radius), 0.4 * radius,
                 Hue::paper);
  if (c.state.control_of(character.id) != nullptr)
    pen.disc(at, radius + canvas.at_least(0.08, 2), Hue::ink, 2);
  if (character.health >= character.traits.health) return;
  const Vec2 left = at + Vec2{-radius, -1.4 * radius};
  pen.line(left, left + Vec2{2 * radius, 0}, {Hue::grey, 0.6}, 2.5);
  pen.line(left, left + Vec2{2 * radius * character.health / character.traits.health, 0}, Hue::red, 2.5);
}

void draw_shot_at(const agents::Cast& cast, const Character& victim, sim::Pen& pen) {
  constexpr double shown_seconds = 0.15;
  const agents::HeardNoise* blow = victim.memory.last_blow();
  if (blow == nullptr || blow->seconds_ago >= shown_seconds) return;
  pen.line(blow->position, cast.body_of(victim).position,
           {Hue::yellow, 1 - blow->seconds_ago / shown_seconds}, 2);
}

void draw_agents(const ConstContext& c, sim::Canvas& canvas) {
  const agents::Cast& cast = c.state.cast;
  if (auto pen = canvas.layer("routes")) {
    for (const Character& character : cast.characters())
      draw_route(*pen, cast.body_of(character), {hue_of(c.state, character), 0.5}, 1);
  }
  auto pen = canvas.layer("agents");
  if (!pen) return;
  for (const Character& character : cast.characters()) draw_shot_at(cast, character, *pen);
  for (const Character& character : cast.characters()) draw_body(c, character, canvas, *pen);
  for (const agents::Item& item : cast.scenery.items) {
    const double size = canvas.at_least(0.16, 3);
    if (item.carrier != nobody)
      pen->box(item.position + Vec2{2, -2} * size, Vec2{0.707, 0.707} * size, size, hue_of(item));
  }
}

void draw_names(const ConstContext& c, sim::Canvas& canvas, sim::Pen& pen) {
  const agents::Cast& cast = c.state.cast;
  const double zoom = canvas.view().points_per_cell;
  const auto write_below = [&](Vec2 at, double radius, const std::string& name, sim::Color color) {
    if (zoom >= zoom_for_names) pen.label(at + Vec2{0, radius + label_points / zoom}, name, color);
  };
  // Of two labels that want one place, the earlier gets it.
  for (const Character& character : cast.characters()) {
    const Vec2 at = cast.body_of(character).position;
    if (cast.characters().size() <= a_few)
      write_below(at, character.traits.radius, character.name, {Hue::ink, 0.8});
    if (character.says_for > 0)
      pen.label(at - Vec2{0, character.traits.radius + 0.15}, character.says, Hue::ink, true);
  }
  for (const agents::Item& item : cast.scenery.items) {
    if (item.carrier == nobody && cast.scenery.items.size() <= a_few)
      write_below(item.position, 0.35, item.name, hue_of(item));
  }
  for (const agents::Mark& mark : cast.scenery.marks) {
    if (mark.kind == agents::Mark::Kind::zone) write_below(top_of(mark), 0, mark.name, hue_of(mark));
    if (mark.kind == agents::Mark::Kind::point) write_below(mark.points.front(), 0.3, mark.name, Hue::purple);
  }
}

void draw_tangents_for(const ConstContext& c, const Character& character, sim::Canvas& canvas,
                       sim::Pen& pen) {
  agents::Router& router = c.scratch.stage.traffic.router;
  router.set_map(Play(c).walkable());
  draw_tangents(router.mesh(), router.mesh_search(), character.traits.radius, canvas, pen);
}

void draw_mesh(const ConstContext& c, sim::Canvas& canvas, sim::Pen& pen) {
  agents::Router& router = c.scratch.stage.traffic.router;
  router.set_map(Play(c).walkable());
  draw_navmesh(router.mesh(), canvas, pen);
  if (c.map.has_costs())
    canvas.notice("The map has terrain costs, so routes use the grid.", sim::Tone::warning);
}

/// Only where a tree goes by it.
void draw_clock(const ConstContext& c, sim::Canvas& canvas) {
  constexpr int minutes_an_hour = 60;
  const auto reads_it = [](const bt::Tree& tree) {
    return agents::named(tree.keys, "world.hour") != nullptr;
  };
  if (std::ranges::none_of(c.forest->trees, reads_it)) return;
  const double hours = c.params.hours_at(c.tick);
  const auto minutes = static_cast<int>(std::fmod(hours, agents::hours_a_day) * minutes_an_hour);
  const int minute = minutes % minutes_an_hour;
  canvas.gauge({cat("Day ", 1 + static_cast<int>(hours / agents::hours_a_day)),
                cat(minutes / minutes_an_hour, minute < 10 ? ":0" : ":", minute)});
}

void draw_notices(const ConstContext& c, sim::Canvas& canvas) {
  const State& state = c.state;
  if (state.is_over) canvas.banner(state.ending.empty() ? "The game is over" : state.ending);
  if (!state.troubles.empty()) canvas.notice(state.troubles.front(), sim::Tone::warning);
  const auto lacks_tree = [&c](const Role& role) {
    return !role.tree.empty() && std::ranges::count(c.forest->names, role.tree) == 0;
  };
  if (const auto role = std::ranges::find_if(state.roles, lacks_tree); role != state.roles.end()) {
    const Character& character = state.cast.characters()[role - state.roles.begin()];
    canvas.notice(runtime::explanation(state, *c.forest, character, c.tick).text, sim::Tone::warning);
  }
  if (state.roles.empty() && c.tick == 0 && !c.scripting.scripts)
    canvas.notice("Paint walls, and place agents and routes, with the tools.", sim::Tone::hint);
  if (const std::optional<std::size_t> index = state.cast.index_of(state.control.agent))
    canvas.notice(cat("You are ", state.cast.characters()[*index].name, ". Shift ",
                      state.control.sneaks ? "runs" : "sneaks", ", E uses, Q attacks."),
                  sim::Tone::hint);
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  const Character* selected = selected_in(c, canvas.view());
  if (selected != nullptr && canvas.view().explains_only) return draw_explanation(c, *selected, canvas);
  if (auto pen = canvas.layer("marks")) draw_marks(c, canvas, *pen);
  if (auto pen = canvas.layer("mesh"); pen && c.params.routing == agents::Routing::navmesh)
    draw_mesh(c, canvas, *pen);
  if (auto pen = canvas.layer("tangents");
      pen && selected != nullptr && c.params.routing == agents::Routing::navmesh)
    draw_tangents_for(c, *selected, canvas, *pen);
  draw_senses(c, canvas, selected);
  if (selected != nullptr) draw_latest_query(c, *selected, canvas);
  if (auto pen = canvas.layer("things")) draw_things(c, canvas, *pen);
  draw_agents(c, canvas);
  if (selected != nullptr) draw_why(c, *selected, canvas);
  if (auto pen = canvas.layer("names")) draw_names(c, canvas, *pen);
  draw_clock(c, canvas);
  draw_notices(c, canvas);
  if (c.scripting.scripts) Play(c).draw_layers(canvas);  // Last, since it may fail.
}

}  // namespace sandpit::scenes::playground
