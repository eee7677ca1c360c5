#pragma once

#include "tests/ui/driver.hpp"

namespace sandpit::test {

class PlaygroundTest : public EditorTest {
 protected:
  Vec2 place_of(const std::string& thing) const { return point_from(state("things").at(thing)); }
  testing::AssertionResult says(const std::string& words) const {
    return has_text(state("notices").as_text(), words);
  }
  void type_into(const std::string& field, const std::string& text) {
    move(bounds(field).centre());
    xdotool({"keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    key("ctrl+a");
    enter(text);
  }
  void step_seconds(int seconds) {
    for (int i = 0; i < seconds; ++i) key("shift+Right");
  }
};

}  // namespace sandpit::test
