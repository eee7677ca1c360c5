#include "app/editor/shell/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <utility>

#include "app/editor/ui/imgui_backends.hpp"
#include "app/render/gl.hpp"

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
  return Window::is_on_a_mac() ||
         std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// GLFW numbers keys by their place on a US keyboard; a shortcut means the letter on the user's own.
int key_by_letter(int key, int scancode) {
  const char* name =
      key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, scancode) : nullptr;
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : key;
}

int with_command_as_control(int modifiers) {
  return Window::is_on_a_mac() && (modifiers & GLFW_MOD_SUPER) != 0 ? modifiers | GLFW_MOD_CONTROL
                                                                    : modifiers;
}

}  // namespace

struct Window::System {
  GLFWwindow* window = nullptr;
  Names dropped;

  void fit_to_screen(Vec2 size) const;
  void listen(Window& owner) const;
};

Window::Window(Cell size, double forced_scale, bool shown)
    : system_(std::make_unique<System>()), forced_scale_(forced_scale) {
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
  system_->window = glfwCreateWindow(size.x, size.y, "sandpit", nullptr, nullptr);
  if (system_->window == nullptr) fail("the display has no OpenGL 3.3, which the editor needs");
  glfwMakeContextCurrent(system_->window);
  if (gladLoadGL(glfwGetProcAddress) == 0) fail("OpenGL could not be loaded");
  glfwSwapInterval(1);

  system_->fit_to_screen(centre_of(size) * scale());
  if (shown) glfwShowWindow(system_->window);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(system_->window, false);
  ImGui_ImplOpenGL3_Init(SANDPIT_GLSL_VERSION);
  system_->listen(*this);
}

void Window::System::fit_to_screen(Vec2 size) const {
  constexpr Cell smallest{640, 400};
  // Wayland does not say what its panels and the title bar take.
  constexpr double share_of_screen = 0.9;

  const Vec2 wanted = size;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    Cell pixels;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &pixels.x, &pixels.y);
    float screen_scale = 1;
    glfwGetMonitorContentScale(monitor, &screen_scale, nullptr);
    const Vec2 room =
        centre_of(pixels) * (counts_in_points() ? share_of_screen / std::max(screen_scale, 1.0F) : 1);
    if (room.x > 0 && room.y > 0) size = {std::min(size.x, room.x), std::min(size.y, room.y)};
  }
  glfwSetWindowSize(window, cell_at(size).x, cell_at(size).y);
  glfwSetWindowSizeLimits(window, smallest.x, smallest.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  // Otherwise its frame would push it over the edge of the screen.
  if (size != wanted && !counts_in_points()) glfwMaximizeWindow(window);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::System::listen(Window& owner) const {
  using Kind = RawEvent::Kind;
  static constexpr auto self = [](GLFWwindow* handle) {
    return static_cast<Window*>(glfwGetWindowUserPointer(handle));
  };
  glfwSetWindowUserPointer(window, &owner);
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* w, double x, double y) { self(w)->queue_.push_back({Kind::move, {x, y}}); });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    Vec2 at = nowhere;
    if (entered != 0 || glfwGetMouseButton(w, 0) == GLFW_PRESS) glfwGetCursorPos(w, &at.x, &at.y);
    self(w)->queue_.push_back({Kind::move, at});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
    if (button < 3) self(w)->queue_.push_back({Kind::button, {}, button, 0, action, modifiers});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
    if (key != GLFW_KEY_UNKNOWN)
      self(w)->queue_.push_back({Kind::key,
                                 {},
                                 key,
                                 key_by_letter(key, scancode),
                                 action,
                                 with_command_as_control(modifiers),
                                 scancode});
  });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned letter) {
    self(w)->queue_.push_back({Kind::letter, {}, static_cast<int>(letter)});
  });
  glfwSetScrollCallback(
      window, [](GLFWwindow* w, double x, double y) { self(w)->queue_.push_back({Kind::scroll, {x, y}}); });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
    self(w)->system_->dropped.assign(paths, paths + count);
  });
}

void Window::gather_input() {
  input_.file_groups = {{std::exchange(system_->dropped, {})}};
  input_.close_requested = glfwWindowShouldClose(system_->window) != 0;
  glfwSetWindowShouldClose(system_->window, GLFW_FALSE);
}

void Window::tell_imgui(const RawEvent& event) {
  static_assert(RawEvent::pressed == GLFW_PRESS && RawEvent::repeated == GLFW_REPEAT &&
                RawEvent::with_control == GLFW_MOD_CONTROL);
  using Kind = RawEvent::Kind;
  if (event.kind == Kind::letter) ImGui_ImplGlfw_CharCallback(system_->window, event.code);
  if (event.kind == Kind::scroll) ImGui_ImplGlfw_ScrollCallback(system_->window, event.at.x, event.at.y);
  if (event.kind == Kind::key)
    ImGui_ImplGlfw_KeyCallback(system_->window, event.code, event.scancode, event.action, event.modifiers);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the browser's is not.
void Window::begin_system_frame() { ImGui_ImplGlfw_NewFrame(); }

std::optional<std::string> Window::site_address() { return std::nullopt; }

bool Window::may_recover_unasked() { return false; }
void Window::set_tab_note(const std::string& /*text*/) {}
std::optional<std::string> Window::tab_note() { return std::nullopt; }

bool Window::is_on_a_mac() {
  return std::string_view(glfwGetVersionString()).find("Cocoa") != std::string_view::npos;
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

void Window::end_frame() {
  draw_interface();
  glfwSwapBuffers(system_->window);
}

double Window::scale() const {
  if (forced_scale_ > 0) return forced_scale_;
  if (counts_in_points()) return 1;
  float content_scale = 1;
  glfwGetWindowContentScale(system_->window, &content_scale, nullptr);
  return std::clamp<double>(content_scale, 1, 4);
}

double Window::pixel_density() const {
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(system_->window, &units, nullptr);
  glfwGetFramebufferSize(system_->window, &pixels, nullptr);
  return rounded_density(pixels, units);
}

Cell Window::size_in_points() const {
  Cell size;
  glfwGetWindowSize(system_->window, &size.x, &size.y);
  return cell_at(centre_of(size) / scale());
}

bool Window::is_down(int key) const { return glfwGetKey(system_->window, key) == GLFW_PRESS; }

Gamepad Window::gamepad() {
  GLFWgamepadstate state;
  for (int slot = GLFW_JOYSTICK_1; slot <= GLFW_JOYSTICK_LAST; ++slot) {
    if (glfwGetGamepadState(slot, &state) == GLFW_FALSE) continue;
    const auto down = [&state](int button) { return state.buttons[button] == GLFW_PRESS ? 1.0 : 0.0; };
    const Vec2 stick{state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
    const Vec2 pad{down(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT) - down(GLFW_GAMEPAD_BUTTON_DPAD_LEFT),
                   down(GLFW_GAMEPAD_BUTTON_DPAD_DOWN) - down(GLFW_GAMEPAD_BUTTON_DPAD_UP)};
    return Gamepad::of(
        stick, pad,
        {down(GLFW_GAMEPAD_BUTTON_A) > 0, down(GLFW_GAMEPAD_BUTTON_B) > 0, down(GLFW_GAMEPAD_BUTTON_X) > 0},
        down(GLFW_GAMEPAD_BUTTON_START) > 0);
  }
  return {};
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(system_->window, title.c_str());
}

void Window::hide() { glfwHideWindow(system_->window); }

}  // namespace sandpit::app::editor
