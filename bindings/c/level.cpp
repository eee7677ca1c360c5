#include "bindings/c/boundary.hpp"
#include "sandpit/core/embed/commands.hpp"
#include "sandpit/core/io/json.hpp"

// The map, paths on it, and the things and parameters of a level.
using namespace sandpit;
using namespace sandpit::c_api;

namespace {

embed::PathRequest request_for(const Units& units, sandpit_vec2 from, sandpit_vec2 to,
                               const sandpit_path_options* options) {
  const sandpit_path_options given = options != nullptr ? *options : sandpit_path_options{};
  return {.from = units.point_in_cells(from),
          .to = units.point_in_cells(to),
          .method = static_cast<embed::PathRequest::Method>(
              required_choice(given.method, SANDPIT_NAVMESH + 1, "method")),
          .radius = units.length_in_cells(given.radius),
          .takes_nearest = given.nearest != 0,
          .has_diagonals = given.no_diagonals == 0,
          .barred_links = std::string(optional_text(given.barred_links, "barred_links"))};
}

sandpit_path lend_path(Instance& it, const embed::PathAnswer& answer) {
  static_assert(SANDPIT_PATH_SEARCHING == static_cast<int>(embed::PathAnswer::Outcome::searching));
  it.path.resize(answer.points.size());
  std::ranges::transform(answer.points, it.path.begin(),
                         [units = it.units](Vec2 point) { return units.point_in_game(point); });
  return {static_cast<int>(answer.outcome), static_cast<int>(it.path.size()), it.path.data(),
          it.units.length_in_game(answer.cost)};
}

sandpit_thing thing_of(const Units& units, int kind, const std::string& name, Bounds bounds) {
  const sandpit_vec2 size{units.length_in_game(bounds.size().x), units.length_in_game(bounds.size().y)};
  return {kind, name.c_str(), units.point_in_game(bounds.centre()), size, SANDPIT_DOOR_OPEN, agents::nobody};
}

/// As the editor has it, so in cells.
Value named_value(const sandpit_value& value) { return bt::datum_value(Units().datum_of(value)); }

}  // namespace

int sandpit_map_size(const sandpit_world* world, int* width, int* height) {
  return status_of(world, Access::read, [&](Instance& it) {
    const Map& map = it.game->bodies().map;
    std::tie(required(width, "width"), required(height, "height")) = std::pair(map.width(), map.height());
  });
}

int sandpit_get_cell(const sandpit_world* world, int column, int row) {
  return result_or(-1, world, Access::read,
                   [&](Instance& it) -> int { return it.game->bodies().map.at({column, row}); });
}

int sandpit_set_cell(sandpit_world* world, int column, int row, int terrain) {
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    Map map = it.game->bodies().map;
    map.check_contains({column, row});
    map.paint({column, row}, static_cast<Terrain>(required_choice(terrain, dearest_terrain + 1, "terrain")));
    embed::set_map(*it.game, map);
  });
}

int sandpit_set_map(sandpit_world* world, int width, int height, const uint8_t* cells) {
  static_assert(SANDPIT_ANY_FLOOR == embed::floor_as_it_is);
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    embed::set_map(*it.game,
                   embed::map_with(it.game->bodies().map, width, height, &required(cells, "cells")));
  });
}

int sandpit_is_line_clear(const sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to) {
  return result_or(-1, world, Access::read, [&](Instance& it) {
    const Map& map = it.game->floorplan().opaque();
    return agents::is_line_clear(map, it.units.point_in_cells(from), it.units.point_in_cells(to)) ? 1 : 0;
  });
}

int sandpit_find_path(sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to,
                      const sandpit_path_options* options, sandpit_path* path) {
  return status_of(world, Access::read, [&](Instance& it) {
    sandpit_path& given = required(path, "path");
    given = lend_path(
        it, it.game->paths.find(it.game->floorplan().walkable(), request_for(it.units, from, to, options)));
  });
}

int sandpit_begin_path(sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to,
                       const sandpit_path_options* options) {
  return result_or(-1, world, Access::write, [&](Instance& it) {
    it.game->require_bodies();
    return it.game->paths.begin(request_for(it.units, from, to, options));
  });
}

int sandpit_continue_path(sandpit_world* world, int search, int expansions, sandpit_path* path) {
  return status_of(world, Access::write, [&](Instance& it) {
    sandpit_path& given = required(path, "path");
    given = lend_path(it, it.game->paths.advance(it.game->floorplan().walkable(), search, expansions));
  });
}

int sandpit_cancel_path(sandpit_world* world, int search) {
  return status_of(world, Access::write, [search](Instance& it) { it.game->paths.cancel(search); });
}

int sandpit_list_things(const sandpit_world* world, sandpit_thing* things, int capacity) {
  static_assert(SANDPIT_THING_ZONE == static_cast<int>(agents::Mark::Kind::zone));
  static_assert(SANDPIT_DOOR_LOCKED == static_cast<int>(agents::Door::State::locked));
  return result_or(-1, world, Access::read, [&](Instance& it) {
    const agents::Scenery& scenery = it.game->bodies().state.cast.scenery;
    Listing<sandpit_thing> list(things, capacity, "things");
    for (const agents::Mark& mark : scenery.marks)
      list.add(thing_of(it.units, static_cast<int>(mark.kind), mark.name, mark.bounds()));
    for (const agents::Door& door : scenery.doors) {
      sandpit_thing thing = thing_of(it.units, SANDPIT_THING_DOOR, door.name, door.bounds());
      thing.door_state = static_cast<int>(door.state);
      list.add(thing);
    }
    for (const agents::Item& item : scenery.items) {
      sandpit_thing thing = thing_of(it.units, SANDPIT_THING_ITEM, item.name, {item.position, item.position});
      thing.carrier = item.carrier;
      list.add(thing);
    }
    return list.count();
  });
}

int sandpit_set_door(sandpit_world* world, const char* door, int state) {
  return status_of(world, Access::write, [&](Instance& it) {
    const auto wanted =
        static_cast<agents::Door::State>(required_choice(state, SANDPIT_DOOR_LOCKED + 1, "state"));
    embed::set_door(*it.game, required_text(door, "door"), wanted);
  });
}

int sandpit_make_noise(sandpit_world* world, sandpit_vec2 position, double range) {
  return status_of(world, Access::write, [&](Instance& it) {
    runtime::Play(it.game->bodies())
        .make_noise(it.units.point_in_cells(position), it.units.length_in_cells(range), agents::nobody);
  });
}

int sandpit_set_property(sandpit_world* world, const char* thing, const char* property, sandpit_value value) {
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    it.game->require_bodies();
    it.game->apply(sim::command(sim::SetProperty::name, {{"name", required_text(thing, "thing")},
                                                         {"property", required_text(property, "property")},
                                                         {"value", named_value(value)}}));
  });
}

int sandpit_set_parameter(sandpit_world* world, const char* name, sandpit_value value) {
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    it.game->apply(sim::set_command(required_text(name, "name"), named_value(value)));
  });
}

int sandpit_get_parameter(const sandpit_world* world, const char* name, sandpit_value* value) {
  return status_of(world, Access::read, [&](Instance& it) {
    const sim::World& scene = it.game->world();
    const Value& held = scene.params()[index_of_param(scene.info().params, required_text(name, "name"))];
    required(value, "value") = Units().value_of(bt::datum_from(held), it.text);
  });
}

int sandpit_get_metric(const sandpit_world* world, const char* name, double* value) {
  return status_of(world, Access::exclusive_read, [&](Instance& it) {
    required(value, "value") = it.game->world().metric(required_text(name, "name"), it.game->scratch());
  });
}

int sandpit_apply(sandpit_world* world, const char* event_json) {
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    it.game->apply(io::parse_json(required_text(event_json, "event_json")));
  });
}
