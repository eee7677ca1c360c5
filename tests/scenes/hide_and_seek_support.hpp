#pragma once

#include "scenes/hide_and_seek/rules.hpp"
#include "tests/support/support.hpp"

/// What the tests of hide-and-seek share.
namespace sandpit::test::arena {

using namespace scenes::hide_and_seek;

inline const State& state_of(const sim::Timeline& timeline) {
  return dynamic_cast<const sim::WorldOf<Scene>&>(timeline.world()).state();
}

inline void send(sim::Timeline& timeline, const std::string& json) {
  timeline.append(event_of(timeline.world().info(), json));
}

inline void put(sim::Timeline& timeline, const char* what, Vec2 at) {
  send(timeline, cat(R"({"type": "place", "what": ")", what, R"(", "at": [)", at.x, ",", at.y, "]}"));
}

/// Or until the match is over. Returns whether the condition holds.
template <class Condition>
bool run_until(sim::Timeline& timeline, Condition condition) {
  while (!condition(state_of(timeline)) && state_of(timeline).phase != Phase::over) timeline.step();
  return condition(state_of(timeline));
}

inline void finish(sim::Timeline& timeline) {
  run_until(timeline, [](const State&) { return false; });
}

inline sim::Timeline match_of(const char* preset, int seed, const Value::Object& changes = {}) {
  sim::Document document = catalog().preset(catalog().scene("hide-and-seek"), preset);
  for (const auto& [name, value] : changes) document.set_param(name, value);
  document.setup.seed = seed;
  return sim::Timeline(document, {}, 0);
}

/// With no tools, and no time to prepare.
inline sim::Document bare_floor(Cell size, const Value::Object& changes = {}) {
  sim::Document document =
      document_of("hide-and-seek", {{"preparation_time", 0}, {"boxes", 0}, {"planks", 0}, {"ramps", 0}});
  for (const auto& [name, value] : changes) document.set_param(name, value);
  document.setup.map = Map(size.x, size.y);
  return document;
}

}  // namespace sandpit::test::arena
