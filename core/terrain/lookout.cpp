#include "sandpit/core/terrain/lookout.hpp"

namespace sandpit::terrain {

void Lookout::survey(const Sight& sight, const Post& post) {
  const double farthest = post.range > 0 ? std::max(post.range, post.notice_radius) : Map::max_side;
  const double in_cone = least_cosine_of(post.fov);
  const double all_round = least_cosine_of(360);
  candidates_.clear();
  for (const Cell cell :
       sight.cells(post.from, static_cast<int>(std::min<double>(farthest, Map::max_side)))) {
    const double away = length(centre_of(cell - post.from));
    const bool is_near = post.notice_radius > 0 && away <= post.notice_radius;
    if (is_near || post.range <= 0 || away <= post.range)
      candidates_.push_back({cell, (is_near ? all_round : in_cone) * away});
  }
  post_ = post;
  facing_.reset();
}

const std::vector<Cell>& Lookout::view(const Sight& sight, Cell from, const Cone& cone,
                                       double notice_radius) {
  if (const Post post{sight.map().hash(), from, cone.fov, cone.range, notice_radius}; post_ != post)
    survey(sight, post);
  if (facing_ == cone.facing) return seen_;
  facing_ = cone.facing;
  // Each is written, and only those in view are kept: a branch here would be a guess.
  seen_.resize(candidates_.size());
  std::size_t count = 0;
  for (const Candidate& candidate : candidates_) {
    seen_[count] = candidate.cell;
    count +=
        static_cast<std::size_t>(dot(centre_of(candidate.cell - from), cone.facing) >= candidate.least_dot);
  }
  seen_.resize(count);
  return seen_;
}

}  // namespace sandpit::terrain
