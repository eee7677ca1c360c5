#pragma once

#include <array>
#include <functional>

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/math/vec2.hpp"

/// Where the panels are: a tree of splits with tabs at its leaves, and floating groups. It knows no ImGui.
namespace sandpit::app::dock {

enum class Side : std::uint8_t { centre, left, right, top, bottom };

/// A split if it has two children, and otherwise a group of tabs.
struct Node {
  Names tabs;
  std::string active;
  std::vector<Node> children;
  bool side_by_side = false;
  double share = 0.5;  ///< Of the first child.

  static Node group(Names tabs);
  static Node row(double share, Node left, Node right);
  static Node column(double share, Node top, Node bottom);
};

struct Floating {
  Node group;
  Bounds bounds;  ///< In points.
};

/// A group as it is shown.
struct Pane {
  Bounds bounds;
  Names tabs;
  std::string active;
};

struct Splitter {
  Node* split;  ///< Valid until the layout's structure changes.
  Bounds bar;
  Bounds area;                    ///< Of both sides.
  std::array<double, 2> least{};  ///< That each side needs, across the bar.

  /// Moves the bar to `point`, as far as leaves each side what it needs.
  void drag_to(Vec2 point) const;
};

struct Arrangement {
  std::vector<Pane> panes;
  std::vector<Splitter> splitters;
};

/// Every panel is in exactly one group. A closed one keeps its place, and comes back there.
class Layout {
 public:
  /// Whether a panel applies to the current scene.
  using Available = std::function<bool(const std::string&)>;

  /// The smallest pane in which a panel can still be used.
  using Least = std::function<Vec2(const std::string&)>;

  explicit Layout(Node root, Names closed = {}) : root_(std::move(root)), closed_(std::move(closed)) {}

  /// Groups with nothing to show take no room. Each other gets at least what its front panel needs, or where
  /// the window is too small for that, the same share of it as the rest.
  Arrangement arrange(Bounds area, double gap, const Available& available, const Least& least);
  Pane pane_of(const Node& group, Bounds bounds, const Available& available) const;
  std::vector<Floating>& floating() { return floating_; }

  /// Moves `panel` into the group of `target`, or beside it. Beside a floating group means into it.
  void dock(const std::string& panel, const std::string& target, Side side);
  /// Moves `panel` to one side of the whole window.
  void dock_at_edge(const std::string& panel, Side side);
  void make_floating(const std::string& panel, Bounds bounds);
  /// Opens it, and brings its tab to the front. If another is maximised, that ends.
  void show(const std::string& panel);
  /// Only the second of those.
  void bring_forward(const std::string& panel);
  /// Lets it fill the window, or ends that. It is not saved.
  void toggle_maximised(const std::string& panel) { maximised_ = maximised_ == panel ? "" : panel; }
  void end_maximised() { maximised_.clear(); }
  void close(const std::string& panel);
  bool is_open(const std::string& panel) const;
  Names panels() const;

  Value to_value() const;
  /// Throws InputError. Panels that `standard` lacks are dropped, and those that only it has are added. A
  /// value with no "root" only says which are closed.
  static Layout from_value(const Value& value, Layout standard);

 private:
  struct Rules {
    double gap;
    const Available& available;
    const Least& least;
  };

  Node* group_of(const std::string& panel);
  void take_out(const std::string& panel);
  bool has_content(const Node& node, const Available& available) const;
  Vec2 least_size(const Node& node, const Rules& rules) const;
  void arrange(Node& node, Bounds area, const Rules& rules, Arrangement& out);

  Node root_;
  std::vector<Floating> floating_;
  Names closed_;
  std::string maximised_;
};

/// Where a tab dropped at `point` would go.
Side side_at(Bounds pane, Vec2 point);
/// The part of `pane` that it would take.
Bounds part_of(Bounds pane, Side side);

}  // namespace sandpit::app::dock
