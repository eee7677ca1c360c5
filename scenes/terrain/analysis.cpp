#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/tactics.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

using sim::Hue;
using sim::Ramp;
using Context = Scene::ConstContext;

/// Of the map and some numbers.
template <class... Numbers>
std::uint64_t key_of(Context c, Numbers... numbers) {
  const std::array<double, sizeof...(Numbers) + 1> all{static_cast<double>(numbers)...};
  return hash_bytes(all.data(), sizeof all, c.map.hash());
}

const Sight& sight_of(Context c) { return c.scratch.tables.sight(c.map); }

const Layer& openness_of(Context c) {
  return c.scratch.cached("openness", key_of(c), [&] { return openness(c.map); });
}

const Layer& cover_of(Context c) {
  const Cell from = c.state.markers[threat];
  return c.scratch.cached("cover", key_of(c, from.x, from.y), [&] { return cover(sight_of(c), from); });
}

const Layer& chokepoints_of(Context c) {
  return c.scratch.cached("chokepoints", key_of(c, c.params.choke_width),
                          [&] { return chokepoints(c.map, c.params.choke_width); });
}

const Layer& visibility_of(Context c, sim::Canvas& canvas, double& progress) {
  const Layer& layer = c.scratch.visibility(c.map, canvas.view().waits, progress);
  if (progress < 1) canvas.working("Visibility", progress);
  return layer;
}

void draw_marker(Context c, sim::Canvas& canvas, sim::Pen& pen, Marker marker, Hue hue) {
  const Vec2 at = centre_of(c.state.markers[marker]);
  const double radius = canvas.at_least(0.45, 6);
  pen.disc(at, radius, hue);
  pen.disc(at, radius, Hue::paper, 1.5);
  pen.label(at - Vec2{0, radius * 1.4}, marker_names[marker], Hue::ink, true);
  canvas.handle(marker_names[marker], at);
}

/// The cursor's cell, or failing that the selected one, so that the layer can be studied and exported.
Cell pointed_at(Context c, const sim::Canvas& canvas, Marker fallback) {
  const auto& selection = canvas.view().selection;
  const bool selected = selection && selection->agent < 0 && c.map.contains(cell_at(selection->at));
  return canvas.cursor_cell().value_or(selected ? cell_at(selection->at) : c.state.markers[fallback]);
}

void draw_sight(Context c, sim::Canvas& canvas) {
  const Cell eye = c.state.markers[observer];
  if (auto pen = canvas.layer("sight")) {
    const Cell from = pointed_at(c, canvas, observer);
    const Layer& layer = c.scratch.cached("sight", key_of(c, from.x, from.y), [&] {
      const std::vector<Cell> seen = sight_of(c).cells(from);
      Layer made = layer_of(c.map, seen);
      add_fringe(made, c.map, seen);
      return made;
    });
    show_layer(c, canvas, *pen, "sight", layer, {.ramp = Ramp::tint, .color = {Hue::sky, 0.55}});
    pen->cell(from, Hue::ink, 2);
    if (canvas.cursor_cell()) canvas.readout("sees", cat(sight_of(c).count(from), " cells"));
  }
  auto cone_pen = canvas.layer("cone");
  if (cone_pen) {
    const Cone cone{math::direction_degrees(c.params.facing), c.params.fov, c.params.range};
    const Layer& layer =
        c.scratch.cached("cone", key_of(c, eye.x, eye.y, c.params.facing, cone.fov, cone.range),
                         [&] { return layer_of(c.map, sight_of(c).cone(eye, cone)); });
    show_layer(c, canvas, *cone_pen, "cone", layer, {.ramp = Ramp::tint, .color = {Hue::yellow, 0.45}});
    cone_pen->arrow(centre_of(eye), centre_of(eye) + cone.facing * canvas.at_least(2, 26), Hue::ink, 2);
    draw_marker(c, canvas, *cone_pen, observer, Hue::sky);
  }
  if (auto pen = canvas.layer("probe")) {
    const Cell to = pointed_at(c, canvas, goal);
    const auto block = probe(c.map, eye, to);
    const Vec2 way = unit_or(centre_of(to - eye));
    const Vec2 stop = block ? centre_of(eye) + way * std::max(dot(block->corner - centre_of(eye), way), 0.0)
                            : centre_of(to);
    pen->line(stop, centre_of(to), {Hue::grey, 0.8}, 1);
    pen->line(centre_of(eye), stop, Hue::green, 2);
    if (block) {
      pen->cell(block->wall, Hue::red, 2);
      pen->disc(block->corner, canvas.at_least(0.15, 4), Hue::yellow);
    }
    if (canvas.cursor_cell())
      canvas.readout("probe",
                     block ? cat("blocked at the corner ", block->corner.x, ", ", block->corner.y) : "clear");
    if (!cone_pen) draw_marker(c, canvas, *pen, observer, Hue::sky);
  }
}

void draw_influence(Context c, sim::Canvas& canvas) {
  const auto draw_sources = [&c](sim::Pen& pen, bool teams) {
    for (const Source& source : c.state.sources) {
      if ((source.team != Team::none) == teams) pen.cell(source.at, Hue::ink, 1.5);
    }
  };
  if (auto pen = canvas.layer("influence")) {
    show_layer(c, canvas, *pen, "influence", c.state.influence,
               {.ramp = Ramp::tint, .color = {Hue::purple, 0.9}});
    draw_sources(*pen, false);
  }
  if (auto pen = canvas.layer("teams")) {
    show_layer(c, canvas, *pen, "teams", c.state.teams, {.ramp = Ramp::diverging, .low = -1, .gamma = 0.7F});
    for (const auto& [a, b] : front_line(c.state.teams)) {
      const Vec2 middle = lerp(centre_of(a), centre_of(b), 0.5);
      const Vec2 half = perpendicular(centre_of(b - a)) / 2;
      pen->line(middle - half, middle + half, Hue::ink, 2.5);
    }
    draw_sources(*pen, true);
  }
}

void draw_mix(Context c, sim::Canvas& canvas) {
  auto mix_pen = canvas.layer("mix");
  auto route_pen = canvas.layer("routes");
  if (!mix_pen && !route_pen) return;
  const Params& p = c.params;
  const State& state = c.state;
  const Layer none;
  double progress = 1;
  const std::array<Ingredient, 6> parts{
      {{p.mix_openness != 0 ? &openness_of(c) : &none, p.mix_openness},
       {p.mix_visibility != 0 ? &visibility_of(c, canvas, progress) : &none, p.mix_visibility},
       {p.mix_cover != 0 ? &cover_of(c) : &none, p.mix_cover},
       {p.mix_chokepoints != 0 ? &chokepoints_of(c) : &none, p.mix_chokepoints},
       {&state.influence, p.mix_influence},
       {&state.teams, p.mix_teams}}};
  std::uint64_t key =
      key_of(c, p.mix_openness, p.mix_visibility, p.mix_cover, p.mix_chokepoints, p.mix_influence,
             p.mix_teams, p.choke_width, progress, state.markers[threat].x, state.markers[threat].y);
  for (const Ingredient& live : {parts[4], parts[5]}) {
    if (live.weight != 0)
      key = hash_bytes(live.layer->values.data(), live.layer->values.size() * sizeof(float), key);
  }
  const Layer& mixed = c.scratch.cached("mix", key, [&] { return mix(c.map, parts); });

  Scratch::Routes& routes = c.scratch.routes;
  key = hash_bytes(state.markers.data(), state.markers.size() * sizeof(Cell), key);
  if (routes.key != key) {
    const auto route_on = [&](path::Pathfinder& finder) {
      return path::centres_of(finder.find(state.markers[start], state.markers[goal]).cells);
    };
    path::Pathfinder priced(as_costs(c.map, mixed));
    routes = {key, best_cell(c.map, mixed), {route_on(c.scratch.tables.finder(c.map)), route_on(priced)}};
  }
  if (mix_pen) {
    const auto [low, high] = std::ranges::minmax(mixed.values);
    show_layer(c, canvas, *mix_pen, "mix", mixed, {.low = low, .high = high, .color = {Hue::ink, 0.7}});
    if (routes.best) {
      mix_pen->disc(centre_of(*routes.best), canvas.at_least(0.7, 8), Hue::ink, 2.5);
      mix_pen->label(centre_of(*routes.best) - Vec2{0, canvas.at_least(0.8, 10)}, "best", Hue::ink, true);
    }
    if (p.mix_cover != 0 && !canvas.layer("cover")) draw_marker(c, canvas, *mix_pen, threat, Hue::red);
  }
  if (!route_pen) return;
  route_pen->polyline(routes.lines[1], Hue::paper, 5.5);
  route_pen->polyline(routes.lines[1], Hue::orange, 3);
  route_pen->polyline(routes.lines[0], Hue::ink, 1.5);
  for (const Marker end : {start, goal}) draw_marker(c, canvas, *route_pen, end, Hue::green);
  canvas.notice(routes.lines[0].empty()
                    ? "There is no route from the start to the goal."
                    : cat("Shortest route: ", fixed_text(path::polyline_length(routes.lines[0]), 1),
                          " cells. Sneaking: ", fixed_text(path::polyline_length(routes.lines[1]), 1), "."));
}

}  // namespace

void show_layer(Context c, sim::Canvas& canvas, sim::Pen& pen, const char* name, const Layer& layer,
                const sim::FieldStyle& style) {
  pen.field(c.map, style, [&](Cell cell) { return c.map.is_open(cell) ? layer.at(cell) : sim::no_value; });
  if (const auto cell = canvas.cursor_cell()) canvas.readout(name, brief_text(layer.at(*cell)));
}

void draw_analysis(Context c, sim::Canvas& canvas) {
  c.scratch.cancel_unless(c.map);
  if (auto pen = canvas.layer("openness"))
    show_layer(c, canvas, *pen, "openness", openness_of(c), {.gamma = 0.5F});
  if (auto pen = canvas.layer("visibility")) {
    double progress = 0;
    const Layer& layer = visibility_of(c, canvas, progress);
    show_layer(c, canvas, *pen, "visibility", layer,
               {.ramp = Ramp::heat, .high = std::max(layer.peak(), 1.0F)});
  }
  if (auto pen = canvas.layer("cover")) {
    show_layer(c, canvas, *pen, "cover", cover_of(c),
               {.ramp = Ramp::tint, .color = {Hue::blue, 0.8}, .gamma = 1.5F});
    draw_marker(c, canvas, *pen, threat, Hue::red);
  }
  if (auto pen = canvas.layer("chokepoints")) {
    show_layer(c, canvas, *pen, "chokepoint", chokepoints_of(c),
               {.ramp = Ramp::tint, .color = Hue::orange, .gamma = 0.5F});
  }
  draw_sight(c, canvas);
  draw_influence(c, canvas);
  draw_mix(c, canvas);
}

void inspect_analysis(Context c, Cell cell, sim::Section& section) {
  section.row("Openness", brief_text(openness_of(c).at(cell)))
      .row("Sees", sight_of(c).count(cell), " cells")
      .row("Cover", brief_text(cover_of(c).at(cell)))
      .row("Chokepoint", brief_text(chokepoints_of(c).at(cell)))
      .row("Influence", brief_text(c.state.influence.at(cell)))
      .row("Teams", brief_text(c.state.teams.at(cell)));
}

}  // namespace sandpit::scenes::terrain
