#include "sandpit/core/runtime/reason.hpp"

#include <algorithm>

namespace sandpit::runtime {
namespace {

/// In the place of the active step, from an edit that has halted it until the next tick.
constexpr int halted_by_edit = -2;

/// The time is to a tenth of a second.
std::string with_time(const std::string& cause, double seconds_ago) {
  constexpr double tenths = 10;
  const double rounded = std::round(seconds_ago * tenths) / tenths;
  if (rounded == 0) return cause + " just now";
  const bool would_run_together = cause.find_last_of("0123456789") + 1 == cause.size();
  return cat(cause, would_run_together ? ", " : " ", rounded, " s ago");
}

}  // namespace

void Reason::follow(const bt::CauseFinder& finder, std::int64_t time) {
  const bt::Tree& tree = finder.view().tree;
  const bt::Mind& mind = finder.view().mind;
  const bool was_edited = active_ == halted_by_edit;
  const bool is_in_tree = active_ >= 0 && active_ < std::ssize(mind.nodes);
  if (!finder.has_carried_on() || !is_in_tree) *this = {};
  const int before = active_;
  active_ = bt::active_step(tree, mind);
  if (active_ == bt::no_step) return beginnings_.clear();
  has_run_ = (has_run_ && active_ == before) || mind.nodes[active_].status == bt::Status::running;
  if (active_ == before && !beginnings_.empty()) return;

  const std::vector<int> branches = bt::branches_to(tree, active_);
  const auto [first_gone, first_new] = std::ranges::mismatch(beginnings_, branches, {}, &Beginning::branch);
  beginnings_.erase(first_gone, beginnings_.end());
  if (first_new == branches.end()) return;
  const bt::Cause cause = was_edited ? bt::Cause{"its tree was edited", active_, mind.nodes[0].visited}
                                     : finder.cause_of(active_, before);
  const bt::Stamp ticks_ago = mind.nodes[0].visited - cause.when;
  // Stamps count the game's frames, so for a mind with a clock of its own only the latest can be timed.
  const bool has_time = cause.when != 0 && (mind.clock == 0 || ticks_ago <= 1);
  const std::int64_t when = !has_time ? always : mind.clock == 0 ? time - ticks_ago : time;
  for (const int branch : std::ranges::subrange(first_new, branches.end()))
    beginnings_.push_back({branch, cause.step, cause.text, when});
}

void Reason::follow_edit(const bt::Tree& tree, const bt::Mind& mind) {
  const bool has_lost_leaf = mind.leaf == bt::no_step || mind.nodes[mind.leaf].status == bt::Status::idle;
  if (has_lost_leaf && (!beginnings_.empty() || active_ == halted_by_edit)) {
    active_ = halted_by_edit;
    return beginnings_.clear();
  }
  active_ = bt::active_step(tree, mind);
  const std::vector<int> branches = bt::branches_to(tree, active_);
  if (branches.size() != beginnings_.size()) beginnings_.clear();
  for (std::size_t i = 0; i < beginnings_.size(); ++i) beginnings_[i].branch = branches[i];
}

sim::Picture::Notice Reason::sentence(std::string_view name, const bt::MindView& view, std::int64_t time,
                                      int ticks_per_second) const {
  const bt::NodeState& root = view.mind.nodes[0];
  if (active_ == halted_by_edit)
    return {cat(name, " was halted by an edit, and chooses anew on the next tick.")};
  if (root.visited == 0) return {cat(name, " is ready, and its tree has not run yet.")};
  if (root.status == bt::Status::idle)
    return {cat(name, " is halted, and its tree starts again on the next tick.")};
  const std::vector<int> branches = bt::branches_to(view.tree, bt::active_step(view.tree, view.mind));
  if (branches.empty()) {
    const bt::Cause cause = bt::outcome_of(view, 0);
    return {.text = cat(name, " has nothing to do, since ", cause.text, "."),
            .link = sim::NodeLink{view.mind.agent, cause.step}};
  }
  const std::string doing = cat(name, " is in ", bt::label_of(view.tree, branches.back()));
  if (beginnings_.empty() || beginnings_.back().branch != branches.back())
    return {.text = doing + ".", .link = sim::NodeLink{view.mind.agent, branches.back()}};
  const Beginning& beginning = beginnings_.back();
  if (beginning.time < 0 || beginning.time > time)
    return {.text = cat(doing, ", since ", beginning.text, "."),
            .link = sim::NodeLink{view.mind.agent, beginning.step}};
  const double seconds = static_cast<double>(time - beginning.time) / ticks_per_second;
  return {.text = cat(doing, ", since ", with_time(beginning.text, seconds), "."),
          .link = sim::NodeLink{view.mind.agent, beginning.step, beginning.time}};
}

bool Reason::is_running(const bt::Mind& mind) const {
  if (mind.leaf < 0) return false;
  const bt::Status status = mind.nodes[mind.leaf].status;
  return status == bt::Status::running || (status == bt::Status::success && mind.leaf == active_ && has_run_);
}

void Reason::Beginning::fields(Archive& a) {
  a("branch", branch);
  a("step", step);
  a("text", text);
  a("time", time);
}

void Reason::fields(Archive& a) {
  a.counter("doing", active_);
  const bool has_begun = a.has("beginnings", !beginnings_.empty());
  if (has_begun) {
    a.counter("beginnings", beginnings_);
    a.counter("has_run", has_run_);
  } else if (a.is_loading()) {
    beginnings_.clear();
    has_run_ = false;
  }
}

}  // namespace sandpit::runtime
