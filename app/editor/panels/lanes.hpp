#pragma once

#include <map>

#include "app/editor/model/workspace.hpp"
#include "app/editor/panels/time_axis.hpp"

/// The timeline's rows below the scrubber. Each takes the whole width from the cursor on, with its name to
/// the left of the axis.
namespace sandpit::app::editor {

/// Names get their hues in order of appearance, so that neighbours differ, and keep them in every lane.
class NameHues {
 public:
  sim::Hue of(const std::string& name);

 private:
  std::map<std::string, sim::Hue> hues_;
};

/// Of them all.
float lanes_height(const Workspace& work);
/// An agent's named branches, with marks for what happened to it.
void draw_lane(Workspace& work, const Lane& lane, const TimeAxis& axis, NameHues& hues);
void draw_key_plot(Workspace& work, const KeyPlot& plot, const TimeAxis& axis);
/// All the scores that are plotted, on one scale, in the colours of their branches. With none it takes no
/// room.
void draw_score_plot(Workspace& work, const TimeAxis& axis, NameHues& hues);

}  // namespace sandpit::app::editor
