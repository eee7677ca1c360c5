#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/params.hpp"
#include "sandpit/core/base/text.hpp"

/// What a scene tells an agent that learns, and what that can do. See docs/learning.md.
namespace sandpit::sim {

/// A few numbers of an observation, which belong together.
struct ObservationSpec {
  std::string name;
  int size = 1;
  std::string help;
};

struct LearningSpec {
  std::vector<ObservationSpec> observations;  ///< In order. None, in a scene without learners.
  std::string reward;                         ///< In words. Empty if a script has yet to define one.
  Names task_actions;                         ///< That a script adds after the scene's buttons.

  explicit operator bool() const { return !observations.empty(); }
  int observation_size() const;
};

/// An agent that can be observed for, and told what to do.
struct Learner {
  int id = 0;        ///< As in the scene's list of agents.
  std::string name;  ///< No two have the same.
};

/// The score of an agent that is gone, and so has none.
inline constexpr double unchanged_score = std::numeric_limits<double>::quiet_NaN();

/// How a learner has fared. Its reward for a tick is `reward`, and what `score` has risen by.
struct Feedback {
  double reward = 0;
  double score = 0;
  bool is_done = false;
  bool must_wait = false;  ///< Nothing that it does counts yet.
};

/// An action is a number. The first is to stand, the next eight hold a direction, and each after those
/// presses one of the scene's buttons and keeps the direction.
inline constexpr int move_count = 9;
inline const Names move_names{"stand", "east",       "south-east", "south",     "south-west",
                              "west",  "north-west", "north",      "north-east"};
/// Past all those, an action holds any velocity, as a share of full speed. It is rounded to thousandths.
inline constexpr int first_steering_action = 1 << 24;
int steering_action(Vec2 velocity);
Vec2 steering_of(int action);
/// Of length 1 at most. Nothing for a button.
std::optional<Vec2> direction_of(int action);
/// From 0; negative for a move.
inline int button_of(int action) { return action - move_count; }

/// How many open cells lie in each of the eight directions from a cell, in eighths.
class Room {
 public:
  /// Measured anew only for another cell or map: an agent stays in a cell for many ticks.
  const std::array<double, 8>& around(const Map& map, Cell cell);

 private:
  std::optional<std::pair<std::uint64_t, Cell>> measured_for_;
  std::array<double, 8> shares_{};
};

/// Is filled in order, with numbers from -1 to 1; others are cut to that. What is skipped is 0.
class Observation {
 public:
  /// How many numbers `add_room` adds.
  static constexpr int room_size = 10;

  explicit Observation(std::span<float> values) : rest_(values) { std::ranges::fill(values, 0.0F); }

  void add(double value) {
    rest_.front() = static_cast<float>(std::clamp(value, -1.0, 1.0));
    skip(1);
  }
  void add(Vec2 pair) {
    add(pair.x);
    add(pair.y);
  }
  void add_flag(bool holds) { add(holds ? 1.0 : 0.0); }
  /// From -1, -1 at the top left corner to 1, 1.
  void add_place(Vec2 at, Bounds within);
  /// The room around `at`, and where in its cell that is.
  void add_room(const Map& map, Vec2 at, Room& room);
  void skip(std::size_t count) { rest_ = rest_.subspan(count); }

  /// Describes the `places` items of least distance, nearest first, each as a 1 and then `size - 1` numbers.
  template <class Item, class Describe>
  void add_nearest(std::vector<std::pair<double, Item>> items, int places, int size,
                   const Describe& describe) {
    std::ranges::stable_sort(items, {}, &std::pair<double, Item>::first);
    for (int place = 0; place < places; ++place) {
      if (place >= std::ssize(items)) {
        skip(size);
        continue;
      }
      add_flag(true);
      describe(items[place].second);
    }
  }

 private:
  std::span<float> rest_;
};

/// The two that nearly every scene has.
ObservationSpec place_observation();
ObservationSpec room_observation();

}  // namespace sandpit::sim
