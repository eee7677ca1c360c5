#include "sandpit/core/edit/deletion.hpp"

#include "sandpit/core/edit/detail/live_references.hpp"
#include "sandpit/core/edit/detail/name_spans.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {
namespace {

/// They would be skipped, or would bring a missing name back. They are at other ticks, so they are only
/// listed.
void list_later_events(Timeline& timeline, const NameSet& names, std::vector<Reference>& references) {
  const Events& events = timeline.events();
  for (const auto& event : std::span(events).subspan(count_through(events, timeline.tick()))) {
    if (!is_work(*event) || event->spec->is_code || event->spec->edits_map) continue;
    const auto is_in_event = [&event](const std::string& name) {
      return std::ranges::any_of(event->values,
                                 [&name](const Value& value) { return mentions(value, {name}); });
    };
    const auto name = std::ranges::find_if(names, is_in_event);
    if (name == names.end()) continue;
    references.push_back(
        {*name, Reference::Certainty::fixed, cat("Your edit at tick ", event->tick), event->summary()});
  }
}

}  // namespace

Deletion plan_deletion(Timeline& timeline, const Names& things, const Value& replacement,
                       const Choices& choices, ScriptRedirector scripts) {
  const NameSet names(things.begin(), things.end());
  Deletion plan;
  const auto redirect = [&](const Reference& reference) {
    plan.references.push_back(reference);
    return is_chosen(reference, choices) ? std::optional(replacement) : std::nullopt;
  };
  const ReferenceFinder finder(timeline, names, scripts, redirect);
  const World& world = timeline.world();
  const Value trees = newest_trees(timeline.document());
  const std::shared_ptr<const Value> sources = newest_scripts(timeline.document());
  plan.commands = {command(DeleteThings::name, {{"name", Value(things)}})};
  std::ranges::move(detail::redirect_code(&trees, sources.get(), world.script_params(), finder),
                    std::back_inserter(plan.commands));
  std::ranges::move(detail::redirect_properties(world, timeline.scratch(), timeline.events(), finder, names),
                    std::back_inserter(plan.commands));
  list_later_events(timeline, names, plan.references);
  return plan;
}

}  // namespace sandpit::sim
