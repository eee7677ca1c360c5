#include "scenes/hide_and_seek/play.hpp"

#include "sandpit/core/base/hash.hpp"

namespace sandpit::scenes::hide_and_seek {

void Contestant::does(Activity activity, int tool) {
  player.activity = activity;
  player.tool = tool;
}

void Contestant::drop_job() {
  driver.release();
  player.job = {};
}

Status Contestant::noting_failure(Status status, int tool) {
  if (status != Status::failure || side() != Kind::hider || !player.job || player.job.tool != tool)
    return status;
  state.works.mishaps.push_back(tool);
  if (player.activity == Activity::seat || player.activity == Activity::haul)
    state.works.failures.push_back(player.job.piece.face);
  return status;
}

Status Contestant::coast() {
  driver.keep_going();
  return Status::running;
}

Progress Contestant::follow_waypoints(double pace) {
  constexpr double passed_within = 0.45;
  constexpr double arrived_within = 0.12;
  std::vector<Vec2>& way = player.waypoints;
  while (way.size() > 1 && distance(position(), way[0]) < passed_within) way.erase(way.begin());
  if (way.empty() || distance(position(), way[0]) < arrived_within) return Progress::arrived;
  if (way.size() > 1) {
    driver.steer(unit_or(way[0] - position()) * pace);
  } else {
    driver.step_to(way[0]);
  }
  return driver.strive(way.back(), agents::Route(way).length_from(position())) ? Progress::going
                                                                               : Progress::blocked;
}

agents::Errand Contestant::follow_order() {
  const agents::Order& order = self.order;
  const bool steers = order.kind == agents::Order::Kind::steer;
  const bool stands = steers && order.aim == Vec2();
  if (!stands) does(player.legs.held == none ? Activity::walk : Activity::haul, player.legs.held);
  if (steers) {
    driver.steer(order.aim / self.traits.speed);
    return agents::Errand::none;
  }
  const Progress progress =
      driver.go_to(arena.map.bounds().grown(-0.01).clamp(order.aim), order.tolerance, order.pace);
  if (progress == Progress::going) return agents::Errand::under_way;
  return progress == Progress::arrived ? agents::Errand::arrived : agents::Errand::no_route;
}

Progress Contestant::walk_up_to(int tool, Activity activity) {
  const bool is_believed_there =
      side() == Kind::seeker ? state.search.tools[tool].present : state.has_tool(tool);
  if (!is_believed_there) return Progress::blocked;
  if (player.legs.held != tool) driver.release();
  does(activity, tool);
  const Progress progress = driver.go_to_tool(tool);
  if (progress != Progress::arrived) return progress;
  driver.stand();
  // Touch tells a seeker more than its memory did.
  if (side() == Kind::seeker) {
    const Body& body = state.bodies[tool];
    const bool is_there = body.present && body.shape.distance_to(position()) < 2 * arms_reach;
    Search::Memory& known = state.search.tools[tool];
    known = is_there ? Search::Memory{body.shape.centre, body.shape.axis, true, is_fastened(state, tool)}
                     : Search::Memory{};
  }
  return hide_and_seek::can_reach(state, player.body, tool) ? Progress::arrived : Progress::going;
}

Status Contestant::fetch(int tool) {
  if (player.legs.held == tool) return Status::success;
  if (const Progress progress = walk_up_to(tool, Activity::fetch); progress != Progress::arrived)
    return status_of(progress);
  const bool is_braced = state.bodies[tool].locked;  // Then there is work for two.
  if (is_fastened(state, tool) || (state.is_held_by_mate(tool, player) && !is_braced)) return Status::failure;
  driver.grab(tool);
  return Status::success;
}

Status Contestant::lock(int tool) {
  if (!c.params.hider_locks) return Status::failure;
  const Progress progress = walk_up_to(tool, Activity::lock);
  return progress == Progress::arrived ? bt::status_of(hide_and_seek::lock(c, tool)) : status_of(progress);
}

Status Contestant::brace(int tool) {
  if (!state.has_tool(tool) || player.braced >= c.params.brace_time) return Status::failure;
  // A wedge fills the doorway, so it leans on that.
  int hindmost = tool;
  for (const int prop : with_props(state, tool)) {
    if (state.has_tool(prop) &&
        state.bodies[prop].shape.separation(state.bodies[hindmost].shape) < 2 * leaning_gap)
      hindmost = prop;
  }
  const Progress progress = walk_up_to(hindmost, Activity::brace);
  does(Activity::brace, tool);
  driver.face(state.position_of(tool));
  return progress == Progress::blocked ? Status::failure : Status::running;
}

Status Contestant::pry(int tool) {
  if (const Progress progress = walk_up_to(tool, Activity::pry); progress != Progress::arrived)
    return status_of(progress);
  driver.face(state.bodies[tool].shape.closest_to(position()));
  return hide_and_seek::pry(c, tool) ? Status::running : Status::success;
}

Status Contestant::climb(int ramp) {
  if (state.kinds[ramp] != Kind::ramp) return Status::failure;
  Body& body = state.bodies[player.body];
  if (!body.climbs) {
    if (const Progress progress = walk_up_to(ramp, Activity::climb); progress != Progress::arrived)
      return status_of(progress);
    driver.release();
  }
  constexpr double on_top = 0.2;
  const Box& shape = state.bodies[ramp].shape;
  const double away = distance(position(), shape.centre);
  does(Activity::climb, ramp);
  driver.step_to(shape.centre);
  body.climbs = body.climbs || shape.distance_to(position()) < arms_reach;
  if (away < on_top) return Status::success;
  return driver.strive(shape.centre, away) ? Status::running : Status::failure;
}

void Contestant::finish() {
  agents::Order& order = self.order;
  const bool is_due = order.kind != agents::Order::Kind::none && (order.is_fresh || order.lasts);
  if (driver.is_driven()) {
    // By this order, or else by a skill that takes its place.
    if (!order.is_fresh) order = {};
  } else if (!is_due || follow_order() > agents::Errand::under_way) {
    order = {};
  }
  order.is_fresh = false;
  if (self.gaze != Vec2()) driver.face(position() + self.gaze);
  Body& body = state.bodies[player.body];
  if (body.climbs && player.activity != Activity::climb) {
    const auto is_under = [this](const Box& tool) { return tool.distance_to(position()) < agent_radius; };
    body.climbs = std::ranges::any_of(state.tool_boxes(), is_under);
    if (!body.climbs) driver.stand();  // Its route went over tools.
  }
  driver.finish();
}

Play::Play(Scene::Context context, bool changes)
    : runtime::Play(context, dialect(), agents::Locomotion::physics, changes), scene(context) {}

void Play::match_cast() {
  constexpr double slowest = 0.1;  // That a character can be. The match's own speeds go down to 0.
  State& state = scene.state;
  const Params& params = scene.params;
  for (const Player& player : state.players) {
    const Body& body = state.bodies[player.body];
    agents::Character* character = find(player.body);
    if (!body.present) {
      if (character != nullptr) state.role_of(*character).is_leaving = true;
      continue;
    }
    const bool seeks = state.kinds[player.body] == Kind::seeker;
    if (character == nullptr) {
      const runtime::Casting casting{seeks ? "Seeker" : "Hider",
                                     {.team = seeks ? 1 : 0, .radius = agent_radius}};
      character = find(add_agent(state.name_of(player.body), body.shape.centre, casting, {}, player.body));
      character->random = Random(hash_combine(scene.seed, player.body));
    }
    agents::Walker& walker = cast.traffic.changeable(player.body);
    walker.position = body.shape.centre;
    walker.velocity = body.velocity;
    walker.speed = character->traits.speed =
        std::max(seeks ? params.seeker_speed : params.hider_speed, slowest);
    character->traits.sight = params.range;
    character->traits.fov = seeks ? params.fov : 360;
    character->facing = body.shape.axis;
    character->home = state.homes[player.body];
  }
  reap();
  match_minds();
}

void Play::note_removal(int id, std::size_t /*index*/) {
  State& state = scene.state;
  // One whose body is still there was killed or removed by a script. For the last hider, that ends the match.
  const bool is_hider_in_play = state.bodies[id].present && state.kinds[id] == Kind::hider;
  if (is_hider_in_play && state.side(Kind::hider).size() == 1) state.spotted_tick = scene.tick;
  state.bodies[id].present = false;
}

void Play::interrupt(Player& player) {
  scene.state.minds.halt_one(tree_context(), player.body);
  if (agents::Character* character = find(player.body)) {
    character->order = {};
    cast.traffic.stop(player.body);
  }
  player.legs = {};
  player.job = {};
  player.activity = Activity::stand;
  player.tool = none;
  player.waypoints.clear();
  player.target = scene.state.position_of(player.body);
  player.next_plan = 0;
}

Contestant& Play::turn_of(int agent) const {
  if (turn == nullptr || turn->player.body != agent)
    throw InputError("an agent does that only in a leaf of its own tree");
  return *turn;
}

agents::Vision Play::vision_of(const agents::Character& character) const {
  if (is_blind(scene.state, character.id))
    return {scene.map, {.position = scene.state.position_of(character.id), .range = 0, .close_range = 0}};
  return own_vision_of(Scene::ConstContext::of(scene), character.id);
}

agents::Errand Play::send(agents::Character& character, agents::Order order, double /*slack*/) {
  const bool is_new_goal = character.order.kind != order.kind || character.order.aim != order.aim;
  if (is_new_goal &&
      !cast.traffic.can_reach(character.id, order.aim, order.tolerance, walkable(), scratch.traffic))
    return agents::Errand::no_route;
  character.order = order;
  const bool is_its_turn = turn != nullptr && turn->player.body == character.id;
  return is_its_turn ? turn->follow_order() : agents::Errand::under_way;
}

std::string_view Play::state_of(const agents::Character& character) const {
  const std::string& scripted = scene.state.role_of(character).state;
  const Activity activity = scene.state.player_of(character.id)->activity;
  return scripted.empty() ? enum_names(activity)[static_cast<int>(activity)] : scripted;
}

void Scene::run_starts(Context c) { Play(c).run_starts(); }
void Scene::with_host(Context c, const std::function<void(void*)>& use) { Play(c).with_host(use); }

}  // namespace sandpit::scenes::hide_and_seek
