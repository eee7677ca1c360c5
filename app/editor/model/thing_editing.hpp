#pragma once

#include "app/editor/model/thing_edits.hpp"
#include "sandpit/core/edit/history.hpp"

namespace sandpit::app::editor {

struct Workspace;

/// Which placed things are selected, and the edits to them.
class ThingEditing {
 public:
  /// A field that waits for a click on the map.
  struct Pick {
    std::string field;  ///< Tells it from others.
    Names kinds;
    std::function<void(const Value&)> take;
  };

  explicit ThingEditing(Workspace& work) : work_(work) {}

  Names selection;
  std::optional<Pick> pick;
  /// A rename or a deletion that waits for the user. Whoever shows it takes it from here.
  std::optional<ReferenceQuestion> question;

  /// Follows the newest frame, and the agent that other panels select.
  void refresh(bool frame_is_current);
  /// Both are null if there is none. The second takes the smallest, and with `kinds` only those.
  const sim::Thing* find(std::string_view name) const;
  const sim::Thing* thing_at(Vec2 point, double slack, const Names& kinds = {}) const;
  bool is_selected(const std::string& name) const { return std::ranges::count(selection, name) > 0; }
  /// An agent that is selected alone becomes the one that the other panels show.
  void select(Names names);
  void select_within(Bounds area);

  /// Those of the first selected thing's kind whose names differ from its own only in their last number.
  Names group_of_selection() const;

  /// For the thing that a tool is about to place.
  std::string name_for(const sim::ToolSpec& tool);
  /// Ends the wait for a pick, unless there is nothing of its kinds there.
  void pick_at(Vec2 point, double slack);

  void set_property(const std::string& property, const Value& value, sim::History::Gesture gesture);
  void remove();
  /// Makes the edit that was asked about.
  void answer(const ReferenceQuestion& asked, const ReferenceAnswer& given) { send(asked.edit, given); }
  void duplicate();
  void copy() { copied_ = selection; }
  void paste(Vec2 at);

 private:
  /// The stem and the first number that makes it new. It then counts as taken.
  std::string new_name(std::string_view stem);
  /// Several get that name and a number each.
  void rename(const std::string& name);
  void send(const ThingEdit& edit, const std::optional<ReferenceAnswer>& answer);
  void take_outcomes();
  void copy_by(const Names& names, Vec2 by);

  Workspace& work_;
  /// The engine's thread fills each in. It is read only once a frame shows that job as done.
  std::vector<std::shared_ptr<ThingEditOutcome>> outcomes_;
  Names copied_;
  Names promised_;         ///< Given to things that the frame does not have yet.
  std::string extending_;  ///< What the tool in hand has made, if it adds to that.
  const sim::ToolSpec* extender_ = nullptr;
  int followed_agent_ = -1;
  bool has_placed_ = false;  ///< Until a frame has that thing, whose brain is then the one to show.
};

}  // namespace sandpit::app::editor
