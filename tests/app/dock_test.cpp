#include "app/editor/ui/layout.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using app::dock::Layout;
using app::dock::Node;
using app::dock::Side;

constexpr Bounds window{{0, 0}, {1000, 800}};

Layout sample() {
  return Layout(Node::row(0.3, Node::group({"a", "b"}),
                          Node::column(0.5, Node::group({"c"}), Node::group({"d", "e"}))));
}

constexpr Vec2 least_pane{70, 50};

app::dock::Arrangement arranged(Layout& layout) {
  return layout.arrange(
      window, 0, [](const std::string&) { return true; }, [](const std::string&) { return least_pane; });
}

Bounds bounds_of(Layout& layout, const std::string& panel) {
  for (const auto& pane : arranged(layout).panes) {
    if (std::ranges::count(pane.tabs, panel) > 0) return pane.bounds;
  }
  return {};
}

TEST(Dock, DropsOnEdgesSplitAndOnTheCentreJoin) {
  Layout layout = sample();
  EXPECT_EQ(app::dock::side_at(bounds_of(layout, "c"), {990, 200}), Side::right);
  const Bounds preview = app::dock::part_of(bounds_of(layout, "c"), Side::right);
  layout.dock("b", "c", Side::right);
  EXPECT_EQ(bounds_of(layout, "b"), preview);
  layout.dock("a", "d", Side::centre);
  EXPECT_EQ(bounds_of(layout, "a"), (Bounds{{0, 400}, {1000, 800}}));
}

TEST(Dock, AClosedPanelGivesUpItsRoomAndGetsItBack) {
  Layout layout = sample();
  const Bounds before = bounds_of(layout, "c");
  layout.close("c");
  EXPECT_EQ(bounds_of(layout, "d").min.y, 0);
  layout.show("c");
  EXPECT_EQ(bounds_of(layout, "c"), before);
}

TEST(Dock, ASplitterLeavesBothSidesUsable) {
  Layout layout = sample();
  arranged(layout).splitters[0].drag_to({-50, 0});
  EXPECT_EQ(bounds_of(layout, "a").max.x, least_pane.x);

  layout.dock("b", "c", Side::right);
  arranged(layout).splitters[0].drag_to({5000, 0});
  EXPECT_EQ(bounds_of(layout, "c").size().x, least_pane.x) << "nor those in a split further down";
  EXPECT_EQ(bounds_of(layout, "b").size().x, least_pane.x);
}

TEST(Dock, AskingForAnotherPanelEndsAMaximisedView) {
  Layout layout = sample();
  const Bounds before = bounds_of(layout, "c");
  layout.toggle_maximised("c");
  layout.show("c");
  EXPECT_EQ(bounds_of(layout, "c"), window);
  layout.show("e");
  EXPECT_EQ(bounds_of(layout, "c"), before);
}

TEST(Dock, AnyRearrangementKeepsEachPanelOnceTilesTheWindowAndPersists) {
  const Names panels = sample().panels();
  for_seeds(100, [&](Random& random) {
    Layout layout = sample();
    for (int i = 0; i < 40; ++i) {
      const std::string panel = random.pick(panels);
      switch (random.below(6)) {
        case 0: layout.make_floating(panel, {{1, 2}, {300, 400}}); break;
        case 1: layout.close(panel); break;
        case 2: layout.dock_at_edge(panel, static_cast<Side>(random.between(1, 4))); break;
        default: layout.dock(panel, random.pick(panels), static_cast<Side>(random.below(5)));
      }
      ASSERT_TRUE(std::ranges::is_permutation(layout.panels(), panels));
      double area = 0;
      for (const auto& pane : arranged(layout).panes) {
        area += pane.bounds.size().x * pane.bounds.size().y;
        ASSERT_GE(pane.bounds.size().x, least_pane.x);
        ASSERT_GE(pane.bounds.size().y, least_pane.y);
      }
      ASSERT_TRUE(area == 0 || area == 800'000);
      ASSERT_TRUE(Layout::from_value(layout.to_value(), sample()).to_value() == layout.to_value());
    }
  });
}

TEST(Dock, ASavedLayoutGainsNewPanelsAndLosesOldOnes) {
  const Layout old(Node::row(0.5, Node::group({"a", "gone"}), Node::group({"d", "a"})));
  EXPECT_TRUE(
      std::ranges::is_permutation(Layout::from_value(old.to_value(), sample()).panels(), sample().panels()));
}

}  // namespace
}  // namespace sandpit::test
