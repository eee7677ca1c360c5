#pragma once

#include "sandpit/core/bt/curve.hpp"
#include "sandpit/core/bt/source.hpp"

namespace sandpit::app::editor {

/// Draws a node's curve, with a dot for the live `input`. Dragging it sets the node's parameters.
void edit_curve(bt::Node& node, const bt::Curve& curve, std::optional<double> input);

}  // namespace sandpit::app::editor
