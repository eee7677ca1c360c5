#include "app/editor/shell/window.hpp"

#include <glad/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <map>
#include <utility>

#include "app/editor/ui/imgui_backends.hpp"

namespace sandpit::app::editor {
namespace {

static_assert(keys::escape == GLFW_KEY_ESCAPE && keys::erase == GLFW_KEY_DELETE && keys::up == GLFW_KEY_UP &&
              keys::home == GLFW_KEY_HOME && keys::f1 == GLFW_KEY_F1);

constexpr Vec2 nowhere{-1e6, -1e6};

[[noreturn]] void fail(const char* what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = cat(what, " (", cause != nullptr ? cause : "no reason given", ")");
  glfwTerminate();
  throw NoDisplay(message);
}

/// There, a window's size is in points and its framebuffer carries the scale. On X11 both are in pixels.
bool counts_in_points() {
#ifdef GLFW_PLATFORM_WAYLAND  // From GLFW 3.4.
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND || glfwGetPlatform() == GLFW_PLATFORM_COCOA;
#else
  return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// GLFW numbers keys by their place on a US keyboard; a shortcut means the letter on the user's own.
int key_by_letter(int key, int scancode) {
  const char* name =
      key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, scancode) : nullptr;
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
}

}  // namespace

std::string Chord::text() const {
  static const std::map<int, const char*> names{
      {keys::space, "Space"}, {keys::escape, "Esc"}, {keys::enter, "Enter"}, {keys::erase, "Delete"},
      {keys::right, "Right"}, {keys::left, "Left"},  {keys::down, "Down"},   {keys::up, "Up"},
      {keys::home, "Home"},   {keys::end, "End"},    {keys::f1, "F1"}};
  if (key == 0) return "";
  return cat(control ? "Ctrl+" : "", shift ? "Shift+" : "",
             names.contains(key) ? names.at(key) : std::string(1, static_cast<char>(key)));
}

Window::Window(Cell size, double forced_scale, bool shown) : forced_scale_(forced_scale) {
  if (glfwInit() == GLFW_FALSE) fail("there is no display to draw on");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  // These tie the window to sandpit.desktop, and so to its icon.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "sandpit");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "sandpit");
#endif
  window_ = glfwCreateWindow(size.x, size.y, "sandpit", nullptr, nullptr);
  if (window_ == nullptr) fail("the display has no OpenGL 3.3, which the editor needs");
  glfwMakeContextCurrent(window_);
  if (gladLoadGL(glfwGetProcAddress) == 0) fail("OpenGL could not be loaded");
  glfwSwapInterval(1);

  fit_to_screen(size);
  if (shown) glfwShowWindow(window_);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen();
}

void Window::fit_to_screen(Cell points) {
  constexpr Cell smallest{640, 400};
  // Wayland does not say what its panels and the title bar take.
  constexpr double share_of_screen = 0.9;
  Vec2 size = centre_of(points) * scale();
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    Cell pixels;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &pixels.x, &pixels.y);
    float screen_scale = 1;
    glfwGetMonitorContentScale(monitor, &screen_scale, nullptr);
    const Vec2 room =
        centre_of(pixels) * (counts_in_points() ? share_of_screen / std::max(screen_scale, 1.0F) : 1);
    if (room.x > 0 && room.y > 0) size = {std::min(size.x, room.x), std::min(size.y, room.y)};
  }
  glfwSetWindowSize(window_, cell_at(size).x, cell_at(size).y);
  glfwSetWindowSizeLimits(window_, smallest.x, smallest.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::listen() {
  using Kind = RawEvent::Kind;
  static constexpr auto self = [](GLFWwindow* window) {
    return static_cast<Window*>(glfwGetWindowUserPointer(window));
  };
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(
      window_, [](GLFWwindow* w, double x, double y) { self(w)->queue_.push_back({Kind::move, {x, y}}); });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
    Vec2 at = nowhere;
    if (entered != 0 || glfwGetMouseButton(w, 0) == GLFW_PRESS) glfwGetCursorPos(w, &at.x, &at.y);
    self(w)->queue_.push_back({Kind::move, at});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int modifiers) {
    if (button < 3) self(w)->queue_.push_back({Kind::button, {}, button, 0, action, modifiers});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
    if (key != GLFW_KEY_UNKNOWN) self(w)->queue_.push_back({Kind::key, {}, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned letter) {
    self(w)->queue_.push_back({Kind::letter, {}, static_cast<int>(letter)});
  });
  glfwSetScrollCallback(
      window_, [](GLFWwindow* w, double x, double y) { self(w)->queue_.push_back({Kind::scroll, {x, y}}); });
  glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
    self(w)->dropped_.assign(paths, paths + count);
  });
}

void Window::forward(const RawEvent& event) {
  if (event.action == GLFW_PRESS) ++input_.gesture;
  switch (event.kind) {
    case RawEvent::Kind::move: input_.trail.push_back(mouse_ = event.at); break;
    case RawEvent::Kind::button: buttons_[event.code] = event.action == GLFW_PRESS; break;
    case RawEvent::Kind::letter: ImGui_ImplGlfw_CharCallback(window_, event.code); break;
    case RawEvent::Kind::scroll: ImGui_ImplGlfw_ScrollCallback(window_, event.at.x, event.at.y); break;
    case RawEvent::Kind::key:
      ImGui_ImplGlfw_KeyCallback(window_, event.code, event.scancode, event.action, event.modifiers);
      if (event.action == GLFW_RELEASE) break;
      input_.presses.push_back(
          {{key_by_letter(event.code, event.scancode), (event.modifiers & GLFW_MOD_CONTROL) != 0,
            (event.modifiers & GLFW_MOD_SHIFT) != 0},
           event.action == GLFW_REPEAT});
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
    const bool plain_key =
        event.kind == Kind::key && event.code < GLFW_KEY_ESCAPE && (event.modifiers & GLFW_MOD_CONTROL) == 0;
    const bool needs_frame =
        event.kind == Kind::button || (event.kind == Kind::key && !plain_key && event.action != GLFW_REPEAT);
    if (needs_frame && (has_letters || (event.kind == Kind::button && has_other_input))) return;
    queue_.pop_front();
    forward(event);
    frames_to_settle_ = 3;
    has_other_input = true;
    has_letters = has_letters || event.kind == Kind::letter;
    if (needs_frame || event.kind == Kind::scroll) return;
  }
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::wait(std::optional<double> seconds) {
  // ImGui takes a few frames to lay out what an input has opened.
  if (frames_to_settle_ > 0 || !queue_.empty()) return glfwPollEvents();
  if (seconds) {
    glfwWaitEventsTimeout(std::max(*seconds, 0.001));
  } else {
    glfwWaitEvents();
  }
  frames_to_settle_ = 2;
}

const Input& Window::begin_frame() {
  frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
  input_ = {.dropped_files = std::exchange(dropped_, {}),
            .close_requested = glfwWindowShouldClose(window_) != 0,
            .gesture = input_.gesture};
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  forward_queue();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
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

void Window::end_frame() {
  draw_interface();
  glfwSwapBuffers(window_);
}

double Window::scale() const {
  if (forced_scale_ > 0) return forced_scale_;
  if (counts_in_points()) return 1;
  float content_scale = 1;
  glfwGetWindowContentScale(window_, &content_scale, nullptr);
  return std::clamp<double>(content_scale, 1, 4);
}

double Window::pixel_density() const {
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(window_, &units, nullptr);
  glfwGetFramebufferSize(window_, &pixels, nullptr);
  // To the nearest twentieth, or rounding in the sizes would have the fonts made anew at each resize.
  return units > 0 ? std::max(std::round(20.0 * pixels / units) / 20, 1.0) : 1;
}

Cell Window::size_in_points() const {
  Cell size;
  glfwGetWindowSize(window_, &size.x, &size.y);
  return cell_at(centre_of(size) / scale());
}

bool Window::is_down(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

Gamepad Window::gamepad() {
  constexpr double dead_zone = 0.2;
  GLFWgamepadstate state;
  for (int slot = GLFW_JOYSTICK_1; slot <= GLFW_JOYSTICK_LAST; ++slot) {
    if (glfwGetGamepadState(slot, &state) == GLFW_FALSE) continue;
    const auto down = [&state](int button) { return state.buttons[button] == GLFW_PRESS ? 1.0 : 0.0; };
    const Vec2 stick{state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
    const Vec2 pad{down(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT) - down(GLFW_GAMEPAD_BUTTON_DPAD_LEFT),
                   down(GLFW_GAMEPAD_BUTTON_DPAD_DOWN) - down(GLFW_GAMEPAD_BUTTON_DPAD_UP)};
    return {
        true,
        length(stick) > dead_zone ? stick : pad,
        {down(GLFW_GAMEPAD_BUTTON_A) > 0, down(GLFW_GAMEPAD_BUTTON_B) > 0, down(GLFW_GAMEPAD_BUTTON_X) > 0},
        down(GLFW_GAMEPAD_BUTTON_START) > 0};
  }
  return {};
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::hide() { glfwHideWindow(window_); }

}  // namespace sandpit::app::editor
