#include "app/editor/tree/graph_layout.hpp"

#include <algorithm>

#include "app/editor/tree/shown_tree.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

// In points.
constexpr double box_height = 22;
constexpr double decorator_height = 18;
constexpr double row_gap = 4;
constexpr double column_gap = 24;
constexpr double symbols_width = 46;  ///< The kind's on the left, and the status on the right.
constexpr double word_gap = 6;

class GraphBuilder {
 public:
  GraphBuilder(GraphLayout& layout, const bt::Library& library) : layout_(layout), children_(rows_.size()) {
    for (int row = 0; row < std::ssize(rows_); ++row) {
      const bt::Node& node = *rows_[row].node;
      if (rows_[row].parent >= 0) children_[rows_[row].parent].push_back(row);
      const bool is_decorator =
          bt::kind_of(node, *layout.tree->source, library) == bt::Model::Kind::decorator;
      layout.boxes.push_back({.role = ui::shortened(rows_[row].role, px(130)),
                              .label = ui::shortened(node.label(), px(220)),
                              .summary = ui::shortened(summary_of(node), px(290)),
                              .is_stacked = is_decorator && node.children.size() == 1 && !rows_[row].folded});
    }
  }

  /// Lays out the stack that begins at that row, and all below it, from `corner` down. Returns where that
  /// ends.
  double place(int top_row, Vec2 corner) {
    int row = top_row;
    double width = width_of(row);
    while (layout_.boxes[row].is_stacked) width = std::max(width, width_of(++row));
    const double decorators = decorator_height * (row - top_row);
    const double highest_middle = corner.y + decorators + box_height / 2;

    double bottom = corner.y;
    double middle = highest_middle;
    const std::vector<int>& children = children_[row];
    if (!children.empty()) {
      // One or two children would otherwise lie higher than the node that has decorators on top.
      const double lead = decorators - (box_height + row_gap) * static_cast<double>(children.size() - 1) / 2;
      bottom += std::max(lead, 0.0);
      for (const int child : children) bottom = place(child, {corner.x + width + column_gap, bottom});
      middle =
          std::max(middle, (layout_.entry_of(children.front()).y + layout_.entry_of(children.back()).y) / 2);
    }
    double top = middle - box_height / 2 - decorators;
    for (int one = top_row; one <= row; ++one) {
      const double height = one < row ? decorator_height : box_height;
      layout_.boxes[one].bounds = {{corner.x, top}, {corner.x + width, top + height}};
      top += height;
    }
    layout_.bounds.max.x = std::max(layout_.bounds.max.x, corner.x + width + column_gap / 2);
    return std::max(bottom, top + row_gap);
  }

 private:
  double width_of(int row) const {
    const GraphLayout::Box& box = layout_.boxes[row];
    double width = symbols_width - word_gap;
    for (const std::string* words : {&box.role, &box.label, &box.summary}) {
      if (!words->empty()) width += ui::text_size(*words).x / theme().scale + word_gap;
    }
    return width;
  }

  GraphLayout& layout_;
  const std::vector<TreeRow>& rows_ = layout_.tree->rows;
  std::vector<std::vector<int>> children_;
};

}  // namespace

GraphLayout GraphLayout::of(std::shared_ptr<const TreeRows> tree, const bt::Library& library) {
  GraphLayout layout{std::move(tree)};
  layout.bounds.max.y = GraphBuilder(layout, library).place(0, {}) - row_gap;
  return layout;
}

GraphLayout GraphLayout::of(const bt::Tree& compiled, const std::string& subtree,
                            const bt::Library& library) {
  return of(std::make_shared<const TreeRows>(TreeRows::of(compiled.source, subtree, &compiled)), library);
}

int GraphLayout::at(Vec2 point) const {
  for (const double slack : {0.0, row_gap / 2}) {
    const auto found =
        std::ranges::find_if(boxes, [&](const Box& box) { return box.bounds.grown(slack).contains(point); });
    if (found != boxes.end()) return static_cast<int>(found - boxes.begin());
  }
  return -1;
}

Vec2 GraphLayout::entry_of(int row) const {
  while (boxes[row].is_stacked) ++row;
  return {boxes[row].bounds.min.x, boxes[row].bounds.centre().y};
}

std::optional<Vec2> GraphLayout::knob_of(int row) const {
  constexpr double beside = 6;
  if (boxes[row].is_stacked || tree->rows[row].node->children.empty()) return std::nullopt;
  return Vec2{boxes[row].bounds.max.x + beside, boxes[row].bounds.centre().y};
}

}  // namespace sandpit::app::editor
