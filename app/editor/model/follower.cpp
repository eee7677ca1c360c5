#include "app/editor/model/follower.hpp"

#include "app/base/log.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double live_look_seconds = 0.015;
constexpr double idle_look_seconds = 0.2;

}  // namespace

Follower::Follower(sim::Timeline& timeline) : timeline_(timeline), tape_(timeline.document().setup.tape) {
  if (tape_) extent_ = tape_->extent();
}

std::optional<double> Follower::seconds_until_due() const {
  if (!extent_) return std::nullopt;
  if (!extent_->is_read) return 0;
  return (extent_->is_live ? live_look_seconds : idle_look_seconds) - since_looking_.seconds();
}

Follower::News Follower::keep_up(const sim::Interrupt& interrupt) {
  constexpr double slice_seconds = 0.012;
  if (!extent_ || seconds_until_due() > 0) return News::none;
  since_looking_.restart();
  tape_->look_again();
  tape_->read_to(sim::max_tick, [&] { return since_looking_.seconds() > slice_seconds || interrupt(); });
  const sim::Tape::Extent before = std::exchange(*extent_, tape_->extent());
  const bool has_restarted = extent_->restarts != before.restarts;
  if (has_restarted) log::info(cat(tape_->path(), " has been started anew."));
  if (*extent_ == before) return News::none;
  timeline_.seek(has_restarted ? 0
                               : timeline_.tick());  // Which also brings in the names that were just found.
  return has_restarted ? News::restart : News::more;
}

bool Follower::is_at_end() const {
  if (!tape_) return false;
  tape_->read_to(timeline_.tick() + 1, {});
  return timeline_.tick() >= tape_->extent().last();
}

double Follower::tick_length() const {
  constexpr double longest_wait_seconds = 5;
  if (!tape_) return sim::tick_seconds;
  if (is_at_end()) return 0;
  return std::clamp(tape_->seconds_at(timeline_.tick() + 1) - timeline_.world().seconds(), 0.0,
                    longest_wait_seconds);
}

}  // namespace sandpit::app::editor
