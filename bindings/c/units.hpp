#pragma once

#include <sandpit/sandpit.h>

#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::c_api {

/// Between a game's units and cells. What comes from the game is checked, and throws InputError.
class Units {
 public:
  Units() = default;
  explicit Units(const sandpit_options& options);

  double length_in_cells(double length) const;
  Vec2 vector_in_cells(sandpit_vec2 vector) const;
  Vec2 point_in_cells(sandpit_vec2 point) const {
    return vector_in_cells({point.x - origin_.x, point.y - origin_.y});
  }
  /// Of length 1.
  Vec2 direction_in_cells(sandpit_vec2 direction) const;

  double length_in_game(double cells) const { return cells * cell_size_; }
  sandpit_vec2 direction_in_game(Vec2 direction) const { return {direction.x, direction.y * y_sign_}; }
  sandpit_vec2 vector_in_game(Vec2 cells) const { return direction_in_game(cells * cell_size_); }
  sandpit_vec2 point_in_game(Vec2 cells) const {
    const sandpit_vec2 offset = vector_in_game(cells);
    return {origin_.x + offset.x, origin_.y + offset.y};
  }

  bt::Datum datum_of(const sandpit_value& value) const;
  /// A text or a list is kept in `text`, to which the result then points.
  sandpit_value value_of(const bt::Datum& datum, std::string& text) const;

 private:
  double cell_size_ = 1;
  sandpit_vec2 origin_{};
  double y_sign_ = 1;
};

inline constexpr sandpit_vec2 nowhere{std::numeric_limits<double>::quiet_NaN(),
                                      std::numeric_limits<double>::quiet_NaN()};

}  // namespace sandpit::c_api
