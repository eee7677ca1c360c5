#include "scenes/hide_and_seek/play.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

Scene::Context as_changing(Scene::ConstContext c) {
  return {
      c.params,   const_cast<State&>(c.state), c.scratch, const_cast<Map&>(c.map), c.tick, c.seed, c.forest,
      c.scripting};
}

}  // namespace

void Actor::does(Activity activity, int tool) {
  self.activity = activity;
  self.tool = tool;
}

void Actor::drop_job() {
  driver.release();
  self.job = {};
}

Status Actor::noting_failure(Status status, int tool) {
  if (status != Status::failure || side() != Kind::hider || !self.job || self.job.tool != tool) return status;
  state.works.mishaps.push_back(tool);
  if (self.activity == Activity::seat || self.activity == Activity::haul)
    state.works.failures.push_back(self.job.piece.face);
  return status;
}

Status Actor::coast() {
  driver.keep_going();
  return Status::running;
}

Progress Actor::follow_waypoints(double pace) {
  constexpr double passed_within = 0.45;
  constexpr double arrived_within = 0.12;
  std::vector<Vec2>& way = self.waypoints;
  while (way.size() > 1 && distance(position(), way[0]) < passed_within) way.erase(way.begin());
  if (way.empty() || distance(position(), way[0]) < arrived_within) return Progress::arrived;
  if (way.size() > 1) {
    driver.steer(unit_or(way[0] - position()) * pace);
  } else {
    driver.step_to(way[0]);
  }
  return driver.strive(way.back(), length_of(position(), way)) ? Progress::going : Progress::blocked;
}

Progress Actor::walk_up_to(int tool, Activity activity) {
  const bool is_believed_there =
      side() == Kind::seeker ? state.search.tools[tool].present : state.has_tool(tool);
  if (!is_believed_there) return Progress::blocked;
  if (self.legs.held != tool) driver.release();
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
  return can_reach(state, self.body, tool) ? Progress::arrived : Progress::going;
}

Status Actor::fetch(int tool) {
  if (self.legs.held == tool) return Status::success;
  if (const Progress progress = walk_up_to(tool, Activity::fetch); progress != Progress::arrived)
    return status_of(progress);
  const bool is_braced = state.bodies[tool].locked;  // Then there is work for two.
  if (is_fastened(state, tool) || (state.is_held_by_mate(tool, self) && !is_braced)) return Status::failure;
  driver.grab(tool);
  return Status::success;
}

Status Actor::lock(int tool) {
  if (!c.params.hider_locks) return Status::failure;
  const Progress progress = walk_up_to(tool, Activity::lock);
  return progress == Progress::arrived ? bt::status_of(hide_and_seek::lock(c, tool)) : status_of(progress);
}

Status Actor::brace(int tool) {
  if (!state.has_tool(tool) || self.braced >= c.params.brace_time) return Status::failure;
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

Status Actor::pry(int tool) {
  if (const Progress progress = walk_up_to(tool, Activity::pry); progress != Progress::arrived)
    return status_of(progress);
  driver.face(state.bodies[tool].shape.closest_to(position()));
  return hide_and_seek::pry(c, tool) ? Status::running : Status::success;
}

Status Actor::climb(int ramp) {
  if (state.kinds[ramp] != Kind::ramp) return Status::failure;
  Body& body = state.bodies[self.body];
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

void Actor::finish() {
  Body& body = state.bodies[self.body];
  if (body.climbs && self.activity != Activity::climb) {
    const auto is_under = [this](const Box& tool) { return tool.distance_to(position()) < agent_radius; };
    body.climbs = std::ranges::any_of(state.tool_boxes(), is_under);
    if (!body.climbs) driver.stand();  // Its route went over tools.
  }
  driver.finish();
}

Play::Play(Scene::Context context)
    : Session(dialect(), context.scripting, context.scratch.program, context.tick), c(context) {}

Play::Play(Scene::ConstContext context) : Play(as_changing(context)) { may_change_ = false; }

void Play::give_minds() {
  State& state = c.state;
  for (const Player& player : state.players) {
    if (state.minds.find(player.body) != nullptr) continue;
    const char* tree = state.kinds[player.body] == Kind::hider ? "Hider" : "Seeker";
    state.minds.assign(tree_stage(), player.body, c.forest->index_of(tree));
  }
}

void Play::interrupt(Player& player) {
  c.state.minds.halt_one(tree_stage(), player.body);
  player.legs = {.random = player.legs.random};
  player.job = {};
  player.activity = Activity::stand;
  player.tool = none;
  player.waypoints.clear();
  player.target = c.state.position_of(player.body);
  player.next_plan = 0;
}

Vec2 Play::read_place(script::Call& call) {
  if (call.next_kind() != script::Call::Kind::agent) return call.point();
  const int agent = call.agent();
  if (c.state.player_of(agent) == nullptr) throw InputError("there is no such agent");
  return c.state.position_of(agent);
}

const script::Data* Play::memory_of(int agent) const {
  if (agent == script::the_world) return &c.state.memory;
  const Player* player = c.state.player_of(agent);
  return player != nullptr ? &player->memory : nullptr;
}

void Play::keep_memory(int agent, std::string_view encoded) {
  const_cast<script::Data*>(memory_of(agent))->assign(encoded);
}

Random* Play::random_of(int agent) {
  if (!may_change_) return nullptr;
  Player* player = c.state.player_of(agent);
  return player != nullptr ? &player->legs.random : &c.state.cue_noise;
}

void Scene::with_host(Context c, const std::function<void(void*)>& use) {
  Play play(c);
  use(&play);
  try {
    play.finish();
  } catch (const ScriptError& error) {
    // A leaf's exit failed during an edit, which has to be finished whatever happens.
    play.print(cat("Warning: ", error.what()));
  }
}

}  // namespace sandpit::scenes::hide_and_seek
