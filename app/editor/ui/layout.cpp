#include "app/editor/ui/layout.hpp"

#include <algorithm>

#include "sandpit/core/base/params.hpp"

namespace sandpit::app::dock {
namespace {

constexpr double new_pane_share = 0.4;
constexpr double least_share = 0.02;

/// Of the first of two sides that share `size`.
double first_size(double wanted, double size, std::array<double, 2> least) {
  if (least[0] + least[1] > size) return size * least[0] / (least[0] + least[1]);
  return std::clamp(wanted, least[0], std::max(size - least[1], least[0]));
}

bool has(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

Node* find_group(Node& node, const std::string& panel) {
  for (Node& child : node.children) {
    if (Node* found = find_group(child, panel)) return found;
  }
  return has(node.tabs, panel) ? &node : nullptr;
}

bool is_empty(const Node& node) { return node.children.empty() && node.tabs.empty(); }

/// Replaces each split that has an empty side by its other side.
void collapse(Node& node) {
  for (Node& child : node.children) collapse(child);
  if (std::erase_if(node.children, is_empty) == 0) return;
  Node rest = node.children.empty() ? Node() : std::move(node.children[0]);
  node = std::move(rest);
}

void split(Node& node, const std::string& panel, Side side, double share) {
  const bool first = side == Side::left || side == Side::top;
  Node parent{.children = {std::move(node), Node::group({panel})},
              .side_by_side = side == Side::left || side == Side::right,
              .share = first ? share : 1 - share};
  if (first) std::swap(parent.children[0], parent.children[1]);
  node = std::move(parent);
  collapse(node);
}

void collect(const Node& node, Names& panels) {
  panels.insert(panels.end(), node.tabs.begin(), node.tabs.end());
  for (const Node& child : node.children) collect(child, panels);
}

Value node_value(const Node& node) {
  if (node.children.empty()) return Value::Object{{"tabs", Value(node.tabs)}, {"active", node.active}};
  return Value::Object{
      {"split", node.side_by_side ? "row" : "column"},
      {"share", node.share},
      {"children", Value::Array{node_value(node.children[0]), node_value(node.children[1])}}};
}

/// Takes the panels that it uses out of `unplaced`, so that none is placed twice.
Node read_node(const Value& value, Names& unplaced) {
  Node node;
  if (const Value* tabs = value.find("tabs")) {
    for (const Value& tab : tabs->as_array()) {
      if (std::erase(unplaced, tab.as_text()) > 0) node.tabs.push_back(tab.as_text());
    }
    node.active = value.text_at("active");
    return node;
  }
  node.side_by_side = value.text_at("split") == "row";
  node.share = std::clamp(value.at("share").as_number(), least_share, 1 - least_share);
  if (value.at("children").as_array().size() != 2) throw InputError("a split needs two children");
  for (const Value& child : value.at("children").as_array())
    node.children.push_back(read_node(child, unplaced));
  collapse(node);
  return node;
}

}  // namespace

Node Node::group(Names tabs) {
  std::string first = tabs[0];
  return {std::move(tabs), std::move(first)};
}

Node Node::row(double share, Node left, Node right) {
  return {.children = {std::move(left), std::move(right)}, .side_by_side = true, .share = share};
}

Node Node::column(double share, Node top, Node bottom) {
  return {.children = {std::move(top), std::move(bottom)}, .share = share};
}

void Splitter::drag_to(Vec2 point) const {
  const auto along = [this](Vec2 v) { return split->side_by_side ? v.x : v.y; };
  const double size = std::max(along(area.size()), 1.0);
  const double wanted = along(point - area.min);
  split->share = std::clamp(first_size(wanted, size, least) / size, least_share, 1 - least_share);
}

Pane Layout::pane_of(const Node& group, Bounds bounds, const Available& available) const {
  Pane pane{bounds};
  for (const std::string& tab : group.tabs) {
    if (is_open(tab) && available(tab)) pane.tabs.push_back(tab);
  }
  if (!pane.tabs.empty()) pane.active = has(pane.tabs, group.active) ? group.active : pane.tabs[0];
  return pane;
}

bool Layout::has_content(const Node& node, const Available& available) const {
  return !pane_of(node, {}, available).tabs.empty() ||
         std::ranges::any_of(node.children, [&](const Node& child) { return has_content(child, available); });
}

Arrangement Layout::arrange(Bounds area, double gap, const Available& available, const Least& least) {
  if (!available(maximised_) || !is_open(maximised_)) maximised_.clear();
  if (!maximised_.empty()) return {{{area, {maximised_}, maximised_}}};
  Arrangement out;
  if (has_content(root_, available)) arrange(root_, area, {gap, available, least}, out);
  return out;
}

Vec2 Layout::least_size(const Node& node, const Rules& rules) const {
  if (!has_content(node, rules.available)) return {};
  if (node.children.empty()) return rules.least(pane_of(node, {}, rules.available).active);
  const Vec2 a = least_size(node.children[0], rules);
  const Vec2 b = least_size(node.children[1], rules);
  if (node.side_by_side) return {a.x + rules.gap + b.x, std::max(a.y, b.y)};
  return {std::max(a.x, b.x), a.y + rules.gap + b.y};
}

void Layout::arrange(Node& node, Bounds area, const Rules& rules, Arrangement& out) {
  if (node.children.empty()) return out.panes.push_back(pane_of(node, area, rules.available));
  for (const int i : {0, 1}) {
    if (!has_content(node.children[i], rules.available))
      return arrange(node.children[1 - i], area, rules, out);
  }
  double Vec2::* const axis = node.side_by_side ? &Vec2::x : &Vec2::y;
  const double size = std::max(area.size().*axis, 0.0);
  const std::array least{least_size(node.children[0], rules).*axis + rules.gap / 2,
                         least_size(node.children[1], rules).*axis + rules.gap / 2};
  Bounds first = area;
  Bounds bar = area;
  Bounds second = area;
  first.max.*axis =
      bar.min.*axis = std::round(area.min.*axis + first_size(size * node.share, size, least) - rules.gap / 2);
  second.min.*axis = bar.max.*axis = bar.min.*axis + rules.gap;
  out.splitters.push_back({&node, bar, area, least});
  arrange(node.children[0], first, rules, out);
  arrange(node.children[1], second, rules, out);
}

Node* Layout::group_of(const std::string& panel) {
  for (Floating& window : floating_) {
    if (has(window.group.tabs, panel)) return &window.group;
  }
  return find_group(root_, panel);
}

void Layout::take_out(const std::string& panel) {
  if (Node* group = group_of(panel)) std::erase(group->tabs, panel);
  collapse(root_);
  std::erase_if(floating_, [](const Floating& window) { return is_empty(window.group); });
}

void Layout::dock(const std::string& panel, const std::string& target, Side side) {
  if (panel == target || group_of(target) == nullptr) return;
  take_out(panel);
  Node& group = *group_of(target);
  if (side == Side::centre || find_group(root_, target) == nullptr) {
    group.tabs.push_back(panel);
  } else {
    split(group, panel, side, new_pane_share);
  }
  show(panel);
}

void Layout::dock_at_edge(const std::string& panel, Side side) {
  take_out(panel);
  split(root_, panel, side, 0.25);
  show(panel);
}

void Layout::make_floating(const std::string& panel, Bounds bounds) {
  take_out(panel);
  floating_.push_back({Node::group({panel}), bounds});
  show(panel);
}

void Layout::show(const std::string& panel) {
  std::erase(closed_, panel);
  if (maximised_ != panel) maximised_.clear();
  bring_forward(panel);
}

void Layout::bring_forward(const std::string& panel) {
  if (Node* group = group_of(panel)) group->active = panel;
}

void Layout::close(const std::string& panel) {
  if (is_open(panel)) closed_.push_back(panel);
}

bool Layout::is_open(const std::string& panel) const { return !has(closed_, panel); }

Names Layout::panels() const {
  Names all;
  collect(root_, all);
  for (const Floating& window : floating_) collect(window.group, all);
  return all;
}

Value Layout::to_value() const {
  Value::Array windows;
  for (const Floating& window : floating_) {
    windows.push_back(node_value(window.group));
    windows.back().set("min", value_of(window.bounds.min));
    windows.back().set("max", value_of(window.bounds.max));
  }
  return Value::Object{{"root", node_value(root_)}, {"floating", windows}, {"closed", Value(closed_)}};
}

Layout Layout::from_value(const Value& value, Layout standard) {
  if (value.find("root") == nullptr) {
    for (const Value& panel : value.at("closed").as_array()) {
      if (standard.group_of(panel.as_text()) != nullptr) standard.close(panel.as_text());
    }
    return standard;
  }
  Names unplaced = standard.panels();
  Layout layout(read_node(value.at("root"), unplaced));
  for (const Value& window : value.at("floating").as_array()) {
    if (window.find("tabs") == nullptr) throw InputError("a floating window needs tabs");
    Floating floating{read_node(window, unplaced),
                      {point_from(window.at("min")), point_from(window.at("max"))}};
    if (!is_empty(floating.group)) layout.floating_.push_back(std::move(floating));
  }
  for (const Value& panel : value.at("closed").as_array()) layout.close(panel.as_text());
  for (const std::string& panel : unplaced) {
    const Names& neighbours = standard.group_of(panel)->tabs;
    const auto placed = std::ranges::find_if(
        neighbours, [&](const std::string& name) { return layout.group_of(name) != nullptr; });
    if (placed != neighbours.end()) {
      layout.group_of(*placed)->tabs.push_back(panel);
    } else {
      layout.dock_at_edge(panel, Side::bottom);
    }
    if (!standard.is_open(panel)) layout.close(panel);
  }
  return layout;
}

Side side_at(Bounds pane, Vec2 point) {
  const double across = (point.x - pane.centre().x) / std::max(pane.size().x, 1.0);
  const double down = (point.y - pane.centre().y) / std::max(pane.size().y, 1.0);
  if (std::max(std::abs(across), std::abs(down)) < 0.25) return Side::centre;
  if (std::abs(across) > std::abs(down)) return across < 0 ? Side::left : Side::right;
  return down < 0 ? Side::top : Side::bottom;
}

Bounds part_of(Bounds pane, Side side) {
  const Vec2 taken = pane.size() * new_pane_share;
  if (side == Side::left) pane.max.x = pane.min.x + taken.x;
  if (side == Side::right) pane.min.x = pane.max.x - taken.x;
  if (side == Side::top) pane.max.y = pane.min.y + taken.y;
  if (side == Side::bottom) pane.min.y = pane.max.y - taken.y;
  return pane;
}

}  // namespace sandpit::app::dock
