#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::sim {

Timeline::Timeline(Document document, Complaint complain, std::size_t keyframe_budget) {
  run_->complain = std::move(complain);
  run_->keyframes.set_budget(keyframe_budget);
  replace(std::move(document));
}

void Timeline::replace(Document document) {
  if (document.scene != run_->document.scene) run_->scratch.reset();
  run_->document = std::move(document);
  run_->keyframes.clear();
  source_ = run_->document.setup.tape ? playback_of(*run_) : simulation_of(*run_);
  seek(run_->document.tick);
}

Document Timeline::snapshot() const {
  Document saved = document();
  saved.tick = tick();
  saved.saved = source_->saved_state();
  return saved;
}

void Timeline::insert(Event event) {
  const std::size_t index = count_through(events(), event.tick);
  Events tail{std::make_shared<const Event>(std::move(event))};
  tail.insert(tail.end(), events().begin() + static_cast<std::ptrdiff_t>(index), events().end());
  rewrite(index, tail, tick());
}

}  // namespace sandpit::sim
