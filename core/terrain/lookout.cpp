#include "sandpit/core/terrain/lookout.hpp"

namespace sandpit::terrain {

namespace {

/// The distance between two facings, which is about the angle in radians.
constexpr double small_turn = 0.13;

}  // namespace

void Lookout::survey(const Sight& sight, const Post& post) {
  const double farthest = post.range > 0 ? std::max(post.range, post.notice_radius) : Map::max_side;
  const double in_cone = least_cosine_of(post.fov);
  const double all_round = least_cosine_of(360);
  candidates_.clear();
  for (const Cell cell :
       sight.cells(post.from, static_cast<int>(std::min<double>(farthest, Map::max_side)))) {
    constexpr double for_rounding = 1.001;
    const Vec2 offset = centre_of(cell - post.from);
    const double away = length(offset);
    const bool is_near = post.notice_radius > 0 && away <= post.notice_radius;
    if (is_near || post.range <= 0 || away <= post.range)
      candidates_.push_back(
          {cell, offset, (is_near ? all_round : in_cone) * away, away * small_turn * for_rounding});
  }
  post_ = post;
  sifted_for_.reset();
}

void Lookout::sift(Vec2 facing) {
  seen_.clear();
  doubtful_.clear();
  for (const Candidate& candidate : candidates_) {
    const double lead = dot(candidate.offset, facing) - candidate.least_dot;
    if (lead > candidate.doubt) {
      seen_.push_back(candidate.cell);
    } else if (lead >= -candidate.doubt) {
      doubtful_.push_back(candidate);
    }
  }
  certain_count_ = seen_.size();
  sifted_for_ = facing;
}

const std::vector<Cell>& Lookout::view(const Sight& sight, Cell from, const Cone& cone,
                                       double notice_radius) {
  if (const Post post{sight.map().hash(), from, cone.fov, cone.range, notice_radius}; post_ != post)
    survey(sight, post);
  if (!sifted_for_ || distance(*sifted_for_, cone.facing) > small_turn) sift(cone.facing);
  seen_.resize(certain_count_);
  for (const Candidate& candidate : doubtful_) {
    if (dot(candidate.offset, cone.facing) >= candidate.least_dot) seen_.push_back(candidate.cell);
  }
  return seen_;
}

}  // namespace sandpit::terrain
