#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/hide_and_seek.hpp"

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

/// An absent body for a new tool.
int add_tool(Scene::Context c, Kind kind) {
  State& state = c.state;
  const auto index = std::find_if(state.bodies.begin() + first_tool, state.bodies.end(),
                                  [](const Body& body) { return !body.present; }) -
                     state.bodies.begin();
  if (index == most_bodies)
    throw InputError(cat("the arena holds at most ", most_bodies - first_tool, " tools"));
  const std::size_t count = std::max<std::size_t>(state.bodies.size(), index + 1);
  state.bodies.resize(count);
  state.kinds.resize(count);
  state.homes.resize(count);
  state.seeker.tools.resize(count);
  state.bodies[index] = {.shape = {{}, tool_halves[static_cast<int>(kind)]}, .present = false};
  state.kinds[index] = kind;
  state.seeker.tools[index] = {};
  weigh(state.bodies[index], c.params);
  return static_cast<int>(index);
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
  if (index >= first_tool) c.state.seeker.tools[index] = {*place, shape.axis, true};
  return true;
}

void scatter(Scene::Context c, int index, Random& random) {
  const Arena& arena = c.scratch.arena(c.map);
  // On a large map, everything starts within reach of everything else.
  const Vec2 middle = arena.map.bounds().centre();
  const Vec2 spread =
      Bounds{{}, {16, 12}}.clamp(arena.map.bounds().size() / 2) * (index < first_tool ? 0.4 : 1);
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

void let_go(Legs& legs) { legs = {.anchor = legs.anchor, .random = legs.random}; }

/// After an edit to `body`, or to no body (-1). Whoever was counting on it lets go and thinks again.
void interrupt(State& state, int body = -1) {
  Hider& hider = state.hider;
  const bool breaks_fort = body == hider_body || std::erase(hider.spent, body) > 0;
  if (breaks_fort || !hider.has_fort || hider.task < Hider::Task::hide) {
    let_go(hider.legs);
    hider.task = Hider::Task::plan;
  }
  Seeker& seeker = state.seeker;
  if (body < 0 || (body != seeker_body && body != seeker.barrier && body != seeker.ramp)) return;
  let_go(seeker.legs);
  seeker.task = Seeker::Task::choose;
  seeker.on_top = state.bodies[seeker_body].climbs = false;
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
  c.state.bodies[index].locked = false;
  interrupt(c.state, index);
}

}  // namespace

void Place::declare(Declarer& field) {
  Names choices = kind_names;
  choices.insert(choices.end(), {"hider", "seeker"});
  field(at, {.name = "at", .help = "It goes to the nearest place where it fits.", .required = true});
  field(what, {.name = "what", .help = "A tool, or one of the two agents.", .choices = choices});
}

void Scene::create(Context c) {
  State& state = c.state;
  Random random(c.seed);
  const Map generated = generate_arena(random);
  if (c.map.empty()) c.map = generated;
  state.bodies.assign(
      first_tool,
      {.shape = {{}, {agent_radius, agent_radius}}, .round = true, .mass = agent_mass, .present = false});
  state.kinds.resize(first_tool);
  state.homes.resize(first_tool);
  state.seeker.tools.resize(first_tool);
  for (const int agent : {hider_body, seeker_body}) scatter(c, agent, random);
  for (int i = 0; i < c.params.planks; ++i)
    scatter(c, add_tool(c, i % 3 == 2 ? Kind::long_plank : Kind::plank), random);
  for (int i = 0; i < c.params.boxes; ++i) scatter(c, add_tool(c, Kind::box), random);
  for (int i = 0; i < c.params.ramps; ++i) scatter(c, add_tool(c, Kind::ramp), random);
  for (Random* own : {&state.hider.legs.random, &state.seeker.legs.random, &state.cue_noise})
    *own = Random(random.next());
  state.seeker.searched = state.seeker.suspicion = terrain::Layer(c.scratch.arena(c.map).map);
}

void Scene::apply(Context c, const Place& command) {
  if (command.what == "hider" || command.what == "seeker") {
    const int agent = command.what == "hider" ? hider_body : seeker_body;
    return put_or_refuse(c, agent,
                         {command.at, c.state.bodies[agent].shape.half, c.state.bodies[agent].shape.axis});
  }
  const std::size_t kind = index_of_name("tool", command.what, kind_names);
  const Box shape{command.at, tool_halves[kind]};
  if (!c.scratch.arena(c.map).free_place(shape, boxes_except(c.state, -1)))
    throw InputError("there is no room for it near there");
  put_or_refuse(c, add_tool(c, static_cast<Kind>(kind)), shape);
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
  c.state.bodies[index].present = c.state.seeker.tools[index].present = false;
  interrupt(c.state, index);
}

void Scene::react(Context c, sim::Change change) {
  State& state = c.state;
  for (std::size_t i = first_tool; i < state.bodies.size(); ++i) {
    weigh(state.bodies[i], c.params);
    if (change.name == "hider_locks") state.bodies[i].locked = state.seeker.tools[i].locked = false;
  }
  if (change.name.starts_with("hider_") && change.name != "hider_speed") interrupt(state);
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
    interrupt(state, i);
  }
  state.seeker.searched.conform(arena.map);
  state.seeker.suspicion.conform(arena.map);
  interrupt(state);
}

}  // namespace sandpit::scenes::hide_and_seek
