#pragma once

#include "sandpit/core/terrain/sight.hpp"

namespace sandpit::terrain {

/// What someone sees who has a cone, and also notices whatever is near, all round. It casts shadows only when
/// they enter another cell, and after a small turn it tests only the cells near the cone's edges. It is a
/// cache: no answer depends on the questions before it.
class Lookout {
 public:
  /// Each cell once, in no set order. It lasts until the next call.
  const std::vector<Cell>& view(const Sight& sight, Cell from, const Cone& cone, double notice_radius);

 private:
  struct Post {
    std::uint64_t map = 0;
    Cell from;
    double fov = 0;
    double range = 0;
    double notice_radius = 0;

    bool operator==(const Post&) const = default;
  };
  struct Candidate {
    Cell cell;
    Vec2 offset;
    double least_dot;  ///< Of its offset with the facing, for it to be seen.
    double doubt;      ///< The most that a small turn can change that product by.
  };

  void survey(const Sight& sight, const Post& post);
  void sift(Vec2 facing);

  std::optional<Post> post_;
  std::vector<Candidate> candidates_;
  std::optional<Vec2> sifted_for_;
  std::vector<Candidate> doubtful_;
  std::size_t certain_count_ = 0;
  std::vector<Cell> seen_;  ///< Those that no small turn hides come first.
};

}  // namespace sandpit::terrain
