#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/play.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr double agent_mass = 2;

std::vector<Box> boxes_except(const State& state, int except) {
  std::vector<Box> boxes;
  for (int i = 0; i < std::ssize(state.bodies); ++i) {
    if (state.bodies[i].present && i != except) boxes.push_back(state.bodies[i].shape);
  }
  return boxes;
}

void weigh(Body& tool, const Params& params) {
  tool.mass = 4 * tool.shape.half.x * tool.shape.half.y * params.tool_density;
  tool.friction = params.tool_friction;
}

/// It is absent until it is put somewhere. A tool takes the number of one that has been deleted.
int add_body(Scene::Context c, Kind kind) {
  State& state = c.state;
  const bool is_tool = kind <= Kind::ramp;
  int index = 0;
  while (index < std::ssize(state.bodies) &&
         (!is_tool || state.kinds[index] > Kind::ramp || state.bodies[index].present))
    ++index;
  if (index == most_bodies)
    throw InputError(cat("the arena holds at most ", most_bodies, " tools and agents"));
  const std::size_t count = std::max<std::size_t>(state.bodies.size(), index + 1);
  state.bodies.resize(count);
  state.kinds.resize(count);
  state.homes.resize(count);
  state.fastenings.resize(count);
  state.search.tools.resize(count);
  state.kinds[index] = kind;
  state.fastenings[index] = {};
  state.search.tools[index] = {};
  if (is_tool) {
    state.bodies[index] = {.shape = {{}, tool_halves[static_cast<int>(kind)]}, .present = false};
    weigh(state.bodies[index], c.params);
  } else {
    state.bodies[index] = {
        .shape = {{}, {agent_radius, agent_radius}}, .round = true, .mass = agent_mass, .present = false};
    state.players.push_back({.body = index});
  }
  return index;
}

/// At the nearest place where it fits; returns false, having changed nothing, if there is none. The seeker is
/// told of where a tool is put: only moves made in play are suspicious.
bool put(Scene::Context c, int index, const Box& shape) {
  const auto place = c.scratch.arena(c.map).free_place(shape, boxes_except(c.state, index));
  if (!place) return false;
  Body& body = c.state.bodies[index];
  body.shape = {*place, shape.half, shape.axis};
  body.velocity = {};
  body.spin = 0;
  body.present = true;
  c.state.homes[index] = *place;
  if (c.state.has_tool(index)) c.state.search.tools[index] = {*place, shape.axis, true};
  return true;
}

void scatter(Scene::Context c, int index, Random& random) {
  const Arena& arena = c.scratch.arena(c.map);
  // On a large map, everything starts within reach of everything else.
  const Vec2 middle = arena.map.bounds().centre();
  const Vec2 spread =
      Bounds{{}, {16, 12}}.clamp(arena.map.bounds().size() / 2) * (c.state.bodies[index].round ? 0.4 : 1);
  Box shape = c.state.bodies[index].shape;
  const std::vector<Box> others = boxes_except(c.state, index);
  for (int tries = 0; tries < 60; ++tries) {
    shape.centre = middle + Vec2{random.uniform(-1, 1) * spread.x, random.uniform(-1, 1) * spread.y};
    shape.axis = math::direction(random.uniform(0, 2 * math::pi));
    const auto is_close = [&shape](const Box& other) { return shape.separation(other) < 0.9; };
    if (std::ranges::none_of(arena.walls, is_close) && std::ranges::none_of(others, is_close)) break;
  }
  put(c, index, shape);
}

/// Two planks in line and locked, with a slit between them that shows a part of whoever is behind.
void scatter_fence(Scene::Context c, Random& random) {
  constexpr double slit = 0.2;
  constexpr double reach = short_half + slit / 2;
  constexpr double margin = 0.9;
  constexpr int tries = 200;
  const Arena& arena = c.scratch.arena(c.map);
  const std::vector<Box> others = boxes_except(c.state, none);
  const Bounds area = arena.map.bounds();
  for (int tried = 0; tried < tries; ++tried) {
    const Vec2 centre{random.uniform(area.min.x, area.max.x), random.uniform(area.min.y, area.max.y)};
    const Vec2 half = tool_halves[static_cast<int>(Kind::plank)];
    const Box fence{centre, {reach + half.x, half.y}, math::direction(random.uniform(0, math::pi))};
    const auto is_close = [&fence](const Box& other) { return fence.separation(other) < margin; };
    if (std::ranges::any_of(arena.walls, is_close) || std::ranges::any_of(others, is_close)) continue;
    for (const double side : {-reach, reach}) {
      const int plank = add_body(c, Kind::plank);
      put(c, plank, {fence.to_world({side, 0}), half, fence.axis});
      c.state.fastenings[plank].is_locked = c.state.bodies[plank].locked = true;
    }
    return;
  }
}

/// After an edit to `body`, or to the map or the rules (`none`). Whoever was counting on it thinks again.
void interrupt(Scene::Context c, int body = none) {
  State& state = c.state;
  Play play(c);
  for (Player& player : state.players) {
    const bool is_concerned = body == none ? state.kinds[player.body] == Kind::hider
                                           : player.body == body || player.legs.held == body ||
                                                 player.tool == body || player.job.tool == body;
    if (is_concerned) play.interrupt(player);
    if (player.worked == body) player.worked = none;
    player.next_plan = 0;
  }
  if (body != none) {
    unfasten(state, body);
    state.bodies[body].locked = state.bodies[body].climbs = false;
  }
  play.match_cast();
  play.finish();
}

/// The agent of that side and number, which is added if it is the next.
int agent_numbered(Scene::Context c, Kind side, int number) {
  int found = 0;
  for (const Player& player : c.state.players) {
    if (c.state.kinds[player.body] == side && ++found == number) return player.body;
  }
  if (number > found + 1)
    throw InputError(cat("number: place ", kind_names[static_cast<int>(side)], " ", found + 1, " first"));
  return add_body(c, side);
}

int body_at(const State& state, Vec2 point) {
  int best = -1;
  double nearest = 0.5;
  for (int i = 0; i < std::ssize(state.bodies); ++i) {
    const double away = state.bodies[i].shape.distance_to(point);
    if (!state.bodies[i].present || away >= nearest) continue;
    nearest = away;
    best = i;
  }
  if (best < 0)
    throw InputError(
        cat("there is no tool or agent at ", fixed_text(point.x, 1), ",", fixed_text(point.y, 1)));
  return best;
}

void put_or_refuse(Scene::Context c, int index, const Box& shape) {
  if (!put(c, index, shape)) throw InputError("there is no room for it near there");
  if (Player* player = c.state.player_of(index)) player->is_spotted = false;
  interrupt(c, index);
}

}  // namespace

void Place::declare(Declarer& field) {
  field(at, {.name = "at",
             .help = "The position. The tool or agent goes to the nearest place where it fits.",
             .required = true});
  field(what, {.name = "what", .help = "The kind of tool or agent.", .choices = kind_names});
  field(number, {.name = "number",
                 .help = "Which agent of that side to put there. The first unused number adds an agent.",
                 .min = 1,
                 .max = most_a_side,
                 .when = "what=hider|seeker"});
}

void Scene::create(Context c) {
  State& state = c.state;
  const Params& params = c.params;
  Random random(c.seed);
  const bool is_cover = params.arena == Layout::cover;
  const Map generated = is_cover ? generate_cover(random) : generate_rooms(random);
  if (c.map.empty()) c.map = generated;
  for (const Kind side : {Kind::hider, Kind::seeker}) scatter(c, add_body(c, side), random);
  for (int i = 0; i < params.planks / 2 && is_cover; ++i) scatter_fence(c, random);
  for (int i = 0; i < (is_cover ? params.planks % 2 : params.planks); ++i)
    scatter(c, add_body(c, i % 3 == 2 ? Kind::long_plank : Kind::plank), random);
  for (int i = 0; i < params.boxes; ++i) scatter(c, add_body(c, Kind::box), random);
  for (int i = 0; i < params.ramps; ++i) scatter(c, add_body(c, Kind::ramp), random);
  for (int i = 1; i < params.hiders; ++i) scatter(c, add_body(c, Kind::hider), random);
  for (int i = 1; i < params.seekers; ++i) scatter(c, add_body(c, Kind::seeker), random);
  state.cue_noise = Random(random.next());
  for (Player& player : state.players) player.target = state.position_of(player.body);
  state.search.searched = state.search.suspicion = terrain::Layer(c.scratch.arena(c.map).map);
  state.minds = {*c.forest, c.seed};
  state.random = Random(random.next());
  Play(c).match_cast();
}

void Scene::apply(Context c, const Place& command) {
  const auto kind = static_cast<Kind>(index_of_name("thing", command.what, kind_names));
  const bool is_tool = kind <= Kind::ramp;
  Box shape{command.at, is_tool ? tool_halves[static_cast<int>(kind)] : Vec2{agent_radius, agent_radius}};
  if (!c.scratch.arena(c.map).free_place(shape, boxes_except(c.state, none)))
    throw InputError("there is no room for it near there");
  const int body = is_tool ? add_body(c, kind) : agent_numbered(c, kind, command.number);
  shape.axis = c.state.bodies[body].shape.axis;
  put_or_refuse(c, body, shape);
}

void Scene::apply(Context c, const Move& command) {
  const int index = body_at(c.state, command.from);
  const Box& shape = c.state.bodies[index].shape;
  put_or_refuse(c, index, {shape.centre + command.to - command.from, shape.half, shape.axis});
}

void Scene::apply(Context c, const Turn& command) {
  const int index = body_at(c.state, command.from);
  const Box& shape = c.state.bodies[index].shape;
  put_or_refuse(c, index, {shape.centre, shape.half, unit_or(command.to - shape.centre, shape.axis)});
}

void Scene::apply(Context c, const Delete& command) {
  const int index = body_at(c.state, command.at);
  c.state.bodies[index].present = c.state.search.tools[index].present = false;
  interrupt(c, index);
}

void Scene::react(Context c, sim::Change change) {
  State& state = c.state;
  Play(c).match_cast();
  Play(c).react(change);
  for (const int tool : state.tools()) {
    weigh(state.bodies[tool], c.params);
    if (change.name != "hider_locks") continue;
    state.fastenings[tool].is_locked = state.search.tools[tool].locked = false;
    state.bodies[tool].locked = is_fastened(state, tool);
  }
  if (change.name == "hider_locks" || change.name == "hider_builds") interrupt(c);
  if (change.kind != sim::Change::Kind::map) return;
  const Arena& arena = c.scratch.arena(c.map);
  for (int i = 0; i < std::ssize(state.bodies); ++i) {
    Body& body = state.bodies[i];
    const auto swallows = [&body](const Box& box) {
      return body.round ? box.distance_to(body.shape.centre) < agent_radius - 0.05
                        : body.shape.separation(box) < -0.05;
    };
    // The wall makes room for itself: what it covers is lifted clear, or removed if there is nowhere.
    const bool covered =
        !arena.map.is_open(cell_at(body.shape.centre)) || std::ranges::any_of(arena.walls, swallows);
    if (!body.present || !covered) continue;
    body.present = put(c, i, Box(body.shape));
    interrupt(c, i);
  }
  state.search.searched.conform(arena.map);
  state.search.suspicion.conform(arena.map);
  // The hiders find their fort again if it still stands.
  state.works = {};
  interrupt(c);
}

}  // namespace sandpit::scenes::hide_and_seek
