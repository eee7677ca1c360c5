#include "app/editor/panels/lanes.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

// In points.
constexpr double lane_height = 28;
constexpr double marks_height = 9;  ///< The top of a lane, above its branches.
constexpr double plot_height = 44;
constexpr double score_plot_height = 92;
constexpr double label_inset = 4;
constexpr float label_size = 0.875F;

/// The part of the row that lies on the axis, as a button that goes to the tick under the mouse.
Bounds begin_track(Workspace& work, const TimeAxis& axis, double top, double height) {
  ImGui::SetCursorScreenPos(ui::im({axis.left, top}));
  ImGui::InvisibleButton("track", ui::im({axis.width, height}));
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0))
    work.pause_at(std::min(axis.tick_at(ui::mouse().x), work.frame->end_tick));
  return ui::item_bounds();
}

/// A small button at the cursor, and the row's name after it. Returns whether the button was pressed.
bool draw_row_head(const char* symbol, const std::string& button, const char* help, bool is_lit,
                   const std::string& name, ImU32 color, const TimeAxis& axis) {
  const bool is_pressed = ImGui::InvisibleButton("head", {px(18), px(lane_height)});
  probe::item("button", button);
  ui::tooltip(help);
  const Bounds bounds = ui::item_bounds();
  const ImU32 usual = ImGui::IsItemHovered() ? theme().text : faded(theme().muted, 0.6F);
  ui::draw_text(bounds.centre(), symbol, is_lit ? theme().accent : usual, {0.5, 0.5}, label_size);
  ui::draw_text({bounds.max.x + px(3), bounds.centre().y},
                ui::shortened(name, axis.left - bounds.max.x - px(10)), color, {0, 0.5});
  return is_pressed;
}

std::string ticks_text(const Stretch& stretch) {
  return stretch.end - stretch.from == 1 ? cat("Tick ", stretch.from)
                                         : cat("Ticks ", stretch.from, " to ", stretch.end - 1);
}

bool is_under_mouse(const Stretch& stretch, const TimeAxis& axis, double slack = 0) {
  return ui::mouse().x >= axis.x_of(stretch.from) - slack && ui::mouse().x < axis.x_of(stretch.end) + slack;
}

/// Bars with their texts on them. Of those within one pixel, only the first is drawn.
template <class Item>
void draw_bars(const std::vector<Item>& items, const TimeAxis& axis, Bounds row, const std::string& lane,
               NameHues& hues) {
  double drawn_to = axis.left - 1;
  for (const Item& item : items) {
    if (item.text == nullptr) continue;
    const double left = axis.clamped_x_of(item.from);
    const double right = axis.clamped_x_of(item.end);
    if (right <= left || right < drawn_to) continue;
    drawn_to = right + 1;
    const Bounds bar{{left, row.min.y}, {std::max(right - 1, left + 1), row.max.y}};
    ui::fill(bar, packed(sim::Color(hues.of(*item.text), 0.42)));
    if (bar.size().x < px(30)) continue;
    const std::string text = ui::shortened(*item.text, (bar.size().x - 2 * px(label_inset)) / label_size);
    ui::draw_text({left + px(label_inset), bar.centre().y}, text, theme().text, {0, 0.5}, label_size);
    probe::place(cat("span:", lane, ":", *item.text), bar);
  }
}

/// A shape as well as a colour, for the colour-blind.
void draw_mark(sim::Incident::Kind kind, Vec2 at, double until) {
  using Kind = sim::Incident::Kind;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double r = px(marks_height / 2 - 0.5);
  const auto point = [at, r](double x, double y) { return ui::im(at + Vec2{x, y} * r); };
  constexpr std::array hues{sim::Hue::yellow, sim::Hue::green, sim::Hue::orange, sim::Hue::ink,
                            sim::Hue::red};
  const ImU32 color = packed(sim::Color(hues[static_cast<int>(kind)]));
  if (until > at.x + r) ui::fill({at - Vec2{0, px(1)}, {until, at.y + px(1)}}, faded(color, 0.7F));
  switch (kind) {
    case Kind::sighting: list.AddCircleFilled(ui::im(at), static_cast<float>(r) * 0.85F, color, 10); break;
    case Kind::signal: list.AddTriangleFilled(point(0, -1), point(1, 1), point(-1, 1), color); break;
    case Kind::blow: list.AddQuadFilled(point(0, -1), point(1, 0), point(0, 1), point(-1, 0), color); break;
    case Kind::death:
      list.AddLine(point(-1, -1), point(1, 1), color, px(2));
      list.AddLine(point(-1, 1), point(1, -1), color, px(2));
      break;
    case Kind::error: list.AddRectFilled(point(-1, -1), point(1, 1), color); break;
  }
}

void draw_marks(const Lane& lane, const TimeAxis& axis, double middle) {
  constexpr std::array kind_names{"sighting", "signal", "blow", "death", "error"};
  std::array<double, kind_names.size()> drawn_to{};  // Of each kind, so that a crowd of one hides no other.
  for (const Lane::Mark& mark : lane.marks) {
    const auto kind = static_cast<int>(mark.kind);
    const Vec2 at{axis.clamped_x_of(mark.from), middle};
    const double until = axis.clamped_x_of(mark.end - 1);
    const bool is_in_view = axis.shows(mark.from) || until > at.x;
    if (!is_in_view || until < drawn_to[kind]) continue;
    drawn_to[kind] = until + px(2);
    draw_mark(mark.kind, at, until);
    probe::place(cat("mark:", lane.name, ":", kind_names[kind]), Bounds{at, at}.grown(px(3)));
  }
}

/// On a mark, a click goes to its very tick.
void point_at(Workspace& work, const Lane& lane, const TimeAxis& axis, Bounds track) {
  constexpr std::size_t most_told = 8;
  Names lines;
  std::optional<sim::Tick> marked;
  const bool is_among_marks = ui::mouse().y < track.min.y + px(marks_height + 2);
  for (const Lane::Mark& mark : lane.marks) {
    if (!is_under_mouse(mark, axis, px(4)) || lines.size() == most_told) continue;
    lines.push_back(cat(ticks_text(mark), ": ", *mark.text));
    if (is_among_marks && !marked) marked = mark.from;
  }
  if (marked && ImGui::IsItemActivated()) work.pause_at(*marked);
  const auto branch =
      std::ranges::find_if(lane.branches, [&axis](const auto& one) { return is_under_mouse(one, axis); });
  const bool has_branch = branch != lane.branches.end();
  if (has_branch) lines.insert(lines.begin(), ticks_text(*branch) + ". Double-click to go to its beginning.");
  if (has_branch && ImGui::IsMouseDoubleClicked(0))
    work.follow_link({lane.agent, branch->step, branch->from});
  if (!lines.empty() && !ImGui::IsAnyMouseDown())
    ui::show_tooltip(join(lines, "\n"), has_branch ? *branch->text : "");
}

std::string sample_text(const KeyPlot::Sample& sample) {
  if (sample.text != nullptr) return *sample.text;
  return cat(brief_text(sample.first.value_or(0)), sample.second ? ", " + brief_text(*sample.second) : "");
}

/// The values at the bottom and the top of a plot.
struct PlotRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;

  void take_in(const KeyPlot& plot) {
    for (const KeyPlot::Sample& sample : plot.samples) {
      if (!sample.first) continue;
      low = std::min({low, *sample.first, sample.second.value_or(*sample.first)});
      high = std::max({high, *sample.first, sample.second.value_or(*sample.first)});
    }
  }
  void draw_beside(const TimeAxis& axis, Bounds row) const {
    if (low > high) return;
    ui::draw_text({axis.left - px(6), row.max.y + px(3)}, cat(brief_text(low), " to ", brief_text(high)),
                  theme().muted, {1, 1}, label_size);
  }
};

/// As steps, since a key holds its value until it is written.
void draw_curve(const KeyPlot& plot, std::optional<double> KeyPlot::Sample::* part, PlotRange range,
                ImU32 color, const TimeAxis& axis, Bounds row) {
  const auto [low, high] = range;
  // The least and the most of one column of pixels, so that a long run costs no more than a short one.
  std::optional<Bounds> column;
  for (const KeyPlot::Sample& sample : plot.samples) {
    const std::optional<double> value = sample.*part;
    const double left = axis.clamped_x_of(sample.from);
    const double right = axis.clamped_x_of(sample.end);
    if (!value || right <= left) continue;
    const double y = high > low ? row.max.y - row.size().y * (*value - low) / (high - low) : row.centre().y;
    const bool follows_on = column && left <= column->min.x + 2;
    column = follows_on
                 ? Bounds{{column->min.x, std::min(column->min.y, y)}, {left, std::max(column->max.y, y)}}
                 : Bounds{{left, y}, {left, y}};
    if (right < column->min.x + 1) continue;
    ui::fill(column->grown(px(0.75)), color);
    ui::fill(Bounds{{left, y}, {right, y}}.grown(px(0.75)), color);
    column = Bounds{{right, y}, {right, y}};
  }
}

void draw_curves(const KeyPlot& plot, const TimeAxis& axis, Bounds row) {
  PlotRange range;
  range.take_in(plot);
  draw_curve(plot, &KeyPlot::Sample::second, range, theme().warning, axis, row);
  draw_curve(plot, &KeyPlot::Sample::first, range, theme().accent, axis, row);
  range.draw_beside(axis, row);
}

std::vector<const KeyPlot*> score_plots_in(const Activity& activity) {
  std::vector<const KeyPlot*> plots;
  for (const KeyPlot& plot : activity.plots) {
    if (plot.key.is_score()) plots.push_back(&plot);
  }
  return plots;
}

std::string name_of(const Lane& lane) { return lane.name.empty() ? cat("Agent ", lane.agent) : lane.name; }

/// The part that is not known yet.
void draw_gap(const Activity& activity, const TimeAxis& axis, Bounds track) {
  if (!activity.filled_to) return;
  const double left = axis.clamped_x_of(*activity.filled_to);
  if (track.max.x - left > px(80))
    ui::draw_text({left + px(8), track.centre().y}, "Filling in…", theme().muted, {0, 0.5}, label_size);
}

}  // namespace

sim::Hue NameHues::of(const std::string& name) {
  using enum sim::Hue;
  constexpr std::array in_turn{blue, orange, green, purple, yellow, sky, red, grey};
  return hues_.try_emplace(name, in_turn[hues_.size() % in_turn.size()]).first->second;
}

float lanes_height(const Workspace& work) {
  const Activity& activity = work.frame->activity;
  // A scene with trees keeps a lane's room, so that selecting an agent does not move the map.
  const std::size_t lanes =
      std::max<std::size_t>(activity.lanes.size(), work.declared().trees.empty() ? 0 : 1);
  const std::size_t scores = score_plots_in(activity).size();
  return px(lane_height * static_cast<double>(lanes) +
            plot_height * static_cast<double>(activity.plots.size() - scores) +
            (scores > 0 ? score_plot_height : 0));
}

void draw_lane(Workspace& work, const Lane& lane, const TimeAxis& axis, NameHues& hues) {
  const double top = ImGui::GetCursorScreenPos().y;
  const std::string name = name_of(lane);
  const bool is_pinned = std::ranges::count(work.pinned_agents, lane.agent) > 0;
  const bool is_selected = work.selection && work.selection->agent == lane.agent;
  if (draw_row_head("\uf08d", "pin " + name, "Keep this lane while another agent is selected", is_pinned,
                    name, is_selected ? theme().text : theme().muted, axis)) {
    std::erase(work.pinned_agents, lane.agent);
    if (!is_pinned) work.pinned_agents.push_back(lane.agent);
  }
  ImGui::SameLine(0, 0);
  const float name_width = static_cast<float>(axis.left) - ImGui::GetCursorScreenPos().x - px(6);
  if (ImGui::InvisibleButton("name", {std::max(name_width, 1.0F), px(lane_height)}))
    work.selection = {{}, lane.agent};
  probe::item("lane", name);
  const Bounds track = begin_track(work, axis, top, px(lane_height));
  if (!ImGui::IsItemVisible()) return;
  const Bounds bars{track.min + Vec2{0, px(marks_height + 1)}, track.max - Vec2{0, px(1)}};
  ui::fill(bars, theme().ground);
  draw_bars(lane.branches, axis, bars, name, hues);
  draw_marks(lane, axis, track.min.y + px(marks_height / 2 + 0.5));
  draw_gap(work.frame->activity, axis, bars);
  if (ImGui::IsItemHovered()) point_at(work, lane, axis, track);
}

void draw_key_plot(Workspace& work, const KeyPlot& plot, const TimeAxis& axis) {
  const double top = ImGui::GetCursorScreenPos().y;
  const std::vector<Lane>& lanes = work.frame->activity.lanes;
  const auto owner = std::ranges::find(lanes, plot.key.agent, &Lane::agent);
  const std::string name = owner != lanes.end() ? cat(name_of(*owner), "'s ", plot.key.name) : plot.key.name;
  if (draw_row_head(icon::close, "unplot " + plot.key.name, "Take this plot away", false, name, theme().muted,
                    axis))
    std::erase(work.plotted_keys, plot.key);
  const Bounds track = begin_track(work, axis, top, px(plot_height));
  probe::item("plot", plot.key.name);
  if (!ImGui::IsItemVisible()) return;
  const Bounds row{track.min + Vec2{0, px(3)}, track.max - Vec2{0, px(1)}};
  ui::fill(row, theme().ground);
  NameHues hues;
  draw_bars(plot.samples, axis, row, plot.key.name, hues);
  draw_curves(plot, axis, {row.min + Vec2{0, px(4)}, row.max - Vec2{0, px(4)}});
  draw_gap(work.frame->activity, axis, row);
  if (!ImGui::IsItemHovered()) return;
  const auto sample =
      std::ranges::find_if(plot.samples, [&axis](const auto& one) { return is_under_mouse(one, axis); });
  const bool is_set = sample != plot.samples.end();
  ui::show_tooltip(is_set ? ticks_text(*sample) : "",
                   cat(name, is_set ? ": " + sample_text(*sample) : " is not set"));
}

void draw_score_plot(Workspace& work, const TimeAxis& axis, NameHues& hues) {
  const Activity& activity = work.frame->activity;
  const std::vector<const KeyPlot*> plots = score_plots_in(activity);
  if (plots.empty()) return;
  const double top = ImGui::GetCursorScreenPos().y;
  const auto owner = std::ranges::find(activity.lanes, plots.front()->key.agent, &Lane::agent);
  const std::string name = owner != activity.lanes.end() ? name_of(*owner) + "'s scores" : "Scores";
  if (draw_row_head(icon::close, "unplot scores", "Take this plot away", false, name, theme().muted, axis))
    std::erase_if(work.plotted_keys, [](const Watch::Key& key) { return key.is_score(); });
  const Bounds track = begin_track(work, axis, top, px(score_plot_height));
  probe::item("plot", "scores");
  const Bounds row{track.min + Vec2{0, px(3)}, track.max - Vec2{0, px(1)}};
  const Bounds chart{row.min + Vec2{0, px(20)}, row.max - Vec2{0, px(4)}};
  ui::fill(row, theme().ground);
  PlotRange range{0, 0};
  for (const KeyPlot* plot : plots) range.take_in(*plot);
  range.draw_beside(axis, chart);
  Vec2 legend = row.min + Vec2{px(label_inset), px(2)};
  Names readings;
  for (const KeyPlot* plot : plots) {
    const ImU32 color = packed(sim::Color(hues.of(plot->key.name)));
    draw_curve(*plot, &KeyPlot::Sample::first, range, color, axis, chart);
    ui::draw_text(legend, plot->key.name, color, {}, label_size);
    legend.x += ui::text_size(plot->key.name).x + px(2 * label_inset);
    if (!ImGui::IsItemHovered()) continue;
    const auto sample =
        std::ranges::find_if(plot->samples, [&axis](const auto& one) { return is_under_mouse(one, axis); });
    if (sample != plot->samples.end()) readings.push_back(cat(plot->key.name, ": ", sample_text(*sample)));
  }
  draw_gap(activity, axis, row);
  if (!readings.empty()) ui::show_tooltip(join(readings, "\n"), name);
}

}  // namespace sandpit::app::editor
