#include "sandpit/core/edit/detail/name_spans.hpp"

#include <unordered_map>

#include "sandpit/core/edit/rename.hpp"
#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::sim::detail {
namespace {

/// A file may have an event at any tick. Those further ahead than this are applied without running up to
/// them.
constexpr Tick furthest_ahead = Tick{10} * 60 * ticks_per_second;

/// Runs a copy of a timeline's world, and notes the names that come and go.
class NameSurvey {
 public:
  /// With `sees_each_tick`, what scripts make gets its exact tick. Otherwise keyframes spare most of the run.
  NameSurvey(Timeline& timeline, const NameSet& names, bool sees_each_tick)
      : timeline_(timeline),
        names_(names),
        sees_each_tick_(sees_each_tick),
        world_(timeline.document().scene->make(timeline.document().setup)) {}

  std::vector<NameSpan> run() {
    const Events& events = timeline_.events();
    const std::size_t past = count_through(events, timeline_.tick());
    world_->start(scratch_);
    look({});
    for (std::size_t i = 0; i < past; ++i) pass(i);
    go_to({timeline_.tick(), past});
    look({});
    for (std::size_t i = past; i < events.size(); ++i) pass(i);
    return std::move(spans_);
  }

 private:
  bool may_give_or_take_a_name(const Event& event) const {
    if (!is_about_things(event) || event.spec->role != EventRole::setup) return false;
    const Value* name = field_of(event, "name");
    return (name != nullptr && *name == Value("")) || field_of(event, member_names_field) != nullptr ||
           std::ranges::any_of(event.values, [this](const Value& value) { return mentions(value, names_); });
  }

  void pass(std::size_t index) {
    const Event& event = *timeline_.events()[index];
    if (!may_give_or_take_a_name(event)) return;
    go_to({event.tick, index});
    look({});
    apply_next();
    look(index);
  }

  void apply_next() {
    try {
      world_->apply(*timeline_.events()[at_.events_applied++], scratch_);
    } catch (const InputError&) {
      return;  // A replay skips it too.
    }
  }

  void jump_to(const Keyframe& keyframe) {
    world_ = keyframe.world->clone();
    at_ = keyframe.position;
  }

  void go_to(Position target) {
    const Tick last_run = timeline_.tick() + furthest_ahead;
    const Keyframe& saved = timeline_.document().saved;
    if (!sees_each_tick_) {
      const Keyframe nearest = timeline_.keyframes().before(std::min(target, Position{last_run}));
      if (nearest.world && nearest.position > at_) jump_to(nearest);
      if (saved.world && saved.position > at_ && saved.position <= target) jump_to(saved);
    }
    while (at_ < target) {
      const Events& events = timeline_.events();
      const bool has_next = at_.events_applied < target.events_applied;
      const Tick due = has_next ? events[at_.events_applied]->tick : target.tick;
      if (at_.tick >= due) {
        apply_next();
      } else if (at_.tick >= last_run) {
        at_.tick = due;
      } else {
        world_->step(scratch_);
        ++at_.tick;
      }
      if (saved.world && saved.position == at_) jump_to(saved);  // It outranks the events.
      if (sees_each_tick_) look({});
    }
  }

  /// `event` has just been applied, and is the cause of whatever is new.
  void look(std::optional<std::size_t> event) {
    std::unordered_map<std::string, std::size_t> present;
    std::vector<Thing> newcomers;
    for (Thing& thing : world_->things(scratch_)) {
      const auto known = open_.find(thing.name);
      if (known != open_.end() && spans_[known->second].agent == thing.agent) {
        present.insert(open_.extract(known));
      } else {
        newcomers.push_back(std::move(thing));
      }
    }
    for (const auto& gone : open_) spans_[gone.second].end = at_;
    const bool renames = event && is_rename(*timeline_.events()[*event]) && open_.size() == 1;
    for (const Thing& thing : newcomers) {
      present.emplace(thing.name, spans_.size());
      spans_.push_back({.name = thing.name,
                        .thing = renames ? spans_[open_.begin()->second].thing : spans_.size(),
                        .agent = thing.agent,
                        .begin = at_,
                        .event = event,
                        .is_first = !renames});
    }
    open_ = std::move(present);
  }

  Timeline& timeline_;
  const NameSet& names_;
  bool sees_each_tick_;
  Scratch scratch_;
  std::unique_ptr<World> world_;
  Position at_;
  std::vector<NameSpan> spans_;
  std::unordered_map<std::string, std::size_t> open_;  ///< The spans of the things that are there now.
};

/// Adds the names that a rename joins to any of them.
void add_other_names(const Events& events, NameSet& names) {
  for (std::size_t known = 0; known != names.size();) {
    known = names.size();
    for (const auto& event : events) {
      if (!is_rename(*event)) continue;
      const Names both{names_from(event->field("name")).front(), event->field("value").as_text()};
      if (names.contains(both[0]) || names.contains(both[1])) names.insert(both.begin(), both.end());
    }
  }
}

}  // namespace

std::vector<NameSpan> name_spans(Timeline& timeline, NameSet names) {
  add_other_names(timeline.events(), names);
  std::vector<NameSpan> spans = NameSurvey(timeline, names, false).run();
  const auto is_made_by_script = [&names](const NameSpan& span) {
    return !span.event && names.contains(span.name);
  };
  return std::ranges::any_of(spans, is_made_by_script) ? NameSurvey(timeline, names, true).run() : spans;
}

bool is_rename(const Event& event) {
  const std::optional<SetProperty> set = command_of<SetProperty>(event);
  if (!set || set->property != "name" || !set->value.is_text()) return false;
  const Value& things = set->things;
  return things.is_text() ||
         (things.is_array() && things.as_array().size() == 1 && things.as_array()[0].is_text());
}

const Value* field_of(const Event& event, std::string_view name) {
  const ParamSpecs& fields = event.spec->fields;
  const auto found = std::ranges::find(fields, name, &ParamSpec::name);
  return found == fields.end() ? nullptr : &event.values[found - fields.begin()];
}

bool is_about_things(const Event& event) {
  const EventSpec& spec = *event.spec;
  return !spec.is_code && !spec.edits_map && spec.name != SetParam::name && spec.name != SetNetwork::name;
}

}  // namespace sandpit::sim::detail
