#include "app/editor/ui/dock_view.hpp"

#include <utility>

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::dock {
namespace {

namespace ui = editor::ui;
using editor::faded;
using editor::px;
using editor::theme;

constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

float strip_height() { return ImGui::GetFrameHeight() + px(3); }

float tab_width(const Tab& tab, bool active, bool with_icon) {
  return static_cast<float>(ui::text_size(title_of(tab.name)).x) + px(with_icon ? 37 : 16) +
         (active ? px(12) : 0);
}

const Tab& tab_named(const std::vector<Tab>& tabs, const std::string& name) {
  return *std::ranges::find(tabs, name, &Tab::name);
}

/// In points, as the layout keeps it.
Bounds floating_bounds_at(Vec2 point) {
  const Vec2 corner = point / theme().scale - Vec2{40, 14};
  return {corner, corner + Vec2{360, 340}};
}

}  // namespace

void DockView::draw(Layout& layout, Bounds area, const std::vector<Tab>& tabs) {
  const auto available = [&tabs](const std::string& name) {
    return std::ranges::find(tabs, name, &Tab::name) != tabs.end();
  };
  targets_.clear();
  ImGui::SetNextWindowPos(ui::im(area.min));
  ImGui::SetNextWindowSize(ui::im(area.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("##dock", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | no_scrolling);
  ImGui::PopStyleVar();
  if (!dragged_.empty()) layout.end_maximised();
  const auto least = [&tabs](const std::string& name) {
    return tab_named(tabs, name).least + Vec2{0, strip_height()};
  };
  const Arrangement arrangement = layout.arrange(area, std::round(px(5)), available, least);
  for (const Pane& pane : arrangement.panes) draw_pane(pane, false, tabs);
  for (int i = 0; i < std::ssize(arrangement.splitters); ++i) draw_splitter(arrangement.splitters[i], i);
  if (arrangement.panes.empty())
    ui::draw_text(area.centre(), "Open panels from the View menu.", theme().muted, {0.5, 0.5});
  ImGui::End();

  for (Floating& window : layout.floating()) {
    Pane pane = layout.pane_of(window.group, {}, available);
    if (!pane.tabs.empty()) draw_floating(window, std::move(pane), area, tabs);
  }
  if (!dragged_.empty()) follow_drag(area);
  if (pending_) std::exchange(pending_, nullptr)(layout);
}

void DockView::draw_splitter(const Splitter& splitter, int number) {
  if (splitter.bar.size().x < 1 || splitter.bar.size().y < 1) return;
  ImGui::SetCursorScreenPos(ui::im(splitter.bar.min));
  ImGui::InvisibleButton(cat("##splitter", number).c_str(), ui::im(splitter.bar.size()));
  editor::probe::item("splitter", cat(number));
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(splitter.split->side_by_side ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ui::fill(splitter.bar.grown(-px(1)), faded(theme().accent, 0.7F));
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) splitter.drag_to(ui::mouse());
}

void DockView::draw_floating(Floating& window, Pane pane, Bounds area, const std::vector<Tab>& tabs) {
  const double scale = theme().scale;
  // The layout has the last word, except while the mouse is moving or resizing the window.
  if (!ImGui::IsMouseDown(0)) {
    const Vec2 size = Bounds{{}, area.size()}.clamp(window.bounds.size() * scale);
    ImGui::SetNextWindowPos(
        ui::im(Bounds{area.min, area.min + (area.size() - size)}.clamp(window.bounds.min * scale)));
    ImGui::SetNextWindowSize(ui::im(size));
  }
  ImGui::SetNextWindowSizeConstraints({px(160), px(90)}, {px(8000), px(8000)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin(("##floating " + window.group.tabs[0]).c_str(), nullptr,
               ImGuiWindowFlags_NoTitleBar | no_scrolling);
  ImGui::PopStyleVar();
  const Bounds bounds{ui::vec(ImGui::GetWindowPos()),
                      ui::vec(ImGui::GetWindowPos()) + ui::vec(ImGui::GetWindowSize())};
  if (ImGui::IsMouseDown(0)) window.bounds = {bounds.min / scale, bounds.max / scale};
  pane.bounds = bounds.grown(-std::round(px(3)));
  draw_pane(pane, true, tabs);
  ImGui::End();
}

void DockView::draw_pane(const Pane& pane, bool floating, const std::vector<Tab>& tabs) {
  const Bounds body{pane.bounds.min + Vec2{0, strip_height()}, pane.bounds.max};
  if (body.size().x < 4 || body.size().y < 4) return;
  targets_.push_back({pane, floating});
  editor::probe::place("pane:" + pane.active, body);
  ui::fill({pane.bounds.min, {body.max.x, body.min.y}}, theme().ground);
  ui::fill(body, theme().panel);

  draw_strip(pane, floating, tabs);
  const Tab& tab = tab_named(tabs, pane.active);
  ImGui::SetCursorScreenPos(ui::im(body.min));
  // A child takes the window padding only if it has a border, so it gets one that cannot be seen.
  ImGui::PushStyleVar(ImGuiStyleVar_ChildBorderSize, 0.001F);
  ImGui::PushStyleColor(ImGuiCol_Border, 0U);
  const bool visible =
      ImGui::BeginChild(tab.name.c_str(), ui::im(body.size()), tab.padded, tab.padded ? 0 : no_scrolling);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  if (visible) tab.draw();
  ImGui::EndChild();
}

/// Where the strip is too short, the tabs give up their icons, and then they scroll.
void DockView::draw_strip(const Pane& pane, bool floating, const std::vector<Tab>& tabs) {
  const auto edges_of = [&](bool with_icons) {
    std::vector<double> edges{0};
    for (const std::string& name : pane.tabs)
      edges.push_back(edges.back() + tab_width(tab_named(tabs, name), name == pane.active, with_icons));
    return edges;
  };
  Bounds strip{pane.bounds.min, {pane.bounds.max.x, pane.bounds.min.y + strip_height()}};
  const bool with_icons = edges_of(true).back() <= strip.size().x;
  const std::vector<double> edges = edges_of(with_icons);
  const double offset = edges.back() > strip.size().x ? scroll_strip(pane, strip, edges) : 0;
  ImGui::PushClipRect(ui::im(strip.min), ui::im(strip.max), true);
  for (std::size_t i = 0; i < pane.tabs.size(); ++i) {
    ImGui::SetCursorScreenPos(ui::im(strip.min + Vec2{edges[i] - offset, 0}));
    draw_tab(tab_named(tabs, pane.tabs[i]), pane.tabs[i] == pane.active, with_icons, floating);
  }
  ImGui::PopClipRect();
}

double DockView::scroll_strip(const Pane& pane, Bounds& strip, const std::vector<double>& edges) {
  const float arrow_width = px(16);
  Scroll& scroll = scrolls_[pane.tabs.front()];
  if (ImGui::IsWindowHovered() && strip.contains(ui::mouse()))
    scroll.offset -= (ImGui::GetIO().MouseWheel + ImGui::GetIO().MouseWheelH) * px(40);
  strip.max.x -= 2 * arrow_width;
  const double room = std::max(strip.size().x, 1.0);
  const double most = edges.back() - room;
  for (const int way : {-1, 1}) {
    const std::string name = cat(way < 0 ? "earlier" : "later", " tabs of ", pane.tabs.front());
    ImGui::SetCursorScreenPos(ui::im({strip.max.x + (way < 0 ? 0 : arrow_width), strip.min.y}));
    if (ImGui::InvisibleButton(name.c_str(), {arrow_width, strip_height()}))
      scroll.offset += way * room * 0.6;
    editor::probe::item("button", name);
    const bool has_more = way < 0 ? scroll.offset > 0 : scroll.offset < most;
    ui::draw_text(ui::item_bounds().centre(), way < 0 ? editor::icon::previous : editor::icon::next,
                  has_more ? theme().text : faded(theme().muted, 0.4F), {0.5, 0.5}, 0.75F);
  }
  if (scroll.active != pane.active) {
    const auto index = std::ranges::find(pane.tabs, pane.active) - pane.tabs.begin();
    scroll = {std::min(std::max(scroll.offset, edges[index + 1] - room), edges[index]), pane.active};
  }
  scroll.offset = std::clamp(scroll.offset, 0.0, most);
  return scroll.offset;
}

void DockView::draw_tab(const Tab& tab, bool active, bool with_icon, bool floating) {
  const std::string& name = tab.name;
  const auto close = [name](Layout& layout) { layout.close(name); };
  const auto toggle_floating = [name, floating, bounds = floating_bounds_at(ui::mouse())](Layout& layout) {
    floating ? layout.dock_at_edge(name, Side::right) : layout.make_floating(name, bounds);
  };
  ImGui::PushID(name.c_str());
  const bool released = ImGui::InvisibleButton("##tab", {tab_width(tab, active, with_icon), strip_height()});
  const Bounds bounds = ui::item_bounds();
  const Bounds cross{{bounds.max.x - px(18), bounds.min.y}, bounds.max};
  const bool hovered = ImGui::IsItemHovered();
  editor::probe::item("tab", name);
  if (active) editor::probe::place("close:" + name, cross);
  if (hovered && active && !floating && ImGui::IsMouseDoubleClicked(0))
    pending_ = [name](Layout& layout) { layout.toggle_maximised(name); };
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, px(8))) dragged_ = name;
  if (released && dragged_.empty()) pending_ = [name](Layout& layout) { layout.bring_forward(name); };
  if ((released && active && dragged_.empty() && cross.contains(ui::mouse())) ||
      ImGui::IsItemClicked(ImGuiMouseButton_Middle))
    pending_ = close;
  if (ImGui::BeginPopupContextItem("menu")) {
    if (ui::selectable(floating ? "Dock" : "Float", false)) pending_ = toggle_floating;
    if (ui::selectable("Close", false)) pending_ = close;
    ImGui::Dummy({px(80), 0});
    ui::close_on_escape();
    ImGui::EndPopup();
  }
  ImGui::PopID();

  if (active)
    ImGui::GetWindowDrawList()->AddRectFilled(ui::im(bounds.min), ui::im(bounds.max), theme().panel, px(5),
                                              ImDrawFlags_RoundCornersTop);
  const double middle = bounds.centre().y;
  const ImU32 color = active || hovered ? theme().text : theme().muted;
  if (with_icon)
    ui::draw_text({bounds.min.x + px(16), middle}, tab.icon, active ? theme().accent : color, {0.5, 0.5});
  ui::draw_text({bounds.min.x + px(with_icon ? 29 : 8), middle}, title_of(name), color, {0, 0.5});
  if (active)
    ui::draw_text({cross.centre().x, middle}, "×",
                  hovered && cross.contains(ui::mouse()) ? theme().text : theme().muted, {0.5, 0.5});
}

DockView::Drop DockView::drop_at(Vec2 point, Bounds area) const {
  const std::string& name = dragged_;
  const Bounds loose = floating_bounds_at(point);
  Drop stay_loose{{loose.min * theme().scale, loose.max * theme().scale},
                  [name, loose](Layout& layout) { layout.make_floating(name, loose); }};
  if (ImGui::GetIO().KeyShift) return stay_loose;
  if (targets_.empty() || (targets_[0].floating && !targets_[0].pane.bounds.contains(point))) {
    return {area, [name](Layout& layout) { layout.dock_at_edge(name, Side::left); }};
  }
  for (std::size_t i = targets_.size(); i-- > 0;) {  // The topmost first.
    const Pane& pane = targets_[i].pane;
    if (!pane.bounds.contains(point)) continue;
    const bool on_strip = point.y < pane.bounds.min.y + strip_height();
    const Side side = on_strip || targets_[i].floating ? Side::centre : side_at(pane.bounds, point);
    const auto other =
        std::ranges::find_if(pane.tabs, [&name](const std::string& tab) { return tab != name; });
    const bool own_pane = std::ranges::find(pane.tabs, name) != pane.tabs.end();
    if (own_pane && !on_strip && (side == Side::centre || other == pane.tabs.end())) return stay_loose;
    if (other == pane.tabs.end()) return {pane.bounds, [](Layout&) {}};
    return {part_of(pane.bounds, side),
            [name, anchor = *other, side](Layout& layout) { layout.dock(name, anchor, side); }};
  }
  return stay_loose;
}

void DockView::follow_drag(Bounds area) {
  Drop drop = drop_at(ui::mouse(), area);
  ImDrawList& overlay = *ImGui::GetForegroundDrawList();
  overlay.AddRectFilled(ui::im(drop.preview.min), ui::im(drop.preview.max), faded(theme().accent, 0.22F),
                        px(4));
  overlay.AddRect(ui::im(drop.preview.min), ui::im(drop.preview.max), theme().accent, px(4), 0, px(2));
  ui::show_tooltip("Hold Shift to float it.", title_of(dragged_));
  if (ImGui::IsMouseDown(0)) return;
  pending_ = std::move(drop.apply);
  dragged_.clear();
}

}  // namespace sandpit::app::dock
