#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <stdexcept>

#include "app/editor/model/file_group.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/math/cell.hpp"

namespace sandpit::app::editor {

/// A key as GLFW numbers it: capitals and digits are their ASCII codes.
struct Chord {
  int key = 0;
  bool control = false;
  bool shift = false;

  bool operator==(const Chord&) const = default;
  /// "Ctrl+Shift+S". On a Mac, Cmd takes the place of Ctrl.
  std::string text() const;
};

namespace keys {
inline constexpr int space = 32, escape = 256, enter = 257, tab = 258, backspace = 259, erase = 261,
                     right = 262, left = 263, down = 264, up = 265, page_up = 266, page_down = 267,
                     home = 268, end = 269, f1 = 290, f2 = 291, f3 = 292, keypad_enter = 335;
}

/// What happened since the last frame, besides what ImGui is told.
struct Input {
  struct Press {
    Chord chord;
    bool repeated = false;
  };
  std::vector<Press> presses;
  std::vector<Vec2> trail;  ///< Every place that the mouse passed, so that a fast curve stays a curve.
  std::vector<FileGroup> file_groups;  ///< Dropped, or chosen in a browser's picker. One may be empty.
  bool close_requested = false;
  std::uint64_t gesture = 1;  ///< Changes with every press of a key or button.
};

/// The first one that is plugged in.
struct Gamepad {
  bool is_present = false;
  Vec2 stick;                     ///< The left one or the pad, from -1 to 1.
  std::array<bool, 3> buttons{};  ///< A, B and X.
  bool restart = false;

  static Gamepad of(Vec2 stick, Vec2 pad, std::array<bool, 3> buttons, bool restart) {
    constexpr double dead_zone = 0.2;
    return {true, length(stick) > dead_zone ? stick : pad, buttons, restart};
  }
};

/// No window could be opened.
class NoDisplay : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The system window or the page's canvas, with its OpenGL and ImGui contexts.
class Window {
 public:
  /// `size` is in points. Throws NoDisplay.
  Window(Cell size, double forced_scale, bool shown = true);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// From any thread: ends `wait`.
  static void wake();
  /// Sleeps until something happens, or for `seconds` at most.
  void wait(std::optional<double> seconds);
  /// A page cannot sleep: there `wait` returns at once, and this tells when it would have ended.
  bool is_awake();
  /// Of the page, for links to it. Nothing on the desktop.
  static std::optional<std::string> site_address();
  static bool is_on_a_mac();
  /// A page is never closed in an orderly way, so there work that was left is no sign of trouble, unless
  /// newer work has been done since.
  static bool may_recover_unasked();
  /// Whether all input so far has been handled, and shown.
  bool is_settled() const { return queue_.empty() && input_.trail.empty() && frames_to_settle_ <= 1; }
  const Input& begin_frame();
  /// Into whatever target is bound.
  static void draw_interface();
  void end_frame();

  /// ImGui units for each point, as the display asks.
  double scale() const;
  /// Pixels for each ImGui unit.
  double pixel_density() const;
  Cell size_in_points() const;
  bool is_down(int key) const;
  static Gamepad gamepad();
  void set_title(const std::string& title);
  /// A text that lasts through a reload of this tab, and that no other tab sees. The desktop keeps none.
  static void set_tab_note(const std::string& text);
  static std::optional<std::string> tab_note();
  void hide();

 private:
  struct System;
  /// As GLFW numbers them.
  struct RawEvent {
    static constexpr int released = 0, pressed = 1, repeated = 2;
    static constexpr int with_shift = 1, with_control = 2, with_alt = 4;

    enum class Kind : std::uint8_t { move, button, key, letter, scroll } kind;
    Vec2 at;
    int code = 0;
    int letter = 0;  ///< Of a key: its code as the user's own layout has it.
    int action = 0;
    int modifiers = 0;
    int scancode = 0;
  };

  /// To the nearest twentieth, or rounding in the sizes would have the fonts made anew at each resize.
  static double rounded_density(double pixels, double units);
  // Each system has its own of these three.
  void gather_input();
  void tell_imgui(const RawEvent& event);
  void begin_system_frame();
  void forward(const RawEvent& event);
  void forward_queue();

  std::unique_ptr<System> system_;
  double forced_scale_;
  std::string title_;
  std::deque<RawEvent> queue_;
  Input input_;

  Vec2 mouse_{-1e6, -1e6};
  std::array<bool, 3> buttons_{};
  int frames_to_settle_ = 3;
};

}  // namespace sandpit::app::editor
