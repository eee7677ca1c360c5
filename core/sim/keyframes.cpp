#include "sandpit/core/sim/keyframes.hpp"

#include <limits>

namespace sandpit::sim {
namespace {

/// Small states would otherwise pile up for hours before they met the budget.
constexpr std::size_t most_frames = 1024;

Fields fields_of(const World& world) {
  return [&world](Archive& archive) { world.show_fields(archive); };
}

/// The work of replaying, counting an event as a tick.
double span_between(Position a, Position b) {
  const auto measure = [](Position p) {
    return static_cast<double>(p.tick) + static_cast<double>(p.events_applied);
  };
  return std::abs(measure(a) - measure(b));
}

}  // namespace

void Keyframes::set_budget(std::size_t bytes) {
  budget_ = bytes;
  thin_out();
}

void Keyframes::add(Position position, const World& world) {
  newest_ = position;
  if (frames_.contains(position)) return;
  const World& copy = *frames_.emplace(position, world.clone()).first->second;
  ledger_.add(fields_of(copy));
  own_bytes_ += copy.own_bytes();
  thin_out();
}

void Keyframes::thin_out() {
  while (!frames_.empty() && (bytes() > budget_ || frames_.size() > most_frames)) {
    // Drop the one that leaves the smallest gap for its distance from the newest. Gaps then grow with
    // distance, so going back costs a fixed share of the way gone.
    auto victim = frames_.begin();
    double smallest = std::numeric_limits<double>::infinity();
    Position previous;
    for (auto frame = frames_.begin(); frame != frames_.end(); previous = frame->first, ++frame) {
      if (frame->first == newest_) continue;
      const auto next = std::next(frame);
      const double distance = span_between(frame->first, newest_);
      const double gap = next == frames_.end() ? 2 * span_between(previous, frame->first)
                                               : span_between(previous, next->first);
      if (gap / (distance + 1) >= smallest) continue;
      smallest = gap / (distance + 1);
      victim = frame;
    }
    erase(victim);
  }
}

Keyframes::Frames::iterator Keyframes::erase(Frames::iterator frame) {
  ledger_.remove(fields_of(*frame->second));
  own_bytes_ -= frame->second->own_bytes();
  return frames_.erase(frame);
}

Keyframe Keyframes::before(Position position) const {
  auto frame = frames_.upper_bound(position);
  if (frame == frames_.begin()) return {};
  --frame;
  return {frame->first, frame->second};
}

void Keyframes::invalidate(std::size_t index, Tick tick) {
  while (!frames_.empty()) {
    const auto last = std::prev(frames_.end());
    if (last->first.events_applied <= index && last->first.tick <= tick) return;
    erase(last);
  }
}

void Keyframes::clear() {
  while (!frames_.empty()) erase(frames_.begin());
}

std::vector<Tick> Keyframes::ticks() const {
  std::vector<Tick> all;
  all.reserve(frames_.size());
  for (const auto& frame : frames_) all.push_back(frame.first.tick);
  return all;
}

}  // namespace sandpit::sim
