#include "sandpit/core/lab/run.hpp"

#include <cmath>

namespace sandpit::lab {

Run::Run(const Plan& plan, std::int64_t number) : plan_(plan), row_{number, plan.experiment.seed_of(number)} {
  for (const Value& value : plan.experiment.values_of(number)) row_.values.push_back(plain_text(value));
}

bool Run::is_over() {
  return row_.tick >= plan_.experiment.ticks ||
         (plan_.ending && plan_.ending->holds(timeline_->world(), timeline_->scratch()));
}

void Run::note_tick() {
  constexpr std::size_t most_lines = 20;
  for (const std::string& line : timeline_->world().printed()) {
    if (printed_.size() < most_lines) printed_.push_back(line);
  }
  const std::vector<sim::Forfeit> forfeits = timeline_->world().forfeits();
  if (forfeits.empty()) return;
  row_.tick = timeline_->tick();
  throw InputError(forfeits.front().cause);
}

bool Run::play(const sim::Interrupt& interrupt) {
  if (!timeline_) {
    timeline_ = std::make_unique<sim::Timeline>(plan_.experiment.document_of(row_.run), nullptr, 0);
    note_tick();
  }
  while (!is_over()) {
    timeline_->step();
    note_tick();
    const sim::World& world = timeline_->world();
    missing_.insert(world.missing_things().begin(), world.missing_things().end());
    if (plan_.keeps_history)
      std::ranges::copy(world.metrics_named(plan_.metrics, timeline_->scratch()),
                        std::back_inserter(row_.history));
    ++row_.tick;
    if (interrupt()) return false;
  }
  return true;
}

void Run::forget_things_that_are_there(sim::Timeline& timeline) {
  std::erase_if(missing_, [&timeline](const sim::MissingThing& thing) {
    const Names names = timeline.world().names_of_kind(thing.kind, timeline.scratch());
    return thing.name.empty() ? !names.empty() : std::ranges::find(names, thing.name) != names.end();
  });
}

// Few runs come to a replay, so it costs less than if every run kept a list of all that it has ever had.
bool Run::look_back_for_missing_things(const sim::Interrupt& interrupt) {
  if (!replay_) {
    forget_things_that_are_there(*timeline_);
    const sim::Events& events = timeline_->events();
    for (const auto& later : std::span(events).subspan(sim::count_through(events, row_.tick))) {
      // The scene has this one too, although the run has ended before it was placed.
      const Value placed = later->to_value();
      const Value* name = later->spec->role == sim::EventRole::setup ? placed.find("name") : nullptr;
      std::erase_if(missing_, [name](const sim::MissingThing& thing) {
        return name != nullptr && *name == Value(thing.name);
      });
    }
    if (missing_.empty()) return true;
    replay_ = std::make_unique<sim::Timeline>(plan_.experiment.document_of(row_.run), nullptr, 0);
  }
  while (!missing_.empty() && replay_->tick() < row_.tick) {
    forget_things_that_are_there(*replay_);
    replay_->step();
    if (interrupt()) return false;
  }
  return true;
}

void Run::refuse_missing_things() const {
  Names sentences;
  for (const sim::MissingThing& thing : missing_) {
    const auto says_more = [&thing](const sim::MissingThing& other) {
      return other.name == thing.name && !other.kind.empty();
    };
    if (thing.kind.empty() && std::ranges::any_of(missing_, says_more)) continue;
    const std::string kind = thing.kind.empty() ? "thing" : thing.kind;
    const Names known = timeline_->world().names_of_kind(thing.kind, timeline_->scratch());
    sentences.push_back(thing.name.empty() ? cat("a node needs a ", kind, ", and the scene has none")
                                           : cat("a node names the ", unknown_name(kind, thing.name, known)));
  }
  if (!sentences.empty()) throw InputError(join(sentences, " | "));
}

bool Run::advance(const sim::Interrupt& interrupt) {
  try {
    if (!play(interrupt) || !look_back_for_missing_things(interrupt)) return false;
    refuse_missing_things();
    std::vector<double> last = timeline_->world().metrics_named(plan_.metrics, timeline_->scratch());
    if (std::ranges::any_of(last, [](double value) { return std::isinf(value); }))
      throw std::runtime_error("a metric is infinite");
    row_.metrics = std::move(last);
    row_.hash = timeline_->world().hash();
  } catch (const std::exception& error) {
    row_.error = cat("failed: ", error.what());
    std::ranges::replace(row_.error, '\n', ' ');
  }
  return true;
}

}  // namespace sandpit::lab
