#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/agents/detail/measures.hpp"

// The leaves that make a fixed position query, and walk to its best place.
namespace sandpit::agents::detail {
namespace {

struct TakeCover {
  static constexpr const char* name = "TakeCover";
  static constexpr const char* help =
      "Reserves a nearby cell that a threat cannot see, preferably close behind a wall, and goes there. "
      "Succeeds once the agent is hidden. Fails if there is no such cell in range.";
  In<Datum> from = the_target();
  In<double> range{10};
  In<double> pace{1};

  void declare(Ports& port) {
    port(from, {.name = "from",
                .help = "The threat to hide from: a point, an agent, or a thing's name.",
                .picks = any_place});
    declare_cells(port, range, "range", "The farthest that the agent will walk to cover.", 1);
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    const std::optional<Target> threat = actor.locate(v.get(from));
    if (!threat) return Status::failure;
    const Vision theirs(actor.stage.opaque(), {.position = threat->at, .fov = 360, .range = HUGE_VAL});
    const auto is_exposed = [&](Vec2 spot) { return theirs.sees_body(spot, actor.self.traits.radius); };
    if (!chosen_cell(v) || is_exposed(*chosen_cell(v))) {
      const std::optional<Vec2> spot = find(v, threat->at);
      if (!spot) return Status::failure;
      choose_cell(v, cell_at(*spot));
    }
    const Vec2 spot = *chosen_cell(v);
    actor.self.claim = {true, spot};
    const bool is_there = distance(actor.position(), spot) <= 2 * actor.self.traits.radius;
    if (!is_there || !is_exposed(actor.position())) {
      const Status walk = walk_to(actor, spot, v.get(pace), Activity::hiding);
      return walk == Status::success && is_exposed(actor.position()) ? Status::failure : walk;
    }
    // A narrow shadow takes its very middle.
    constexpr double exactly = 0.02;
    actor.self.activity = Activity::hiding;
    const bool is_shut_out = actor.body().headway.stalled_ticks * actor.stage.seconds_a_tick() > 1;
    return !is_shut_out && actor.go(spot, exactly, v.get(pace)) == Errand::under_way ? Status::running
                                                                                     : Status::failure;
  }
  static bt::Table table(const bt::MindView& view, int step, int /*stage*/) {
    return table_of_query(view, step, {"walk", "seen", "behind a wall", "distance from it"});
  }

 private:
  std::optional<Vec2> find(const Visit& v, Vec2 threat) const {
    constexpr double worth_of_a_wall = 2;  // These two are in cells of walking.
    constexpr double worth_of_distance = 0.6;
    const Actor actor = actor_of(v);
    const double longest = v.get(range);
    const double away = distance(actor.position(), threat);
    const double leeway = longest + 1;
    std::vector<Vec2> places = grid_places(actor, actor.position(), longest);
    const Map& opaque = actor.stage.opaque();
    std::erase_if(places, [&opaque](Vec2 place) { return !opaque.is_open(cell_at(place)); });  // Shut doors.
    PlaceQuery query(places);
    leave_friends_places(actor, query);
    query.apply(std::to_array<Criterion>(
        {{.measure = walk_from(actor, actor.position(), longest),
          .at_most = longest,
          .weight = longest,
          .prefers_low = true,
          .curve = {.to = longest}},
         {.measure = seen_by(actor, {&threat, 1}, query.area()),
          .expense = Criterion::Expense::dear,
          .at_most = 0},
         {.measure = shelter_from(actor, threat), .weight = worth_of_a_wall, .curve = {}},
         {.measure = distance_from(threat),
          .weight = worth_of_distance * 2 * leeway,
          .curve = {.from = away - leeway, .to = away + leeway}}}));
    return choose_place(v, query);
  }
};

struct GoToBest {
  static constexpr const char* name = "GoToBest";
  static constexpr const char* help =
      "Walks to the cell in range where a layer, such as influence, is highest or lowest, and succeeds on "
      "arrival.";
  enum class Extreme : std::uint8_t { highest, lowest };
  In<std::string> layer{"influence"};
  Extreme extreme = Extreme::highest;
  In<double> range{10};
  In<double> pace{1};

  void declare(Ports& port) {
    port(layer, {.name = "layer", .help = layers_help});
    port(extreme, {.name = "prefer",
                   .help = "Whether to go to the highest or the lowest value.",
                   .choices = {"highest", "lowest"}});
    declare_cells(port, range, "range", "The farthest that the agent will walk.", 1);
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    if (!chosen_cell(v)) {
      const Measure value = layer_called(actor, v.get(layer));
      if (!value) return Status::failure;
      PlaceQuery query(grid_places(actor, actor.position(), v.get(range)));
      query.apply(std::to_array<Criterion>(
          {{.measure = walk_from(actor, actor.position(), v.get(range)), .at_most = v.get(range)},
           {.measure = value, .weight = 1, .prefers_low = extreme == Extreme::lowest}}));
      const std::optional<Vec2> best = choose_place(v, query);
      if (!best) return Status::failure;
      choose_cell(v, cell_at(*best));
    }
    return walk_to(actor, *chosen_cell(v), v.get(pace), Activity::walking);
  }
  static bt::Table table(const bt::MindView& view, int step, int /*stage*/) {
    return table_of_query(view, step, {"walk", "layer"});
  }
};

}  // namespace

void add_fixed_query_leaves(bt::Library& library) { library.add<TakeCover, GoToBest>(); }

}  // namespace sandpit::agents::detail
