#pragma once

#include "sandpit/core/terrain/sight.hpp"

namespace sandpit::terrain {

/// What someone sees who has a cone, and also notices whatever is near, all round. It casts shadows only when
/// they enter another cell, and sifts the result only when they turn. It is a cache: no answer depends on the
/// questions before it.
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
    double least_dot;  ///< Of its offset with the facing, for it to be seen.
  };

  void survey(const Sight& sight, const Post& post);

  std::optional<Post> post_;
  std::vector<Candidate> candidates_;
  std::optional<Vec2> facing_;
  std::vector<Cell> seen_;
};

}  // namespace sandpit::terrain
