#include "sandpit/core/agents/detail/measures.hpp"

#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/agents/sightlines.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr std::array<Cell, 4> side_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

bool has_room_at(const Actor& actor, Vec2 place) {
  return actor.stage.is_floor(cell_at(place)) &&
         fits(actor.stage.walkable(), place, actor.self.traits.radius);
}

bool is_wall_in(const Map& map, Cell cell) { return map.contains(cell) && !map.is_open(cell); }

template <class Take>
void for_each_friend(const Actor& actor, const Take& take) {
  const Cast& cast = actor.stage.cast;
  for (const Character& other : cast.characters()) {
    if (other.id != actor.self.id && cast.are_friends(actor.self, other)) take(other, cast.body_of(other));
  }
}

std::vector<Sightlines> sightlines_of(const Actor& actor, std::span<const Vec2> others, Bounds area) {
  std::vector<Sightlines> all;
  all.reserve(others.size());
  for (const Vec2 eye : others) all.emplace_back(actor.stage.opaque(), eye, area);
  return all;
}

terrain::Layer influence_in(const Window& window, const Actor& actor) {
  constexpr terrain::Spread spread{.decay = 0.1, .growth = 1, .normalise = false, .two_teams = true};
  std::vector<std::pair<Cell, float>> sources;
  for (const Character& mate : actor.stage.cast.characters()) {
    if (actor.stage.cast.are_friends(actor.self, mate) && mate.id != actor.self.id)
      sources.emplace_back(cell_at(actor.stage.cast.body_of(mate).position) - window.origin, 1);
  }
  for (const Sighting& enemy : actor.self.memory.sightings()) {
    if (enemy.is_noticed_agent()) sources.emplace_back(cell_at(enemy.position) - window.origin, -1);
  }
  std::erase_if(sources, [&window](const auto& source) { return !window.map.is_open(source.first); });
  terrain::Layer values(window.map);
  for (int step = 0; step <= Window::side; ++step) {
    if (step > 0) actor.stage.scratch.spreader.step(window.map, values, spread);
    for (const auto& [cell, sign] : sources) values[cell] = sign;
  }
  return values;
}

}  // namespace

std::vector<Vec2> grid_places(const Actor& actor, Vec2 middle, double range, int spacing) {
  const int reach = static_cast<int>(range) / spacing * spacing;
  const Cell centre = cell_at(middle);
  const bool fits_any_cell = actor.self.traits.radius <= 0.5;
  const std::size_t side = 2 * reach / spacing + 1;
  std::vector<Vec2> places;
  places.reserve(side * side);
  for (int y = -reach; y <= reach; y += spacing) {
    for (int x = -reach; x <= reach; x += spacing) {
      const Cell cell = centre + Cell{x, y};
      if (x * x + y * y > range * range || !actor.stage.is_floor(cell)) continue;
      if (fits_any_cell || has_room_at(actor, centre_of(cell))) places.push_back(centre_of(cell));
    }
  }
  return places;
}

std::vector<Vec2> ring_places(const Actor& actor, Vec2 middle, double radius, int count) {
  std::vector<Vec2> places;
  for (int i = 0; i < count; ++i) {
    const Vec2 place = middle + math::direction_degrees(360.0 * i / count) * radius;
    if (has_room_at(actor, place)) places.push_back(place);
  }
  return places;
}

std::vector<Vec2> places_by_walls(const Actor& actor, Vec2 middle, double range) {
  const Map& map = actor.stage.opaque();
  // A large body keeps farther from the wall.
  const int gap = static_cast<int>(std::ceil(actor.self.traits.radius + 0.5));
  std::vector<Vec2> places = grid_places(actor, middle, range);
  std::erase_if(places, [&](Vec2 place) {
    const auto meets_wall = [&](Cell step) {
      return is_wall_in(map, cell_at(place + centre_of(step) * gap));
    };
    return !map.is_open(cell_at(place)) || std::ranges::none_of(side_steps, meets_wall);
  });
  return places;
}

std::vector<Vec2> listed_places(const Actor& actor, const bt::Datum& which) {
  const Scenery& scenery = actor.stage.cast.scenery;
  const auto* name = std::get_if<std::string>(&which);
  std::vector<Vec2> places;
  const auto add = [&](const bt::Datum& one) {
    if (const std::optional<Target> found = actor.locate(one)) places.push_back(found->at);
  };
  if (const auto* list = std::get_if<bt::List>(&which)) {
    for (const Value& item : list->items) add(bt::datum_from(item));
  } else if (bt::type_of(which) == bt::DatumType::any) {
    for (const Mark& mark : scenery.marks) {
      if (mark.kind == Mark::Kind::point) places.push_back(mark.points.front());
    }
  } else if (const Mark* mark = name != nullptr ? named(scenery.marks, *name) : nullptr;
             mark != nullptr && mark->kind != Mark::Kind::zone) {
    places = mark->points;
  } else {
    for (const Item& item : scenery.items) {
      if (name != nullptr && item.answers_to(*name)) places.push_back(actor.whereabouts_of(item));
    }
    if (places.empty()) add(which);
  }
  std::erase_if(places, [&actor](Vec2 place) { return !has_room_at(actor, place); });
  return places;
}

void leave_friends_places(const Actor& actor, PlaceQuery& query) {
  for_each_friend(actor, [&](const Character& other, const Walker& body) {
    const double room = actor.self.traits.radius + body.radius;
    if (other.claim.is_held) query.leave_to_another(other.claim.place, room);
    if (other.order.kind == Order::Kind::none && body.velocity == Vec2())
      query.leave_to_another(body.position, room);
  });
}

std::optional<Vec2> choose_place(const bt::Visit& visit, PlaceQuery& query, double share) {
  const Actor actor = actor_of(visit);
  Stage& stage = actor.stage;
  const std::optional<Vec2> chosen =
      query.choose(actor.position(), share, actor.self.random, [&](Vec2 place) {
        return stage.cast.traffic.can_reach(actor.self.id, place, arrival_tolerance, stage.walkable(),
                                            stage.scratch.traffic);
      });
  query.report().keep(visit);
  return chosen;
}

bt::Table table_of_query(const bt::MindView& view, int step, const Names& names, std::span<const int> steps) {
  const std::optional<PlaceReport> report = PlaceReport::of(view.mind.data_of(step));
  return report ? report->table(names, steps) : bt::Table{"It has not looked at any places yet."};
}

Measure distance_from(Vec2 point) {
  return [point](Vec2 place) { return distance(point, place); };
}

Measure walk_from(const Actor& actor, Vec2 point, double longest) {
  longest = std::clamp(longest, 0.0, Earshot::loudest);
  // A noise travels as a walker does.
  return [walks = Earshot(actor.stage.walkable(), point, longest), longest](Vec2 place) {
    return longest - walks.strength_at(place).value_or(std::numeric_limits<double>::quiet_NaN());
  };
}

Measure any_walk_from(const Actor& actor, Vec2 point, double likely) {
  return [actor, point, near = walk_from(actor, point, likely), far = Measure()](Vec2 place) mutable {
    if (const double walk = near(place); !std::isnan(walk)) return walk;
    Router& router = actor.stage.scratch.traffic.router;
    router.set_map(actor.stage.walkable());
    if (!router.connects({point, place, actor.self.traits.radius, actor.body().barred_links}))
      return std::numeric_limits<double>::quiet_NaN();
    if (!far) far = walk_from(actor, point, Earshot::loudest);
    const double walk = far(place);
    return std::isnan(walk) ? std::max(Earshot::loudest, distance(point, place)) : walk;
  };
}

Measure lines_to(const Actor& actor, std::span<const Vec2> others, Bounds area) {
  return [lines = sightlines_of(actor, others, area)](Vec2 place) {
    return static_cast<double>(
        std::ranges::count_if(lines, [place](const Sightlines& one) { return one.is_clear_to(place); }));
  };
}

Measure seen_by(const Actor& actor, std::span<const Vec2> others, Bounds area) {
  constexpr double margin = 0.05;  // Since it stops a little short of a place.
  std::vector<Vision> visions;
  visions.reserve(others.size());
  for (const Vec2 eye : others)
    visions.emplace_back(actor.stage.opaque(), Eyes{.position = eye, .fov = 360, .range = HUGE_VAL});
  return [lines = sightlines_of(actor, others, area), visions = std::move(visions),
          radius = actor.self.traits.radius + margin](Vec2 place) {
    double count = 0;
    for (std::size_t i = 0; i < lines.size(); ++i)
      count += lines[i].is_clear_to(place) || visions[i].sees_body(place, radius) ? 1 : 0;
    return count;
  };
}

Measure cover_from(const Actor& actor, std::span<const Vec2> others, Bounds area) {
  return [&stage = actor.stage, radius = actor.self.traits.radius, seen = seen_by(actor, others, area),
          lines = lines_to(actor, others, area.grown(1))](Vec2 place) {
    const auto has_line_of_fire = [&](Cell step) {
      const Vec2 aside = place + centre_of(step);
      return lines(aside) > 0 && fits(stage.walkable(), aside, radius);
    };
    return std::ranges::any_of(side_steps, has_line_of_fire) && seen(place) == 0 ? 1.0 : 0.0;
  };
}

Measure shelter_from(const Actor& actor, Vec2 threat) {
  return [&map = actor.stage.opaque(), threat](Vec2 place) {
    const auto shields = [&](Cell step) {
      return is_wall_in(map, cell_at(place) + step) &&
             distance(place + centre_of(step), threat) < distance(place, threat);
    };
    return std::ranges::any_of(directions, shields) ? 1.0 : 0.0;
  };
}

Measure angle_at(Vec2 vertex, Vec2 other) {
  return [vertex, ahead = other - vertex](Vec2 place) {
    return std::abs(
        math::degrees(math::angle_of({dot(ahead, place - vertex), cross(ahead, place - vertex)})));
  };
}

Measure crowding_of(const Actor& actor, double range, Bounds area) {
  std::vector<Vec2> spots;
  for_each_friend(actor, [&](const Character& other, const Walker& body) {
    const Vec2 spot = other.claim.is_held ? other.claim.place : body.position;
    if (area.grown(range).contains(spot)) spots.push_back(spot);
  });
  return [spots = std::move(spots), range](Vec2 place) {
    return static_cast<double>(
        std::ranges::count_if(spots, [&](Vec2 spot) { return distance(spot, place) <= range; }));
  };
}

Measure layer_called(const Actor& actor, const std::string& layer) {
  Stage& stage = actor.stage;
  // By its index, since a script that the query runs may paint further layers.
  if (const NamedLayer* painted = named(stage.cast.scenery.layers, layer))
    return [index = painted - stage.cast.scenery.layers.data(), &stage](Vec2 place) {
      return stage.cast.scenery.layers[index].values.at(cell_at(place));
    };
  if (const auto known = std::ranges::find(Atlas::names, layer); known != Atlas::names.end()) {
    const auto kind = static_cast<Atlas::Kind>(known - Atlas::names.begin());
    return [&stage, kind](Vec2 place) {
      return stage.scratch.atlas.value(stage.walkable(), kind, cell_at(place));
    };
  }
  if (layer == "influence") {
    const Window window(stage.walkable(), Window::origin_round(actor.position()));
    return [origin = window.origin, values = influence_in(window, actor)](Vec2 place) {
      return values.at(cell_at(place) - origin);
    };
  }
  actor.complain_of_name("layer", layer);
  return {};
}

}  // namespace sandpit::agents::detail
