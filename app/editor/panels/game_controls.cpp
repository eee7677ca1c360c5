#include "app/editor/panels/game_controls.hpp"

#include <utility>

#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

bool is_listening(const Editor& editor) {
  return !ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl && !editor.dialogs.is_open() &&
         editor.keys_taken_until < ImGui::GetFrameCount();
}

bool is_player_out(const Frame& frame) {
  return std::ranges::any_of(frame.standings, [&frame](const sim::Standing& one) {
    return one.player == frame.player && !one.alive;
  });
}

}  // namespace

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
  if (work.info.actions.empty()) return;
  const Gamepad pad = is_listening(editor) ? Window::gamepad() : Gamepad();
  if (work.info.direction_action() != nullptr) steer(editor, work, screen, pad);
  press_buttons(editor, work, pad);
  if (work.info.is_game && pad.restart && !was_restarting_) work.session.post(&Engine::play_again);
  was_restarting_ = pad.restart;
}

void GameControls::steer(const Editor& editor, Workspace& work, const Screen& screen, const Gamepad& pad) {
  const bool listening = is_listening(editor);
  const auto held = [&](int letter, int arrow) {
    const bool is_down = editor.window.is_down(letter) || (editor.play_mode && editor.window.is_down(arrow));
    if (!is_down) taken_letters_.erase(letter);
    if (is_down && ImGui::GetIO().KeyCtrl) taken_letters_.insert(letter);
    return listening && is_down && !taken_letters_.contains(letter) ? 1.0 : 0.0;
  };
  Vec2 direction =
      Vec2{held('D', keys::right) - held('A', keys::left), held('S', keys::down) - held('W', keys::up)} +
      pad.stick;
  if (direction != Vec2()) follows_pointer_ = false;
  if (direction == Vec2() && work.info.is_game && listening)
    direction = pointer_direction(editor, work, screen).value_or(Vec2());
  direction = centre_of(net::quantised(direction)) / net::direction_steps;

  const sim::Tick tick = work.frame->world->tick();
  if (tick < std::exchange(seen_tick_, tick) && work.info.is_game) must_resend_ = true;
  // Not when pausing lets go of the pointer: the monster goes on as it was.
  const bool is_let_go_by_pause = follows_pointer_ && !work.frame->playing && direction == Vec2();
  const bool is_out = is_player_out(*work.frame);
  if (is_out) must_resend_ = true;
  const bool is_news = direction != steering_ || (must_resend_ && direction != Vec2());
  if (!is_news || is_let_go_by_pause || is_out) return;
  must_resend_ = false;
  steering_ = direction;
  work.edit(sim::action_command(*work.info.direction_action(), 0, direction));
  if (direction != Vec2() && work.info.is_game && !work.frame->playing)
    work.session.post([](Engine& engine) { engine.play(true); });
}

void GameControls::press_buttons(const Editor& editor, Workspace& work, const Gamepad& pad) {
  // In a game, the viewport has no tools, so the mouse's buttons are free.
  const bool clicked = work.info.is_game && ImGui::IsItemActive() &&
                       (ImGui::IsMouseDown(ImGuiMouseButton_Right) ||
                        (editor.play_mode && ImGui::IsMouseDown(ImGuiMouseButton_Left)));
  const std::array<bool, sim::max_buttons> keys_down{clicked || ImGui::GetIO().KeyShift,
                                                     editor.window.is_down('E'), editor.window.is_down('Q')};
  for (int button = 0; button < sim::max_buttons; ++button) {
    const bool is_down = is_listening(editor) && (keys_down[button] || pad.buttons[button]);
    const bool was_down = std::exchange(were_down_[button], is_down);
    const sim::ActionSpec* action = work.info.button_action(button);
    // While paused, Shift belongs to the timeline's shortcuts.
    if (action != nullptr && is_down && !was_down && work.frame->playing && !is_player_out(*work.frame))
      work.edit(sim::action_command(*action, 0));
  }
}

}  // namespace sandpit::app::editor
