// Preloaded into the editor in place of two of GLFW's functions, for the input that xdotool cannot make.
// The folder in SANDPIT_FAKE_DEVICES has "pad", with the left stick's X and Y and then 0 or 1 for A and for
// Start; and perhaps "drop", with the path of a file to drop on the window.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <utility>

namespace {

GLFWwindow* drop_target = nullptr;
GLFWdropfun on_drop = nullptr;

std::string device_file(const char* name) {
  const char* folder = std::getenv("SANDPIT_FAKE_DEVICES");
  return std::string(folder != nullptr ? folder : ".") + "/" + name;
}

}  // namespace

GLFWdropfun glfwSetDropCallback(GLFWwindow* window, GLFWdropfun callback) {
  drop_target = window;
  return std::exchange(on_drop, callback);
}

int glfwGetGamepadState(int jid, GLFWgamepadstate* state) {
  if (jid != GLFW_JOYSTICK_2) return GLFW_FALSE;
  std::string dropped;
  if (std::getline(std::ifstream(device_file("drop")), dropped) &&
      std::remove(device_file("drop").c_str()) == 0) {
    const char* path = dropped.c_str();
    on_drop(drop_target, 1, &path);
  }
  *state = {};
  bool dash = false;
  bool start = false;
  std::ifstream(device_file("pad")) >> state->axes[GLFW_GAMEPAD_AXIS_LEFT_X] >>
      state->axes[GLFW_GAMEPAD_AXIS_LEFT_Y] >> dash >> start;
  state->buttons[GLFW_GAMEPAD_BUTTON_A] = dash ? GLFW_PRESS : GLFW_RELEASE;
  state->buttons[GLFW_GAMEPAD_BUTTON_START] = start ? GLFW_PRESS : GLFW_RELEASE;
  return GLFW_TRUE;
}
