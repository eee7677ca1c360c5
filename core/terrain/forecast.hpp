#pragma once

#include <memory>
#include <optional>

#include "sandpit/core/terrain/layer.hpp"
#include "sandpit/core/terrain/routes.hpp"

namespace sandpit::terrain {

/// Where someone who ran out of sight may be. There is one guess for each cell within reach: that they are
/// running there by the shortest route, and will stay. A guess is dropped when its runner would have been
/// seen. Times are seconds since they were lost.
class Forecast {
 public:
  static constexpr int reach = 40;  ///< Cells.

  struct Lookout {
    Vec2 position;
    double speed = 4;  ///< Cells a second.
    double range = 0;  ///< Of its sight, in cells; 0 is no limit.
  };

  Forecast() = default;
  /// `speed` is the most that they are taken to run, in cells a second. A route counts for more the better
  /// its start agrees with `heading`, a unit vector or zero. A `bias` of 1 is usual, and 0 ignores the
  /// heading.
  Forecast(const Map& map, Cell last_seen, Vec2 heading, double bias, double speed);

  /// Drops the guesses that are now in one of the `seen` cells, or in a wall.
  void rule_out(const Map& map, const std::vector<Cell>& seen, double time);
  bool has_guesses() const;
  /// Writes the weight of the guesses in each cell, scaled to a peak of 1. `belief` must fit the map.
  void paint(Layer& belief, double time) const;
  /// The end of the walk along which the lookout would see most of the guesses soonest. Its `current` goal
  /// stays unless another is clearly better. Nothing if it can reach none of them.
  std::optional<Cell> best_goal(const Map& map, const Lookout& lookout, std::optional<Cell> current,
                                double time) const;

  void fields(Archive& a);
  /// For checking a loaded state.
  bool is_sound() const;

 private:
  Vec2 position_of(int guess, double time) const;
  /// A few guesses that stand for all: each for an equal share of the weight.
  std::vector<int> sample(int count) const;
  double worth_of_walk(const Map& map, const Lookout& lookout, const Routes& walks, int walk,
                       std::vector<int> unseen, double time) const;

  std::shared_ptr<const Routes> routes_ = std::make_shared<Routes>();
  std::vector<float> weights_;  ///< One for each route; 0 once it is dropped.
  double speed_ = 0;
};

}  // namespace sandpit::terrain
