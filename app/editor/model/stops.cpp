#include "app/editor/model/stops.hpp"

#include "app/base/log.hpp"
#include "app/editor/model/backward_search.hpp"

namespace sandpit::app::editor {
namespace {

/// Nothing where there is only one that it could be.
std::string agent_note(sim::Timeline& timeline, int agent) {
  std::string note;
  if (timeline.world().population()->minds().size() < 2) return note;
  timeline.world().visit_agents(timeline.scratch(), [&](const sim::Agent& one) {
    if (one.id == agent) note = one.name.empty() ? cat(", for agent ", agent) : cat(", for ", one.name);
  });
  return note;
}

}  // namespace

const lab::Condition* Stops::condition() {
  const std::string& text = timeline_.document().marks.stop_when;
  const std::vector<sim::MetricSpec>& metrics = timeline_.world().info().metrics;
  if (text != condition_text_ || !std::ranges::equal(metrics_, metrics, {}, {}, &sim::MetricSpec::name)) {
    condition_text_ = text;
    metrics_ = names_of(metrics);
    condition_.reset();
    problem_.clear();
    try {
      if (!text.empty()) condition_.emplace(text, timeline_.world().info());
    } catch (const InputError& error) {
      problem_ = error.what();
    }
  }
  return condition_ ? &*condition_ : nullptr;
}

bool Stops::condition_holds() {
  try {
    return condition() != nullptr && condition()->holds(timeline_.world(), timeline_.scratch());
  } catch (const ScriptError&) {
    return false;  // The plot reads the same metrics, and reports it.
  }
}

std::optional<bt::Hit> Stops::breakpoint_hit() const {
  const sim::World& world = timeline_.world();
  if (world.forest() == nullptr) return std::nullopt;
  return bt::first_hit(timeline_.document().marks.breakpoints, *world.forest(), *world.population(),
                       world.tick());
}

bool Stops::report_breakpoint() {
  const auto hit = breakpoint_hit();
  if (!hit) return false;
  hit_ = *hit;
  ++hit_count_;
  log::info(cat("Breakpoint at tick ", timeline_.tick(), ": ", hit->breakpoint.summary(),
                agent_note(timeline_, hit->agent)));
  return true;
}

bool Stops::must_stop(bool held) {
  const bool is_at_breakpoint = report_breakpoint();
  const bool has_come_true = !held && condition_holds();
  if (has_come_true) log::info(cat("Stopped at tick ", timeline_.tick(), ": ", condition_text_));
  return is_at_breakpoint || has_come_true;
}

Search Stops::search_back() {
  // The condition comes true only at a tick whose predecessor was seen without it.
  const auto is_stop = [this, unheld_at = std::optional<sim::Tick>()](const sim::World& world) mutable {
    const bool holds = condition_holds();
    const bool comes_true =
        holds && (unheld_at == world.tick() - 1 || world.tick() == timeline_.first_tick());
    if (!holds) unheld_at = world.tick();
    return comes_true || breakpoint_hit().has_value();
  };
  const auto search = std::make_shared<BackwardSearch>(timeline_.tick(), is_stop);
  return {.advance = [this, search](const auto& interrupt) { return search->advance(timeline_, interrupt); },
          .conclude =
              [search] {
                if (!search->found()) log::warning("There was no breakpoint or stop before this tick.");
                return search->found();
              },
          .on_arrival = [this] { report_breakpoint(); }};
}

void Stops::show(Frame& frame) {
  frame.hit = hit_;
  frame.hit_count = hit_count_;
  frame.stop_problem = condition() == nullptr ? problem_ : "";
}

}  // namespace sandpit::app::editor
