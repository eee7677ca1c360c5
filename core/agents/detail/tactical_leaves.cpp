#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/terrain/belief.hpp"

// The leaves that weigh the cells round an agent, and go to the best.
namespace sandpit::agents::detail {
namespace {

bool is_due(const Visit& visit, double every_seconds) {
  const auto ticks =
      static_cast<bt::Stamp>(std::max(every_seconds / visit.host<Stage>().seconds_a_tick(), 1.0));
  return (visit.now() - visit.state().since) % ticks == 0;
}

struct Flee {
  static constexpr const char* name = "Flee";
  static constexpr const char* help =
      "Runs away from a threat, around walls and out of dead ends. Succeeds once the agent is at a safe "
      "distance, or has forgotten the threat.";
  In<Datum> from = the_target();
  In<double> away{8};
  In<double> pace{1};

  void declare(Ports& port) {
    port(from, {.name = "from",
                .help = "The threat to run from: a point, an agent, or a thing's name.",
                .picks = any_place});
    declare_cells(port, away, "distance", "The distance from the threat at which the agent is safe.", 1);
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    constexpr double rethink_seconds = 0.4;
    const Actor actor = actor_of(v);
    const std::optional<Target> threat = actor.locate(v.get(from));
    if (!threat || distance(actor.position(), threat->at) >= v.get(away)) return Status::success;
    int& counter = v.state().counter;
    const bool is_breaking_out = (counter & breaking_out) != 0;
    if (!chosen_cell(v) || (!is_breaking_out && is_due(v, rethink_seconds)))
      choose_cell(v, refuge(actor, threat->at, chosen_cell(v)));
    actor.self.activity = Activity::fleeing;
    if (walk_to(actor, *chosen_cell(v), v.get(pace), Activity::fleeing) == Status::running)
      return Status::running;
    actor.face(threat->at);
    counter &= ~breaking_out;
    if (!is_due(v, rethink_seconds)) return Status::running;
    // It has just thought again, and found nowhere better: it is cornered.
    if (const std::optional<Cell> beyond = way_out(actor, threat->at, v.get(away))) {
      choose_cell(v, *beyond);
      counter |= breaking_out;
    }
    return Status::running;
  }

  /// In the counter, above its cell: it keeps to that, even past the threat.
  static constexpr int breaking_out = 2 * Map::max_side * Map::max_side;

  /// The nearest cell that is safe, whoever would get there first.
  static std::optional<Cell> way_out(const Actor& actor, Vec2 threat, double safe) {
    return best_cell_for(
        actor, std::min(3 * safe, Earshot::loudest), [&](Cell cell, double walk) -> std::optional<double> {
          return distance(centre_of(cell), threat) > safe + 0.5 ? std::optional(-walk) : std::nullopt;
        });
  }

  /// Far from the threat by its walk, among the cells that it would not reach first.
  static Cell refuge(const Actor& actor, Vec2 threat, std::optional<Vec2> last) {
    constexpr double range = 8;
    constexpr double threats_range = 18;
    constexpr double cost_of_walking = 0.2;
    constexpr double dislike_of_corners = 2;
    constexpr double loyalty = 1;
    const Map& map = actor.stage.walkable();
    const Earshot theirs(map, threat, threats_range);
    const auto liking = [&](Cell cell, double walk) -> std::optional<double> {
      const double their_walk = threats_range - theirs.strength_at(centre_of(cell)).value_or(0);
      if (their_walk < walk) return std::nullopt;
      const double enclosure = actor.stage.scratch.atlas.value(map, Atlas::Kind::openness, cell);
      return their_walk - cost_of_walking * walk - dislike_of_corners * enclosure +
             (last == centre_of(cell) ? loyalty : 0);
    };
    return best_cell_for(actor, range, liking).value_or(cell_at(actor.position()));
  }
};

struct Search {
  static constexpr const char* name = "Search";
  static constexpr const char* help =
      "Searches around a place, or around where another agent was last seen. The searcher tracks which "
      "unseen cells the target may have reached, and visits the likeliest. Succeeds on seeing an enemy. When "
      "the time is up, it forgets the target and fails.";
  In<Datum> around = the_target();
  In<double> seconds{12};
  In<double> pace{0.8};

  void declare(Ports& port) {
    port(around, {.name = "around",
                  .help = "Where the search starts: a point, an agent, or a thing's name.",
                  .picks = any_place});
    declare_seconds(port, seconds, "How long the agent searches before it gives up.");
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    constexpr double look_seconds = 0.1;
    constexpr double spread_seconds = 0.8;
    const Actor actor = actor_of(v);
    Hunch& hunch = actor.self.hunch;
    const std::optional<Target> start = actor.locate(v.get(around));
    if (std::ranges::any_of(actor.self.memory.sightings(), &Sighting::is_agent_in_sight))
      return Status::success;
    const bool has_just_begun = v.state().did(bt::NodeState::entered, v.now()) || hunch.belief.empty();
    if ((has_just_begun && !start) || v.has_passed(v.get(seconds))) {
      if (start) actor.self.memory.forget(start->agent);
      return Status::failure;
    }
    if (has_just_begun) begin(actor, *start);
    if (is_due(v, spread_seconds)) spread(actor, 1);
    if (is_due(v, look_seconds)) clear_what_it_sees(actor);
    const auto belief_at = [&hunch](Vec2 point) { return hunch.belief.at(cell_at(point) - hunch.origin); };
    // It keeps to a cell until it has seen it, or it would dither between two that are nearly equal.
    if (!chosen_cell(v) || belief_at(*chosen_cell(v)) == 0) {
      v.state().counter = 0;
      if (const std::optional<Cell> next = likeliest(actor)) choose_cell(v, *next);
    }
    actor.self.activity = Activity::searching;
    if (!chosen_cell(v)) {
      actor.self.gaze = perpendicular(actor.self.facing) * 0.05 + actor.self.facing;
    } else if (walk_to(actor, *chosen_cell(v), v.get(pace), Activity::searching) != Status::running) {
      hunch.belief[cell_at(*chosen_cell(v)) - hunch.origin] = 0;
    }
    return Status::running;
  }
  static void exit(Visit& v, bt::Exit /*reason*/) { actor_of(v).self.hunch = {}; }

  static void begin(const Actor& actor, const Target& start) {
    const Window window(actor.stage.walkable(), Window::origin_round(start.at));
    Hunch& hunch = actor.self.hunch;
    actor.stage.searchers().push_back(*actor.stage.cast.index_of(actor.self.id));
    hunch = {window.origin, terrain::Layer(window.map), unit_or(start.velocity)};
    if (const auto seed = window.map.nearest_open({Window::reach, Window::reach})) hunch.belief[*seed] = 1;
    spread(actor, Window::reach);
  }

  static void spread(const Actor& actor, int steps) {
    Hunch& hunch = actor.self.hunch;
    const Window window(actor.stage.walkable(), hunch.origin);
    hunch.belief.conform(window.map);
    terrain::spread_belief(actor.stage.scratch.spreader, window.map, hunch.belief, hunch.heading, 1, steps);
  }

  static void clear_what_it_sees(const Actor& actor) {
    Hunch& hunch = actor.self.hunch;
    const Vision vision = actor.stage.vision_of(actor.self);
    for (Cell cell; cell.y < hunch.belief.height; ++cell.y) {
      for (cell.x = 0; cell.x < hunch.belief.width; ++cell.x) {
        if (hunch.belief[cell] > 0 && vision.sees(centre_of(cell + hunch.origin))) hunch.belief[cell] = 0;
      }
    }
  }

  /// It likes what lies ahead, and leaves to its team mates the cells that they are making for.
  static std::optional<Cell> likeliest(const Actor& actor) {
    constexpr double halving_distance = 8;
    constexpr double liking_for_ahead = 0.5;
    constexpr double mates_patch = 5;
    constexpr double worth_in_a_patch = 0.05;
    const Hunch& hunch = actor.self.hunch;
    std::vector<Vec2> taken;
    for (const std::size_t index : actor.stage.searchers()) {
      const Character& mate = actor.stage.cast.characters()[index];
      if (mate.id != actor.self.id && mate.traits.team == actor.self.traits.team &&
          !mate.hunch.belief.empty() &&
          distance(centre_of(mate.hunch.origin), centre_of(hunch.origin)) < Window::side)
        taken.push_back(mate.order.aim);
    }
    std::optional<Cell> best;
    double best_appeal = 0;
    for (Cell cell; cell.y < hunch.belief.height; ++cell.y) {
      for (cell.x = 0; cell.x < hunch.belief.width; ++cell.x) {
        if (hunch.belief.at(cell) <= 0) continue;
        const Vec2 point = centre_of(cell + hunch.origin);
        const Vec2 way = point - actor.position();
        double appeal = hunch.belief.at(cell) *
                        (1 + liking_for_ahead * dot(unit_or(way), actor.self.facing)) /
                        (1 + length(way) / halving_distance);
        if (appeal <= best_appeal) continue;
        if (std::ranges::any_of(taken, [point](Vec2 aim) { return distance(aim, point) < mates_patch; }))
          appeal *= worth_in_a_patch;
        if (appeal <= best_appeal || !actor.stage.is_floor(cell + hunch.origin)) continue;
        best = cell + hunch.origin;
        best_appeal = appeal;
      }
    }
    return best;
  }
};

}  // namespace

void add_tactical_leaves(bt::Library& library) { library.add<Flee, Search>(); }

}  // namespace sandpit::agents::detail
