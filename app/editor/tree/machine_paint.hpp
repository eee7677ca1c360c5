#pragma once

#include "app/editor/tree/machine_layout.hpp"
#include "app/editor/tree/shown_tree.hpp"
#include "app/editor/ui/picture_view.hpp"

namespace sandpit::app::editor {

/// One state machine of the tree that is shown, and how it stands for the selected agent.
struct ShownMachine {
  std::shared_ptr<const TreeRows> tree;  ///< With nothing folded. It keeps the nodes alive.
  bt::Address address;
  bt::MachineChart chart;
  MachineLayout layout;
  const bt::Node* current = nullptr;  ///< These two are null if there is none.
  const bt::Node* fired = nullptr;

  /// From the root, of what the chart has at `below`.
  bt::Address address_of(const bt::Address& below) const;
  const TreeRow& row_of(const bt::Address& below) const {
    return tree->rows[tree->index_of(address_of(below))];
  }
};

/// A transition's label on the screen, which is what one clicks.
struct ArrowLabel {
  const bt::MachineChart::Transition* transition;
  Bounds bounds;
};

std::vector<ArrowLabel> paint_machine(const ShownMachine& machine, const ShownTree& shown,
                                      const Screen& screen);
/// Through those points of the screen, with a head at the last.
void paint_arrow(const std::vector<Vec2>& points, ImU32 color, float width);

}  // namespace sandpit::app::editor
