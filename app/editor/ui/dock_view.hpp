#pragma once

#include <map>
#include <optional>

#include "app/editor/ui/layout.hpp"

namespace sandpit::app::dock {

struct Tab {
  std::string name;
  std::string icon;
  std::function<void()> draw;
  bool padded = true;  ///< Off, the panel fills its pane to the edge and does not scroll.
  Vec2 least;          ///< Of the panel, without its tab.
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
  void draw_strip(const Pane& pane, bool floating, const std::vector<Tab>& tabs);
  /// Returns how far the tabs are scrolled, and leaves in `strip` the room that its arrows do not take.
  double scroll_strip(const Pane& pane, Bounds& strip, const std::vector<double>& edges);
  void draw_tab(const Tab& tab, bool active, bool with_icon, bool floating);
  Drop drop_at(Vec2 point, Bounds area) const;
  void follow_drag(Bounds area);

  std::string dragged_;
  struct Scroll {
    double offset = 0;
    std::string active;  ///< That was last brought into view.
  };
  std::map<std::string, Scroll> scrolls_;  ///< Of the strips that are too short, by their first tabs.
  std::vector<Target> targets_;
  /// The layout changes only once it has been drawn.
  std::function<void(Layout&)> pending_;
};

}  // namespace sandpit::app::dock
