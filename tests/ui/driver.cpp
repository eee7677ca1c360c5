#include "tests/ui/driver.hpp"

#include <csignal>
#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::test {

void EditorTest::SetUp() {
  server_ = std::make_unique<Process>(
      Names{"Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"});
  ASSERT_TRUE(eventually([this] { return server_->out().ends_with('\n') || !server_->is_running(); }));
  ASSERT_TRUE(server_->is_running()) << server_->err();
  display_ = cat("DISPLAY=:", trim(server_->out()));
}

void EditorTest::TearDown() {
  editor_.reset();
  server_->kill(SIGTERM);
}

void EditorTest::start(Names arguments, Names environment) {
  std::filesystem::remove(home / "probe");
  arguments.insert(arguments.end(), {"--probe", home / "probe"});
  environment.insert(
      environment.end(),
      {display_, "ALSOFT_DRIVERS=null", "HOME=" + home / "", "XDG_CONFIG_HOME=" + home / "config",
       "XDG_STATE_HOME=" + home / "state", "XDG_DATA_HOME=" + home / "data"});
  editor_ = std::make_unique<Process>(sandpit_command(arguments), environment);
  wait_until([this] { return state("idle").as_bool(); });
  move({600, 760});  // With no window manager, keys go to the window under the mouse.
  if (!keeps_gallery && shows("card:Your files")) key("Escape");
}

void EditorTest::quit() {
  Process({"xdotool", "key", "ctrl+q"}, {display_}).wait();
  ASSERT_TRUE(eventually([this] { return !editor_->is_running(); }));
  EXPECT_EQ(editor_->wait(), 0) << editor_->err();
}

void EditorTest::wait_until(const std::function<bool()>& condition) {
  const bool ended = eventually([&] {
    if (!editor_->is_running()) return true;
    if (!io::file_exists(home / "probe")) return false;
    state_ = io::parse_json(io::read_file(home / "probe"));
    return condition();
  });
  if (!ended || !editor_->is_running())
    throw std::runtime_error(cat("the editor did not get there:\n", editor_->err(), io::json_line(state_)));
}

Bounds EditorTest::bounds(const std::string& name) const {
  const Value::Array& edges = state("places").at(name).as_array();
  return {{edges[0].as_number(), edges[1].as_number()}, {edges[2].as_number(), edges[3].as_number()}};
}

Vec2 EditorTest::in_view(Vec2 world) const {
  return bounds("pane:viewport").centre() + (world - point_from(state("centre"))) * state("zoom").as_number();
}

void EditorTest::xdotool(Names arguments) {
  // The editor gets events in order, so once it reports a mouse move that follows them, it has had them all.
  if (!arguments.empty()) {
    mouse_.x += mouse_.x % 2 == 0 ? 1 : -1;
    arguments.insert(arguments.begin(), "xdotool");
    ASSERT_EQ(Process(arguments, {display_}).wait(), 0);
  }
  ASSERT_EQ(Process({"xdotool", "mousemove", cat(mouse_.x), cat(mouse_.y)}, {display_}).wait(), 0);
  wait_until([&] { return state("mouse") == value_of(mouse_) && state("idle").as_bool(); });
}

void EditorTest::move(Vec2 point) {
  mouse_ = cell_at(point);
  xdotool({});
}

void EditorTest::click(Vec2 point, int button) {
  move(point);
  xdotool({"mousedown", cat(button), "mouseup", cat(button)});
}

void EditorTest::drag(Vec2 from, Vec2 to) {
  move(from);
  xdotool({"mousedown", "1"});
  move(to);
  xdotool({"mouseup", "1"});
}

void EditorTest::key(const std::string& chord) { xdotool({"key", "--delay", "0", chord}); }

void EditorTest::choose(const std::string& list, const std::string& row) {
  click("combo:" + list);
  click("row:" + row);
}

void EditorTest::enter(const std::string& text) {
  xdotool({"type", "--delay", "0", text});
  key("Return");
}

}  // namespace sandpit::test
