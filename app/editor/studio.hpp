#pragma once

#include "app/editor/picture_view.hpp"
#include "app/editor/window.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/lab/chart.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

struct Framing {
  std::vector<float> opacity;  ///< For each layer; 0 hides it.
  std::optional<Bounds> view;
  std::optional<sim::Selection> selection;
  int player = 0;
  /// Another run of the scene, which is taken to the same tick. It goes beside the first, or over it as a
  /// ghost.
  sim::Timeline* original = nullptr;
  bool as_ghost = false;
  /// Instead of the scene: the graph of this tree, as the selected agent runs it, or else the first that
  /// does.
  std::optional<int> tree;
  std::string subtree;
};

/// Takes pictures, with the editor's own drawing, in a window that is never shown.
class Studio {
 public:
  /// `pixels` is the size of each picture. Throws NoDisplay.
  Studio(Cell pixels, double scale, bool light);

  Cell size() const { return size_; }
  io::Image shoot(sim::Timeline& timeline, const Framing& framing);
  io::Image shoot(const lab::Chart& chart);

 private:
  io::Image shoot(const std::function<void(Bounds)>& draw);
  io::Image shoot_scene(sim::Timeline& timeline, const Framing& framing);

  Cell size_;
  Window window_;
  PictureView view_;
  PictureView original_view_;
};

}  // namespace sandpit::app::editor
