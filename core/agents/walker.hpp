#pragma once

#include "sandpit/core/agents/area.hpp"
#include "sandpit/core/agents/route.hpp"

namespace sandpit::agents {

enum class Errand : std::uint8_t { none, under_way, arrived, no_route };
inline const Names& enum_names(Errand /*any*/) {
  static const Names names{"none", "under way", "arrived", "no route"};
  return names;
}

/// Whether a walker is getting anywhere.
struct Headway {
  int farthest_point = -1;  ///< Of its route, that it has aimed at.
  double nearest = 0;       ///< That it has come to that point.
  int stalled_ticks = 0;
  double hindrance = 0;  ///< From 0 to 1: how much of its wish avoidance has lately denied it.

  void fields(Archive& a) {
    a("farthest_point", farthest_point);
    a("nearest", nearest);
    a("stalled_ticks", stalled_ticks);
    a("hindrance", hindrance);
  }
};

/// For how long a walker under way has stayed about one place, whatever the reason.
struct Progress {
  Vec2 mark;
  int ticks = 0;

  bool operator==(const Progress&) const = default;
  void fields(Archive& a) {
    a("mark", mark);
    a("ticks", ticks);
  }
};

/// A walker's share in a place that others may be going to as well; see `Traffic::gather`.
struct Gathering {
  Bounds area;  ///< A zone, or a point.
  bool is_wanted = false;
  bool has_spot = false;        ///< Its goal is then that spot.
  std::vector<AreaPart> parts;  ///< Of a zone that does not fill `area`.

  bool operator==(const Gathering&) const = default;
  Area place() const { return {area, parts}; }
  bool is_for(const Area& other) const { return area == other.box && std::ranges::equal(parts, other.parts); }
  /// Whether it gathers there, and has its spot.
  bool is_at(const Area& other) const { return is_wanted && has_spot && is_for(other); }
  void fields(Archive& a);
};

/// The link at which a walker's route ends. It gets the rest of its route on the other side.
struct Crossing {
  enum class Phase : std::uint8_t {
    none,
    ahead,    ///< It walks to the entrance.
    waiting,  ///< It stands, while another is on the link.
    on_link,  ///< Its body stays at the entrance until the time is up, and is then put at the exit.
  };
  friend const Names& enum_names(Phase /*any*/) {
    static const Names names{"none", "ahead", "waiting", "on link"};
    return names;
  }

  Phase phase = Phase::none;
  int ticks = 0;  ///< That it takes, once it is on the link.
  int ticks_done = 0;
  MapLink link;  ///< As it is taken.

  /// From 0 to 1.
  double progress() const { return ticks > 0 ? static_cast<double>(ticks_done) / ticks : 0; }
  bool operator==(const Crossing&) const = default;
  void fields(Archive& a);
};

/// An agent's body, and where it is going. In cells and seconds.
struct Walker {
  static constexpr int nobody = -1;

  int id = 0;
  Vec2 position;
  Vec2 velocity;
  double radius = 0.4;
  double speed = 3;
  double pace = 1;         ///< The share of its speed at which it follows a route.
  bool yields = true;      ///< False for one that a person moves: it is never sent aside.
  bool is_solid = true;    ///< Otherwise it has no mass, and under forces it passes through others.
  int side = 0;            ///< At rest, it holds its ground against another side that is after it.
  bool is_placed = false;  ///< Until then it may be anywhere, even in a wall.
  /// On which ticks it looks along its route. By where it began, since ids depend on who else there is.
  int phase = 0;
  bool is_steered = false;  ///< It has no route, and takes `steering` as nearly as it can.
  Vec2 steering;
  bool ignores_others = false;  ///< While it is steered, it avoids only walls, and so can walk into others.
  bool is_external = false;  ///< The game moves it. A step leaves it where it is, and only works out `wish`.
  Vec2 wish;                 ///< The velocity that such a one would take.

  Errand errand = Errand::none;
  Vec2 goal;
  double tolerance = 0;      ///< It stops this near to its route's end.
  std::int64_t since = 0;    ///< The tick of its order. The oldest order has the right of way.
  bool wants_route = false;  ///< It is in the queue. Meanwhile it keeps to the route that it has.
  /// To the goal; to a place aside while it gives way; or, if it had arrived, back from there. Empty at rest.
  Route route;
  Headway headway;

  int gives_way_to = nobody;
  std::int64_t gives_way_until = 0;  ///< At the latest.
  /// It stood in a dead end that another needs, and has the right of way until it is out.
  bool is_clearing_out = false;

  bool is_on_detour = false;       ///< Its route goes round a queue, or a body that will not move.
  bool is_blocked = false;         ///< By such a body, with no way round. It stands until that moves.
  std::int64_t rethinks_from = 0;  ///< The first tick on which it may look for another detour.
  Progress progress;
  Gathering gathering;
  Crossing crossing;
  std::string barred_links;  ///< As in `path::Options`.

  bool has_business() const { return errand == Errand::under_way || is_clearing_out; }
  bool is_at_rest() const {
    return errand != Errand::under_way && route.empty() && !wants_route && !is_on_link();
  }
  bool is_on_link() const { return crossing.phase == Crossing::Phase::on_link; }
  bool heads_for_link() const { return crossing.phase != Crossing::Phase::none && !is_on_link(); }
  bool is_giving_way() const { return gives_way_to != nobody; }
  bool is_at_routes_end() const;
  bool is_moving() const {
    return !route.empty() && !is_at_routes_end() && !is_blocked && crossing.phase != Crossing::Phase::waiting;
  }
  /// Whether for two seconds it has got no farther along its route, or has not left the spot.
  bool is_stuck(int ticks_a_second) const;
  /// Ends its errand where it stands.
  void arrive();
  void follow(std::vector<Vec2> points);
  void fields(Archive& a);
};

/// In the order of their ids.
using Walkers = std::vector<Walker>;
/// Null if there is none.
const Walker* find_walker(const Walkers& walkers, int id);
inline Walker* find_walker(Walkers& walkers, int id) {
  return const_cast<Walker*>(find_walker(std::as_const(walkers), id));
}

}  // namespace sandpit::agents
