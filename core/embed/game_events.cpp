#include "sandpit/core/embed/game_events.hpp"

namespace sandpit::embed {
namespace {

std::optional<Vec2> position_of(const runtime::State& state, int agent) {
  const agents::Walker* body = agents::find_walker(state.cast.traffic.walkers(), agent);
  return body != nullptr ? std::optional(body->position) : std::nullopt;
}

/// A tree ends an errand as soon as it is near enough, which is before the walker itself would.
bool has_reached_its_goal(const agents::Walker& body) {
  if (body.errand != agents::Errand::under_way) return body.errand == agents::Errand::arrived;
  if (body.gathering.has_spot) return false;
  return distance(body.position, body.goal) <= body.tolerance ||
         (body.gathering.is_wanted && body.gathering.area.contains(body.position));
}

}  // namespace

void GameEvents::add(GameEvent event) {
  if (waiting_.size() == most_waiting) waiting_.pop_front();
  waiting_.push_back(std::move(event));
}

std::optional<GameEvent> GameEvents::take() {
  if (waiting_.empty()) return std::nullopt;
  GameEvent oldest = std::move(waiting_.front());
  waiting_.pop_front();
  return oldest;
}

void GameEvents::tell(Kind kind, int agent, int other, std::string text) {
  add({kind, tick_, agent, other, position_of(*state_, agent), std::move(text)});
}

void GameEvents::note_deed(const runtime::State& state, const agents::Deed& deed) {
  GameEvent event{
      .kind = static_cast<Kind>(deed.kind), .agent = deed.by, .other = deed.to, .text = deed.name};
  if (event.kind == Kind::death) {
    std::swap(event.agent, event.other);
    if (const std::optional<std::size_t> index = state.cast.index_of(event.agent))
      event.text = state.cast.characters()[*index].name;
  }
  const agents::Door* door =
      event.kind == Kind::door ? agents::named(state.cast.scenery.doors, deed.name) : nullptr;
  event.position = door != nullptr ? door->bounds().centre() : position_of(state, event.agent);
  deeds_.push_back(std::move(event));
}

void GameEvents::tell_newcomers() {
  const std::span<const agents::Character> all = state_->cast.characters();
  for (auto one = std::ranges::lower_bound(all, next_id_, {}, &agents::Character::id); one != all.end();
       ++one) {
    names_.emplace_hint(names_.end(), one->id, one->name);
    tell(Kind::spawned, one->id, agents::nobody, one->name);
  }
  next_id_ = state_->cast.traffic.next_id();
}

void GameEvents::tell_departures() {
  const std::span<const agents::Character> all = state_->cast.characters();
  auto present = all.begin();
  for (auto known = names_.begin(); known != names_.end() && names_.size() > all.size();) {
    if (present != all.end() && present->id == known->first) {
      ++present;
      ++known;
    } else {
      tell(Kind::removed, known->first, agents::nobody, std::move(known->second));
      known = names_.erase(known);
    }
  }
}

void GameEvents::tell_senses_and_words() {
  std::vector<Sight> sights;
  std::vector<Words> words;
  for (const agents::Character& one : state_->cast.characters()) {
    for (const agents::Sighting& seen : one.memory.sightings()) {
      if (seen.is_agent_in_sight()) sights.emplace_back(one.id, seen.id);
    }
    const agents::HeardNoise* noise = one.memory.last_noise();
    if (noise != nullptr && noise->seconds_ago == 0)
      add({Kind::heard, tick_, one.id, agents::nobody, noise->position});
    if (one.says_for > 0) words.emplace_back(one.id, one.says);
  }
  for (const Sight& sight : sights_) {
    if (!std::ranges::binary_search(sights, sight)) tell(Kind::lost, sight.first, sight.second);
  }
  for (const Sight& sight : sights) {
    if (!std::ranges::binary_search(sights_, sight)) tell(Kind::noticed, sight.first, sight.second);
  }
  for (const Words& said : words) {
    if (!std::ranges::binary_search(words_, said)) tell(Kind::said, said.first, agents::nobody, said.second);
  }
  sights_ = std::move(sights);
  words_ = std::move(words);
}

void GameEvents::tell_arrivals() {
  std::vector<Order> fulfilled;
  for (const agents::Walker& body : state_->cast.traffic.walkers()) {
    if (!has_reached_its_goal(body)) continue;
    fulfilled.emplace_back(body.id, body.since);
    if (!std::ranges::binary_search(fulfilled_, fulfilled.back())) tell(Kind::arrived, body.id);
  }
  fulfilled_ = std::move(fulfilled);
}

void GameEvents::tell_crossings() {
  std::map<int, MapLink> crossings;
  for (const agents::Walker& body : state_->cast.traffic.walkers()) {
    const auto before = crossings_.find(body.id);
    const bool was_on_link = before != crossings_.end();
    const bool is_on_the_same = was_on_link && body.is_on_link() && before->second == body.crossing.link;
    if (was_on_link && !is_on_the_same)
      tell(Kind::link_left, body.id, agents::nobody, std::string(before->second.kind_name()));
    if (!body.is_on_link()) continue;
    const MapLink& link = crossings.emplace(body.id, body.crossing.link).first->second;
    if (!is_on_the_same)
      add({Kind::link_entered, tick_, body.id, agents::nobody, centre_of(link.to),
           std::string(link.kind_name())});
  }
  crossings_ = std::move(crossings);
}

void GameEvents::tell_puts() {
  for (auto known = external_.begin(); known != external_.end();) {
    const agents::Walker* body = agents::find_walker(state_->cast.traffic.walkers(), known->first);
    if (body == nullptr || !body->is_external) {
      known = external_.erase(known);
      continue;
    }
    if (body->position != known->second) tell(Kind::put, body->id);
    known->second = body->position;
    ++known;
  }
}

void GameEvents::before_tick(const runtime::State& state) {
  state_ = &state;
  tell_newcomers();
}

void GameEvents::after_tick(const runtime::State& state, sim::Tick tick) {
  if (was_over_) return;  // Nothing moves any more, so a last noise would be heard for ever.
  state_ = &state;
  tick_ = tick;
  tell_newcomers();
  tell_senses_and_words();
  tell_crossings();
  tell_arrivals();
  for (GameEvent& deed : deeds_) {
    deed.tick = tick;
    add(std::move(deed));
  }
  deeds_.clear();
  tell_puts();
  tell_departures();
  if (state.is_over) tell(Kind::over, agents::nobody, agents::nobody, state.ending);
  was_over_ = state.is_over;
}

void GameEvents::start_at(const runtime::State& state, sim::Tick tick) {
  state_ = &state;
  tick_ = tick;
  const auto has_id = [](const auto& known, const agents::Character& one) {
    return known.first == one.id && known.second == one.name;
  };
  if (!std::ranges::equal(names_, state.cast.characters(), has_id)) {
    names_.clear();
    next_id_ = 0;
  }
  tell_newcomers();
  tell_senses_and_words();
  tell_crossings();
  tell_arrivals();
  external_.clear();
  for (const agents::Walker& body : state.cast.traffic.walkers()) {
    if (body.is_external) external_.emplace(body.id, body.position);
  }
  was_over_ = state.is_over;
  deeds_.clear();
  waiting_.clear();
}

}  // namespace sandpit::embed
