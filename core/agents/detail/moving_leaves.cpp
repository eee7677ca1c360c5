#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents::detail {
namespace {

/// To the nearest other who walks the leader's way between the two. Endless if there is none.
double gap_to_one_ahead(const Actor& actor, const Target& leader) {
  const Walker& own = actor.body();
  const double away = distance(own.position, leader.at);
  double least = HUGE_VAL;
  for (const Walker& other : actor.stage.cast.traffic.walkers()) {
    if (dot(other.velocity, leader.velocity) <= 0 || other.id == leader.agent || other.id == own.id) continue;
    const double touching = own.radius + other.radius;
    const bool is_between = distance(other.position, leader.at) < away &&
                            distance_to_segment(other.position, own.position, leader.at) < touching;
    if (is_between) least = std::min(least, distance(own.position, other.position) - touching);
  }
  return least;
}

struct Patrol {
  static constexpr const char* name = "Patrol";
  static constexpr const char* help =
      "Walks a route for ever, and looks around at each waypoint. Starts at the nearest waypoint, and "
      "resumes where it left off after an interruption. Fails if no waypoint can be reached.";
  static constexpr bool remembers = true;
  In<Datum> route{std::string()};
  In<double> pause{1};
  In<double> pace{0.5};

  void declare(Ports& port) {
    port(route, {.name = "route",
                 .help = "A route's name, or a list of places. Empty means the route nearest to where the "
                         "agent was placed.",
                 .picks = {"route"}});
    declare_seconds(port, pause, "How long the agent waits at each waypoint.", "pause");
    declare_pace(port, pace);
  }

  /// A drawn route, or a list of places; or neither.
  struct Way {
    const Mark* drawn = nullptr;
    const bt::List* listed = nullptr;

    int size() const {
      return static_cast<int>(drawn != nullptr    ? drawn->points.size()
                              : listed != nullptr ? listed->items.size()
                                                  : 0);
    }
    bool loops() const { return drawn == nullptr || drawn->loops; }
    /// Off the map, for a place that the actor does not know.
    Vec2 point(const Actor& actor, int index) const {
      constexpr Vec2 nowhere{-Map::max_side, 0};
      if (drawn != nullptr) return drawn->points[index];
      return actor.locate(bt::datum_from(listed->items[index])).value_or(Target{nowhere}).at;
    }
  };

  /// The counter is 0 before it starts, and then 1 + 2 × its leg, + 1 while it pauses.
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    const Way way = find_way(actor, v.get(route));
    const int count = way.size();
    if (count == 0) return Status::failure;
    const int legs = way.loops() ? count : std::max(2 * count - 2, 1);
    const auto end_of = [&](int leg) {
      return way.point(actor, leg % legs < count ? leg % legs : legs - leg % legs);
    };
    int& counter = v.state().counter;
    if (counter == 0) {
      const auto away = [&](int leg) { return distance(end_of(leg), actor.position()); };
      int nearest = 0;
      for (int leg = 1; leg < count; ++leg) nearest = away(leg) < away(nearest) ? leg : nearest;
      counter = 1 + 2 * nearest;
    }
    int leg = (counter - 1) / 2 % legs;
    if (counter % 2 == 0) {
      const Vec2 onward =
          unit_or(end_of(leg + 1) - end_of(leg), math::direction_degrees(actor.self.traits.facing));
      glance_about(actor, onward, seconds_since_entry(v));
      if (!v.has_passed(v.get(pause))) return Status::running;
      ++leg;
    }
    for (int tried = 0; tried < legs; ++tried, ++leg) {
      const Status walk = walk_to(actor, end_of(leg), v.get(pace), Activity::patrolling);
      if (walk == Status::failure) continue;
      counter = 1 + 2 * (leg % legs) + (walk == Status::success ? 1 : 0);
      v.state().since = v.now();
      if (walk == Status::success && v.get(pause) == 0)
        walk_to(actor, end_of(leg + 1), v.get(pace), Activity::patrolling);
      if (walk == Status::running) actor.self.gaze = {};
      return Status::running;
    }
    return Status::failure;
  }

  static Way find_way(const Actor& actor, const Datum& route) {
    if (const auto* list = std::get_if<bt::List>(&route)) return {.listed = list};
    const std::vector<Mark>& marks = actor.stage.cast.scenery.marks;
    const auto* wanted = std::get_if<std::string>(&route);
    const Mark* found = wanted == nullptr ? nullptr
                        : wanted->empty() ? nearest_route(marks, actor.self.home)
                                          : named(marks, *wanted);
    if (found != nullptr && found->kind != Mark::Kind::zone) return {found};
    if (wanted == nullptr) {
      actor.complain(cat("no route is called ", bt::datum_value(route).describe()));
    } else if (wanted->empty()) {
      actor.complain("Patrol needs a route, and none is drawn", {{"route", ""}});
    } else {
      actor.complain_of_name("route", *wanted);
    }
    return {};
  }

  static const Mark* nearest_route(const std::vector<Mark>& marks, Vec2 home) {
    const Mark* nearest = nullptr;
    double least = HUGE_VAL;
    for (const Mark& mark : marks) {
      if (mark.kind != Mark::Kind::route) continue;
      for (const Vec2 point : mark.points) {
        if (distance(point, home) >= least) continue;
        least = distance(point, home);
        nearest = &mark;
      }
    }
    return nearest;
  }
};

struct Follow {
  static constexpr const char* name = "Follow";
  static constexpr const char* method = "follow";
  static constexpr Answer answer = Answer::status;
  static constexpr const char* help =
      "Follows another agent and matches its speed. Never succeeds. Fails if the target is lost or cannot be "
      "reached.";
  In<Datum> target = the_target();
  In<double> gap{1};

  void declare(Ports& port) {
    port(target, {.name = "target", .help = "The agent to follow.", .picks = {"agent"}});
    declare_cells(port, gap, "gap", "The gap to keep between the two bodies.", 0.2);
  }
  Status use(const Actor& actor, Inputs in) const {
    constexpr double closing_rate = 2;  // Of the excess, a second.
    constexpr double slowest = 0.05;
    constexpr double gap_in_line = 0.4;     // Cells.
    constexpr double dropping_back = 0.25;  // Of the leader's speed.
    const std::optional<Target> leader = actor.locate(in.get(target));
    if (!leader) return Status::failure;
    if (!leader->is_current)
      return walk_to(actor, leader->at, 1, Activity::following) == Status::running ? Status::running
                                                                                   : Status::failure;
    actor.self.activity = Activity::following;
    const bool has_clear_view = is_line_clear(actor.stage.walkable(), actor.position(), leader->at);
    const double receding = std::max(dot(leader->velocity, unit_or(leader->at - actor.position())), 0.0);
    // Of several followers, each falls in behind the one before it, and drops back without stopping.
    const double next_gap = receding == 0 ? HUGE_VAL : gap_to_one_ahead(actor, *leader);
    const double excess_in_line = std::max(next_gap - gap_in_line, -dropping_back * receding / closing_rate);
    const double excess = std::min(actor.gap_to(*leader) - in.get(gap), excess_in_line);
    const double pace = has_clear_view ? (receding + closing_rate * excess) / actor.self.traits.speed : 1;
    if (pace < slowest) {
      actor.face(leader->at);
      return Status::running;
    }
    const Errand errand =
        actor.go(leader->at, beside(actor, *leader), std::min(pace, 1.0), slack_for(actor, *leader));
    return errand == Errand::no_route ? Status::failure : Status::running;
  }
};

struct Chase {
  static constexpr const char* name = "Chase";
  static constexpr const char* method = "chase";
  static constexpr Answer answer = Answer::status;
  static constexpr const char* help =
      "Runs after another agent, and succeeds on catching up. If the target goes out of sight, the agent "
      "runs to where it was last seen, and fails there.";
  In<Datum> target = the_target();
  In<double> within{0.3};
  In<double> pace{1};

  void declare(Ports& port) {
    port(target, {.name = "target", .help = "The agent to chase.", .picks = {"agent"}});
    declare_cells(port, within, "within", "The gap between the two bodies at which the agent has caught up.",
                  0.1);
    declare_pace(port, pace);
  }
  Status use(const Actor& actor, Inputs in) const {
    const std::optional<Target> quarry = actor.locate(in.get(target));
    if (!quarry) return Status::failure;
    if (!quarry->is_current)
      return walk_to(actor, quarry->at, in.get(pace), Activity::chasing) == Status::running ? Status::running
                                                                                            : Status::failure;
    const bool has_caught_up = actor.gap_to(*quarry) <= in.get(within);
    const bool must_run = !has_caught_up || quarry->velocity != Vec2();
    if (must_run &&
        actor.go(quarry->at, beside(actor, *quarry), in.get(pace), slack_for(actor, *quarry)) ==
            Errand::no_route &&
        !has_caught_up)
      return Status::failure;
    actor.face(quarry->at);
    actor.self.activity = Activity::chasing;
    return has_caught_up ? Status::success : Status::running;
  }
};

struct Wander {
  static constexpr const char* name = "Wander";
  static constexpr const char* help =
      "Walks from one random place nearby to the next for ever, and pauses at each.";
  In<std::string> zone;
  In<double> range{8};
  In<double> pause{0.5};
  In<double> pace{0.5};

  void declare(Ports& port) {
    port(zone, {.name = "zone", .help = "The zone to stay in. Empty means anywhere.", .picks = {"zone"}});
    declare_cells(port, range, "range", "The longest walk from one place to the next.", 2);
    declare_seconds(port, pause, "How long the agent waits at each place.", "pause");
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    actor.self.activity = Activity::wandering;
    if (!chosen_cell(v) || !actor.stage.is_floor(cell_at(*chosen_cell(v)))) {
      const bool has_just_begun = v.state().did(bt::NodeState::entered, v.now());
      if (!has_just_begun && !v.has_passed(v.get(pause))) return Status::running;
      std::optional<Area> bounds;
      if (!v.get(zone).empty()) {
        const std::optional<Target> area = actor.locate(v.get(zone));
        if (!area) return Status::failure;
        bounds = area->zone.value_or(Area{Bounds{area->at, area->at}.grown(v.get(range))});
      }
      choose_cell(v, next_place(actor, bounds, v.get(range)));
    }
    if (walk_to(actor, *chosen_cell(v), v.get(pace), Activity::wandering) != Status::running) {
      v.state().counter = 0;
      v.state().since = v.now();
    }
    return Status::running;
  }

  /// Whether the straight way from a place in a zone crosses a hollow of that zone.
  static bool would_leave(const Area& zone, Vec2 from, Vec2 to) {
    constexpr double checks_a_cell = 3;
    if (zone.parts.empty() || !zone.contains(from)) return false;
    const int checks = static_cast<int>(distance(from, to) * checks_a_cell);
    for (int check = 1; check < checks; ++check) {
      if (!zone.contains(lerp(from, to, 1.0 * check / checks))) return true;
    }
    return false;
  }

  static Cell next_place(const Actor& actor, const std::optional<Area>& zone, double range) {
    constexpr double liking_for_ahead = 0.15;
    const Vec2 here = actor.position();
    const auto liking = [&](Cell cell, double walk) -> std::optional<double> {
      if (walk == 0 || (zone && !zone->contains(centre_of(cell)))) return std::nullopt;
      if (zone && would_leave(*zone, here, centre_of(cell))) return std::nullopt;
      return actor.self.random.unit() +
             liking_for_ahead * dot(actor.self.facing, unit_or(centre_of(cell) - here));
    };
    const std::optional<Cell> near = best_cell_for(actor, range, liking);
    return near.value_or(cell_at(actor.stage.bounds().grown(-0.5).clamp(zone ? zone->centre() : here)));
  }
};

struct LookAt {
  static constexpr const char* name = "LookAt";
  static constexpr const char* method = "look_at";
  static constexpr Answer answer = Answer::status;
  static constexpr const char* help =
      "Turns the agent toward a place or another agent, and succeeds once it faces that way.";
  In<Datum> at = the_target();

  void declare(Ports& port) {
    port(
        at,
        {.name = "at", .help = "What to look at: a point, an agent, or a thing's name.", .picks = any_place});
  }
  Status use(const Actor& actor, Inputs in) const {
    constexpr double aligned_cosine = 0.999;
    const std::optional<Target> target = actor.locate(in.get(at));
    if (!target) return Status::failure;
    actor.face(target->at);
    actor.self.activity = Activity::looking;
    const Vec2 way = unit_or(target->at - actor.position(), actor.self.facing);
    return dot(way, actor.self.facing) > aligned_cosine ? Status::success : Status::running;
  }
};

struct LookAround {
  static constexpr const char* name = "LookAround";
  static constexpr const char* help = "Turns the agent one full circle on the spot, and succeeds.";
  In<double> seconds{2.5};

  void declare(Ports& port) { declare_seconds(port, seconds, "How long the turn takes."); }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    if (v.has_passed(v.get(seconds))) return Status::success;
    actor.self.gaze = rotated(actor.self.facing,
                              math::direction(2 * math::pi * actor.stage.seconds_a_tick() / v.get(seconds)));
    actor.self.activity = Activity::looking;
    return Status::running;
  }
};

struct Idle {
  static constexpr const char* name = "Idle";
  static constexpr const char* help = "Does nothing, and keeps running for ever.";
  static Status tick(Visit& /*visit*/) { return Status::running; }
};

}  // namespace

void add_moving_leaves(bt::Library& library) { library.add<Patrol, Wander, LookAround, Idle>(); }

std::vector<Skill> moving_skills() { return skills_of<Follow, Chase, LookAt>(); }

}  // namespace sandpit::agents::detail
