#pragma once

#include "tests/support/process.hpp"

namespace sandpit::test {

/// Drives the real editor, in a window on a private Xvfb of a laptop's size, with xdotool. Widgets are found
/// through --probe. Every action returns once the editor has finished reacting.
class EditorTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  void start(Names arguments = {}, Names environment = {});
  void quit();
  Process& editor() { return *editor_; }
  /// "DISPLAY=:N"
  const std::string& display() const { return display_; }

  const Value& state(std::string_view key) const { return state_.at(key); }
  double metric(const std::string& name) const { return state("metric:" + name).as_number(); }
  bool shows(const std::string& name) const { return state("places").find(name) != nullptr; }
  /// One that a panel has written out, such as "why not".
  const std::string& text(std::string_view name) const { return state("texts").at(name).as_text(); }
  Bounds bounds(const std::string& name) const;
  /// The screen position of a point of the scene.
  Vec2 in_view(Vec2 world) const;
  /// Rereads the state until `condition` holds; throws if it never does.
  void wait_until(const std::function<bool()>& condition);

  void move(Vec2 point);
  void click(Vec2 point, int button = 1);
  void click(const std::string& name, int button = 1) { click(bounds(name).centre(), button); }
  /// Opens a drop-down list, and clicks one of its rows.
  void choose(const std::string& list, const std::string& row);
  /// In one jump, as fast as a mouse can.
  void drag(Vec2 from, Vec2 to);
  /// As xdotool names them: "ctrl+s".
  void key(const std::string& chord);
  /// Types it, and presses Enter.
  void enter(const std::string& text);
  void xdotool(Names arguments);

  TemporaryFolder home;
  bool keeps_gallery = false;  ///< Otherwise `start` closes the one that a first start shows.

 private:
  std::unique_ptr<Process> server_;
  std::unique_ptr<Process> editor_;
  std::string display_;
  Value state_;
  Cell mouse_;
};

}  // namespace sandpit::test
