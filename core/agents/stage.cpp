#include "sandpit/core/agents/stage.hpp"

#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents {
namespace {

constexpr double noise_shown_seconds = 0.5;
constexpr double stride_seconds = 0.35;
constexpr double turn_radians_a_second = 7;
constexpr double slowest_that_turns = 0.2;  ///< Of its speed.
constexpr double door_loudness = 4;
constexpr double door_warning_seconds = 0.25;  ///< A door opens so long before a body would touch it.
/// Those who would collide within so long feel each other, seen or not.
constexpr double brushing_seconds = 0.05;

void count_down(double& seconds_left, double seconds) {
  seconds_left = std::max(seconds_left - seconds, 0.0);
}

void keep_or_drop_claim(Character& character, Vec2 position, double seconds) {
  constexpr double near_enough = 2.5;  // Cells. One that leans out of its cover keeps that.
  constexpr double grace_seconds = 1;
  Claim& claim = character.claim;
  const bool is_on_its_way =
      character.order.kind == Order::Kind::go && distance(character.order.aim, claim.place) <= near_enough;
  const bool is_kept = is_on_its_way || distance(position, claim.place) <= near_enough;
  claim.neglected_for = is_kept ? 0 : claim.neglected_for + seconds;
  if (claim.neglected_for > grace_seconds) claim = {};
}

}  // namespace

Stage::Stage(Cast& players, const Map& bare, StageScratch& buffers, const StageSettings& chosen)
    : cast(players), scratch(buffers), settings(chosen), bare_(bare) {
  refresh();
}

void Stage::refresh() {
  scratch.floorplan.update(bare_, cast.scenery.doors);
  ids_by_name_.clear();
  searchers_.reset();
}

Character* Stage::find(int id) {
  const std::span<Character> all = cast.characters();
  // Trees are ticked in order, so it is nearly always the last one again, or the next.
  for (const std::size_t guess : {last_found_, last_found_ + 1}) {
    if (guess < all.size() && all[guess].id == id) return &all[last_found_ = guess];
  }
  const std::optional<std::size_t> index = cast.index_of(id);
  return index ? &all[last_found_ = *index] : nullptr;
}

Character* Stage::find(std::string_view name) {
  if (ids_by_name_.empty()) {
    for (const Character& character : cast.characters()) ids_by_name_.emplace(character.name, character.id);
  }
  const auto found = ids_by_name_.find(name);
  return found == ids_by_name_.end() ? nullptr : find(found->second);
}

std::vector<std::size_t>& Stage::searchers() {
  if (searchers_) return *searchers_;
  searchers_.emplace();
  for (std::size_t i = 0; i < cast.characters().size(); ++i) {
    if (!cast.characters()[i].hunch.belief.empty()) searchers_->push_back(i);
  }
  return *searchers_;
}

Errand Stage::send(Character& character, Order order, double slack) {
  if (is_off_the_open_floor(order.aim)) return Errand::no_route;
  const Order& last = character.order;
  const Walker& body = cast.body_of(character);
  const bool is_same = last.kind == Order::Kind::go && last.tolerance == order.tolerance &&
                       body.errand != Errand::no_route &&
                       distance(last.aim, order.aim) <= (body.errand == Errand::arrived ? 0 : slack);
  if (is_same) {
    order.aim = last.aim;
  } else if (cast.traffic.can_reach(character.id, order.aim, order.tolerance, walkable(), scratch.traffic)) {
    cast.traffic.send(character.id, order.aim, order.tolerance);
  } else {
    return Errand::no_route;
  }
  character.order = order;
  return body.errand;
}

bool Stage::is_off_the_open_floor(Vec2 point) const {
  constexpr double margin = 2;  // Cells. It leaves room for a way out.
  const bool has_edge = bare_.empty() && settings.open_floor.min != settings.open_floor.max;
  return has_edge && !settings.open_floor.grown(margin).contains(point);
}

void Stage::make_noise(Vec2 at, double loudness, int team) {
  if (loudness > 0) cast.noises.push_back({at, std::min(loudness, Earshot::loudest), team});
}

bool Stage::is_occupied(const Door& door, double margin) const {
  return std::ranges::any_of(cast.traffic.walkers(), [bounds = door.bounds(), margin](const Walker& body) {
    return distance(body.position, bounds.clamp(body.position)) < body.radius + margin;
  });
}

bool Stage::set_door(Door& door, Door::State state, const Character* by) {
  if (door.state == state) return true;
  if (door.state == Door::State::open && is_occupied(door, -2 * wall_slack)) return false;
  door.state = state;
  door.open_for = 0;
  scratch.floorplan.update(bare_, cast.scenery.doors);
  cast.deeds.push_back({Deed::Kind::door, by != nullptr ? by->id : nobody, nobody, door.name});
  if (by != nullptr) make_noise(cast.body_of(*by).position, door_loudness, by->traits.team);
  return true;
}

void Stage::sort_crowds() {
  for (StageScratch::Crowd& crowd : scratch.crowds) {
    crowd.bodies.clear();
    crowd.indices.clear();
  }
  double range = AvoidanceSettings().range;
  const std::span<const Character> all = cast.characters();
  for (int i = 0; i < std::ssize(all); ++i) {
    const Walker& body = cast.body_of(all[i]);
    StageScratch::Crowd& crowd = scratch.crowds[all[i].traits.team];
    crowd.bodies.push_back(
        {.position = body.position, .velocity = body.velocity, .radius = body.radius, .speed = body.speed});
    crowd.indices.push_back(i);
    range = std::max({range, all[i].traits.sight, cast.eyes_of(all[i]).close_range});
  }
  for (int i = 0; i < std::ssize(cast.scenery.items); ++i) {
    scratch.crowds.back().bodies.push_back({.position = cast.scenery.items[i].position, .radius = 0});
    scratch.crowds.back().indices.push_back(i);
  }
  for (StageScratch::Crowd& crowd : scratch.crowds) {
    if (!crowd.bodies.empty()) crowd.grid.sort(crowd.bodies, range);
  }
}

void Stage::look(Character& character, std::vector<Presence>& others) {
  const Eyes eyes = cast.eyes_of(character);
  const Walker& body = cast.body_of(character);
  const double farthest = std::max(eyes.range, eyes.close_range);

  const auto first_unheeded = std::ssize(scratch.unheeded);
  others.clear();
  for (const StageScratch::Crowd& crowd : scratch.crowds) {
    if (crowd.bodies.empty()) continue;
    const bool are_items = &crowd == &scratch.crowds.back();
    const auto team = static_cast<int>(&crowd - scratch.crowds.data());
    if (!are_items && cast.stance(character.traits.team, team) != Stance::hostile) continue;
    crowd.grid.for_each_near(eyes.position, [&](int place) {
      const Body& other = crowd.bodies[place];
      const int index = crowd.indices[place];
      const double away = distance(other.position, eyes.position);
      if (away - other.radius <= farthest) {
        const int id = are_items ? cast.scenery.items[index].sighting_id() : cast.traffic.walkers()[index].id;
        others.push_back({id, other.position, other.velocity, other.radius});
      }
      const double gap = away - other.radius - body.radius;
      const bool is_felt = gap < body.speed * brushing_seconds;
      if (!are_items && !is_felt && away - other.radius < AvoidanceSettings().range)
        scratch.unheeded.push_back({character.id, cast.traffic.walkers()[index].id});
    });
  }
  const Attention attention{character.traits.notice, settings.seconds_to_forget};
  if (!others.empty()) {
    const Vision vision = vision_of(character);
    std::erase_if(others, [&](const Presence& one) { return !vision.sees_body(one.position, one.radius); });
  }
  character.memory.take_in(others, attention, seconds_a_tick());
  // It steers round those that it sees. To swerve for the others would be to know of them.
  const auto is_seen = [&](Unheeded pair) { return character.memory.has_in_view(pair.other); };
  scratch.unheeded.erase(
      std::remove_if(scratch.unheeded.begin() + first_unheeded, scratch.unheeded.end(), is_seen),
      scratch.unheeded.end());
}

void Stage::listen() {
  const std::span<Character> all = cast.characters();
  for (const Noise& noise : cast.noises) {
    if (noise.seconds_ago > 0) continue;
    std::optional<Earshot> earshot;  // Most noises have nobody near.
    const auto offer = [&](Character& character, Vec2 ears) {
      constexpr double rounding = 1.5;  // An earshot runs from cell to cell.
      if (distance(ears, noise.position) > std::min(noise.loudness, character.traits.hearing) + rounding)
        return;
      if (!earshot) earshot.emplace(opaque(), noise.position, noise.loudness);
      const double travelled = noise.loudness - earshot->strength_at(ears).value_or(0);
      if (character.traits.hearing > 0 && travelled <= character.traits.hearing)
        character.memory.listen(ears, noise.position, *earshot);
    };
    for (int team = 0; team < team_count; ++team) {
      const StageScratch::Crowd& crowd = scratch.crowds[team];
      const bool has_maker = noise.team >= 0 && noise.team < team_count;
      if (crowd.bodies.empty() || (has_maker && cast.stance(team, noise.team) != Stance::hostile)) continue;
      crowd.grid.for_each_within(noise.position, noise.loudness + 2, [&](int place) {
        offer(all[crowd.indices[place]], crowd.bodies[place].position);
      });
    }
  }
}

void Stage::sense() {
  if (!has_own_physics()) cast.traffic.settle(walkable(), scratch.traffic);
  sort_crowds();
  scratch.unheeded.clear();
  std::vector<Presence> others;
  const double seconds = seconds_a_tick();
  for (Character& character : cast.characters()) {
    look(character, others);
    for (Signal& signal : character.signals) signal.seconds_ago += seconds;
    std::erase_if(character.signals,
                  [this](const Signal& one) { return one.seconds_ago > settings.seconds_to_forget; });
    character.activity = character.order.lasts ? Activity::walking : Activity::idle;
  }
  listen();
  for (Noise& noise : cast.noises) noise.seconds_ago += seconds;
  std::erase_if(cast.noises, [](const Noise& noise) { return noise.seconds_ago > noise_shown_seconds; });
}

void Stage::carry_out_order(Character& character) {
  Order& order = character.order;
  if (order.kind == Order::Kind::none) return;
  const Walker& body = cast.body_of(character);
  const bool has_ended = order.kind == Order::Kind::go && body.errand != Errand::under_way;
  const bool has_lapsed = !order.is_fresh && (!order.lasts || has_ended);
  order.is_fresh = false;
  if (has_lapsed) {
    order = {};
    return cast.traffic.stop(character.id);
  }
  const int cost = std::max(walkable().at(cell_at(body.position)), ground);
  const bool heads_out = dot(order.aim, body.position - bounds().centre()) > 0;
  if (order.kind == Order::Kind::steer && body.is_solid && heads_out && is_off_the_open_floor(body.position))
    return cast.traffic.stop(character.id);
  if (order.kind == Order::Kind::steer)
    return cast.traffic.steer(character.id, limited(order.aim, body.speed * order.pace) / cost,
                              order.tolerance, order.ignores_others);
  if (body.pace != order.pace / cost) cast.traffic.set_pace(character.id, order.pace / cost);
}

void Stage::follow_through(Character& character) {
  const double seconds = seconds_a_tick();
  const Walker& body = cast.body_of(character);
  const double pace = length(body.velocity) / body.speed;
  const Vec2 gaze = std::exchange(character.gaze, {});
  const Vec2 wanted = gaze != Vec2() ? gaze : pace > slowest_that_turns ? body.velocity : Vec2();
  if (wanted != Vec2() && !has_own_physics())
    character.facing = math::turn_toward(character.facing, wanted, turn_radians_a_second * seconds);
  for (double* timer : {&character.cooldown, &character.tagged_for, &character.says_for, &character.stride})
    count_down(*timer, seconds);
  if (character.claim.is_held) keep_or_drop_claim(character, body.position, seconds);
  if (pace > quiet_pace && character.stride == 0 && settings.footsteps > 0) {
    make_noise(body.position, settings.footsteps * std::min(pace, 1.0), character.traits.team);
    character.stride = stride_seconds;
  }
}

void Stage::work_doors() {
  constexpr double room_to_shut = 0.75;
  for (Door& door : cast.scenery.doors) {
    if (door.state != Door::State::open || door.shuts_after <= 0) continue;
    door.open_for += seconds_a_tick();
    if (door.open_for >= door.shuts_after && !is_occupied(door, room_to_shut))
      set_door(door, Door::State::shut, nullptr);
  }
  if (opaque() == walkable()) return;
  for (const Character& character : cast.characters()) {
    const Walker& body = cast.body_of(character);
    const Vec2 ahead = body.position + body.velocity * door_warning_seconds;
    if (can_slide(opaque(), body.position, ahead, body.radius)) continue;
    for (Door& door : cast.scenery.doors) {
      const auto touches = [&](Vec2 at) {
        return distance(at, door.bounds().clamp(at)) < body.radius - 2 * wall_slack;
      };
      const bool is_walked_into =
          touches(body.position) || touches(ahead) || touches(lerp(body.position, ahead, 0.5));
      if (door.state == Door::State::shut && is_walked_into) set_door(door, Door::State::open, &character);
    }
  }
}

void Stage::move() {
  if (!has_own_physics()) {
    for (Character& character : cast.characters()) carry_out_order(character);
    cast.traffic.step(walkable(), scratch.traffic, settings.traffic, scratch.unheeded);
    for (const int id : scratch.traffic.landed) {
      for (Character& watcher : cast.characters())
        watcher.memory.watch_leave(id, cast.traffic.walker(id).position);
    }
  }
  scratch.unheeded.clear();
  for (Character& character : cast.characters()) follow_through(character);
  for (Item& item : cast.scenery.items) {
    if (const Character* carrier = find(item.carrier)) item.position = cast.body_of(*carrier).position;
  }
  work_doors();
}

}  // namespace sandpit::agents
