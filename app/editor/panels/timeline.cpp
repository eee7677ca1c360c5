#include <algorithm>
#include <cmath>

#include "app/editor/panels/lanes.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

// In points.
constexpr double ruler_height = 28;
constexpr double head_width = 124;  ///< Left of the axis: the tick, and the lanes' names.
constexpr double edge = 6;

/// The other way to run the recorded events.
struct Offer {
  const char* label;
  const char* help;
  void (Engine::*job)();
};

std::optional<Offer> offer_of(const Frame& frame) {
  if (frame.plays_as_recorded && !frame.newer_code.empty())
    return Offer{
        "Newest trees",
        "Trees are edited later in this run, and it is playing as it was recorded. This brings the newest "
        "back to here.",
        &Engine::use_newest_code};
  if (frame.has_moved_code || !frame.newer_code.empty())
    return Offer{
        "As recorded",
        "Playing on uses the newest trees. This plays the run exactly as it was, with each edit at its own "
        "tick (Shift+Space).",
        &Engine::play_as_recorded};
  if (frame.first_tick > 0)
    return Offer{
        "Replay anew",
        "The scene's rules have changed since this was saved, so it cannot rewind past that tick. This runs "
        "its events under today's rules. It can be undone.",
        &Engine::replay_anew};
  return std::nullopt;
}

/// Right of the scrubber: an offer, how far a recording has been read, or the time.
void draw_tail(Workspace& work) {
  const Frame& frame = *work.frame;
  ImGui::AlignTextToFramePadding();
  if (const std::optional<Offer> offer = offer_of(frame)) {
    if (ui::button(offer->label)) work.session.post(offer->job);
    return ui::tooltip(offer->help);
  }
  if (frame.recording && frame.recording->is_live) {
    ui::text("\uf111 Live", frame.is_following ? theme().good : theme().warning);
    return ui::tooltip(frame.is_following ? "The file is growing, and this is its newest frame."
                                          : "The file is growing. End returns to the present.");
  }
  if (frame.recording && !frame.recording->is_read)
    return ui::text(cat("Reading: ", std::lround(frame.recording->share_read * 100), "%"), theme().muted);
  // A tree's transitions are often only milliseconds apart.
  ui::text(cat(fixed_text(frame.world->seconds(), frame.recording ? 3 : 2), " s"), theme().muted);
}

/// The first so many agents that have trees get lanes, or lose them again.
void toggle_lanes(Workspace& work) {
  constexpr std::size_t most_opened = 12;
  if (!work.pinned_agents.empty()) return work.pinned_agents.clear();
  const std::vector<bt::Mind>& minds = work.frame->world->population()->minds();
  for (const bt::Mind& mind : std::span(minds).first(std::min(minds.size(), most_opened)))
    work.pinned_agents.push_back(mind.agent);
}

void draw_head(Workspace& work) {
  const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
  const bool has_lanes = !work.declared().trees.empty();
  if (ImGui::InvisibleButton("lanes", {px(head_width - edge), px(ruler_height)}) && has_lanes)
    toggle_lanes(work);
  const bool is_open = !work.pinned_agents.empty();
  const double middle = ui::item_bounds().centre().y;
  if (has_lanes) {
    probe::item("button", "lanes");
    ui::tooltip(is_open ? "Show only the selected agent's lane" : "Show a lane for each agent");
    ui::draw_text({corner.x + px(9), middle}, is_open ? icon::opened : icon::closed,
                  ImGui::IsItemHovered() ? theme().accent : theme().muted, {0.5, 0.5});
  }
  ui::draw_text({corner.x + px(has_lanes ? 21 : 4), middle}, cat("Tick ", work.frame->world->tick()),
                theme().text, {0, 0.5});
}

/// Round numbers of ticks that are round in seconds too.
sim::Tick ticks_between_numbers(const TimeAxis& axis) {
  const double least = axis.length * px(70) / axis.width;
  for (const sim::Tick small : {1, 2, 5, 10, 30}) {
    if (static_cast<double>(small) >= least) return small;
  }
  for (sim::Tick power = sim::ticks_per_second;; power *= 10) {
    for (const sim::Tick factor : {1, 2, 5}) {
      if (static_cast<double>(power * factor) >= least) return power * factor;
    }
  }
}

void draw_numbers(const TimeAxis& axis, double track, double foot) {
  constexpr float size = 0.8125F;
  const sim::Tick stride = ticks_between_numbers(axis);
  for (sim::Tick tick = axis.tick_at(axis.left) / stride * stride; axis.x_of(tick) < axis.left + axis.width;
       tick += stride) {
    const double x = axis.x_of(tick);
    const std::string text = cat(tick);
    if (!axis.shows(tick) || x + ui::text_size(text).x > axis.left + axis.width) continue;
    ui::fill({{x, track}, {x + 1, foot - px(4)}}, theme().line);
    ui::draw_text({x + px(3), foot}, text, theme().muted, {0, 1}, size);
  }
}

/// What the mouse points at on the scrubber.
struct Pointed {
  sim::Tick tick;
  std::string about;
};

void draw_events(const Frame& frame, const TimeAxis& axis, double track, Pointed& pointed) {
  const auto is_pointed = [track](double x) {
    return std::abs(ui::mouse().x - x) <= px(5) && ui::mouse().y < track;
  };
  for (const Marker& marker : frame.markers) {
    if (!axis.shows(marker.tick)) continue;
    const Vec2 tip{axis.x_of(marker.tick), track - px(3)};
    ImGui::GetWindowDrawList()->AddTriangleFilled(ui::im(tip), ui::im(tip + Vec2{-px(4), -px(7)}),
                                                  ui::im(tip + Vec2{px(4), -px(7)}),
                                                  marker.in_play ? theme().good : theme().warning);
    if (is_pointed(tip.x))
      pointed = {marker.tick,
                 marker.summary + (marker.count > 1 ? cat(", and ", marker.count - 1, " more") : "")};
  }
  for (const sim::Bookmark& bookmark : frame.marks.bookmarks) {
    if (!axis.shows(bookmark.tick)) continue;
    const double x = axis.x_of(bookmark.tick);
    ui::draw_text({x, track + px(1)}, "\uf02e", packed(sim::Hue::purple), {0.5, 1}, 0.875F);
    if (is_pointed(x))
      pointed = {bookmark.tick, cat(bookmark.name, bookmark.note.empty() ? "" : "\n", bookmark.note)};
  }
}

void draw_scrubber(Workspace& work, const TimeAxis& axis, double top) {
  const Frame& frame = *work.frame;
  ImGui::SetCursorScreenPos(ui::im({axis.left - px(edge), top}));
  ImGui::InvisibleButton("scrubber", ui::im({axis.width + 2 * px(edge), px(ruler_height)}));
  probe::item("timeline", "scrubber");
  const double track = top + px(12);
  const auto bar = [&](double left, double right, ImU32 color) {
    ui::fill({{left, track - px(2)}, {right, track + px(2)}}, color, px(2));
  };
  draw_numbers(axis, track, top + px(ruler_height));
  bar(axis.left, axis.left + axis.width, theme().line);
  bar(axis.clamped_x_of(frame.first_tick), axis.clamped_x_of(frame.world->tick()),
      faded(theme().accent, 0.7F));
  Pointed pointed{std::min(axis.tick_at(ui::mouse().x), frame.end_tick)};
  draw_events(frame, axis, track, pointed);
  const sim::Tick shown = frame.seek_target.value_or(frame.world->tick());
  ImGui::GetWindowDrawList()->AddCircleFilled(ui::im({axis.clamped_x_of(shown), track}), px(6),
                                              faded(theme().accent, axis.shows(shown) ? 1 : 0.4F), 20);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ui::show_tooltip(pointed.about.empty() ? "The wheel zooms, and the middle button pans." : pointed.about,
                     cat("Tick ", pointed.tick, " of ", frame.end_tick));
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0))
    work.pause_at(pointed.tick);
}

class TimelinePanel {
 public:
  void draw(Editor& /*editor*/, Workspace& work) {
    constexpr double tail_width = 104;
    const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos()) + Vec2{px(4), px(1)};
    const double right = corner.x + ImGui::GetContentRegionAvail().x - px(4 + tail_width);
    axis_.left = corner.x + px(head_width);
    axis_.width = std::max<double>(right - px(edge) - axis_.left, px(20));
    follow_mouse();
    follow_run(work);

    ImGui::BeginDisabled(work.frame->in_match());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::SetCursorScreenPos(ui::im(corner));
    draw_head(work);
    draw_scrubber(work, axis_, corner.y);
    ImGui::SetCursorScreenPos(ui::im({right + px(4), corner.y + px(2)}));
    draw_tail(work);
    ImGui::SetCursorScreenPos(ui::im(corner + Vec2{0, px(ruler_height)}));
    if (!work.declared().trees.empty()) draw_lanes(work);
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
  }

 private:
  void follow_mouse() {
    constexpr double zoom_a_notch = 1.3;
    constexpr double fewest_ticks = 10;
    const bool is_on_axis = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
                            ui::mouse().x >= axis_.left && ui::mouse().x <= axis_.left + axis_.width;
    const ImGuiIO& io = ImGui::GetIO();
    scrolls_lanes_ = !is_on_axis;
    if (!is_on_axis) return;
    const double dragged = ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? io.MouseDelta.x : 0;
    axis_.first -= (dragged + io.MouseWheelH * px(40)) * axis_.length / axis_.width;
    if (io.MouseWheel == 0) return;
    const double anchor = axis_.ticks_at(ui::mouse().x);
    const double length = std::max(axis_.length / std::pow(zoom_a_notch, io.MouseWheel), fewest_ticks);
    axis_.first = anchor - (anchor - axis_.first) * length / axis_.length;
    axis_.length = length;
    is_zoomed_ = true;
  }

  /// Zoomed in, the view moves only when the present tick has moved out of it.
  void follow_run(const Workspace& work) {
    const sim::Tick tick = work.frame->world->tick();
    const auto whole = static_cast<double>(std::max<sim::Tick>(work.frame->end_tick, 1));
    if (shown_work_ != &work) hues_ = {};
    if (shown_work_ != &work || axis_.length >= whole) is_zoomed_ = false;
    if (!is_zoomed_) axis_.length = whole;
    if (tick != shown_tick_ && !axis_.shows(tick)) axis_.first = static_cast<double>(tick) - axis_.length / 2;
    axis_.first = std::clamp(axis_.first, 0.0, whole - axis_.length);
    shown_work_ = &work;
    shown_tick_ = tick;
  }

  void draw_lanes(Workspace& work) {
    const std::shared_ptr<const Frame> frame = work.frame;
    const Activity& activity = frame->activity;
    if (ImGui::GetContentRegionAvail().y < 1) return;
    ImGui::BeginChild("rows", {0, 0}, false, scrolls_lanes_ ? 0 : ImGuiWindowFlags_NoScrollWithMouse);
    const Vec2 corner = ui::vec(ImGui::GetWindowPos());
    if (activity.lanes.empty() && activity.plots.empty())
      ui::draw_text({axis_.left, corner.y + px(5)}, "Select an agent to see which branch it was in when.",
                    theme().muted);
    // In the order of their ids, so that selecting one does not move it.
    std::vector<const Lane*> lanes;
    lanes.reserve(activity.lanes.size());
    for (const Lane& lane : activity.lanes) lanes.push_back(&lane);
    std::ranges::sort(lanes, {}, &Lane::agent);
    for (const Lane* lane : lanes) {
      ImGui::PushID(lane->agent);
      draw_lane(work, *lane, axis_, hues_);
      ImGui::PopID();
    }
    for (const KeyPlot& plot : activity.plots) {
      if (plot.key.is_score()) continue;
      ImGui::PushID(cat("plot ", &plot - activity.plots.data()).c_str());
      draw_key_plot(work, plot, axis_);
      ImGui::PopID();
    }
    draw_score_plot(work, axis_, hues_);
    const double now = axis_.x_of(frame->world->tick());
    if (axis_.shows(frame->world->tick()))
      ui::fill({{now - px(0.75), corner.y}, {now + px(0.75), ImGui::GetCursorScreenPos().y}}, theme().text);
    ImGui::EndChild();
  }

  TimeAxis axis_;
  NameHues hues_;
  bool is_zoomed_ = false;
  bool scrolls_lanes_ = false;  ///< The wheel does, except over the axis.
  const Workspace* shown_work_ = nullptr;
  sim::Tick shown_tick_ = 0;
};

/// It grows with its lanes, up to a part of the window.
Vec2 least_timeline(const Workspace& work) {
  constexpr float most_of_the_window = 0.3F;
  const float lanes = work.frame ? lanes_height(work) : 0;
  return {px(320), px(ruler_height + 3) + std::min(lanes, ImGui::GetIO().DisplaySize.y * most_of_the_window)};
}

}  // namespace

Panel timeline_panel() {
  return {.name = "timeline",
          .icon = "\uf1da",
          .draw = with_state<TimelinePanel>(),
          .padded = false,
          .least = least_timeline};
}

}  // namespace sandpit::app::editor
