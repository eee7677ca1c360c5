#include "app/editor/shell/window.hpp"

#include <imgui.h>

#include <map>

#include "app/editor/ui/imgui_backends.hpp"
#include "app/render/gl.hpp"

namespace sandpit::app::editor {

std::string Chord::text() const {
  static const std::map<int, const char*> names{{keys::space, "Space"}, {keys::escape, "Esc"},
                                                {keys::enter, "Enter"}, {keys::erase, "Delete"},
                                                {keys::right, "Right"}, {keys::left, "Left"},
                                                {keys::down, "Down"},   {keys::up, "Up"},
                                                {keys::home, "Home"},   {keys::end, "End"},
                                                {keys::f1, "F1"},       {keys::f2, "F2"},
                                                {keys::tab, "Tab"},     {keys::backspace, "Backspace"}};
  if (key == 0) return "";
  return cat(!control                ? ""
             : Window::is_on_a_mac() ? "Cmd+"
                                     : "Ctrl+",
             shift ? "Shift+" : "",
             names.contains(key) ? names.at(key) : std::string(1, static_cast<char>(key)));
}

void Window::forward(const RawEvent& event) {
  if (event.action == RawEvent::pressed) ++input_.gesture;
  if (event.kind != RawEvent::Kind::move) tell_imgui(event);
  switch (event.kind) {
    case RawEvent::Kind::move: input_.trail.push_back(mouse_ = event.at); break;
    case RawEvent::Kind::button: buttons_[event.code] = event.action == RawEvent::pressed; break;
    case RawEvent::Kind::letter:
    case RawEvent::Kind::scroll: break;
    case RawEvent::Kind::key:
      if (event.action == RawEvent::released) break;
      input_.presses.push_back({{event.letter, (event.modifiers & RawEvent::with_control) != 0,
                                 (event.modifiers & RawEvent::with_shift) != 0},
                                event.action == RawEvent::repeated});
      break;
  }
}

/// ImGui 1.86 sees only the input's state at each frame, so on a slow frame it would miss a quick click or
/// put it in the wrong place. Each press and release that matters therefore gets a frame of its own.
void Window::forward_queue() {
  using Kind = RawEvent::Kind;
  bool has_other_input = false;
  bool has_letters = false;
  while (!queue_.empty()) {
    const RawEvent event = queue_.front();
    const bool plain_key = event.kind == Kind::key && event.code < keys::escape &&
                           (event.modifiers & RawEvent::with_control) == 0;
    const bool needs_frame = event.kind == Kind::button ||
                             (event.kind == Kind::key && !plain_key && event.action != RawEvent::repeated);
    if (needs_frame && (has_letters || (event.kind == Kind::button && has_other_input))) return;
    queue_.pop_front();
    forward(event);
    frames_to_settle_ = 3;
    has_other_input = true;
    has_letters = has_letters || event.kind == Kind::letter;
    if (needs_frame || event.kind == Kind::scroll) return;
  }
}

const Input& Window::begin_frame() {
  frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
  input_ = {.gesture = input_.gesture};
  gather_input();
  forward_queue();
  ImGui_ImplOpenGL3_NewFrame();
  begin_system_frame();
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 mouse(static_cast<float>(mouse_.x), static_cast<float>(mouse_.y));
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = mouse;
  std::ranges::copy(buttons_, io.MouseDown);
#else
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(mouse.x, mouse.y);
  for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, buttons_[button]);
#endif
  ImGui::NewFrame();
  return input_;
}

void Window::draw_interface() {
  const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg);
  glClearColor(ground.x, ground.y, ground.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

double Window::rounded_density(double pixels, double units) {
  return units > 0 ? std::max(std::round(20 * pixels / units) / 20, 1.0) : 1;
}

}  // namespace sandpit::app::editor
