#include "scenes/hide_and_seek/detail/leaves.hpp"
#include "scenes/hide_and_seek/hunting.hpp"

// A seeker's leaves for places that it can walk to.
namespace sandpit::scenes::hide_and_seek::leaves {
namespace {

bool is_suspicious(const State& state, Vec2 place) {
  return state.search.suspicion.at(cell_at(place)) >= worth_a_look;
}
bool is_searched(const State& state, Vec2 place) { return state.search.searched.at(cell_at(place)) > 0; }

struct ChooseTarget {
  static constexpr const char* name = "ChooseTarget";
  static constexpr const char* help =
      "Picks the next place to look at: suspicious cells first, then corners and the middles of open spaces, "
      "and then the remaining cells. It avoids the places that teammates have picked.";
  Key into{.default_name = "place"};
  void declare(Ports& port) { port(into, {.name = "into", .help = "The key that receives the place."}); }
  Status run(Visit& v, Contestant& seeker) const {
    // On a floor with nowhere to look, or no way there, it would otherwise think hard in every tick.
    constexpr int ticks_between_choices = 5;
    seeker.drop_job();
    if (seeker.c.tick < seeker.player.next_plan) return seeker.coast();
    seeker.player.next_plan = seeker.c.tick + ticks_between_choices;
    const auto target = choose_target(seeker);
    if (!target) return Status::failure;
    seeker.player.target = *target;
    return bt::status_of(v.write(into.slot, *target));
  }
};

struct SearchPlace : ReadsPlace {
  static constexpr const char* name = "SearchPlace";
  static constexpr const char* help =
      "Walks toward a place until a seeker has seen it, or until a new sound draws the seeker elsewhere. It "
      "fails if there is no path.";
  Status run(Visit& v, Contestant& seeker) const {
    constexpr double arrived_within = 0.45;
    constexpr double looks_from = 2.5;
    const Vec2 goal = place_in(v);
    const bool is_urgent = is_suspicious(seeker.state, goal);
    const bool is_called =
        !is_urgent && !v.has_just_entered() && seeker.state.search.clue_tick == seeker.c.tick;
    if (is_searched(seeker.state, goal) || is_called) {
      seeker.coast();
      return Status::success;
    }
    seeker.does(is_urgent ? Activity::investigate : Activity::visit);
    const Progress progress = seeker.driver.go_to(goal, arrived_within);
    if (distance(seeker.position(), goal) < looks_from) seeker.driver.face(goal);
    return progress == Progress::going && seeker.player.legs.arrives ? Status::running : Status::failure;
  }
};

struct IsSuspicious : ReadsPlace {
  static constexpr const char* name = "IsSuspicious";
  static constexpr const char* help =
      "Succeeds if a sound, a glimpse or a moved tool has made the place suspicious.";
  static constexpr bool is_condition = true;
  Status run(Visit& v, const Contestant& seeker) const {
    return bt::status_of(is_suspicious(seeker.state, place_in(v)));
  }
};

struct Circle : ReadsPlace {
  static constexpr const char* name = "Circle";
  static constexpr const char* help =
      "Walks round the tool or short wall that hides a place, and looks behind it. It fails if there is no "
      "way round.";
  Status run(Visit& v, Contestant& seeker) const {
    constexpr double joins_within = 0.8;
    constexpr double pace = 0.9;
    constexpr std::size_t looks_ahead = 6;  // Points of the way: a quarter of a turn.
    std::vector<Vec2>& way = seeker.player.waypoints;
    const Vec2 goal = place_in(v);
    if (v.has_just_entered()) way = way_round(seeker, goal);
    if (way.empty()) return Status::failure;
    seeker.does(Activity::circle);
    std::int32_t& has_joined = v.state().counter;
    if (has_joined == 0) {
      if (is_searched(seeker.state, goal)) return Status::success;
      const Progress progress = seeker.driver.go_to(way[0], joins_within);
      if (progress != Progress::arrived) return status_of(progress);
      has_joined = 1;
    }
    const Progress progress = seeker.follow_waypoints(pace);
    seeker.driver.face(way.size() > looks_ahead ? way[looks_ahead] : lerp(goal, way.back(), 0.5));
    if (way.size() <= 2 && is_searched(seeker.state, goal)) return Status::success;
    return progress == Progress::going ? Status::running : Status::failure;
  }
};

struct Glimpses {
  static constexpr const char* name = "Glimpses";
  static constexpr const char* help =
      "Succeeds while the seeker sees any part of a hider, and has a path to that hider.";
  static constexpr bool is_condition = true;
  static Status run(Visit& /*v*/, Contestant& seeker) {
    if (!seeker.glimpse || seeker.state.bodies[seeker.player.body].climbs) return Status::failure;
    return bt::status_of(
        seeker.arena.route(seeker.position(), *seeker.glimpse, walking_clearance, seeker.driver.obstacles())
            .arrives);
  }
};

struct Pursue {
  static constexpr const char* name = "Pursue";
  static constexpr const char* help =
      "Runs toward the hider that the seeker glimpses, or to where the hider was last glimpsed. The hidden "
      "cells near that position then become suspicious.";
  static Status run(Visit& /*v*/, Contestant& seeker) {
    constexpr double near_enough_to_see = 1.2;
    constexpr double arrived_within = 0.9;
    constexpr double suspected_radius = 4;
    Vec2& target = seeker.player.target;
    seeker.drop_job();
    seeker.does(Activity::pursue);
    if (seeker.glimpse) target = *seeker.glimpse;
    const Progress progress =
        seeker.driver.go_to(target, seeker.glimpse ? near_enough_to_see : arrived_within);
    if (progress == Progress::going || (seeker.glimpse && seeker.player.legs.arrives)) return Status::running;
    suspect_anew(seeker, target, suspected_radius);
    return Status::success;
  }
};

struct PutOff : ReadsPlace {
  static constexpr const char* name = "PutOff";
  static constexpr const char* help =
      "Leaves a place, and the unreachable cells near it, until the seekers have looked everywhere else.";
  Status run(Visit& v, Contestant& seeker) const {
    constexpr double radius = 8;
    put_off(seeker, place_in(v), radius);
    return Status::success;
  }
};

}  // namespace

void add_searching(bt::Library& library) {
  add_only<Kind::seeker, ChooseTarget, SearchPlace, IsSuspicious, Circle, Glimpses, Pursue, PutOff>(library);
}

}  // namespace sandpit::scenes::hide_and_seek::leaves
