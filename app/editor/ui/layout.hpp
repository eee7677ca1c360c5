#pragma once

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
  Bounds area;  ///< Of both sides.

  /// Moves the bar to `point`, leaving each side at least `smallest`.
  void drag_to(Vec2 point, double smallest) const;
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

  explicit Layout(Node root, Names closed = {}) : root_(std::move(root)), closed_(std::move(closed)) {}

  /// Groups with nothing to show take no room.
  Arrangement arrange(Bounds area, double gap, const Available& available);
  Pane pane_of(const Node& group, Bounds bounds, const Available& available) const;
  std::vector<Floating>& floating() { return floating_; }

  /// Moves `panel` into the group of `target`, or beside it. Beside a floating group means into it.
  void dock(const std::string& panel, const std::string& target, Side side);
  /// Moves `panel` to one side of the whole window.
  void dock_at_edge(const std::string& panel, Side side);
  void make_floating(const std::string& panel, Bounds bounds);
  /// Opens it, and brings its tab to the front.
  void show(const std::string& panel);
  void close(const std::string& panel);
  bool is_open(const std::string& panel) const;
  bool is_in_front(const std::string& panel) {
    return group_of(panel) != nullptr && group_of(panel)->active == panel && is_open(panel);
  }
  Names panels() const;

  Value to_value() const;
  /// Throws InputError. Panels that `standard` lacks are dropped, and those that only it has are added.
  static Layout from_value(const Value& value, Layout standard);

 private:
  Node* group_of(const std::string& panel);
  void take_out(const std::string& panel);
  bool has_content(const Node& node, const Available& available) const;
  void arrange(Node& node, Bounds area, double gap, const Available& available, Arrangement& out);

  Node root_;
  std::vector<Floating> floating_;
  Names closed_;
};

/// Where a tab dropped at `point` would go.
Side side_at(Bounds pane, Vec2 point);
/// The part of `pane` that it would take.
Bounds part_of(Bounds pane, Side side);

}  // namespace sandpit::app::dock
