#include "sandpit/core/sim/history.hpp"

#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::sim {
namespace {

constexpr std::size_t most_undo_steps = 10'000;

bool is_set(const Event& event) { return event.spec->name == SetParam::name; }

/// A restart moves events to tick 0, where some make no sense: one may name a body by a place that it has not
/// reached.
void drop_refused_events(Document& document) {
  if (document.events.empty()) return;
  Scratch scratch;
  const std::unique_ptr<World> world = document.scene->make(document.setup);
  world->start(scratch);
  Events kept;
  for (const auto& event : document.events) {
    try {
      if (event->tick == 0) world->apply(*event, scratch);
    } catch (const InputError&) {
      continue;
    }
    kept.push_back(event);
  }
  document.events = std::move(kept);
}

}  // namespace

History::Step History::events_step(std::string label, std::size_t kept) const {
  const Events& events = timeline_.events();
  return {std::move(label), revision_, timeline_.tick(), kept,
          Events(events.begin() + static_cast<std::ptrdiff_t>(kept), events.end())};
}

bool History::supersedes_last(const Event& event) const {
  if (event.spec->role != EventRole::placement || timeline_.events().empty()) return false;
  const Event& last = *timeline_.events().back();
  return last.tick == event.tick && last.spec == event.spec &&
         (event.spec->fields[0].name != "name" || last.values[0] == event.values[0]);
}

void History::edit(const Value& command, Gesture gesture) {
  const SceneInfo& info = timeline_.world().info();
  Warnings ignored;
  Event event = info.read_event(command, timeline_.tick(), ignored);
  if (is_set(event)) {
    const std::size_t index = index_of_param(info.params, event.values[0].as_text());
    if (timeline_.world().params()[index] == event.values[1]) return;
    if (info.params[index].restarts) {
      Document document = restarted();
      document.setup.params[index] = event.values[1];
      return replace(std::move(document), event.summary(), gesture);
    }
  }

  const Events& events = timeline_.events();
  const std::size_t now = count_through(events, timeline_.tick());
  if (!keeps_later_events_ || now == events.size()) return add(std::move(event), gesture);
  const Events later(events.begin() + static_cast<std::ptrdiff_t>(now), events.end());
  timeline_.world().clone()->apply(event, timeline_.scratch());  // Throws before they are gone.
  if (continues(gesture)) timeline_.rewrite(now, {}, timeline_.tick());
  add(std::move(event), gesture);
  timeline_.rewrite(events.size(), later, timeline_.tick());
}

void History::add(Event event, Gesture gesture) {
  if (continues(gesture) && !undo_.back().document) {
    if (supersedes_last(event)) {
      timeline_.world().clone()->apply(event, timeline_.scratch());  // Throws before the last one is gone.
      undo_.back().label = event.summary();
      timeline_.rewrite(timeline_.events().size() - 1, {}, timeline_.tick());
    }
    timeline_.append(std::move(event));
    return record(std::nullopt, gesture);
  }
  Step step = events_step(event.summary(), count_through(timeline_.events(), timeline_.tick()));
  timeline_.mark();
  timeline_.append(std::move(event));
  record(std::move(step), gesture);
}

void History::replace(Document document, std::string label, Gesture gesture) {
  std::optional<Step> step;
  if (!continues(gesture) || !undo_.back().document) {
    step = Step{std::move(label), revision_, timeline_.tick(), 0, {}, timeline_.document()};
  }
  if (!document.saved.world) drop_refused_events(document);
  timeline_.replace(std::move(document));
  record(std::move(step), gesture);
}

void History::set_marks(Marks marks, std::string label) {
  record(Step{.label = std::move(label), .revision = revision_, .marks = timeline_.document().marks}, 0);
  timeline_.set_marks(std::move(marks));
}

Document History::restarted() const {
  const Document& now = timeline_.document();
  Document document{.scene = now.scene, .setup = now.setup, .marks = now.marks};
  document.setup.params = timeline_.world().params();
  for (const auto& event : now.events) {
    if (event->tick > timeline_.tick()) break;
    if (event->spec->role == EventRole::play || is_set(*event)) continue;
    document.events.push_back(
        event->tick == 0 ? event : std::make_shared<const Event>(Event{0, event->spec, event->values}));
  }
  return document;
}

void History::record(std::optional<Step> step, Gesture gesture) {
  if (step) undo_.push_back(std::move(*step));
  if (undo_.size() > most_undo_steps) undo_.pop_front();
  redo_.clear();
  gesture_ = gesture;
  revision_ = ++revisions_made_;
}

void History::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  const Step& step = from.back();
  Step back = events_step(step.label, step.document || step.marks ? timeline_.events().size() : step.kept);
  if (step.marks) {
    back.marks = timeline_.document().marks;
    timeline_.set_marks(*step.marks);
  } else if (step.document) {
    back.document = timeline_.document();
    Document document = *step.document;
    document.tick = step.tick;
    timeline_.replace(std::move(document));
  } else {
    timeline_.rewrite(step.kept, step.tail, step.tick);
  }
  revision_ = step.revision;
  gesture_ = 0;
  from.pop_back();
  to.push_back(std::move(back));
}

}  // namespace sandpit::sim
