#pragma once

#include "app/editor/ui/theme.hpp"
#include "sandpit/core/bt/edit.hpp"

namespace sandpit::app::editor {

/// A shape and a symbol as well as a colour, for the colour-blind.
struct NodeLook {
  const char* symbol;
  ImU32 color;
  float rounding;  ///< In points.
};

NodeLook look_of(bt::Model::Kind kind);

}  // namespace sandpit::app::editor
