#include "scenes/playground/why.hpp"

#include "sandpit/core/agents/place_query.hpp"

namespace sandpit::scenes::playground {
namespace {

std::string ago(double seconds) { return cat(fixed_text(seconds, 1), " s ago"); }
std::string place_text(Vec2 point) { return cat(fixed_text(point.x, 1), ", ", fixed_text(point.y, 1)); }

std::string name_of_sighted(const State& state, int id) {
  for (const agents::Item& item : state.cast.scenery.items) {
    if (item.sighting_id() == id) return item.name;
  }
  const std::optional<std::size_t> index = state.cast.index_of(id);
  return index ? state.cast.characters()[*index].name : "one that has gone";
}

void draw_knowledge(const ConstContext& c, const agents::Character& character, sim::Canvas& canvas,
                    sim::Pen& pen) {
  const Vec2 here = c.state.cast.body_of(character).position;
  const double radius = canvas.at_least(0.5, 7);
  const auto mark = [&](Vec2 at, sim::Hue hue, const std::string& text) {
    pen.line(here, at, {hue, 0.35}, 1);
    pen.disc(at, radius, hue, 1.5);
    pen.label(at + Vec2{0, radius + canvas.at_least(0, 9)}, text, hue);
  };
  for (const agents::Sighting& seen : character.memory.sightings()) {
    if (seen.id < 0) continue;
    if (seen.is_in_sight()) {
      pen.line(here, seen.position, seen.is_noticed() ? sim::Hue::red : sim::Hue::yellow, 1.5);
    } else if (seen.is_noticed()) {
      mark(seen.position, sim::Hue::red, "seen " + ago(seen.seconds_ago));
    }
  }
  const agents::HeardNoise* blow = character.memory.last_blow();
  if (blow != nullptr) mark(blow->position, sim::Hue::orange, "hit from here " + ago(blow->seconds_ago));
  const agents::HeardNoise* noise = character.memory.last_noise();
  if (noise != nullptr && (blow == nullptr || blow->position != noise->position))
    mark(noise->position, sim::Hue::yellow, "heard " + ago(noise->seconds_ago));
  for (const agents::Signal& signal : character.signals)
    mark(signal.place, sim::Hue::green, cat(signal.name, ", ", ago(signal.seconds_ago)));
}

/// The better a place, the larger its disc.
void draw_places(const agents::PlaceReport& report, const sim::Canvas& canvas, sim::Pen& pen) {
  constexpr double smallest = 0.12;
  constexpr double largest = 0.42;
  constexpr double zoom_for_scores = 34;  // Points for each cell.
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (const agents::PlaceReport::Place& place : report.places) {
    if (place.fate != agents::PlaceReport::kept) continue;
    lowest = std::min(lowest, place.score);
    highest = std::max(highest, place.score);
  }
  for (const agents::PlaceReport::Place& place : report.places) {
    if (place.fate != agents::PlaceReport::kept) {
      pen.disc(place.at, smallest * 0.7, {sim::Hue::grey, 0.6});
      continue;
    }
    const double merit = highest > lowest ? (place.score - lowest) / (highest - lowest) : 1;
    pen.disc(place.at, smallest + (largest - smallest) * merit, {sim::Hue::green, 0.3 + 0.3 * merit});
    if (canvas.view().points_per_cell >= zoom_for_scores)
      pen.figure(place.at, fixed_text(place.score, 2), sim::Hue::ink);
  }
  if (report.winner != agents::PlaceReport::none)
    pen.disc(report.places[report.winner].at, 0.5, sim::Hue::green, 2);
}

/// Worked out anew among those that it heeds, since the scratch may be of another tick.
std::vector<agents::Limit> limits_round(const ConstContext& c, const agents::Character& character) {
  const agents::Cast& cast = c.state.cast;
  const agents::Walker& own = cast.body_of(character);
  const agents::AvoidanceSettings settings;
  const auto body_of = [](const agents::Walker& one) {
    return agents::Body{one.position, one.velocity, one.velocity, one.radius, one.speed};
  };
  std::vector<agents::Body> bodies{body_of(own)};
  for (const agents::Character& other : cast.characters()) {
    const agents::Walker& body = cast.body_of(other);
    const bool is_heeded = !cast.are_enemies(character, other) || character.memory.has_in_view(other.id);
    if (other.id != character.id && is_heeded &&
        distance(body.position, own.position) - body.radius < settings.range)
      bodies.push_back(body_of(body));
  }
  agents::Floorplan& floorplan = c.scratch.stage.floorplan;
  floorplan.update(c.map, cast.scenery.doors);
  agents::Avoidance avoidance;
  avoidance.solve(bodies, floorplan.walkable(), settings);
  return avoidance.limits_on(0, bodies, floorplan.walkable());
}

void draw_avoidance(const ConstContext& c, const agents::Character& character, sim::Pen& pen) {
  constexpr double seconds = 0.5;
  constexpr double barb = 0.2;  // Cells, on the side that is ruled out.
  const agents::Walker& body = c.state.cast.body_of(character);
  const double reach = body.speed * seconds;
  for (const agents::Limit& limit : limits_round(c, character)) {
    const double offset = limit.most * seconds;
    if (std::abs(offset) >= reach) continue;  // It rules out nothing that the agent could do.
    const Vec2 middle = body.position + limit.normal * offset;
    const Vec2 along = perpendicular(limit.normal) * std::sqrt(reach * reach - offset * offset);
    pen.line(middle - along, middle + along, sim::Hue::purple, 1.5);
    for (const double share : {-0.6, 0.0, 0.6})
      pen.line(middle + along * share, middle + along * share + limit.normal * barb, sim::Hue::purple, 1);
  }
  pen.disc(body.position, reach, {sim::Hue::purple, 0.3}, 1);
  if (body.velocity != Vec2())
    pen.arrow(body.position, body.position + body.velocity * seconds, sim::Hue::ink, 1.5);
}

std::string holdup_of(const State& state, const agents::Walker& body) {
  if (const agents::Walker* other = state.cast.traffic.holder_of(body.id))
    return cat(name_of_sighted(state, other->id), other->yields ? "" : ", who does not step aside");
  return body.route.empty() ? "the wait for a route" : "a wall or a door";
}

std::string link_text(const agents::Crossing& crossing) {
  const std::string link = crossing.link.described();
  if (crossing.phase == agents::Crossing::Phase::on_link)
    return cat("is on ", link, ": ", static_cast<int>(100 * crossing.progress()), "%");
  return (crossing.phase == agents::Crossing::Phase::waiting ? "waits its turn for " : "heads for ") + link;
}

void inspect_agent(const ConstContext& c, const agents::Character& character, sim::Inspection& inspection) {
  const agents::Walker& body = c.state.cast.body_of(character);
  sim::Section& own =
      inspection.section(character.name, runtime::explanation(c.state, *c.forest, character, c.tick).text);
  own.row("Doing", c.state.state_of(character));
  own.row("At", place_text(body.position)).row("Speed", fixed_text(length(body.velocity), 2), " cells/s");
  own.row("Health", brief_text(character.health), " of ", brief_text(character.traits.health));
  if (body.errand != agents::Errand::none)
    own.row(
        "Goal", place_text(body.goal), ": ",
        body.wants_route ? "waiting for a route" : enum_names(body.errand)[static_cast<int>(body.errand)]);
  if (body.is_giving_way()) own.row("Gives way to", name_of_sighted(c.state, body.gives_way_to));
  if (body.is_stuck(sim::ticks_per_second)) own.row("Held up by", holdup_of(c.state, body));
  if (body.crossing.phase != agents::Crossing::Phase::none) own.row("Link", link_text(body.crossing));
  if (body.is_on_detour) own.row("Route", "a detour, round a queue or a body that stays put");
  for (const agents::Item& item : c.state.cast.scenery.items) {
    if (item.carrier == character.id) own.row("Carries", item.name);
    if (item.user == character.id) own.row("Has reserved", item.name);
  }
  if (character.claim.is_held) own.row("Has claimed", place_text(character.claim.place));
  sim::Section& knows = inspection.section("What it knows");
  for (const agents::Sighting& seen : character.memory.sightings()) {
    knows.row(name_of_sighted(c.state, seen.id),
              !seen.is_noticed()   ? cat(static_cast<int>(seen.awareness * 100), "% noticed")
              : seen.is_in_sight() ? "in sight"
                                   : cat("at ", place_text(seen.position), ", ", ago(seen.seconds_ago)));
  }
  if (const agents::HeardNoise* noise = character.memory.last_noise())
    knows.row("A noise", "at ", place_text(noise->position), ", ", ago(noise->seconds_ago));
  if (const agents::HeardNoise* blow = character.memory.last_blow())
    knows.row("A blow", "from ", place_text(blow->position), ", ", ago(blow->seconds_ago));
  for (const agents::Signal& signal : character.signals)
    knows.row("Signal " + signal.name, "at ", place_text(signal.place), ", ", ago(signal.seconds_ago));
  if (knows.rows.empty()) knows.text = "It has seen and heard nothing.";
  const script::Data& memory = c.state.role_of(character).memory;
  if (!memory.empty()) inspection.section("agent.memory").rows = memory.entries();
}

}  // namespace

const agents::Character* selected_in(const ConstContext& c, const sim::View& view) {
  const std::optional<std::size_t> index = c.state.cast.index_of(view.selected_agent());
  return index ? &c.state.cast.characters()[*index] : nullptr;
}

void draw_route(sim::Pen& pen, const agents::Walker& body, sim::Color color, double width) {
  if (body.crossing.phase != agents::Crossing::Phase::none)
    pen.arrow(centre_of(body.crossing.link.from), centre_of(body.crossing.link.to), color, width);
  if (body.route.empty()) return;
  pen.line(body.position, body.route.target(), color, width);
  pen.polyline(body.route.ahead(), color, width);
}

void draw_latest_query(const ConstContext& c, const agents::Character& character, sim::Canvas& canvas) {
  const bt::Mind* mind = c.state.minds.find(character.id);
  auto pen = canvas.layer("places");
  if (mind == nullptr || !pen) return;
  if (const auto latest = agents::PlaceReport::latest_in(*mind)) draw_places(*latest, canvas, *pen);
}

void draw_why(const ConstContext& c, const agents::Character& character, sim::Canvas& canvas) {
  if (auto pen = canvas.layer("why")) {
    const agents::Walker& body = c.state.cast.body_of(character);
    draw_route(*pen, body, sim::Hue::blue, 2);
    if (body.errand == agents::Errand::under_way)
      pen->disc(body.goal, canvas.at_least(0.15, 3), sim::Hue::blue);
    draw_knowledge(c, character, canvas, *pen);
    canvas.notice(runtime::explanation(c.state, *c.forest, character, c.tick));
  }
  if (auto pen = canvas.layer("avoidance"); pen && !canvas.view().explains_only)
    draw_avoidance(c, character, *pen);
}

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  if (const agents::Character* character = selected_in(c, view))
    return inspect_agent(c, *character, inspection);
  const agents::Scenery& scenery = c.state.cast.scenery;
  inspection.section("Playground", "Click an agent to see what it knows, and why it acts.")
      .row("Agents", c.state.roles.size())
      .row("Marks", scenery.marks.size())
      .row("Doors", scenery.doors.size())
      .row("Items", scenery.items.size());
  if (!c.state.memory.empty()) inspection.section("world.memory").rows = c.state.memory.entries();
}

}  // namespace sandpit::scenes::playground
