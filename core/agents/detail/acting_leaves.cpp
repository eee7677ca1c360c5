#include "sandpit/core/agents/detail/leaf_kit.hpp"

// The leaves that change something other than where the agent is.
namespace sandpit::agents::detail {
namespace {

int agent_in(const Actor& actor, const Datum& what) {
  const std::optional<Target> target = actor.locate(what);
  return target ? target->agent : nobody;
}

struct Tag {
  static constexpr const char* name = "Tag";
  static constexpr const char* method = "tag";
  static constexpr const char* help =
      "Tags another agent, and succeeds. Fails if the target is out of sight, out of reach, or already "
      "tagged.";
  In<Datum> target = the_target();
  In<double> reach{Actor::arms_reach};
  In<double> seconds{3};

  void declare(Ports& port) {
    port(target, {.name = "target", .help = "The agent to tag.", .picks = {"agent"}});
    declare_seconds(port, seconds,
                    "How long the tag lasts. IsTagged succeeds for the target during this time.");
    declare_cells(port, reach, "reach", "The widest gap between the two bodies at which a tag works.");
  }
  Status use(const Actor& actor, Inputs in) const {
    return status_of(actor.tag(agent_in(actor, in.get(target)), in.get(reach), in.get(seconds)));
  }
};

struct PickUp {
  static constexpr const char* name = "PickUp";
  static constexpr const char* help =
      "Walks to where the agent last saw an item, or else to where the item was placed, and picks it up. "
      "Fails if the item is not there.";
  In<std::string> item;
  In<double> pace{1};

  void declare(Ports& port) {
    port(item, {.name = "item",
                .help = "The item's name, or a kind of item to take the nearest of. Empty takes the nearest "
                        "item of any kind.",
                .picks = {"item"}});
    declare_pace(port, pace);
  }
  /// The counter is 1 + the id of the item that it has set out for.
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    std::vector<Item>& items = actor.stage.cast.scenery.items;
    int& counter = v.state().counter;
    if (counter == 0) {
      const Item* nearest = choose(actor, v.get(item));
      if (nearest == nullptr) return Status::failure;
      counter = 1 + nearest->id;
    }
    const auto wanted = std::ranges::find(items, counter - 1, &Item::id);
    if (wanted == items.end() || is_known_to_be_taken(actor, *wanted)) return Status::failure;
    if (actor.take(*wanted)) return Status::success;
    const Vec2 place = actor.whereabouts_of(*wanted);
    const double tolerance = actor.self.traits.radius + Actor::arms_reach / 2;
    if (actor.go(place, tolerance, v.get(pace)) != Errand::under_way) return Status::failure;
    actor.self.activity = Activity::fetching;
    return Status::running;
  }

  static bool is_known_to_be_taken(const Actor& actor, const Item& item) {
    const Vec2 place = actor.whereabouts_of(item);
    const std::optional<Target> carrier = actor.locate(item.carrier);
    return actor.is_reserved(item) || (carrier && carrier->is_current) ||
           (actor.sees(place) && !actor.sees(item.position));
  }

  static const Item* choose(const Actor& actor, const std::string& label) {
    const std::vector<Item>& items = actor.stage.cast.scenery.items;
    const Item* nearest = nullptr;
    const auto away = [&actor](const Item& one) {
      return distance(actor.whereabouts_of(one), actor.position());
    };
    for (const Item& one : items) {
      if (one.answers_to(label) && (nearest == nullptr || away(one) < away(*nearest)) &&
          !is_known_to_be_taken(actor, one))
        nearest = &one;
    }
    if (!label.empty() &&
        std::ranges::none_of(items, [&label](const Item& one) { return one.answers_to(label); }))
      actor.complain_of_name("item", label);
    return nearest;
  }
};

struct Drop {
  static constexpr const char* name = "Drop";
  static constexpr const char* method = "drop";
  static constexpr const char* help = "Puts down an item. Fails if the agent carries no such item.";
  In<std::string> item;

  void declare(Ports& port) {
    port(item, {.name = "item", .help = "The item's name or kind. Empty means any item.", .picks = {"item"}});
  }
  Status use(const Actor& actor, Inputs in) const {
    if (in.visit() != nullptr) actor.note_if_no_item_is(in.get(item));
    return status_of(actor.drop(in.get(item)));
  }
};

struct UseDoor {
  static constexpr const char* name = "UseDoor";
  static constexpr const char* help =
      "Walks to a door, and opens, shuts or locks it. Fails if that needs a key which the agent lacks. "
      "Agents also open unlocked doors just by walking through them.";
  In<std::string> door;
  Door::State state = Door::State::open;
  In<double> pace{1};

  void declare(Ports& port) {
    port(door, {.name = "door", .help = "The door's name.", .required = true, .picks = {"door"}});
    port(state, {.name = "leave", .help = "The state to leave the door in.", .choices = enum_names(state)});
    declare_pace(port, pace);
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    Door* found = named(actor.stage.cast.scenery.doors, v.get(door));
    if (found == nullptr) {
      actor.complain_of_name("door", v.get(door));
      return Status::failure;
    }
    if (actor.can_reach(*found)) {
      if (!actor.may_set(*found, state)) return Status::failure;
      if (actor.stage.set_door(*found, state, &actor.self)) return Status::success;
    }
    if (!chosen_cell(v)) {
      const std::optional<Cell> step = doorstep(actor, *found);
      if (!step) return Status::failure;
      choose_cell(v, *step);
    }
    // A large body does not fit in the cell by the door, and stops as near as it can.
    const double radius = actor.self.traits.radius;
    const Errand errand = actor.go(*chosen_cell(v), radius > 0.5 ? radius : 0.05, v.get(pace));
    actor.self.activity = Activity::walking;
    const bool waits_for_others = errand == Errand::arrived && actor.can_reach(*found);
    return errand == Errand::under_way || waits_for_others ? Status::running : Status::failure;
  }

  /// The nearest cell beside it that can be walked to. For one in the doorway, the side that it faces.
  static std::optional<Cell> doorstep(const Actor& actor, const Door& door) {
    path::Pathfinder& finder = actor.stage.scratch.finder;
    finder.set_map(actor.stage.walkable());
    const Vec2 from = actor.position() + actor.self.facing * 0.5;
    std::optional<Cell> nearest;
    for (int y = door.first.y - 1; y <= door.last.y + 1; ++y) {
      for (int x = door.first.x - 1; x <= door.last.x + 1; ++x) {
        const bool is_beside = (x < door.first.x || x > door.last.x) != (y < door.first.y || y > door.last.y);
        const bool is_nearer =
            !nearest || distance(centre_of({x, y}), from) < distance(centre_of(*nearest), from);
        if (is_beside && is_nearer && finder.connected(cell_at(actor.position()), {x, y}))
          nearest = Cell{x, y};
      }
    }
    return nearest;
  }
};

struct SendSignal {
  static constexpr const char* name = "Signal";
  static constexpr const char* method = "signal";
  static constexpr const char* help =
      "Sends a place to the agent's team, and succeeds. Team mates receive it with Signalled.";
  In<std::string> signal{"help"};
  In<Datum> at;
  In<double> range;

  void declare(Ports& port) {
    port(signal, {.name = "signal", .help = "The signal's name."});
    port(
        at,
        {.name = "at",
         .help =
             "The place to send: a point, an agent, or a thing's name. By default, the agent's own position.",
         .picks = any_place});
    declare_cells(port, range, "range", "How far the signal reaches, even through walls. 0 means no limit.");
  }
  Status use(const Actor& actor, Inputs in) const {
    const bool is_here = bt::type_of(in.get(at)) == bt::DatumType::any;
    const std::optional<Target> place = is_here ? Target{actor.position()} : actor.locate(in.get(at));
    if (place) actor.signal(in.get(signal), place->at, in.get(range));
    return status_of(place.has_value());
  }
};

struct MakeNoise {
  static constexpr const char* name = "MakeNoise";
  static constexpr const char* method = "make_noise";
  static constexpr const char* help = "Makes a noise that other teams can hear, and succeeds.";
  In<double> loudness{8};

  void declare(Ports& port) {
    declare_cells(port, loudness, "loudness", "How far the noise carries, measured around walls.");
  }
  Status use(const Actor& actor, Inputs in) const {
    actor.make_noise(in.get(loudness));
    return Status::success;
  }
};

struct Say {
  static constexpr const char* name = "Say";
  static constexpr const char* method = "say";
  static constexpr const char* help = "Shows text over the agent for a while, and succeeds.";
  In<std::string> text{"Hello"};
  In<double> seconds{1.5};
  In<bool> waits{false};

  void declare(Ports& port) {
    port(text, {.name = "text", .help = "The text to show."});
    declare_seconds(port, seconds, "How long the text is shown.");
    port(waits,
         {.name = "wait",
          .help = "Keep the node running until the text disappears. When off, the node succeeds at once."});
  }
  Status use(const Actor& actor, Inputs in) const {
    const Visit* visit = in.get(waits) ? in.visit() : nullptr;
    if (visit == nullptr || visit->has_just_entered()) actor.say(in.get(text), in.get(seconds));
    return visit == nullptr || visit->has_passed(in.get(seconds)) ? Status::success : Status::running;
  }
};

}  // namespace

void add_acting_leaves(bt::Library& library) { library.add<PickUp, UseDoor>(); }

std::vector<Skill> acting_skills() { return skills_of<Attack, Tag, Drop, SendSignal, MakeNoise, Say>(); }

}  // namespace sandpit::agents::detail

namespace sandpit::agents {

void Attack::declare(bt::Ports& port) {
  port(target, {.name = "target", .help = "The agent to attack.", .picks = {"agent"}});
  port(damage, {.name = "damage",
                .help = "How much health the target loses with each hit.",
                .min = 0,
                .max = 10'000,
                .logarithmic = true});
  detail::declare_cells(
      port, reach, "reach",
      "The widest gap between the two bodies at which an attack hits. A long reach makes a ranged weapon.");
  detail::declare_seconds(port, every, "The cooldown between two attacks.", "every");
}

bt::Status Attack::use(const Actor& actor, Inputs in) const {
  const bool is_ready = actor.self.cooldown == 0;
  if (!actor.attack(detail::agent_in(actor, in.get(target)), in.get(damage), in.get(reach), in.get(every)))
    return bt::Status::failure;
  return is_ready ? bt::Status::success : bt::Status::running;
}

}  // namespace sandpit::agents
