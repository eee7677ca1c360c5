#pragma once

#include <optional>

#include "app/editor/ui/layout.hpp"

namespace sandpit::app::dock {

struct Tab {
  std::string name;
  std::string icon;
  std::function<void()> draw;
  bool padded = true;  ///< Off, the panel fills its pane to the edge and does not scroll.
};

/// Shows a Layout with ImGui's public API, and lets the mouse rearrange it.
class DockView {
 public:
  /// `tabs` are the panels that apply now.
  void draw(Layout& layout, Bounds area, const std::vector<Tab>& tabs);

 private:
  struct Target {
    Pane pane;
    bool floating = false;
  };
  /// What letting go of the dragged tab would do.
  struct Drop {
    Bounds preview;
    std::function<void(Layout&)> apply;
  };

  void draw_splitter(const Splitter& splitter, int number);
  void draw_floating(Floating& window, Pane pane, Bounds area, const std::vector<Tab>& tabs);
  void draw_pane(const Pane& pane, bool floating, const std::vector<Tab>& tabs);
  void draw_tab(const Tab& tab, bool active, bool with_name, bool floating);
  Drop drop_at(Vec2 point, Bounds area) const;
  void follow_drag(Bounds area);

  std::string dragged_;
  std::string maximised_;  ///< By a double click on its tab.
  std::vector<Target> targets_;
  /// The layout changes only once it has been drawn.
  std::function<void(Layout&)> pending_;
};

}  // namespace sandpit::app::dock
