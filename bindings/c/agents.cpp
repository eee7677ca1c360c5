#include "bindings/c/boundary.hpp"
#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/embed/commands.hpp"
#include "sandpit/core/math/elementary.hpp"

// Agents with bodies, and their orders.
using namespace sandpit;
using namespace sandpit::c_api;

namespace {

const agents::Character& character_of(Instance& it, int agent) {
  const agents::Cast& cast = it.game->bodies().state.cast;
  return cast.characters()[embed::index_in(cast, agent)];
}

const agents::Walker& walker_of(Instance& it, int agent) {
  return it.game->bodies().state.cast.body_of(character_of(it, agent));
}

sandpit_agent_info info_of(const Units& units, const runtime::Context& c,
                           const agents::Character& character) {
  static_assert(SANDPIT_NO_ROUTE == static_cast<int>(agents::Errand::no_route));
  const agents::Walker& body = c.state.cast.body_of(character);
  const runtime::Role& role = c.state.role_of(character);
  const bt::Mind* mind = c.state.minds.find(character.id);
  const bool runs_a_leaf =
      mind != nullptr && role.reason.is_running(*mind) && c.state.control_of(character.id) == nullptr;
  return {
      .id = character.id,
      .team = character.traits.team,
      .name = character.name.c_str(),
      .tree = role.tree.c_str(),
      .leaf = runs_a_leaf ? c.forest->trees[mind->tree].origins[mind->leaf]->label().c_str() : "",
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is always a whole string or literal.
      .state = c.state.state_of(character).data(),
      .says = character.says_for > 0 ? character.says.c_str() : "",
      .position = units.point_in_game(body.position),
      .velocity = units.vector_in_game(body.velocity),
      .facing = units.direction_in_game(character.facing),
      .radius = units.length_in_game(body.radius),
      .speed = units.length_in_game(body.speed),
      .health = character.health,
      .awareness = character.memory.awareness_of_enemies(),
      .errand = static_cast<int>(body.errand)};
}

agents::Traits traits_of(const Units& units, const sandpit_agent_options& agent) {
  const Vec2 facing =
      at_place("facing (see sandpit_default_agent)", [&] { return units.direction_in_cells(agent.facing); });
  return {.team = agent.team,
          .radius = units.length_in_cells(agent.radius),
          .speed = units.length_in_cells(agent.speed),
          .sight = units.length_in_cells(agent.sight),
          .fov = finite_number(agent.fov),
          .notice = finite_number(agent.notice),
          .hearing = units.length_in_cells(agent.hearing),
          .health = finite_number(agent.health),
          .facing = math::degrees(math::angle_of(facing))};
}

int press(sandpit_world* world, int agent, runtime::ButtonNumber button) {
  return status_of(world, Access::write, [&](Instance& it) {
    runtime::Control control{.agent = agent};
    runtime::Play(it.game->bodies()).press(control, button);
  });
}

}  // namespace

int sandpit_find_agent(const sandpit_world* world, const char* name) {
  return result_or(-1, world, Access::read,
                   [name](Instance& it) { return embed::find_agent(*it.game, required_text(name, "name")); });
}

int sandpit_default_agent(const sandpit_world* world, sandpit_agent_options* agent) {
  return status_of(world, Access::read, [agent](const Instance& it) {
    const agents::Traits traits;
    required(agent, "agent") = {.position = it.units.point_in_game({}),
                                .facing = {1, 0},
                                .team = traits.team,
                                .radius = it.units.length_in_game(traits.radius),
                                .speed = it.units.length_in_game(traits.speed),
                                .sight = it.units.length_in_game(traits.sight),
                                .hearing = it.units.length_in_game(traits.hearing),
                                .fov = traits.fov,
                                .notice = traits.notice,
                                .health = traits.health};
  });
}

int sandpit_spawn(sandpit_world* world, const sandpit_agent_options* agent) {
  return result_or(-1, world, Access::exclusive_write, [agent](Instance& it) {
    const sandpit_agent_options& given = required(agent, "agent");
    const runtime::Casting casting{std::string(optional_text(given.tree, "tree")),
                                   traits_of(it.units, given)};
    return embed::spawn(*it.game, std::string(optional_text(given.name, "name")),
                        it.units.point_in_cells(given.position), casting);
  });
}

int sandpit_remove_agent(sandpit_world* world, int agent) {
  return status_of(world, Access::exclusive_write,
                   [agent](Instance& it) { embed::remove_agent(*it.game, agent); });
}

sandpit_vec2 sandpit_agent_position(const sandpit_world* world, int agent) {
  return result_or(nowhere, world, Access::read,
                   [agent](Instance& it) { return it.units.point_in_game(walker_of(it, agent).position); });
}

int sandpit_get_agent(const sandpit_world* world, int agent, sandpit_agent_info* info) {
  return status_of(world, Access::read, [&](Instance& it) {
    required(info, "info") = info_of(it.units, it.game->bodies(), character_of(it, agent));
  });
}

int sandpit_list_agents(const sandpit_world* world, sandpit_agent_info* agents, int capacity) {
  return result_or(-1, world, Access::read, [&](Instance& it) {
    const runtime::Context c = it.game->bodies();
    const std::span<sandpit_agent_info> room = array_of(agents, capacity, "agents");
    const auto all = c.state.cast.characters();
    for (std::size_t i = 0; i < std::min(all.size(), room.size()); ++i)
      room[i] = info_of(it.units, c, all[i]);
    return static_cast<int>(all.size());
  });
}

int sandpit_list_sightings(const sandpit_world* world, int agent, sandpit_sighting* sightings, int capacity) {
  return result_or(-1, world, Access::read, [&](Instance& it) {
    Listing<sandpit_sighting> list(sightings, capacity, "sightings");
    for (const agents::Sighting& seen : character_of(it, agent).memory.sightings()) {
      if (seen.is_noticed_agent())
        list.add({seen.id, it.units.point_in_game(seen.position), it.units.vector_in_game(seen.velocity),
                  seen.seconds_ago});
    }
    return list.count();
  });
}

int sandpit_list_cone(const sandpit_world* world, int agent, sandpit_vec2* points, int capacity) {
  return result_or(-1, world, Access::read, [&](Instance& it) {
    Listing<sandpit_vec2> list(points, capacity, "points");
    const agents::Vision vision(it.game->floorplan().opaque(),
                                it.game->bodies().state.cast.eyes_of(character_of(it, agent)));
    list.add(it.units.point_in_game(vision.eye()));
    for (const Vec2 point : vision.rim()) list.add(it.units.point_in_game(point));
    return list.count();
  });
}

int sandpit_list_route(const sandpit_world* world, int agent, sandpit_vec2* points, int capacity) {
  return result_or(-1, world, Access::read, [&](Instance& it) {
    Listing<sandpit_vec2> list(points, capacity, "points");
    for (const Vec2 point : walker_of(it, agent).route.ahead()) list.add(it.units.point_in_game(point));
    return list.count();
  });
}

int sandpit_get_crossing(const sandpit_world* world, int agent, sandpit_crossing* crossing) {
  return result_or(-1, world, Access::read, [&](Instance& it) {
    sandpit_crossing& given = required(crossing, "crossing");
    const agents::Walker& body = walker_of(it, agent);
    if (!body.is_on_link()) return 0;
    const MapLink& link = body.crossing.link;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is always a whole string or literal.
    given = {link.kind_name().data(), it.units.point_in_game(centre_of(link.from)),
             it.units.point_in_game(centre_of(link.to)), body.crossing.ticks * sim::tick_seconds,
             body.crossing.progress()};
    return 1;
  });
}

const char* sandpit_explain(const sandpit_world* world, int agent) {
  return result_or<const char*>(nullptr, world, Access::read, [agent](Instance& it) {
    it.text = embed::explanation_of(*it.game, agent);
    return it.text.c_str();
  });
}

int sandpit_move_agent(sandpit_world* world, int agent, sandpit_vec2 position, sandpit_vec2 velocity) {
  return status_of(world, Access::write, [&](Instance& it) {
    embed::move_agent(*it.game, agent, it.units.point_in_cells(position), it.units.vector_in_cells(velocity));
  });
}

sandpit_vec2 sandpit_agent_wish(const sandpit_world* world, int agent) {
  return result_or(nowhere, world, Access::read, [agent](Instance& it) {
    const agents::Walker& body = walker_of(it, agent);
    return it.units.vector_in_game(body.is_external ? body.wish : body.velocity);
  });
}

int sandpit_release_body(sandpit_world* world, int agent) {
  return status_of(world, Access::write, [agent](Instance& it) {
    it.game->bodies().state.cast.traffic.end_external_moves(character_of(it, agent).id);
  });
}

int sandpit_take_over(sandpit_world* world, int agent, int is_taken) {
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    const int id = character_of(it, agent).id;
    it.game->edit([&](runtime::Play& play) {
      if (is_taken != 0) {
        play.pilot(id);
      } else {
        play.release(id);
      }
    });
  });
}

int sandpit_go_to(sandpit_world* world, int agent, sandpit_vec2 goal, double pace) {
  return result_or(-1, world, Access::write, [&](Instance& it) {
    return static_cast<int>(embed::send(*it.game, agent, it.units.point_in_cells(goal), pace));
  });
}

int sandpit_steer(sandpit_world* world, int agent, sandpit_vec2 velocity) {
  return status_of(world, Access::write,
                   [&](Instance& it) { embed::steer(*it.game, agent, it.units.vector_in_cells(velocity)); });
}

int sandpit_face(sandpit_world* world, int agent, sandpit_vec2 direction) {
  return status_of(world, Access::write, [&](Instance& it) {
    embed::face(*it.game, agent, it.units.direction_in_cells(direction));
  });
}

int sandpit_use(sandpit_world* world, int agent) { return press(world, agent, runtime::use_button); }
int sandpit_attack(sandpit_world* world, int agent) { return press(world, agent, runtime::attack_button); }

int sandpit_set_health(sandpit_world* world, int agent, double health) {
  return status_of(world, Access::write, [&](Instance& it) {
    runtime::Play play(it.game->bodies());
    agents::Actor(play, agent).set_health(finite_number(health));
  });
}
