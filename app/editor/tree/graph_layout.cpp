#include "app/editor/tree/graph_layout.hpp"

#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double box_height = 22;
constexpr double row_pitch = 27;
constexpr double column_gap = 24;

std::string details_of(const bt::Node& node) {
  Names values;
  for (const auto& [key, value] : node.placeholder.empty() ? node.params : Value::Object()) {
    const std::string text = plain_text(value);
    if (key == "autoremap" || key == "unit" || node.label().find(text) != std::string::npos) continue;
    values.push_back(
        key != "seconds"
            ? text
            : text + (node.param("unit") != nullptr ? " " + plain_text(*node.param("unit")) : " s"));
  }
  if (!node.placeholder.empty()) values.push_back("? " + node.placeholder);
  for (const auto& [name, script] : node.conditions) values.push_back(cat(name, " ", plain_text(script)));
  std::string brief = join(values, " ");
  std::ranges::replace_if(
      brief, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
  const std::string type =
      node.name.empty() || node.name == node.type ? "" : ui::shortened(node.type, px(220));
  return std::string(trim(cat(type, " ", ui::shortened(brief, px(170)))));
}

/// Returns the middle of the box that it adds. `rows` counts the rows used so far.
double place(GraphLayout& layout, const PathTest& is_folded, GraphLayout::Box box, double left, int& rows) {
  const bt::Node& node = *box.node;
  box.details = details_of(node);
  box.folded = !node.children.empty() && is_folded && is_folded(box.path);
  box.disabled = box.disabled || node.disabled;
  const double text = ui::text_size(ui::shortened(node.label(), px(220))).x +
                      (box.details.empty() ? 0 : ui::text_size(box.details).x + px(6));
  const double right = left + text / theme().scale + 46;
  const auto index = static_cast<int>(layout.boxes.size());
  layout.boxes.push_back(box);

  double middle = 0;
  if (box.folded || node.children.empty()) middle = row_pitch * rows++;
  const Names steps = box.folded ? Names() : bt::child_steps(node);
  for (int i = 0; i < std::ssize(steps); ++i) {
    GraphLayout::Box child{.node = &node.children[i],
                           .address = box.address,
                           .path = cat(box.path, "/", steps[i]),
                           .parent = index,
                           .disabled = box.disabled};
    child.address.push_back(i);
    const double child_middle = place(layout, is_folded, std::move(child), right + column_gap, rows);
    if (i == 0) middle += child_middle / 2;
    if (i + 1 == std::ssize(steps)) middle += child_middle / 2;
  }
  layout.boxes[index].bounds = {{left, middle - box_height / 2}, {right, middle + box_height / 2}};
  layout.bounds.max.x = std::max(layout.bounds.max.x, right + 10);
  return middle;
}

}  // namespace

GraphLayout GraphLayout::of(std::shared_ptr<const bt::Source> source, const std::string& subtree,
                            const PathTest& is_folded) {
  GraphLayout layout{std::move(source)};
  int rows = 0;
  place(layout, is_folded, {.node = layout.source->root_of(subtree), .path = bt::root_path(subtree)}, 0,
        rows);
  layout.bounds.min.y = -box_height / 2;
  layout.bounds.max.y = (rows - 1) * row_pitch + box_height / 2;
  return layout;
}

const GraphLayout::Box* GraphLayout::at(Vec2 point) const {
  const auto found = std::ranges::find_if(boxes, [point](const Box& box) {
    return box.bounds.grown((row_pitch - box_height) / 2).contains(point);
  });
  return found == boxes.end() ? nullptr : &*found;
}

}  // namespace sandpit::app::editor
