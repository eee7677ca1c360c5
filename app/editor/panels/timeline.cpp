#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

std::string speed_text(double speed) { return speed == flat_out ? "Flat out" : cat(speed, "×"); }

/// A button for the other way to run the recorded events, if there is one. Returns whether there is.
bool draw_offer(Workspace& work) {
  const Frame& frame = *work.frame;
  const auto offer = [&work](const char* label, const char* help, const Session::Job& job) {
    if (ui::button(label)) work.session.post(job);
    ui::tooltip(help);
    return true;
  };
  if (frame.plays_as_recorded && !frame.newer_code.empty())
    return offer("Newest trees",
                 "Trees are edited later in this run, and it is playing as it was recorded. This brings the "
                 "newest back to here.",
                 &Engine::use_newest_code);
  if (frame.has_moved_code || !frame.newer_code.empty())
    return offer("As recorded",
                 "Playing on uses the newest trees. This plays the run exactly as it was, with each edit at "
                 "its own tick (Shift+Space).",
                 &Engine::play_as_recorded);
  if (frame.first_tick > 0)
    return offer("Replay anew",
                 "The scene's rules have changed since this was saved, so it cannot rewind past that tick. "
                 "This runs its events under today's rules. It can be undone.",
                 &Engine::replay_anew);
  return false;
}

void draw_reading(const sim::Tape::Extent& extent, bool is_following) {
  if (extent.is_read && !extent.is_live) return;
  ImGui::SameLine(0, px(12));
  if (!extent.is_live)
    return ui::text(cat("Reading: ", std::lround(extent.share_read * 100), "%"), theme().muted);
  ui::text("\uf111 Live", is_following ? theme().good : theme().warning);
  ui::tooltip(is_following ? "The file is growing, and this is its newest frame."
                           : "The file is growing. End returns to the present.");
}

void draw_transport(Workspace& work) {
  const Frame& frame = *work.frame;
  const sim::Tick tick = frame.world->tick();
  const auto button = [&work](const char* symbol, const char* name, const char* help, const Session::Job& job,
                              bool enabled, bool active = false) {
    if (ui::icon_button(symbol, name, help, active, enabled)) work.session.post(job);
    ImGui::SameLine(0, px(3));
  };
  if (!frame.recording)
    button(icon::restart, "restart",
           "Restart (R): from tick 0, keeping the map, the parameters and the newest trees.",
           &Engine::start_over, true);
  button(
      icon::to_start, "to start", "Go to the start (Home), keeping every event.",
      [](Engine& e) { e.seek(0); }, tick > frame.first_tick);
  ImGui::PushButtonRepeat(true);
  button(
      icon::step_back, "step back", "Step back (Left)", [](Engine& e) { e.step_by(-1); },
      tick > frame.first_tick);
  ImGui::PopButtonRepeat();
  button(
      frame.playing ? icon::pause : icon::play, "play", "Play or pause (Space)",
      [](Engine& e) { e.play(!e.is_playing()); }, true, true);
  ImGui::PushButtonRepeat(true);
  button(icon::step_forward, "step forward", "Step forward (Right)", [](Engine& e) { e.step_by(1); }, true);
  ImGui::PopButtonRepeat();
  button(icon::to_end, "to end",
         frame.recording ? "Go to the present, and follow it (End)" : "Go to the end (End)",
         &Engine::go_to_end, tick < frame.end_tick || frame.recording);

  Names choices;
  for (const double speed : speeds) choices.push_back(speed_text(speed));
  std::string chosen = speed_text(work.speed);
  ImGui::SameLine(0, px(10));
  ImGui::SetNextItemWidth(px(88));
  if (ui::combo("playback speed", chosen, choices))
    work.set_speed(speeds[index_of_name("speed", chosen, choices)]);
  ImGui::SameLine(0, px(12));
  ImGui::AlignTextToFramePadding();
  ui::text(cat("Tick ", tick));
  ImGui::SameLine();
  if (draw_offer(work)) return;
  // A tree's transitions are often only milliseconds apart.
  ui::text(
      cat("of ", frame.end_tick, "   ", fixed_text(frame.world->seconds(), frame.recording ? 3 : 2), " s"),
      theme().muted);
  if (frame.recording) draw_reading(*frame.recording, frame.is_following);
}

void draw_scrubber(Workspace& work) {
  const Frame& frame = *work.frame;
  ImGui::InvisibleButton("scrubber", {std::max(ImGui::GetContentRegionAvail().x, px(20)),
                                      std::clamp(ImGui::GetContentRegionAvail().y, px(22), px(40))});
  probe::item("timeline", "scrubber");
  const Bounds area = ui::item_bounds();
  const double left = area.min.x + px(6);
  const double width = area.size().x - px(12);
  const auto ticks = static_cast<double>(std::max<sim::Tick>(frame.end_tick, 1));
  const auto x_of = [&](sim::Tick tick) {
    return left + width * std::min(static_cast<double>(tick) / ticks, 1.0);
  };
  const double track = area.max.y - px(9);
  const auto bar = [&](sim::Tick from, sim::Tick to, ImU32 color) {
    ui::fill({{x_of(from), track - px(2)}, {x_of(to), track + px(2)}}, color, px(2));
  };
  bar(0, std::max<sim::Tick>(frame.end_tick, 1), theme().line);
  bar(frame.first_tick, frame.world->tick(), faded(theme().accent, 0.7F));

  sim::Tick under = std::llround(std::clamp((ui::mouse().x - left) / width, 0.0, 1.0) *
                                 static_cast<double>(frame.end_tick));
  std::string about;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Marker& marker : frame.markers) {
    const Vec2 tip{x_of(marker.tick), track - px(5)};
    list.AddTriangleFilled(ui::im(tip), ui::im(tip + Vec2{-px(4), -px(7)}), ui::im(tip + Vec2{px(4), -px(7)}),
                           marker.in_play ? theme().good : theme().warning);
    if (std::abs(ui::mouse().x - tip.x) > px(4) || ui::mouse().y > track) continue;
    under = marker.tick;
    about = marker.summary + (marker.count > 1 ? cat(", and ", marker.count - 1, " more") : "");
  }
  for (const sim::Bookmark& bookmark : frame.marks.bookmarks) {
    const Vec2 foot{x_of(bookmark.tick), track - px(3)};
    ui::draw_text(foot, "\uf02e", packed(sim::Hue::purple), {0.5, 1});
    if (std::abs(ui::mouse().x - foot.x) > px(6) || ui::mouse().y > track) continue;
    under = bookmark.tick;
    about = cat(bookmark.name, bookmark.note.empty() ? "" : "\n", bookmark.note);
  }
  list.AddCircleFilled(ui::im({x_of(frame.seek_target.value_or(frame.world->tick())), track}), px(6),
                       theme().accent, 20);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ui::show_tooltip(about, cat("Tick ", under));
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    work.pause_at(under);
  }
}

void draw_volume(Settings& settings) {
  Value& muted = settings.preference("muted");
  const bool has_slider =
      ImGui::GetContentRegionMax().x - static_cast<float>(ui::item_bounds().max.x - ImGui::GetWindowPos().x) >
      px(130);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - px(has_slider ? 112 : 28));
  if (ui::icon_button(muted.as_bool() ? "\uf026" : "\uf028", "mute", "Mute (M)", muted.as_bool()))
    muted = !muted.as_bool();
  if (!has_slider) return;
  ImGui::SameLine(0, px(4));
  ImGui::SetNextItemWidth(px(80));
  ui::edit_value(*find_named("preference", "volume", Settings::preference_specs()),
                 settings.preference("volume"));
  ui::tooltip("Volume");
}

void draw_timeline_panel(Editor& editor, Workspace& work) {
  ImGui::BeginDisabled(work.frame->in_match());
  draw_transport(work);
  ImGui::EndDisabled();
  if (!work.info.sounds.empty()) draw_volume(editor.settings);
  ImGui::BeginDisabled(work.frame->in_match());
  draw_scrubber(work);
  ImGui::EndDisabled();
}

}  // namespace

Panel timeline_panel() { return {"timeline", "\uf1da", draw_timeline_panel}; }

}  // namespace sandpit::app::editor
