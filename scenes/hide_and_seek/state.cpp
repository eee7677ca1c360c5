#include "scenes/hide_and_seek/hide_and_seek.hpp"

namespace sandpit::scenes::hide_and_seek {

std::vector<int> State::tools() const {
  std::vector<int> found;
  for (int body = first_tool; body < std::ssize(bodies); ++body) {
    if (has_tool(body)) found.push_back(body);
  }
  return found;
}

std::vector<Box> State::tool_boxes(int except) const {
  std::vector<Box> boxes;
  for (const int tool : tools()) {
    if (tool != except) boxes.push_back(bodies[tool].shape);
  }
  return boxes;
}

std::vector<int> State::known_tools() const {
  std::vector<int> found;
  for (int body = first_tool; body < std::ssize(bodies); ++body) {
    if (search.tools[body].present) found.push_back(body);
  }
  return found;
}

std::vector<Box> State::known_boxes(int except) const {
  std::vector<Box> boxes;
  for (const int tool : known_tools()) {
    if (tool != except) boxes.push_back(known_box(tool));
  }
  return boxes;
}

const Player* State::player_of(int body) const {
  const auto found = std::ranges::find(players, body, &Player::body);
  return found != players.end() ? &*found : nullptr;
}

std::vector<const Player*> State::side(Kind kind) const {
  std::vector<const Player*> found;
  for (const Player& player : players) {
    if (kinds[player.body] == kind && bodies[player.body].present) found.push_back(&player);
  }
  return found;
}

double State::distance_to_seekers(Vec2 place) const {
  double nearest = std::numeric_limits<double>::infinity();
  for (const Player* seeker : side(Kind::seeker))
    nearest = std::min(nearest, distance(position_of(seeker->body), place));
  return nearest;
}

std::string State::name_of(int body) const {
  const std::string kind = lower_case(title_of(kind_names[static_cast<int>(kinds[body])]));
  const auto earlier = std::count(kinds.begin(), kinds.begin() + body, kinds[body]);
  return kinds[body] > Kind::ramp && earlier > 0 ? cat(kind, " ", earlier + 1) : kind;
}

bool State::is_claimed(int tool, const Player& asker) const {
  return std::ranges::any_of(side(kinds[asker.body]), [&](const Player* mate) {
    return mate != &asker && (mate->legs.held == tool || mate->job.tool == tool || mate->tool == tool);
  });
}

bool State::is_held_by_mate(int tool, const Player& asker) const {
  return std::ranges::any_of(side(kinds[asker.body]),
                             [&](const Player* mate) { return mate != &asker && mate->legs.held == tool; });
}

int State::tool_in(const Piece& piece) const {
  for (int tool = first_tool; tool < std::ssize(bodies); ++tool) {
    if (has_tool(tool) && kinds[tool] != Kind::ramp && piece.is_closed_by(bodies[tool].shape)) return tool;
  }
  return none;
}

void Fastening::fields(Archive& a) {
  a("is_locked", is_locked);
  a("is_broken", is_broken);
  a("prop", prop);
  a("is_wedged", is_wedged);
  a("pried", pried);
}

void Headway::fields(Archive& a) {
  a("goal", goal);
  a("least", least);
  a("detours", detours);
  a("stuck_ticks", stuck_ticks);
  a("is_trying", is_trying);
}

void Legs::fields(Archive& a) {
  a("goal", goal);
  a("arrives", arrives);
  a("ticks_to_replan", ticks_to_replan);
  a("held", held);
  a("trail", trail);
  a("headway", headway);
  a("wriggle", wriggle);
}

void Job::fields(Archive& a) {
  a("kind", kind);
  a("tool", tool);
  a("piece", piece);
}

void Player::fields(Archive& a) {
  a("body", body);
  a("legs", legs);
  a("job", job);
  a("activity", activity);
  a("tool", tool);
  a("target", target);
  a("waypoints", waypoints);
  a("is_crosswise", is_crosswise);
  a("worked", worked);
  a("stunned_ticks", stunned_ticks);
  a("sighting_ticks", sighting_ticks);
  a("is_spotted", is_spotted);
  a("braced", braced);
  a("lies_low_until", lies_low_until);
  a("next_plan", next_plan);
  a("next_escape", next_escape);
}

void Works::fields(Archive& a) {
  a("fort", fort);
  a("is_abandoned", is_abandoned);
  a("mishaps", mishaps);
  a("failures", failures);
}

void Search::Memory::fields(Archive& a) {
  a("centre", centre);
  a("axis", axis);
  a("present", present);
  a("locked", locked);
}

void Search::fields(Archive& a) {
  a("tools", tools);
  a("searched", searched);
  a("suspicion", suspicion);
  a("rounds", rounds);
  a("clue", clue);
  a("clue_tick", clue_tick);
}

void State::fields(Archive& a) {
  runtime::State::fields(a);
  a("bodies", bodies);
  a("kinds", kinds);
  a("homes", homes);
  a("fastenings", fastenings);
  a("contacts", contacts);
  a("players", players);
  a("works", works);
  a("search", search);
  a("cue_noise", cue_noise);
  a("phase", phase);
  a("phase_ticks", phase_ticks);
  a("sealed", sealed);
  a("spotted_tick", spotted_tick);
  a("longest_stuck", longest_stuck);
  a("idle_ticks", idle_ticks);
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const std::size_t count = state.bodies.size();
  sim::require(count >= first_tool && count <= most_bodies && state.kinds.size() == count &&
                   state.homes.size() == count && state.fastenings.size() == count &&
                   state.search.tools.size() == count,
               "each body is listed once");
  const auto is_tool_or_none = [&](int body) {
    return body == none || (body >= 0 && body < static_cast<int>(count) && state.kinds[body] <= Kind::ramp);
  };
  std::vector<int> agents;
  for (int i = 0; i < std::ssize(state.bodies); ++i) {
    const Search::Memory& known = state.search.tools[i];
    const Fastening& fastening = state.fastenings[i];
    sim::require(state.bodies[i].is_sound() && length(known.centre) < 1e5 && length(known.axis) < 2,
                 "bodies are in range");
    sim::require(is_tool_or_none(fastening.prop) && (!fastening.is_wedged || fastening.prop != none),
                 "each wedge exists");
    if (state.kinds[i] > Kind::ramp) agents.push_back(i);
  }
  sim::require(state.kinds[hider_body] == Kind::hider && state.kinds[seeker_body] == Kind::seeker &&
                   std::ranges::equal(agents, state.players, {}, {}, &Player::body),
               "each agent is one body");
  for (const Player& player : state.players) {
    const Legs& legs = player.legs;
    sim::require(std::ranges::all_of(std::array{legs.held, player.tool, player.job.tool, player.worked},
                                     is_tool_or_none) &&
                     (!player.job || player.job.tool != none),
                 "the agents' tools exist");
    sim::require(sim::are_counts(legs.ticks_to_replan, legs.headway.stuck_ticks, legs.headway.detours,
                                 player.stunned_ticks),
                 "counts are in range");
  }
  runtime::validate(state, c.map);
  std::erase_if(agents, [&state](int body) { return !state.bodies[body].present; });
  sim::require(std::ranges::equal(agents, state.cast.characters(), {}, {}, &agents::Character::id),
               "the cast is those in the arena");
  const Fort& fort = state.works.fort;
  sim::require(fort.places.empty() || (!fort.pieces.empty() && !fort.cells.empty()), "the fort has pieces");
  const Map& arena = c.scratch.arena(c.map).map;
  sim::require(state.search.searched.fits(arena) && state.search.suspicion.fits(arena),
               "the seekers' memory fits the map");
  sim::require(sim::are_counts(state.phase_ticks, state.idle_ticks, state.search.rounds),
               "counts are in range");
}

}  // namespace sandpit::scenes::hide_and_seek
