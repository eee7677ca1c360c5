#pragma once

#include "sandpit/core/edit/rename.hpp"

/// Renaming and deleting things, together with what refers to them.
namespace sandpit::app::editor {

class Engine;

/// One of the two is empty.
struct ThingEdit {
  std::vector<sim::Rename> renames;
  Names deleted;
};

/// What the user has to see before an edit is made.
struct ReferenceQuestion {
  ThingEdit edit;
  Names notes;
  std::vector<sim::Reference> references;
  Names replacements;  ///< For a deletion: the other things of that kind.
};

struct ReferenceAnswer {
  sim::Choices choices;
  Value replacement;  ///< For a deletion: a thing's name, or null to clear the chosen references.
};

struct ThingEditOutcome {
  std::optional<ReferenceQuestion> question;  ///< If there is one, nothing has been changed.
  std::vector<sim::Rename> renamed;
};

/// Makes the edit as one undo step, unless there is something to ask and no answer yet. Throws InputError.
ThingEditOutcome edit_things(Engine& engine, const ThingEdit& edit,
                             const std::optional<ReferenceAnswer>& answer);

}  // namespace sandpit::app::editor
