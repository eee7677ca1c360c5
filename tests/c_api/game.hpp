#pragma once

#include <sandpit/sandpit.h>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {

#define EXPECT_OK(call) EXPECT_EQ(call, SANDPIT_OK) << sandpit_error()
#define ASSERT_OK(call) ASSERT_EQ(call, SANDPIT_OK) << sandpit_error()

inline Vec2 vec(sandpit_vec2 point) { return {point.x, point.y}; }
inline sandpit_vec2 c_vec(Vec2 point) { return {point.x, point.y}; }

/// A world as a game holds it, with its log.
class Game {
 public:
  using Open = std::function<sandpit_world*(const sandpit_options*)>;

  Game(const Open& open, sandpit_options options) {
    options.log = [](int level, const char* line, void* user) {
      static_cast<Game*>(user)->log += cat(level == SANDPIT_ERROR     ? "error: "
                                           : level == SANDPIT_WARNING ? "warning: "
                                                                      : "",
                                           line, "\n");
    };
    options.log_user = this;
    world_ = open(&options);
    if (world_ == nullptr) throw InputError(sandpit_error());
  }
  explicit Game(const std::string& file, const sandpit_options& options = {})
      : Game([&](const sandpit_options* given) { return sandpit_open(file.c_str(), given); }, options) {}
  explicit Game(const Level& level, const sandpit_options& options = {})
      : Game(
            [text = io::json_text(level.file())](const sandpit_options* given) {
              const char* content = text.c_str();
              sandpit_options with_text = *given;
              with_text.texts = &content;
              return sandpit_open("level.json", &with_text);
            },
            options) {}
  static Game of_brains(const std::string& file, const sandpit_options& options = {}) {
    return {
        [path = file.c_str()](const sandpit_options* given) { return sandpit_open_brains(&path, 1, given); },
        options};
  }
  static Game of_map(const Map& map, const sandpit_options& options = {}) {
    return {[&](const sandpit_options* given) {
              return sandpit_open_map(map.width(), map.height(), map.cells().data(), given);
            },
            options};
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() { sandpit_close(world_); }

  operator sandpit_world*() const { return world_; }
  void step(int ticks = 1) const { EXPECT_OK(sandpit_step(world_, ticks)); }
  std::uint64_t hash() const { return sandpit_hash(world_); }
  int agent(const char* name) const { return sandpit_find_agent(world_, name); }
  Vec2 position(int agent) const { return vec(sandpit_agent_position(world_, agent)); }
  sandpit_agent_info info(int agent) const {
    sandpit_agent_info found{};
    EXPECT_OK(sandpit_get_agent(world_, agent, &found));
    return found;
  }
  sandpit_value key(int agent, const char* name) const {
    sandpit_value value{};
    EXPECT_OK(sandpit_get_key(world_, agent, name, &value));
    return value;
  }

  std::string snapshot() const { return bytes_from(sandpit_snapshot); }
  std::string save() const { return bytes_from(sandpit_save); }
  int restore(const std::string& bytes) const { return sandpit_restore(world_, bytes.data(), bytes.size()); }

  struct Event {
    int kind;
    int agent;
    int other;
    Vec2 position;
    std::string text;
  };
  /// Those of that kind, or all; the others are dropped.
  std::vector<Event> events(int kind = -1) const {
    std::vector<Event> found;
    for (sandpit_event event{}; sandpit_next_event(world_, &event) != 0;) {
      if (kind < 0 || event.kind == kind)
        found.push_back({event.kind, event.agent, event.other, vec(event.position), event.text});
    }
    return found;
  }

  std::string log;

 private:
  std::string bytes_from(std::size_t (*write)(const sandpit_world*, void*, std::size_t)) const {
    std::string bytes(write(world_, nullptr, 0), '\0');
    EXPECT_NE(bytes.size(), 0U) << sandpit_error();
    EXPECT_EQ(write(world_, bytes.data(), bytes.size()), bytes.size());
    return bytes;
  }

  sandpit_world* world_;
};

inline sandpit_options with_leaves(std::span<const sandpit_leaf> leaves) {
  return {.leaves = leaves.data(), .leaf_count = static_cast<int>(leaves.size())};
}

inline std::string tree_file(std::string_view root, std::string_view more = {}) {
  return cat(R"({"format": "sandpit.tree", "version": 1, "root": )", root, more.empty() ? "" : ", ", more,
             "}");
}

inline Names playground_presets() { return names_of(catalog().scene("playground").info.presets); }

}  // namespace sandpit::test
