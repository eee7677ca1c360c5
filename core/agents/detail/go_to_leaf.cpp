#include "sandpit/core/agents/detail/leaf_kit.hpp"

namespace sandpit::agents::detail {
namespace {

/// In cells. An agent goes this far into a zone, so that being jostled does not put it outside.
constexpr double zone_depth = 0.25;

/// One that has claimed a spot walks on to it, so as not to stop in the way of those behind.
bool heads_for_its_spot(const Actor& actor, const Area& area) {
  return actor.body().errand == Errand::under_way && actor.body().gathering.is_at(area);
}

bool has_gathered(const Actor& actor, Errand errand, const Area& area) {
  return errand != Errand::no_route && actor.stage.settings.traffic.locomotion == Locomotion::walking &&
         actor.stage.cast.traffic.gather(actor.self.id, area.box, area.parts);
}

/// The one that it is going to already, or else the nearest to the middle.
std::optional<Vec2> reachable_place_in(const Area& zone, const Actor& actor, Router& router) {
  const Walker& body = actor.body();
  const Order& order = actor.self.order;
  if (order.kind == Order::Kind::go && body.errand != Errand::no_route && zone.contains(order.aim))
    return order.aim;
  if (router.map().empty()) return std::nullopt;
  const Lattice& lattice = router.lattice(body.radius);
  const std::optional<Cell> start = lattice.node_near(body.position);
  const Cell first = lattice.node_at(router.map().bounds().clamp(zone.box.min));
  const Cell last = lattice.node_at(router.map().bounds().clamp(zone.box.max));
  const Vec2 middle = zone.centre();
  std::optional<Vec2> best;
  for (int y = first.y; start && y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const Vec2 place = lattice.point_of({x, y});
      const bool is_better = !best || distance(place, middle) < distance(*best, middle);
      if (is_better && zone.contains(place, zone_depth) &&
          router.finder(body.radius).connected(*start, {x, y}, body.barred_links))
        best = place;
    }
  }
  return best;
}

struct GoTo {
  static constexpr const char* name = "GoTo";
  static constexpr const char* help =
      "Walks to a point, into a zone, or to the last known position of an agent or item, and succeeds on "
      "arrival. Four or more agents with the same goal gather around it. Fails if no route is wide enough "
      "for the agent.";
  In<Datum> to{Vec2()};
  In<double> within{0.5};
  In<double> pace{1};

  void declare(Ports& port) {
    port(
        to,
        {.name = "to",
         .help = "The goal: a point, an agent, a thing's name, or home, which is where the agent was placed.",
         .required = true,
         .picks = any_place});
    declare_cells(
        port, within, "within",
        "How close the agent must get. If the goal is an agent, this is the gap between the two bodies.",
        0.05);
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    // It goes well inside the limit if it can, so that being jostled does not put it outside.
    constexpr double wanted_share = 0.5;
    constexpr double hindered = 0.3;
    const Actor actor = actor_of(v);
    const std::optional<Target> target = actor.locate(v.get(to));
    if (!target) return Status::failure;
    if (target->zone) return enter_zone(actor, *target->zone, v.get(pace));
    const double contact = target->agent == nobody ? 0 : beside(actor, *target);
    const double away = distance(actor.position(), target->at) - contact;
    const double limit = v.get(within);
    const double wanted = std::max(limit * wanted_share, limit - 0.25);
    const Area place{{target->at, target->at}};
    const bool is_near = away <= wanted || (away <= limit && actor.body().headway.hindrance > hindered);
    if (is_near && !heads_for_its_spot(actor, place)) return Status::success;
    const Errand errand = actor.go(target->at, contact + wanted, v.get(pace), slack_for(actor, *target));
    if (target->agent == nobody && !target->is_thing && has_gathered(actor, errand, place))
      return Status::success;
    if (errand != Errand::under_way) return status_of(away <= limit);
    actor.self.activity = Activity::walking;
    return Status::running;
  }

  static Status enter_zone(const Actor& actor, const Area& zone, double pace) {
    const Area inner{zone.box.grown(-zone_depth), zone.parts};
    if (zone.contains(actor.position(), zone_depth) && !heads_for_its_spot(actor, inner))
      return Status::success;
    // All head for one cell, so that they can share a flow field. Any cell of the zone near it will do.
    const Vec2 middle = centre_of(cell_at(zone.centre()));
    const double room = std::min(zone.box.size().x, zone.box.size().y) / 2;
    Router& router = actor.stage.scratch.traffic.router;
    router.set_map(actor.stage.walkable());
    std::optional<Vec2> goal = router.nearest_fit(middle, actor.self.traits.radius);
    const double tolerance = std::min(room, 0.1);
    const auto go = [&] {
      return goal && zone.contains(*goal) ? actor.go(*goal, tolerance, pace) : Errand::no_route;
    };
    Errand errand = go();
    if (errand == Errand::no_route) {
      goal = reachable_place_in(zone, actor, router);
      errand = go();
    }
    if (inner.box.contains(inner.box.min) && has_gathered(actor, errand, inner)) return Status::success;
    if (errand != Errand::under_way) return status_of(zone.contains(actor.position()));
    actor.self.activity = Activity::walking;
    return Status::running;
  }
};

}  // namespace

void add_go_to_leaf(bt::Library& library) { library.add<GoTo>(); }

}  // namespace sandpit::agents::detail
