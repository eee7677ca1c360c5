#include "sandpit/core/agents/actor.hpp"

namespace sandpit::agents {
namespace {

Character& character_on(Stage& stage, int id) {
  Character* found = stage.find(id);
  if (found == nullptr) throw InputError(cat("there is no agent ", id));
  return *found;
}

}  // namespace

Actor::Actor(Stage& on, int id) : stage(on), self(character_on(on, id)) {}

bool Actor::sees(Vec2 point) const { return stage.vision_of(self).sees(point); }

double Actor::gap_to(const Target& target) const {
  return distance(position(), target.at) - self.traits.radius - target.radius;
}

void Actor::complain(std::string text, std::optional<Trouble::Wanted> wanted) const {
  const auto is_the_same = [&](const Trouble& known) { return known.text == text && known.wanted == wanted; };
  if (std::ranges::none_of(stage.troubles, is_the_same))
    stage.troubles.push_back({self.id, std::move(text), std::move(wanted)});
}

void Actor::complain_of_name(const std::string& kind, const std::string& name) const {
  complain(cat(kind.empty() ? "nothing" : "no " + kind, " is called ", quote(name)), {{kind, name}});
}

void Actor::note_if_no_item_is(const std::string& label) const {
  const auto answers = [&label](const Item& item) { return item.answers_to(label); };
  if (!label.empty() && std::ranges::none_of(stage.cast.scenery.items, answers))
    complain("", {{"item", label}});
}

std::optional<Target> Actor::locate(int agent) const {
  const std::optional<std::size_t> index = stage.cast.index_of(agent);
  const Character* other = index ? &stage.cast.characters()[*index] : nullptr;
  if (other != nullptr && !stage.cast.are_enemies(self, *other)) {
    const Walker& its = stage.cast.body_of(*other);
    const bool is_known =
        stage.cast.are_friends(self, *other) || stage.vision_of(self).sees_body(its.position, its.radius);
    return is_known ? std::optional(Target{its.position, its.velocity, its.radius, agent}) : std::nullopt;
  }
  const Sighting* seen = self.memory.recall(agent);
  if (seen == nullptr) return std::nullopt;
  // That one has gone, it learns only by looking.
  const bool is_current = seen->is_in_sight() && other != nullptr;
  return Target{seen->position, seen->velocity, is_current ? other->traits.radius : 0, agent, is_current};
}

Vec2 Actor::whereabouts_of(const Item& item) const {
  const std::optional<std::size_t> carrier = stage.cast.index_of(item.carrier);
  if (carrier && stage.cast.are_friends(self, stage.cast.characters()[*carrier])) return item.position;
  const Sighting* seen = self.memory.recall(item.sighting_id());
  return seen != nullptr ? seen->position : item.home;
}

std::optional<Target> Actor::locate(const bt::Datum& what) const {
  if (const auto* point = std::get_if<Vec2>(&what)) return Target{*point};
  if (const auto* agent = std::get_if<bt::AgentId>(&what)) return locate(agent->id);
  const auto* name = std::get_if<std::string>(&what);
  if (name == nullptr) {
    complain(bt::type_of(what) == bt::DatumType::any
                 ? "a node needs a place, and has none"
                 : cat("a node needs a place, but has ", bt::datum_value(what).describe()));
    return std::nullopt;
  }
  const Scenery& scenery = stage.cast.scenery;
  if (const Mark* mark = named(scenery.marks, *name)) {
    if (mark->kind != Mark::Kind::zone) return Target{mark->points.front()};
    return Target{.at = mark->area().centre(), .zone = mark->area()};
  }
  if (const Door* door = named(scenery.doors, *name))
    return Target{.at = door->bounds().centre(), .is_thing = true};
  if (const Item* item = named(scenery.items, *name))
    return Target{.at = whereabouts_of(*item), .is_thing = true};
  if (*name == "home") return Target{self.home};
  if (stage.has_place(*name)) return stage.find_place(*name, self);
  if (const Character* other = stage.find(*name)) return locate(other->id);
  complain_of_name("", *name);
  return std::nullopt;
}

Errand Actor::go(Vec2 goal, double tolerance, double pace, double slack) const {
  return stage.send(self, {Order::Kind::go, goal, tolerance, pace, true}, slack);
}

void Actor::steer(Vec2 velocity) const {
  self.order = {.kind = Order::Kind::steer, .aim = velocity, .is_fresh = true};
}

Errand Actor::keep_going(Vec2 goal, double tolerance, double pace, double slack) const {
  const Errand errand = go(goal, tolerance, pace, slack);
  if (errand != Errand::no_route) self.order.lasts = true;
  if (errand == Errand::under_way) self.activity = Activity::walking;
  return errand;
}

void Actor::keep_steering(Vec2 velocity, bool ignores_others) const {
  steer(velocity);
  self.order.ignores_others = ignores_others;
  self.order.lasts = velocity != Vec2();
  self.activity = velocity != Vec2() ? Activity::walking : Activity::idle;
}

void Actor::set_health(double health) const {
  const double left = std::clamp(health, 0.0, self.traits.health);
  if (left == 0 && self.health > 0) stage.cast.deeds.push_back({Deed::Kind::death, nobody, self.id});
  self.health = left;
}

Character* Actor::within_reach(int other, double reach) const {
  const std::optional<Target> target = locate(other);
  if (!target || !target->is_current || other == self.id || gap_to(*target) > reach) return nullptr;
  if (!is_line_clear(stage.opaque(), position(), target->at)) return nullptr;
  face(target->at);
  return stage.find(other);
}

bool Actor::is_anyone_in_the_way(const Character& victim) const {
  const Walker& far = stage.cast.body_of(victim);
  const double range = distance(position(), far.position);
  if (range - self.traits.radius - far.radius <= arms_reach) return false;
  const Vec2 way = (far.position - position()) / range;
  return std::ranges::any_of(stage.cast.characters(), [&](const Character& other) {
    const Vec2 offset = stage.cast.body_of(other).position - position();
    const bool is_on_the_line = std::abs(cross(way, offset)) < other.traits.radius && dot(way, offset) > 0 &&
                                dot(way, offset) < range;
    return is_on_the_line && other.id != victim.id && !stage.cast.are_enemies(self, other);
  });
}

bool Actor::attack(int other, double damage, double reach, double seconds_between) const {
  constexpr double loudness = 6;
  if (const Limits* limits = stage.limits_on(self)) {
    damage = std::min(damage, limits->attack_damage);
    reach = std::min(reach, limits->attack_reach);
    seconds_between = std::max(seconds_between, limits->attack_every);
  }
  Character* victim = within_reach(other, reach);
  if (victim == nullptr || victim->health <= 0 || is_anyone_in_the_way(*victim)) return false;
  self.activity = Activity::attacking;
  if (self.cooldown > 0) return true;
  self.cooldown = seconds_between;
  victim->health = std::max(victim->health - damage, 0.0);
  victim->memory.feel_blow(position(), damage);
  stage.cast.deeds.push_back({Deed::Kind::attack, self.id, other});
  if (victim->health == 0) stage.cast.deeds.push_back({Deed::Kind::death, self.id, other});
  stage.make_noise(position(), loudness, self.traits.team);
  return true;
}

bool Actor::tag(int other, double reach, double seconds) const {
  const Limits* limits = stage.limits_on(self);
  Character* victim = within_reach(other, limits != nullptr ? std::min(reach, limits->tag_reach) : reach);
  if (victim == nullptr || victim->tagged_for > 0) return false;
  victim->tagged_for = limits != nullptr ? std::min(seconds, limits->tag_seconds) : seconds;
  stage.cast.deeds.push_back({Deed::Kind::tag, self.id, other});
  return true;
}

void Actor::make_noise(double loudness) const {
  const Limits* limits = stage.limits_on(self);
  stage.make_noise(position(), limits != nullptr ? std::min(loudness, limits->loudness) : loudness,
                   self.traits.team);
}

bool Actor::is_reserved(const Item& item) const {
  if (item.user == nobody || item.user == self.id) return false;
  const Character* user = stage.find(item.user);
  return user == nullptr || !stage.cast.are_enemies(self, *user) || stage.limits_on(*user) == nullptr;
}

bool Actor::take(Item& item) const {
  const bool is_at_hand =
      gap_to({item.position}) <= arms_reach && is_line_clear(stage.opaque(), position(), item.position);
  if (item.carrier != nobody || is_reserved(item) || !is_at_hand) return false;
  item.carrier = self.id;
  stage.cast.deeds.push_back({Deed::Kind::take, self.id, nobody, item.name});
  return true;
}

bool Actor::drop(std::string_view item) const {
  for (Item& one : stage.cast.scenery.items) {
    if (one.carrier != self.id || !one.answers_to(item)) continue;
    one.carrier = nobody;
    stage.cast.deeds.push_back({Deed::Kind::drop, self.id, nobody, one.name});
    return true;
  }
  return false;
}

bool Actor::carries(std::string_view item) const {
  return std::ranges::any_of(stage.cast.scenery.items,
                             [&](const Item& one) { return one.carrier == self.id && one.answers_to(item); });
}

bool Actor::can_reach(const Door& door) const {
  return gap_to({door.bounds().clamp(position())}) <= arms_reach;
}

bool Actor::may_set(const Door& door, Door::State state) const {
  const bool turns_lock = (door.state == Door::State::locked) != (state == Door::State::locked);
  if (!turns_lock || door.key.empty() || carries(door.key)) return true;
  const auto is_its_key = [&door](const Item& item) { return item.answers_to(door.key); };
  if (std::ranges::none_of(stage.cast.scenery.items, is_its_key))
    complain(cat("the door ", quote(door.name), " needs ", quote(door.key), ", but no item is called that"));
  return false;
}

void Actor::signal(const std::string& name, Vec2 place, double range) const {
  constexpr std::size_t most_kept = 16;
  for (Character& mate : stage.cast.characters()) {
    if (!stage.cast.are_friends(self, mate) || mate.id == self.id) continue;
    if (range > 0 && distance(stage.cast.body_of(mate).position, position()) > range) continue;
    std::erase_if(mate.signals, [&name](const Signal& old) { return old.name == name; });
    if (mate.signals.size() == most_kept) mate.signals.erase(mate.signals.begin());
    mate.signals.push_back({name, place});
  }
  stage.cast.deeds.push_back({Deed::Kind::signal, self.id, nobody, name});
}

void Actor::say(std::string text, double seconds) const {
  self.says = std::move(text);
  self.says_for = seconds;
}

}  // namespace sandpit::agents
