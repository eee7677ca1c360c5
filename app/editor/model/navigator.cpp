#include "app/editor/model/navigator.hpp"

#include <utility>

namespace sandpit::app::editor {

void Navigator::seek(sim::Tick tick) {
  destination_ = std::max(tick, timeline_.first_tick());
  search_.reset();
  on_arrival_ = {};
}

void Navigator::start(Search search) {
  cancel();
  destination_ = timeline_.tick();
  search_ = std::move(search);
}

void Navigator::cancel() {
  cancel_search();
  destination_.reset();
  on_arrival_ = {};
}

void Navigator::cancel_search() {
  if (!search_) return;
  search_.reset();
  timeline_.seek(*std::exchange(destination_, std::nullopt));
}

void Navigator::advance(const sim::Interrupt& interrupt) {
  if (search_) {
    if (!search_->advance(interrupt)) return;
    if (const std::optional<sim::Tick> found = search_->conclude()) {
      destination_ = found;
      on_arrival_ = search_->on_arrival;
    }
    search_.reset();
  }
  if (!destination_ || !timeline_.seek(*destination_, interrupt)) return;
  destination_.reset();
  if (const auto arrive = std::exchange(on_arrival_, {})) arrive();
}

}  // namespace sandpit::app::editor
