#include "app/editor/model/thing_edits.hpp"

#include "app/editor/model/engine.hpp"
#include "app/editor/model/script_references.hpp"
#include "sandpit/core/edit/deletion.hpp"

namespace sandpit::app::editor {
namespace {

/// The run is paused, so that the things are still there when the answer comes.
ThingEditOutcome ask_first(Engine& engine, ReferenceQuestion question) {
  engine.play(false);
  return {.question = std::move(question)};
}

ThingEditOutcome rename_things(Engine& engine, const ThingEdit& edit,
                               const std::optional<ReferenceAnswer>& answer) {
  sim::Renaming plan = sim::plan_renaming(engine.timeline(), edit.renames,
                                          answer ? answer->choices : sim::Choices(), redirect_script);
  if (!answer && !(plan.references.empty() && plan.notes.empty()))
    return ask_first(engine, {edit, std::move(plan.notes), std::move(plan.references)});
  const std::string subject =
      edit.renames.size() == 1 ? edit.renames.front().from : cat(edit.renames.size(), " things");
  engine.revise("rename " + subject, std::move(plan.document), !plan.leaves_references);
  return {.renamed = edit.renames};
}

/// The things that stay, and are of the kind of one that is referred to.
Names replacements_for(sim::Timeline& timeline, const Names& deleted,
                       const std::vector<sim::Reference>& references) {
  const std::vector<sim::Thing> things = timeline.world().things(timeline.scratch());
  const sim::NameSet going(deleted.begin(), deleted.end());
  const Names missed_names = names_of(references);
  const sim::NameSet missed(missed_names.begin(), missed_names.end());
  sim::NameSet kinds;
  for (const sim::Thing& thing : things) {
    if (missed.contains(thing.name)) kinds.insert(thing.kind);
  }
  Names names;
  for (const sim::Thing& thing : things) {
    if (kinds.contains(thing.kind) && !going.contains(thing.name)) names.push_back(thing.name);
  }
  return names;
}

ThingEditOutcome delete_things(Engine& engine, const ThingEdit& edit,
                               const std::optional<ReferenceAnswer>& answer) {
  const ReferenceAnswer given = answer.value_or(ReferenceAnswer());
  const sim::Deletion plan =
      sim::plan_deletion(engine.timeline(), edit.deleted, given.replacement, given.choices, redirect_script);
  if (!answer && !plan.references.empty()) {
    return ask_first(engine,
                     {.edit = edit,
                      .references = plan.references,
                      .replacements = replacements_for(engine.timeline(), edit.deleted, plan.references)});
  }
  // The window numbers its gestures up from 1, so this is none of those.
  const sim::History::Gesture one_step = ~engine.revision();
  for (const Value& command : plan.commands) engine.edit(command, one_step);
  return {};
}

}  // namespace

ThingEditOutcome edit_things(Engine& engine, const ThingEdit& edit,
                             const std::optional<ReferenceAnswer>& answer) {
  return edit.renames.empty() ? delete_things(engine, edit, answer) : rename_things(engine, edit, answer);
}

}  // namespace sandpit::app::editor
