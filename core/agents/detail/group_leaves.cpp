#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/bt/detail/kinds.hpp"

// The nodes through which agents share things, and move together.
namespace sandpit::agents::detail {
namespace {

/// The counter is 2 × (1 + the id of the item that it has reserved), + 1 once it is there.
struct UseItem : bt::detail::Concurrent {
  static constexpr const char* name = "UseItem";
  static constexpr const char* help =
      "Reserves the nearest free item, such as a bed, and walks to it. There it runs its child, or waits if "
      "it has none. No other agent can use or take the item meanwhile. Fails if no item is free.";
  static constexpr int fewest_children = 0;
  static constexpr int most_children = 1;
  In<std::string> item;
  In<double> seconds{1};
  In<double> pace{1};

  void declare(Ports& port) {
    port(item, {.name = "item",
                .help = "The item's name, or a kind of item to use the nearest of. Empty uses the nearest "
                        "item of any kind.",
                .picks = {"item"}});
    declare_seconds(port, seconds, "How long the agent uses the item, if this node has no child.");
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    int& counter = v.state().counter;
    if (counter == 0) counter = 2 * (1 + nearest_free(actor, v.get(item)));
    Item* reserved = item_of(v);
    if (reserved == nullptr || !reserved->is_free_for(actor.self.id)) return Status::failure;
    reserved->user = actor.self.id;
    // It may have been moved, or the agent pushed off it.
    if (actor.gap_to({reserved->position}) > 2 * Actor::arms_reach) counter -= counter % 2;
    if (counter % 2 == 0) {
      if (v.child_count() > 0) v.stop(0);
      const Status walk = walk_to(actor, reserved->position, v.get(pace), Activity::fetching);
      if (walk != Status::success) return walk;
      ++counter;
      v.state().since = v.time();
    }
    if (v.child_count() > 0) return v.run(0);
    return v.has_passed(v.get(seconds)) ? Status::success : Status::running;
  }
  static void exit(Visit& v, bt::Exit /*reason*/) {
    if (Item* reserved = item_of(v); reserved != nullptr && reserved->user == v.agent())
      reserved->user = nobody;
  }

  static Item* item_of(const Visit& v) {
    std::vector<Item>& items = v.host<Stage>().cast.scenery.items;
    const auto found = std::ranges::find(items, v.state().counter / 2 - 1, &Item::id);
    return found != items.end() ? &*found : nullptr;
  }

  /// Its id, or -1. It passes over any that it has no route to.
  static int nearest_free(const Actor& actor, const std::string& label) {
    Stage& stage = actor.stage;
    int nearest = -1;
    double least = HUGE_VAL;
    bool is_any_called_so = label.empty();
    for (const Item& one : stage.cast.scenery.items) {
      if (!one.answers_to(label)) continue;
      is_any_called_so = true;
      const double away = distance(one.position, actor.position());
      if (away >= least || !one.is_free_for(actor.self.id)) continue;
      if (!stage.cast.traffic.can_reach(actor.self.id, one.position, arrival_tolerance, stage.walkable(),
                                        stage.scratch.traffic))
        continue;
      nearest = one.id;
      least = away;
    }
    if (!is_any_called_so) actor.complain_of_name("item", label);
    return nearest;
  }
};

struct KeepFormation {
  static constexpr const char* name = "KeepFormation";
  static constexpr const char* help =
      "Keeps the agent in formation with a leader, closing up where walls leave no room. Give the leader a "
      "pace below 1, so that the others can keep up. Never succeeds. Fails if the agent is the leader, or "
      "has lost the leader.";
  enum class Shape : std::uint8_t { wedge, line, column };
  In<Datum> leader;
  Shape shape = Shape::wedge;
  In<double> spacing{1.5};

  void declare(Ports& port) {
    port(leader, {.name = "leader",
                  .help = "The agent to follow. By default, the member of the team that was placed first.",
                  .picks = {"agent"}});
    port(shape,
         {.name = "shape",
          .help = "A wedge is a V behind the leader, a line is side by side, and a column is single file.",
          .choices = {"wedge", "line", "column"}});
    declare_cells(port, spacing, "spacing", "The distance between neighbours in the formation.", 0.5);
  }
  Status tick(Visit& v) const {
    constexpr double closing_rate = 3;  // Of the way to its place, a second.
    constexpr double settled = 0.15;    // Cells.
    constexpr double steers_within = 3;
    const Actor actor = actor_of(v);
    const std::optional<Target> found = find_leader(actor, v.get(leader));
    if (!found || found->agent == actor.self.id || !found->is_current || found->agent == nobody)
      return Status::failure;
    actor.self.leader = found->agent;
    actor.self.activity = Activity::following;
    const Vec2 heading = actor.stage.find(found->agent)->facing;
    const Vec2 place = place_for(actor, found->at, heading, v.get(spacing));
    const Vec2 way = place - actor.position();
    if (length(way) < settled && found->velocity == Vec2()) {
      actor.self.gaze = heading;
      return Status::running;
    }
    if (length(way) < steers_within &&
        can_slide(actor.stage.walkable(), actor.position(), place, actor.self.traits.radius)) {
      actor.steer(found->velocity + way * closing_rate);
      return Status::running;
    }
    return actor.go(place, settled, 1, 1) == Errand::no_route ? Status::failure : Status::running;
  }
  static void exit(Visit& v, bt::Exit /*reason*/) { actor_of(v).self.leader = nobody; }

  static std::optional<Target> find_leader(const Actor& actor, const Datum& given) {
    if (bt::type_of(given) != bt::DatumType::any) return actor.locate(given);
    const auto is_of_its_team = [&actor](const Character& one) {
      return one.traits.team == actor.self.traits.team;
    };
    return actor.locate(std::ranges::find_if(actor.stage.cast.characters(), is_of_its_team)->id);
  }

  /// The followers take the places in the order of their ages.
  Vec2 place_for(const Actor& actor, Vec2 front, Vec2 heading, double gap) const {
    const auto is_before_it = [&actor](const Character& one) {
      return one.leader == actor.self.leader && one.id < actor.self.id;
    };
    const auto rank = static_cast<int>(std::ranges::count_if(actor.stage.cast.characters(), is_before_it));
    const int row = rank / 2 + 1;
    const Vec2 in_file{-gap * (rank + 1), 0};
    const Vec2 wanted = shape == Shape::column ? in_file
                                               : Vec2{shape == Shape::wedge ? -gap * row : 0,
                                                      gap * row * (rank % 2 == 0 ? 1 : -1)};
    // It narrows to single file, and then that shortens, until it is clear of the walls.
    for (const Vec2 offset : {wanted, lerp(wanted, in_file, 0.5), in_file, in_file / 2}) {
      const Vec2 place = front + rotated(offset, heading);
      if (can_slide(actor.stage.walkable(), front, place, actor.self.traits.radius)) return place;
    }
    const bool is_close = distance(actor.position(), front) <= gap * (rank + 1) &&
                          is_line_clear(actor.stage.walkable(), actor.position(), front);
    return is_close ? actor.position() : front;
  }
};

}  // namespace

void add_group_leaves(bt::Library& library) { library.add<UseItem, KeepFormation>(); }

}  // namespace sandpit::agents::detail
