#include "app/editor/panels/game_controls.hpp"

#include <utility>

#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {

std::optional<Vec2> GameControls::pointer_direction(const Editor& editor, const Workspace& work,
                                                    const Screen& screen) {
  constexpr double full_speed_points = 70;
  const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  follows_pointer_ = editor.play_mode &&
                     (follows_pointer_ || held || (ImGui::IsItemHovered() && !editor.input.trail.empty()));
  const auto& own = work.frame->picture.focus;
  if (!own || !(held || (follows_pointer_ && work.frame->playing))) return std::nullopt;
  if (!screen.area.grown(1e4).contains(ui::mouse())) return steering_;  // It has left the window.
  return (ui::mouse() - screen.from_world(own->at)) / px(full_speed_points);
}

void GameControls::handle(const Editor& editor, Workspace& work, const Screen& screen) {
  if (std::ranges::count(work.info.events, sim::Steer::name, &sim::EventSpec::name) == 0) return;
  const bool listening =
      !ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl && !editor.dialogs.is_open();
  const auto held = [&](int letter, int arrow) {
    return listening && (editor.window.is_down(letter) || (editor.play_mode && editor.window.is_down(arrow)))
               ? 1.0
               : 0.0;
  };
  const Gamepad pad = listening ? Window::gamepad() : Gamepad();
  Vec2 direction =
      Vec2{held('D', keys::right) - held('A', keys::left), held('S', keys::down) - held('W', keys::up)} +
      pad.stick;
  if (direction != Vec2()) follows_pointer_ = false;
  if (direction == Vec2() && work.info.is_game && listening)
    direction = pointer_direction(editor, work, screen).value_or(Vec2());
  direction = centre_of(net::quantised(direction)) / net::direction_steps;

  const sim::Tick tick = work.frame->world->tick();
  if (tick < std::exchange(seen_tick_, tick) && work.info.is_game) must_resend_ = true;
  const auto send = [&work](Value command, bool starts_play) {
    work.edit(std::move(command));
    if (starts_play && work.info.is_game && !work.frame->playing)
      work.session.post([](Engine& engine) { engine.play(true); });
  };
  // Not when pausing lets go of the pointer: the monster goes on as it was.
  const bool is_let_go_by_pause = follows_pointer_ && !work.frame->playing && direction == Vec2();
  const bool is_out = std::ranges::any_of(work.frame->standings, [&work](const sim::Standing& one) {
    return one.player == work.frame->player && !one.alive;
  });
  if (is_out) must_resend_ = true;
  if ((direction != steering_ || (must_resend_ && direction != Vec2())) && !is_let_go_by_pause && !is_out) {
    must_resend_ = false;
    steering_ = direction;
    send(sim::command(sim::Steer::name, {{"direction", value_of(direction)}}), direction != Vec2());
  }
  if (!work.info.is_game) return;
  if (pad.restart && !std::exchange(was_restarting_, true)) work.session.post(&Engine::play_again);
  was_restarting_ = pad.restart;
  // While paused, Shift belongs to the timeline's shortcuts.
  const bool clicked =
      ImGui::IsItemActive() && (ImGui::IsMouseDown(ImGuiMouseButton_Right) ||
                                (editor.play_mode && ImGui::IsMouseDown(ImGuiMouseButton_Left)));
  const bool dashing = listening && (pad.button || clicked || ImGui::GetIO().KeyShift);
  if (dashing && !was_dashing_ && work.frame->playing && !is_out) send(sim::command(sim::Dash::name), false);
  was_dashing_ = dashing;
}

}  // namespace sandpit::app::editor
