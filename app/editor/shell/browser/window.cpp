#include "app/editor/shell/window.hpp"

#include <emscripten/html5.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "app/editor/shell/browser/page.hpp"
#include "app/render/gl.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::app::editor {
namespace {

bool is_woken = true;

struct CanvasSize {
  Vec2 points;
  Vec2 pixels;

  static CanvasSize now() {
    std::array<double, 4> sizes{};
    page_measure(sizes.data());
    return {{sizes[0], sizes[1]}, {sizes[2], sizes[3]}};
  }
};

void map_imgui_keys(ImGuiIO& io) {
  constexpr int tab = 258, backspace = 259, insert = 260, page_up = 266, page_down = 267;
  // In the order of ImGuiKey.
  constexpr std::array<int, ImGuiKey_COUNT> all{
      tab,       keys::left, keys::right, keys::up,  keys::down,  page_up,     page_down,    keys::home,
      keys::end, insert,     keys::erase, backspace, keys::space, keys::enter, keys::escape, -1,
      'A',       'C',        'V',         'X',       'Y',         'Z'};
  std::ranges::copy(all, io.KeyMap);
}

const char* css_cursor(ImGuiMouseCursor cursor) {
  constexpr std::array<const char*, ImGuiMouseCursor_COUNT> names{"default",     "text",      "move",
                                                                  "ns-resize",   "ew-resize", "nesw-resize",
                                                                  "nwse-resize", "pointer",   "not-allowed"};
  return cursor < 0 ? "none" : names[cursor];
}

}  // namespace

struct Window::System {
  Stopwatch since_frame;
  std::optional<double> sleep_seconds;
  std::array<bool, std::extent_v<decltype(ImGuiIO::KeysDown)>> held{};
};

Window::Window(Cell /*size*/, double forced_scale, bool /*shown*/)
    : system_(std::make_unique<System>()), forced_scale_(forced_scale) {
  if (!site_address()) throw NoDisplay("there is no page to draw on");
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.depth = wanted.antialias = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#canvas", &wanted);
  if (context == 0) throw NoDisplay("this browser has no WebGL 2");
  emscripten_webgl_make_context_current(context);

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  map_imgui_keys(io);
  io.SetClipboardTextFn = [](void* /*unused*/, const char* text) { page_set_clipboard(text); };
  io.GetClipboardTextFn = [](void* /*unused*/) {
    static std::string kept;
    kept = page_text(PageText::clipboard).value_or("");
    return kept.c_str();
  };
  ImGui_ImplOpenGL3_Init(SANDPIT_GLSL_VERSION);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

std::optional<std::string> Window::site_address() { return page_text(PageText::address); }
bool Window::is_on_a_mac() { return page_is_on_a_mac() != 0; }
bool Window::may_recover_unasked() { return page_has_stale_work() == 0; }
void Window::wake() { is_woken = true; }
void Window::wait(std::optional<double> seconds) { system_->sleep_seconds = seconds; }

bool Window::is_awake() {
  if (frames_to_settle_ > 0 || !queue_.empty()) return true;
  const bool is_time = system_->sleep_seconds && system_->since_frame.seconds() >= *system_->sleep_seconds;
  if (!is_woken && !is_time && page_has_events() == 0) return false;
  frames_to_settle_ = 2;
  return true;
}

void Window::gather_input() {
  is_woken = false;
  for (std::array<double, 7> fields{}; page_take_event(fields.data()) != 0;) {
    const auto whole = [&fields](int index) { return static_cast<int>(fields[index]); };
    queue_.push_back({static_cast<RawEvent::Kind>(whole(0)),
                      {fields[1], fields[2]},
                      whole(3),
                      whole(4),
                      whole(5),
                      whole(6)});
  }
  while (const auto pick = page_paths(PageText::kept_pick)) io::note_given_together(*pick);
  input_.file_groups.push_back(std::exchange(files_from_picker, {}));
  while (const auto drop = page_paths(PageText::dropped_files)) input_.file_groups.push_back({*drop});
}

void Window::tell_imgui(const RawEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.kind == RawEvent::Kind::letter) return io.AddInputCharacter(event.code);
  if (event.kind == RawEvent::Kind::scroll) {
    io.MouseWheelH += static_cast<float>(event.at.x);
    io.MouseWheel += static_cast<float>(event.at.y);
    return;
  }
  if (event.kind == RawEvent::Kind::key) {
    // Steering goes by a key's place, and ImGui's shortcuts by its letter.
    system_->held[event.code] = io.KeysDown[event.letter] = event.action != RawEvent::released;
  }
  io.KeyShift = (event.modifiers & RawEvent::with_shift) != 0;
  io.KeyCtrl = (event.modifiers & RawEvent::with_control) != 0;
  io.KeyAlt = (event.modifiers & RawEvent::with_alt) != 0;
}

void Window::begin_system_frame() {
  constexpr double shortest_seconds =
      1e-4;  // A browser's clock is coarse, and ImGui needs time to have passed.
  const CanvasSize size = CanvasSize::now();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(size.points.x), static_cast<float>(size.points.y)};
  io.DisplayFramebufferScale = {static_cast<float>(size.pixels.x / size.points.x),
                                static_cast<float>(size.pixels.y / size.points.y)};
  io.DeltaTime = static_cast<float>(std::max(system_->since_frame.seconds(), shortest_seconds));
  system_->since_frame.restart();
}

void Window::end_frame() {
  draw_interface();
  page_show_state(css_cursor(ImGui::GetMouseCursor()), ImGui::GetIO().WantTextInput ? 1 : 0);
}

double Window::scale() const { return forced_scale_ > 0 ? forced_scale_ : 1; }

double Window::pixel_density() const {
  const CanvasSize size = CanvasSize::now();
  return rounded_density(size.pixels.x, size.points.x);
}

Cell Window::size_in_points() const { return cell_at(CanvasSize::now().points); }
bool Window::is_down(int key) const { return system_->held[key]; }

Gamepad Window::gamepad() {
  // As the Gamepad API's standard mapping numbers them.
  constexpr int start = 9, up = 12, down = 13, left = 14, right = 15;
  if (emscripten_sample_gamepad_data() != EMSCRIPTEN_RESULT_SUCCESS) return {};
  for (int slot = 0; slot < emscripten_get_num_gamepads(); ++slot) {
    EmscriptenGamepadEvent pad{};
    if (emscripten_get_gamepad_status(slot, &pad) != EMSCRIPTEN_RESULT_SUCCESS || pad.numButtons <= right)
      continue;
    const double* held = pad.analogButton;
    return Gamepad::of({pad.axis[0], pad.axis[1]}, {held[right] - held[left], held[down] - held[up]},
                       {held[0] > 0, held[1] > 0, held[2] > 0}, held[start] > 0);
  }
  return {};
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) page_set_title(title.c_str());
}

void Window::set_tab_note(const std::string& text) {
  if (tab_note() != text) page_set_tab_note(text.c_str());
}

std::optional<std::string> Window::tab_note() { return page_text(PageText::tab_note); }

// A page is closed by the browser alone.
void Window::hide() {}

}  // namespace sandpit::app::editor
