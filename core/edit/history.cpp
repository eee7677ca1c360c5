#include "sandpit/core/edit/history.hpp"

#include "sandpit/core/edit/detail/name_spans.hpp"
#include "sandpit/core/edit/rename.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/work.hpp"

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

bool gives_a_name(const Event& event) {
  const std::optional<SetProperty> set = command_of<SetProperty>(event);
  return set && (set->property == "name" || set->property == first_name_property);
}

/// Adds the work that is `past` to the start of `document`. A thing that a script makes is not there yet, so
/// the events that give it its name cannot move. Those are returned.
Events move_to_start(std::span<const std::shared_ptr<const Event>> past, Document& document) {
  Scratch scratch;
  std::unique_ptr<World> world;
  if (std::ranges::any_of(past, [](const auto& event) { return event->tick > 0 && gives_a_name(*event); })) {
    world = document.scene->make(document.setup);
    world->start(scratch);
  }
  Events unmoved;
  for (const auto& event : past) {
    if (!is_work(*event) || is_set(*event)) continue;
    bool can_move = true;
    try {
      if (world) world->apply(*event, scratch);
    } catch (const InputError&) {
      can_move = !gives_a_name(*event);
    }
    if (can_move) {
      document.events.push_back(restamped(event, 0));
    } else {
      unmoved.push_back(event);
    }
  }
  return unmoved;
}

}  // namespace

History::Step History::events_step(std::string label, std::size_t kept) const {
  const Events& events = timeline_.events();
  return {std::move(label), revision_, timeline_.tick(), kept,
          Events(events.begin() + static_cast<std::ptrdiff_t>(kept), events.end())};
}

/// Whether `event` makes the one at `index` moot, as the next position of a drag does.
bool History::supersedes(const Event& event, std::size_t index) const {
  const Event& earlier = *timeline_.events()[index];
  return event.spec->role == EventRole::placement && earlier.tick == event.tick &&
         have_one_subject(earlier, event);
}

Events History::later_events_outliving(const Event& edit) const {
  const Events& events = timeline_.events();
  // Otherwise an older value would come back a few ticks on, and undo the fix.
  const bool replaces_later_ones = edit.spec->is_code || (is_set(edit) && !keeps_later_events_);
  Events outliving;
  for (const auto& later : std::span(events).subspan(count_through(events, timeline_.tick()))) {
    const bool is_replaced = replaces_later_ones && have_one_subject(*later, edit);
    if (!is_replaced && (keeps_later_events_ || is_work(*later))) outliving.push_back(later);
  }
  return outliving;
}

void History::edit(const Value& command, Gesture gesture) {
  const SceneInfo& info = timeline_.world().info();
  Warnings ignored;
  Event event = info.read_event(command, timeline_.tick(), ignored);
  if (const auto set = command_of<SetParam>(event)) {
    const std::size_t index = index_of_param(info.params, set->parameter);
    if (timeline_.world().params()[index] == set->value) return;
    if (info.params[index].restarts) {
      Document document = restarted();
      document.setup.params[index] = set->value;
      return replace(std::move(document), event.summary(), gesture);
    }
  }
  if (detail::is_rename(event)) {
    const Rename rename{names_from(event.field("name")).front(), event.field("value").as_text()};
    if (rename.from == rename.to) return;
    return replace(plan_renaming(timeline_, {rename}).document, "rename " + rename.from);
  }
  const Events later = later_events_outliving(event);
  add(std::move(event), gesture);
  if (!later.empty()) timeline_.rewrite(timeline_.events().size(), later, timeline_.tick());
}

void History::add(Event event, Gesture gesture) {
  const std::size_t now = count_through(timeline_.events(), timeline_.tick());
  if (continues(gesture) && !undo_.back().document && now > undo_.back().kept) {
    if (supersedes(event, now - 1)) {
      timeline_.world().clone()->apply(event, timeline_.scratch());  // Throws before the last one is gone.
      undo_.back().label = event.summary();
      timeline_.rewrite(now - 1, {}, timeline_.tick());
    }
    timeline_.append(std::move(event));
    return record(std::nullopt, gesture);
  }
  // A script that failed to load is as if it had never been, so that the trees which it broke carry on.
  const bool mends =
      event.spec->is_code && timeline_.world().fault() != nullptr && now > 0 && supersedes(event, now - 1);
  Step step = events_step(event.summary(), mends ? now - 1 : now);
  if (mends) timeline_.rewrite(now - 1, {}, timeline_.tick());
  timeline_.mark();
  timeline_.append(std::move(event));
  record(std::move(step), gesture);
}

bool History::bring_code_back() {
  const Tick tick = timeline_.tick();
  Events tail = newest_code_after(timeline_.events(), tick);
  if (tail.empty()) return false;
  for (auto& edit : tail) edit = restamped(edit, tick);
  Step step = events_step("use the newest code", count_through(timeline_.events(), tick));
  for (const auto& later : step.tail) {
    if (!later->spec->is_code) tail.push_back(later);
  }
  timeline_.rewrite(step.kept, tail, tick);
  record(std::move(step), 0);
  return true;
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

void History::amend_marks(Marks marks) {
  if (!undo_.empty() && !undo_.back().amended_marks) undo_.back().amended_marks = timeline_.document().marks;
  timeline_.set_marks(std::move(marks));
}

Document History::restarted() const {
  const Document& now = timeline_.document();
  Document document{.scene = now.scene, .setup = now.setup, .marks = now.marks};
  document.take_params_of(timeline_.world());
  const std::size_t past = count_through(now.events, timeline_.tick());
  const Events unmoved = move_to_start(std::span(now.events).first(past), document);
  for (const auto& edit : newest_code_after(now.events, timeline_.tick()))
    document.events.push_back(restamped(edit, 0));
  for (const auto& event : unmoved) document.insert(*event);
  for (const auto& event : std::span(now.events).subspan(past)) {
    if (is_work(*event) && !event->spec->is_code) document.events.push_back(event);
  }
  return document;
}

void History::record(std::optional<Step> step, Gesture gesture) {
  revision_ = ++revisions_made_;
  if (step) undo_.emplace_back(std::move(*step)).id = revision_;
  if (undo_.size() > most_undo_steps) {
    last_forgotten_step_ = undo_.front().id;
    undo_.pop_front();
  }
  redo_.clear();
  gesture_ = gesture;
}

bool History::is_in_effect(std::uint64_t step) const {
  return step <= last_forgotten_step_ || std::ranges::binary_search(undo_, step, {}, &Step::id);
}

void History::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  const Step& step = from.back();
  Step back = events_step(step.label, step.document || step.marks ? timeline_.events().size() : step.kept);
  back.id = step.id;
  if (step.amended_marks) back.amended_marks = timeline_.document().marks;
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
  if (step.amended_marks) timeline_.set_marks(*step.amended_marks);
  revision_ = step.revision;
  gesture_ = 0;
  from.pop_back();
  to.push_back(std::move(back));
}

}  // namespace sandpit::sim
