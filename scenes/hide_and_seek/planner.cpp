#include "scenes/hide_and_seek/planner.hpp"

#include <ranges>

#include "scenes/hide_and_seek/schedule.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

// What a plan is worth, as a rough chance of lasting.
constexpr std::array<double, 4> worth_of_fort{1, 0.8, 0.7, 0.5};  // By its kind.
constexpr double share_with_a_loose_ramp = 0.4;
constexpr double worth_of_a_secured_ramp = 0.06;  // While another is loose.
constexpr double worth_of_wedges = 0.35;          // At every door.
constexpr double worth_of_a_stash = 0.15;         // No seeker can pry that ramp free.
constexpr double worth_of_a_locked_decoy = 0.15;
constexpr double worth_of_a_loose_decoy = 0.04;
constexpr double worth_of_a_second = 0.002;
constexpr double worth_of_keeping_on = 1.08;  // As a factor, so that it does not waver between two forts.
constexpr double least_worth = 0.05;
constexpr double delay_for_each_mate = 0.04;  // As a share of the time: they get in each other's way.

constexpr std::size_t most_forts_weighed = 32;
constexpr double walk_for_a_room =
    25;  // Cells by which it may be farther than a corner, and still be weighed.
constexpr int ramps_in_any_order = 2;  // Further ones are taken nearest first.
constexpr std::size_t cells_for_a_stash = 12;
// In cells. A fort that is begun during the search, and the tools for it, lie at least so far from the
// seekers.
constexpr double safe_for_a_fort = 8;
constexpr double safe_for_a_tool = 6;

bool is_same_fort(const Fort& one, const Fort& other) {
  return std::ranges::equal(one.pieces, other.pieces, {}, &Piece::face, &Piece::face);
}

/// The hiders then keep to it. Even a decoy binds them, or one would shut the room that the others choose.
bool is_being_built(const State& state) {
  const auto builds = [](const Player* hider) {
    const Job::Kind job = hider->job.kind;
    return job == Job::Kind::close || job == Job::Kind::stash || job == Job::Kind::decoy;
  };
  return state.works.has_fort() && std::ranges::any_of(state.side(Kind::hider), builds);
}

/// The far side of the room from its doors.
Piece stash_in(const Fort& room) {
  const auto from_doors = [&room](Cell cell) {
    double nearest = no_way;
    for (const Piece& door : room.pieces) nearest = std::min(nearest, distance(centre_of(cell), door.face));
    return nearest;
  };
  return {.face = centre_of(std::ranges::max(room.cells, {}, from_doors))};
}

class Planner {
 public:
  explicit Planner(Contestant& hider)
      : hider_(hider), state_(hider.state), params_(hider.c.params), survey_(hider.c, hider.player) {}

  /// The best plan's fort has no places if none is worth the work.
  std::pair<Fort, Job> best() {
    for (const Fort& fort : candidates()) {
      if (!is_usable(fort)) continue;
      Schedule plan(state_, survey_, hider_.player);
      for (const Piece& piece : fort.pieces) plan.reserve(state_.tool_in(piece));
      for (const Fort& room : hider_.arena.forts) {
        if (can_be_decoy(room, fort)) plan.reserve(state_.tool_in(room.pieces[0]));
      }
      deal_with_ramps(fort, plan, 0);
    }
    return {best_fort_, best_job_};
  }

  /// What is left to do from within a fort that is shut.
  Job job_inside(const Fort& fort) const {
    for (const Piece& piece : fort.pieces) {
      const int tool = state_.tool_in(piece);
      const bool may_lock = params_.hider_locks && !state_.fastenings[tool].is_broken;
      if (may_lock && std::ranges::count(survey_.free_tools(), tool) > 0)
        return {Job::Kind::lock, tool, piece};
    }
    for (const int ramp : survey_.free_tools()) {
      if (state_.kinds[ramp] != Kind::ramp || !fort.contains(state_.position_of(ramp))) continue;
      // One that has been worked loose stays where it is, in the way.
      if (std::ranges::count(state_.fastenings, ramp, &Fastening::prop) > 0) continue;
      if (const auto place = place_for_a_wedge(fort)) return {Job::Kind::wedge, ramp, *place};
    }
    return {};
  }

 private:
  /// At the door that has fewest, behind those that it has.
  std::optional<Piece> place_for_a_wedge(const Fort& fort) const {
    constexpr std::size_t most_wedges = 2;  // A room is no deeper.
    std::optional<Piece> best;
    std::size_t fewest = most_wedges;
    for (const Piece& door : fort.pieces) {
      const std::vector<int> row = with_props(state_, state_.tool_in(door));
      const std::size_t wedges = row.size() - 1;
      Piece place = door.reversed();
      if (wedges > 0) {
        const Box& last = state_.bodies[row.back()].shape;
        place.face = last.centre + place.outward * last.reach(place.outward);
      }
      const auto wedges_it = [&place](const Player* mate) {
        return mate->job.kind == Job::Kind::wedge && distance(mate->job.piece.face, place.face) < leaning_gap;
      };
      const bool is_loosened = wedges > 0 && holder_of(state_, row.back()) == row.back();
      if (wedges >= fewest || is_loosened || std::ranges::any_of(state_.side(Kind::hider), wedges_it))
        continue;
      fewest = wedges;
      best = place;
    }
    return best;
  }

  std::vector<Fort> candidates() const {
    const Works& works = state_.works;
    if (is_being_built(state_)) return {works.fort};
    std::vector<Fort> forts = hider_.arena.forts;
    std::ranges::stable_sort(forts, {}, [this](const Fort& fort) {
      return distance(fort.places[0], hider_.position()) -
             (fort.kind == Fort::Kind::room ? walk_for_a_room : 0);
    });
    forts.resize(std::min(forts.size(), most_forts_weighed));
    const auto is_chosen = [&works](const Fort& fort) { return is_same_fort(fort, works.fort); };
    if (works.has_fort() && std::ranges::none_of(forts, is_chosen)) forts.push_back(works.fort);
    // A ring can stand anywhere, so it is tried between each two planks.
    std::vector<Vec2> planks;
    for (const int tool : survey_.free_tools()) {
      if (state_.kinds[tool] == Kind::plank || state_.kinds[tool] == Kind::long_plank)
        planks.push_back(state_.position_of(tool));
    }
    for (std::size_t i = 0; i < planks.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) {
        if (auto ring = ring_at(hider_.arena.map, cell_at((planks[i] + planks[k]) / 2)))
          forts.push_back(*ring);
      }
    }
    return forts;
  }

  bool has_failed(const Piece& piece) const {
    return std::ranges::count(state_.works.failures, piece.face) >= Works::most_tries;
  }

  /// A plank sweeps a wide circle as it is turned into place.
  bool is_by_a_seeker(const Piece& piece) const {
    constexpr double sweep = 3;
    return state_.distance_to_seekers(piece.approach()) < sweep;
  }

  bool is_usable(const Fort& fort) const {
    const auto is_in_it = [&](const Player* seeker) {
      return fort.contains(state_.position_of(seeker->body));
    };
    const auto cannot_be_closed = [this](const Piece& piece) {
      return state_.tool_in(piece) == none && (has_failed(piece) || is_by_a_seeker(piece));
    };
    const bool is_late_start = state_.phase == Phase::search && !is_same_fort(fort, state_.works.fort);
    if (is_late_start && state_.distance_to_seekers(fort.places[0]) < safe_for_a_fort) return false;
    return survey_.can_walk_to(fort.places[0], 2) &&
           std::ranges::none_of(state_.side(Kind::seeker), is_in_it) &&
           std::ranges::none_of(fort.pieces, cannot_be_closed);
  }

  bool is_stashed(int ramp, const Fort& fort) const { return fort.contains(state_.position_of(ramp)); }

  /// Tries stopping here, and each way of securing one more.
  void deal_with_ramps(const Fort& fort, const Schedule& so_far, int depth) {
    add_decoys(fort, so_far);
    std::vector<int> ramps;
    for (const int tool : survey_.free_tools()) {
      if (state_.kinds[tool] == Kind::ramp && !so_far.uses(tool) && !is_stashed(tool, fort))
        ramps.push_back(tool);
    }
    std::ranges::stable_sort(ramps, {}, [&](int ramp) { return so_far.finish_of({Job::Kind::lock, ramp}); });
    const bool branches = depth < ramps_in_any_order;
    for (const int ramp : ramps | std::views::take(branches ? ramps_in_any_order : 1)) {
      const bool may_lock = params_.hider_locks && !state_.fastenings[ramp].is_broken;
      if (Schedule next = so_far; may_lock && next.add({Job::Kind::lock, ramp}))
        deal_with_ramps(fort, next, depth + 1);
      const bool may_stash = fort.cells.size() >= cells_for_a_stash && (branches || !may_lock);
      if (Schedule next = so_far; may_stash && next.add({Job::Kind::stash, ramp, stash_in(fort)}))
        deal_with_ramps(fort, next, depth + 1);
    }
  }

  /// A decoy is another room with one door, shut from outside: a seeker cannot tell that it is empty.
  bool can_be_decoy(const Fort& room, const Fort& fort) const {
    const auto is_in_it = [&](const Player& player) {
      return room.contains(state_.position_of(player.body));
    };
    return room.kind == Fort::Kind::room && room.pieces.size() == 1 && !room.contains(fort.places[0]) &&
           !fort.contains(room.places[0]) && std::ranges::none_of(state_.players, is_in_it);
  }

  void add_decoys(const Fort& fort, Schedule plan) {
    for (;;) {
      close_and_weigh(fort, plan);
      std::optional<Job> nearest;
      for (const Fort& room : hider_.arena.forts) {
        const Piece& door = room.pieces[0];
        if (!can_be_decoy(room, fort) || state_.tool_in(door) != none || plan.covers(door) ||
            has_failed(door) || is_by_a_seeker(door))
          continue;
        const auto job = plan.best_for(Job::Kind::decoy, door);
        if (job && (!nearest || plan.finish_of(*job) < plan.finish_of(*nearest))) nearest = job;
      }
      if (!nearest || plan.finish_of(*nearest) > seconds_until_search()) return;
      plan.add(*nearest);
    }
  }

  /// A room's doors are shut nearest first, and a fence's pieces in their order.
  void close_and_weigh(const Fort& fort, Schedule plan) {
    for (;;) {
      std::optional<Job> next;
      for (const Piece& piece : fort.pieces) {
        if (state_.tool_in(piece) != none || plan.covers(piece)) continue;
        const auto job = plan.best_for(Job::Kind::close, piece);
        if (!job) return;
        if (!next || (fort.kind == Fort::Kind::room && plan.finish_of(*job) < plan.finish_of(*next)))
          next = job;
      }
      if (!next) break;
      plan.add(*next);
    }
    const double worth = worth_of(fort, plan);
    if (worth <= best_worth_) return;
    best_worth_ = worth;
    best_fort_ = fort;
    best_job_ = plan.first_own_job();
  }

  double seconds_until_search() const {
    return state_.phase == Phase::preparation ? seconds_left(params_, state_) : 0;
  }

  /// A seeker that starts far off leaves a little more time.
  double chance_in_time(const Fort& fort, double seconds) const {
    constexpr double share_of_its_walk = 0.25;
    constexpr double longest_grace = 1.5;
    // Seconds. During the search every plan is late, and a late fort is better than none.
    const double halving_delay = state_.phase == Phase::search ? 8 : 1.5;
    double grace = longest_grace;
    for (const Player* seeker : state_.side(Kind::seeker)) {
      const double away = distance(state_.position_of(seeker->body), fort.places[0]);
      grace = std::min(grace, share_of_its_walk * away / std::max(params_.seeker_speed, 1e-3));
    }
    const double delay = std::max(seconds - seconds_until_search() - grace, 0.0) / halving_delay;
    return 1 / (1 + delay * delay);
  }

  double worth_of(const Fort& fort, const Schedule& plan) const {
    int loose = 0;
    int secured = 0;
    int stashed = plan.count_of(Job::Kind::stash);
    for (const int tool : state_.tools()) {
      if (state_.kinds[tool] != Kind::ramp) continue;
      const bool is_inside = is_stashed(tool, fort) && !plan.uses(tool);
      ++(is_inside || plan.uses(tool) || is_fastened(state_, tool) ? secured : loose);
      if (is_inside) ++stashed;
    }
    int decoys = plan.count_of(Job::Kind::decoy);
    for (const Fort& room : hider_.arena.forts) {
      if (can_be_decoy(room, fort) && state_.tool_in(room.pieces[0]) != none) ++decoys;
    }
    const auto doors = static_cast<double>(fort.pieces.size());
    const double strength = 1 + worth_of_a_stash * stashed + (stashed >= doors ? worth_of_wedges : 0) +
                            decoys * (params_.hider_locks ? worth_of_a_locked_decoy : worth_of_a_loose_decoy);
    const double safety =
        loose == 0 ? strength : share_with_a_loose_ramp + worth_of_a_secured_ramp * (secured + decoys / 2.0);
    const auto hiders = static_cast<double>(state_.side(Kind::hider).size());
    const double housed = std::min(static_cast<double>(fort.places.size()) / hiders, 1.0);
    const double habit = is_same_fort(fort, state_.works.fort) ? worth_of_keeping_on : 1;
    const double seconds = plan.seconds(fort) * (1 + delay_for_each_mate * (hiders - 1));
    return worth_of_fort[static_cast<int>(fort.kind)] * safety * housed * habit *
           chance_in_time(fort, seconds) * (1 - worth_of_a_second * seconds);
  }

  Contestant& hider_;
  const State& state_;
  const Params& params_;
  Survey survey_;
  double best_worth_ = least_worth;
  Fort best_fort_;
  Job best_job_;
};

/// In it, or in one of its doorways.
bool is_behind(const Fort& fort, Vec2 place) {
  return fort.contains(place) || std::ranges::any_of(fort.pieces, [place](const Piece& piece) {
           return distance(place, piece.inside()) < piece.depth;
         });
}

bool is_shut(const State& state, const Fort& fort) {
  return std::ranges::none_of(fort.pieces,
                              [&state](const Piece& piece) { return state.tool_in(piece) == none; });
}

/// Once every hider has left the abandoned fort, they may build another, but not the same one, and not with
/// the tools that lie round the seeker.
void start_afresh(State& state) {
  Works& works = state.works;
  const auto is_inside = [&](const Player* hider) {
    return is_behind(works.fort, state.position_of(hider->body));
  };
  if (std::ranges::any_of(state.side(Kind::hider), is_inside)) return;
  for (const Piece& piece : works.fort.pieces)
    works.failures.insert(works.failures.end(), Works::most_tries, piece.face);
  for (const int tool : state.tools()) {
    if (state.distance_to_seekers(state.position_of(tool)) < safe_for_a_tool)
      works.mishaps.insert(works.mishaps.end(), Works::most_tries, tool);
  }
  works.fort = {};
  works.is_abandoned = false;
}

}  // namespace

std::optional<Vec2> place_in_fort(const State& state, const Player& hider) {
  if (!state.works.has_fort()) return std::nullopt;
  const std::vector<const Player*> hiders = state.side(Kind::hider);
  const auto rank = static_cast<std::size_t>(std::ranges::find(hiders, &hider) - hiders.begin());
  const std::vector<Vec2>& places = state.works.fort.places;
  return rank < places.size() ? std::optional(places[rank]) : std::nullopt;
}

void plan_fort(Contestant& hider) {
  Works& works = hider.state.works;
  hider.drop_job();
  if (works.is_abandoned) start_afresh(hider.state);
  if (!hider.c.params.hider_builds || works.is_abandoned) return;
  Planner planner(hider);
  const auto is_inside = [&](const Player* mate) {
    return is_behind(works.fort, hider.state.position_of(mate->body));
  };
  const bool is_held = works.has_fort() && is_shut(hider.state, works.fort) &&
                       std::ranges::any_of(hider.state.side(Kind::hider), is_inside);
  if (!is_held) {
    const bool is_new = !works.has_fort();
    auto [fort, job] = planner.best();
    if (!is_being_built(hider.state)) works.fort = std::move(fort);
    hider.player.job = job;
    const auto place = place_in_fort(hider.state, hider.player);
    if (place && (is_new || hider.player.job)) hider.player.target = *place;
  }
  if (works.has_fort() && is_shut(hider.state, works.fort) && works.fort.contains(hider.position()))
    hider.player.job = planner.job_inside(works.fort);
}

}  // namespace sandpit::scenes::hide_and_seek
