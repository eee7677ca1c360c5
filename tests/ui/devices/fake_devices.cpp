// Preloaded into the editor in place of three of GLFW's functions, for what xdotool and Xvfb cannot do.
// The folder in SANDPIT_FAKE_DEVICES has "pad", with the left stick's X and Y and then 0 or 1 for A and for
// Start; and perhaps "drop", with the path of a file to drop on the window.
// SANDPIT_FAKE_TEXTURE_SIZE makes OpenGL a driver with that limit on textures.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>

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

using GetInteger = void (*)(unsigned name, int* value);
using TexImage = void (*)(unsigned, int, int, int width, int height, int, unsigned, unsigned, const void*);
GetInteger real_get_integer = nullptr;
TexImage real_tex_image = nullptr;
int longest_texture_side = 0;

void get_integer(unsigned name, int* value) {
  constexpr unsigned max_texture_size = 0x0D33;
  real_get_integer(name, value);
  if (name == max_texture_size) *value = longest_texture_side;
}

void tex_image(unsigned target, int level, int internal, int width, int height, int border, unsigned format,
               unsigned type, const void* data) {
  if (width <= longest_texture_side && height <= longest_texture_side)
    real_tex_image(target, level, internal, width, height, border, format, type, data);
}

}  // namespace

GLFWglproc glfwGetProcAddress(const char* procname) {
  const auto real =
      reinterpret_cast<decltype(&glfwGetProcAddress)>(dlsym(RTLD_NEXT, "glfwGetProcAddress"))(procname);
  const char* limit = std::getenv("SANDPIT_FAKE_TEXTURE_SIZE");
  if (limit == nullptr) return real;
  longest_texture_side = std::stoi(limit);
  if (std::string(procname) == "glGetIntegerv") {
    real_get_integer = reinterpret_cast<GetInteger>(real);
    return reinterpret_cast<GLFWglproc>(get_integer);
  }
  if (std::string(procname) != "glTexImage2D") return real;
  real_tex_image = reinterpret_cast<TexImage>(real);
  return reinterpret_cast<GLFWglproc>(tex_image);
}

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
