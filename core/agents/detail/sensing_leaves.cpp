#include "sandpit/core/agents/detail/leaf_kit.hpp"

// The conditions.
namespace sandpit::agents::detail {
namespace {

struct Sensing {
  static constexpr bool is_condition = true;
};

/// Which agents a condition is about.
struct Whom {
  enum class Side : std::uint8_t { enemy, ally, neutral };
  Side side = Side::enemy;
  In<std::string> only;
  In<double> range{64};

  void declare(Ports& port) {
    port(side, {.name = "who",
                .help = "Which agents to look for. Team mates count as allies.",
                .choices = {"enemy", "ally", "neutral"}});
    port(only, {.name = "only",
                .help = "Look only for the agent of this name. Empty means any agent.",
                .picks = {"agent"}});
    declare_cells(port, range, "range", "Ignore agents that are farther away than this.");
  }

  /// Calls `visit(id, distance)` for each that is in sight and noticed.
  template <class Take>
  void for_each_seen(const Visit& v, const Actor& actor, Take take) const {
    const std::string& wanted = v.get(only);
    if (!wanted.empty() && actor.stage.find(wanted) == nullptr)
      return actor.complain_of_name("agent", wanted);
    const auto offer = [&](int id, Vec2 at) {
      const double away = distance(at, actor.position());
      const Character* other = wanted.empty() ? nullptr : actor.stage.find(id);
      if (away <= v.get(range) && (wanted.empty() || (other != nullptr && other->name == wanted)))
        take(id, away);
    };
    if (side == Side::enemy) {
      for (const Sighting& one : actor.self.memory.sightings()) {
        if (one.is_agent_in_sight()) offer(one.id, one.position);
      }
      return;
    }
    const Vision vision = actor.stage.vision_of(actor.self);
    for (const Character& mate : actor.stage.cast.characters()) {
      const Vec2 at = actor.stage.cast.body_of(mate).position;
      const Stance stance = actor.stage.cast.stance(actor.self.traits.team, mate.traits.team);
      if (stance == (side == Side::ally ? Stance::allied : Stance::neutral) && mate.id != actor.self.id &&
          vision.sees_body(at, mate.traits.radius))
        offer(mate.id, at);
    }
  }
};

struct CanSee : Sensing {
  static constexpr const char* name = "CanSee";
  static constexpr const char* help =
      "Succeeds if the agent sees and has noticed another agent, and writes the nearest one to a key.";
  Whom whom;
  Key into{.default_name = "target"};

  void declare(Ports& port) {
    whom.declare(port);
    port(into, {.name = "into", .help = "The blackboard key that receives the agent that was seen."});
  }
  Status tick(Visit& v) const {
    std::optional<std::pair<double, int>> nearest;
    whom.for_each_seen(v, actor_of(v), [&nearest](int id, double away) {
      if (!nearest || away < nearest->first) nearest = {away, id};
    });
    return nearest ? report(v, into, bt::AgentId{nearest->second}) : Status::failure;
  }
};

struct ListSeen : Sensing {
  static constexpr const char* name = "ListSeen";
  static constexpr const char* help =
      "Writes the agents in sight to a list, nearest first. Succeeds if there are enough of them.";
  Whom whom;
  In<int> at_least{1};
  Key into{.default_name = "seen"};

  void declare(Ports& port) {
    whom.declare(port);
    port(at_least, {.name = "at_least",
                    .help = "How many agents must be in sight for the node to succeed.",
                    .min = 0,
                    .max = 100});
    port(into, {.name = "into", .help = "The blackboard key that receives the list."});
  }
  Status tick(Visit& v) const {
    std::vector<std::pair<double, int>> seen;
    whom.for_each_seen(v, actor_of(v), [&seen](int id, double away) { seen.emplace_back(away, id); });
    std::ranges::sort(seen);
    seen.resize(std::min(seen.size(), bt::List::most_items));
    bt::List list;
    for (const auto& one : seen) list.items.push_back(bt::datum_value(bt::AgentId{one.second}));
    return status_of(report(v, into, list) == Status::success && std::ssize(seen) >= v.get(at_least));
  }
};

struct Remembers : Sensing {
  static constexpr const char* name = "Remembers";
  static constexpr const char* help =
      "Succeeds if the agent has noticed an enemy recently, and writes the most recently seen one to a key.";
  In<double> seconds{10};
  Key into{.default_name = "target"};

  void declare(Ports& port) {
    declare_seconds(port, seconds, "How recently the enemy must have been seen.");
    port(into, {.name = "into", .help = "The blackboard key that receives the enemy."});
  }
  Status tick(Visit& v) const {
    const Sighting* latest = nullptr;
    for (const Sighting& one : actor_of(v).self.memory.sightings()) {
      if (one.is_noticed_agent() && (latest == nullptr || one.seconds_ago < latest->seconds_ago))
        latest = &one;
    }
    if (latest == nullptr || latest->seconds_ago > v.get(seconds)) return Status::failure;
    return report(v, into, bt::AgentId{latest->id});
  }
};

struct Heard : Sensing {
  static constexpr const char* name = "Heard";
  static constexpr const char* help =
      "Succeeds if the agent has just heard an enemy's noise, and writes the position of the noise to a key.";
  In<double> seconds{0.5};
  Key into{.default_name = "noise"};

  void declare(Ports& port) {
    declare_seconds(port, seconds, "How recent the noise must be.");
    port(into, {.name = "into", .help = "The blackboard key that receives the place."});
  }
  Status tick(Visit& v) const {
    const HeardNoise* noise = actor_of(v).self.memory.last_noise();
    if (noise == nullptr || noise->seconds_ago > v.get(seconds)) return Status::failure;
    return report(v, into, noise->position);
  }
};

struct WasHit : Sensing {
  static constexpr const char* name = "WasHit";
  static constexpr const char* help =
      "Succeeds if the agent has just been hit, and writes the place that the attack came from to a key.";
  In<double> seconds{0.5};
  Key into{.default_name = "blow"};

  void declare(Ports& port) {
    declare_seconds(port, seconds, "How recent the hit must be.");
    port(into, {.name = "into", .help = "The blackboard key that receives the place."});
  }
  Status tick(Visit& v) const {
    const HeardNoise* blow = actor_of(v).self.memory.last_blow();
    if (blow == nullptr || blow->seconds_ago > v.get(seconds)) return Status::failure;
    return report(v, into, blow->position);
  }
};

struct Signalled : Sensing {
  static constexpr const char* name = "Signalled";
  static constexpr const char* help =
      "Succeeds if a team mate has just sent this signal with Signal, and writes the place that was sent to "
      "a key.";
  In<std::string> signal{"help"};
  In<double> seconds{0.5};
  Key into{.default_name = "call"};

  void declare(Ports& port) {
    port(signal, {.name = "signal", .help = "The signal's name."});
    declare_seconds(port, seconds, "How recent the signal must be.");
    port(into, {.name = "into", .help = "The blackboard key that receives the place."});
  }
  Status tick(Visit& v) const {
    const Signal* latest = named(actor_of(v).self.signals, v.get(signal));
    if (latest == nullptr || latest->seconds_ago > v.get(seconds)) return Status::failure;
    return report(v, into, latest->place);
  }
};

struct IsNear : Sensing {
  static constexpr const char* name = "IsNear";
  static constexpr const char* help =
      "Succeeds if the agent is close to a place, or to the last known position of another agent or an item.";
  In<Datum> to = the_target();
  In<double> within{2};

  void declare(Ports& port) {
    port(to, {.name = "to",
              .help = "What to measure to: a point, an agent, or a thing's name.",
              .picks = any_place});
    declare_cells(port, within, "distance",
                  "The greatest distance from the agent's centre that counts as near. A zone is measured to "
                  "its edge, so 0 means inside it.");
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    const std::optional<Target> target = actor.locate(v.get(to));
    if (!target) return Status::failure;
    const Vec2 nearest = target->zone ? target->zone->clamp(actor.position()) : target->at;
    return status_of(distance(actor.position(), nearest) <= v.get(within));
  }
};

struct IsInZone : Sensing {
  static constexpr const char* name = "IsInZone";
  static constexpr const char* help =
      "Succeeds if the agent is in a zone. It can also test the last known position of another agent or an "
      "item.";
  In<std::string> zone;
  In<Datum> who;

  void declare(Ports& port) {
    port(zone, {.name = "zone", .help = "The zone's name.", .required = true, .picks = {"zone"}});
    port(who, {.name = "who",
               .help = "The agent or item to test. By default, the agent itself.",
               .picks = {"agent", "item"}});
  }
  Status tick(Visit& v) const {
    const Actor actor = actor_of(v);
    const std::optional<Target> area = actor.locate(v.get(zone));
    if (area && !area->zone)
      actor.complain(cat(quote(v.get(zone)), " is not a zone"), {{"zone", v.get(zone)}});
    const bool is_self = bt::type_of(v.get(who)) == bt::DatumType::any;
    const std::optional<Target> target = is_self ? Target{actor.position()} : actor.locate(v.get(who));
    return status_of(area && area->zone && target && area->zone->contains(target->at));
  }
};

struct IsHurt : Sensing {
  static constexpr const char* name = "IsHurt";
  static constexpr const char* method = "is_hurt";
  static constexpr const char* help =
      "Succeeds if the agent's health is below a fraction of its full health.";
  In<double> below{0.5};

  void declare(Ports& port) {
    port(below, {.name = "below",
                 .help = "The fraction of full health below which the agent counts as hurt.",
                 .min = 0,
                 .max = 1});
  }
  Status use(const Actor& actor, Inputs in) const {
    const Character& self = actor.self;
    return status_of(self.health < self.traits.health * in.get(below));
  }
};

struct IsTagged : Sensing {
  static constexpr const char* name = "IsTagged";
  static constexpr const char* method = "is_tagged";
  static constexpr const char* help = "Succeeds while the agent is tagged. See Tag.";
  static Status use(const Actor& actor, Inputs /*in*/) { return status_of(actor.self.tagged_for > 0); }
};

struct Carries : Sensing {
  static constexpr const char* name = "Carries";
  static constexpr const char* method = "carries";
  static constexpr const char* help = "Succeeds if the agent carries an item.";
  In<std::string> item;

  void declare(Ports& port) {
    port(item, {.name = "item", .help = "The item's name or kind. Empty means any item.", .picks = {"item"}});
  }
  Status use(const Actor& actor, Inputs in) const {
    if (in.visit() != nullptr) actor.note_if_no_item_is(in.get(item));
    return status_of(actor.carries(in.get(item)));
  }
};

struct SeesDoor : Sensing {
  static constexpr const char* name = "SeesDoor";
  static constexpr const char* method = "sees_door";
  static constexpr const char* help =
      "Succeeds if the agent can see a door, and the door is in the expected state.";
  In<std::string> door;
  In<bool> open{true};

  void declare(Ports& port) {
    port(door, {.name = "door", .help = "The door's name.", .required = true, .picks = {"door"}});
    port(open,
         {.name = "open", .help = "When on, the door must be open. When off, it must be shut or locked."});
  }
  Status use(const Actor& actor, Inputs in) const {
    const Door* found = named(actor.stage.cast.scenery.doors, in.get(door));
    if (found == nullptr) actor.complain_of_name("door", in.get(door));
    // Just in front of it, since a shut door hides its own cells.
    return status_of(found != nullptr && actor.sees(found->bounds().grown(0.05).clamp(actor.position())) &&
                     (found->state == Door::State::open) == in.get(open));
  }
};

}  // namespace

void add_sensing_leaves(bt::Library& library) {
  library.add<CanSee, ListSeen, Remembers, Heard, WasHit, Signalled, IsNear, IsInZone>();
}

std::vector<Skill> sensing_skills() { return skills_of<IsHurt, IsTagged, Carries, SeesDoor>(); }

}  // namespace sandpit::agents::detail
