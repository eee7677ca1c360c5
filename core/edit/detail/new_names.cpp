#include "sandpit/core/edit/detail/new_names.hpp"

namespace sandpit::sim::detail {
namespace {

std::string ticks_text(const NameSpan& span) {
  if (span.end == never) return cat("from tick ", span.begin.tick, " on");
  if (span.is_momentary()) return cat("at tick ", span.begin.tick);
  return cat("from tick ", span.begin.tick, " to ", span.end.tick);
}

NameSet names_in_renames(const std::vector<Rename>& renames) {
  NameSet names;
  for (const Rename& rename : renames) names.insert({rename.from, rename.to});
  return names;
}

}  // namespace

NewNames::NewNames(Timeline& timeline, const std::vector<Rename>& renames, NameSet referred_to)
    : events_(timeline.events()),
      referred_to_(std::move(referred_to)),
      spans_(name_spans(timeline, names_in_renames(renames))),
      names_(names_of(spans_)) {
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    spans_by_name_[spans_[i].name].push_back(i);
    spans_by_thing_.emplace(spans_[i].thing, i);
  }
  for (const Rename& wanted : renames)
    rename(wanted, {timeline.tick(), count_through(events_, timeline.tick())});
  std::vector<const NameSpan*> renamed;
  for (const NameSpan& span : spans_) {
    if (of(span) != span.name) renamed.push_back(&span);
  }
  for (const NameSpan* span : renamed) make_room_for(*span);
}

const std::vector<std::size_t>& NewNames::bearers(const std::string& name) const {
  static const std::vector<std::size_t> none;
  const auto found = spans_by_name_.find(name);
  return found != spans_by_name_.end() ? found->second : none;
}

const NameSpan* NewNames::bearer(const std::string& name, Position position) const {
  const NameSpan* found = nullptr;
  for (const std::size_t index : bearers(name)) {
    if (found == nullptr || spans_[index].begin <= position) found = &spans_[index];
  }
  return found;
}

void NewNames::rename(const Rename& wanted, Position now) {
  const NameSpan* present = bearer(wanted.from, now);
  if (present == nullptr) throw InputError(cat("nothing is called ", quote(wanted.from)));
  given_.insert(wanted.to);
  followings_[wanted.from] = {wanted.to};
  names_[present - spans_.data()] = wanted.to;

  // One tree serves every tick, so what it calls by one name has to keep one name.
  bool has_namesakes = false;
  for (const std::size_t index : bearers(wanted.from)) {
    const NameSpan& other = spans_[index];
    if (other.thing == present->thing || other.is_momentary() || !referred_to_.contains(other.name)) continue;
    has_namesakes = true;
    names_[index] = wanted.to;
    notes_.push_back(cat("Another thing is called ", quote(other.name), " ", ticks_text(other),
                         ". The same references mean both, so it is renamed too."));
  }
  if (has_namesakes) return;

  // A `property` event may have renamed it in mid-run. It gets one name for the whole run.
  const auto [first, last] = spans_by_thing_.equal_range(present->thing);
  for (auto own = first; own != last; ++own) {
    const NameSpan& span = spans_[own->second];
    names_[own->second] = wanted.to;
    if (span.name == wanted.to) continue;
    const bool is_taken_later = bearers(span.name).back() != own->second;
    followings_.try_emplace(span.name,
                            Following{.to = wanted.to, .until = is_taken_later ? span.end : never});
  }
}

void NewNames::make_room_for(const NameSpan& span) {
  const std::string& wanted = of(span);
  for (const std::size_t index : bearers(wanted)) {
    const NameSpan& other = spans_[index];
    if (other.thing == span.thing || names_[index] != wanted) continue;
    // A thing that takes the place of one that has gone is meant to take over the references to it.
    const bool is_later = other.begin >= span.end;
    const bool would_be_confused = !other.is_momentary() && (referred_to_.contains(span.name) ||
                                                             (is_later && referred_to_.contains(wanted)));
    if (other.overlaps(span) || would_be_confused) displace(index);
  }
}

void NewNames::displace(std::size_t index) {
  const NameSpan& span = spans_[index];
  if (!span.event)
    throw InputError(
        cat("a script gives the name ", quote(span.name), " to something else, at tick ", span.begin.tick));
  // One that was placed and deleted within a tick never took part in the run.
  if (span.is_momentary()) {
    names_[index] = *given_.insert(unused_name(span.name)).first;
    return;
  }
  const auto [following, is_new] = followings_.try_emplace(span.name, Following{.is_offered = true});
  if (is_new) following->second.to = unused_name(span.name);
  names_[index] = following->second.is_offered ? following->second.to : unused_name(span.name);
  given_.insert(names_[index]);
  notes_.push_back(cat("Another thing is called ", quote(span.name), " ", ticks_text(span), ". It becomes ",
                       quote(names_[index]), "."));
}

std::string NewNames::unused_name(const std::string& stem) const {
  for (int number = 2;; ++number) {
    const NameSet name{cat(stem, " (", number, ")")};
    const auto is_in_event = [&name](const auto& event) {
      return std::ranges::any_of(event->values,
                                 [&name](const Value& value) { return mentions(value, name); });
    };
    const std::string& text = *name.begin();
    if (!given_.contains(text) && bearers(text).empty() && std::ranges::none_of(events_, is_in_event))
      return text;
  }
}

}  // namespace sandpit::sim::detail
