#include "sandpit/core/agents/detail/batch.hpp"

#include <limits>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/vector_targets.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/agents/detail/batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandpit::agents::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, batch_size> reals;
constexpr hn::RebindToSigned<decltype(reals)> wholes;
using Real = hn::Vec<decltype(reals)>;
using Whole = hn::Vec<decltype(wholes)>;
using Mask = hn::Mask<decltype(reals)>;
using Ranking = std::array<Whole, most_neighbours>;

constexpr std::int32_t nobody = std::numeric_limits<std::int32_t>::max();
constexpr float rounding = 1e-5F;  ///< By which a velocity may miss a limit, in cells a second.

HWY_INLINE Real all(double value) { return hn::Set(reals, static_cast<float>(value)); }
HWY_INLINE Real load(const float& first) { return hn::LoadU(reals, &first); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(reals, mask); }

/// A Vec2 in each lane.
struct Pair {
  Real x;
  Real y;
};
HWY_INLINE Pair minus(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Pair times(Pair a, Real factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Real dot(Pair a, Pair b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Real cross(Pair a, Pair b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Pair either(Mask mask, Pair yes, Pair no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

/// The lanes of a batch that one vector holds.
struct Slice {
  Batch& batch;
  int lane;
  Whole place;
  Pair position;
  Pair velocity;
  Real radius;
  Real speed;
  Pair wish;
  int limit_count;
};

HWY_INLINE Pair normal_of(const Slice& own, int limit) {
  const Batch::Limits& limits = own.batch.limits[limit];
  return {load(limits.normal_x[own.lane]), load(limits.normal_y[own.lane])};
}
HWY_INLINE float& most_of(const Slice& own, int limit) { return own.batch.limits[limit].most[own.lane]; }

HWY_INLINE void add_limit(Slice& own, Mask applies, Pair normal, Real most) {
  Batch::Limits& limits = own.batch.limits[own.limit_count++];
  hn::StoreU(hn::IfThenElseZero(applies, normal.x), reals, &limits.normal_x[own.lane]);
  hn::StoreU(hn::IfThenElseZero(applies, normal.y), reals, &limits.normal_y[own.lane]);
  hn::StoreU(hn::IfThenElseZero(applies, most), reals, &limits.most[own.lane]);
}

/// The nearest first, by the distance to their edges. Each candidate sinks through the ranking unbranched. A
/// tie goes by their index: their places depend on how the grid lies, and so on bodies that are far away.
HWY_INLINE Ranking rank_neighbours(const Slice& own, const BodyGrid& grid, double range) {
  constexpr int distance_steps = (1 << (31 - place_bits)) - 2;
  const Real steps_per_cell = all(distance_steps / range);
  Ranking ranking;
  for (Whole& rank : ranking) rank = hn::Set(wholes, nobody);
  for (const BodyGrid::Stretch stretch : own.batch.candidates) {
    for (int other = stretch.first; other < stretch.end; ++other) {
      const Pair offset = minus({all(grid.x[other]), all(grid.y[other])}, own.position);
      const Real gap = hn::Max(hn::Sqrt(dot(offset, offset)) - all(grid.radius[other]), all(0));
      const Whole place = hn::Set(wholes, other);
      const auto counts = hn::AndNot(place == own.place, hn::RebindMask(wholes, gap < all(range)));
      const Whole steps = hn::ConvertTo(wholes, gap * steps_per_cell);
      Whole sinking =
          hn::IfThenElse(counts, hn::Or(hn::ShiftLeft<place_bits>(steps), hn::Set(wholes, grid.index[other])),
                         hn::Set(wholes, nobody));
      for (Whole& rank : ranking) {
        const Whole nearer = hn::Min(rank, sinking);
        sinking = hn::Max(rank, sinking);
        rank = nearer;
      }
    }
  }
  return ranking;
}

struct Neighbour {
  Mask exists;
  Whole place;
  Pair offset;
  Real distance;
  Real radii;  ///< Its and ours.
};

HWY_INLINE Neighbour neighbour_of(const Slice& own, const BodyGrid& grid, Whole rank) {
  constexpr double nudge = 1e-3;
  const auto exists = rank < hn::Set(wholes, nobody);
  const Whole index = hn::IfThenElseZero(exists, hn::And(rank, hn::Set(wholes, (1 << place_bits) - 1)));
  const Whole place = hn::GatherIndex(wholes, grid.places.data(), index);
  const Pair position{hn::GatherIndex(reals, grid.x.data(), place),
                      hn::GatherIndex(reals, grid.y.data(), place)};
  Pair offset = minus(position, own.position);
  // Two on one spot must agree on which way to part.
  const Real side = hn::IfThenElse(hn::RebindMask(reals, place < own.place), all(-nudge), all(nudge));
  offset = either(dot(offset, offset) < all(nudge * nudge), {side, all(0)}, offset);
  return {hn::RebindMask(reals, exists), place, offset, hn::Sqrt(dot(offset, offset)),
          own.radius + hn::GatherIndex(reals, grid.radius.data(), place)};
}

/// Each of two bodies may close half the gap between them in one step. Standing still keeps to that, so
/// unlike ORCA's limits these can always be met, and no overlap begins.
HWY_INLINE void add_contact_limit(Slice& own, const Neighbour& other, double step) {
  const Real most = hn::Max(other.distance - other.radii, all(0)) * all(0.5 / step);
  const Mask applies = hn::And(other.exists, most < own.speed);
  if (any(applies)) add_limit(own, applies, times(other.offset, all(1) / other.distance), most);
}

/// ORCA (van den Berg, Guy, Lin and Manocha, 2011). The relative velocities that collide within the horizon
/// form a cone with a round tip. Each body makes its share of the least change that leaves that cone.
HWY_INLINE void add_orca_limit(Slice& own, const Neighbour& other, const BodyGrid& grid,
                               const AvoidanceSettings& settings) {
  constexpr double seconds_to_part = 0.25;
  const Pair theirs{hn::GatherIndex(reals, grid.vx.data(), other.place),
                    hn::GatherIndex(reals, grid.vy.data(), other.place)};
  const Pair closing = minus(own.velocity, theirs);
  const Mask overlaps = other.distance < other.radii;
  const Real haste = hn::IfThenElse(overlaps, all(1 / seconds_to_part), all(1 / settings.horizon));

  const Pair from_tip = minus(closing, times(other.offset, haste));
  const Real from_tip_length = hn::Max(hn::Sqrt(dot(from_tip, from_tip)), all(rounding));
  const Pair tip_normal = times(from_tip, all(1) / from_tip_length);
  const Real tip_depth = other.radii * haste - from_tip_length;
  const Mask leaves_by_tip = hn::Or(overlaps, dot(tip_normal, other.offset) < hn::Neg(other.radii));

  const Real squared = other.distance * other.distance;
  const Real tangent = hn::Sqrt(hn::Max(squared - other.radii * other.radii, all(0)));
  const Real turn = hn::IfThenElse(cross(other.offset, from_tip) < all(0), hn::Neg(tangent), tangent);
  const Pair side_normal = times({hn::Neg(other.offset.x * other.radii + other.offset.y * turn),
                                  other.offset.x * turn - other.offset.y * other.radii},
                                 all(1) / squared);

  const Pair outward = either(leaves_by_tip, tip_normal, side_normal);
  const Real depth = hn::IfThenElse(leaves_by_tip, tip_depth, hn::Neg(dot(closing, side_normal)));
  const Real share = hn::GatherIndex(reals, grid.left_to_others.data(), other.place);
  add_limit(own, other.exists, times(outward, all(-1)), hn::Neg(dot(outward, own.velocity) + share * depth));
}

struct Choice {
  Mask exists;
  Pair velocity;
};

/// The velocity nearest to the wish on the line dot(normal, v) = most that keeps to all earlier limits.
HWY_INLINE Choice best_on_edge(const Slice& own, int limit, Real most) {
  const Pair normal = normal_of(own, limit);
  const Pair foot = times(normal, most);
  const Pair along{hn::Neg(normal.y), normal.x};
  const Real room = own.speed * own.speed - most * most;
  Mask is_shut = room < all(0);
  Real highest = hn::Sqrt(hn::Max(room, all(0)));
  Real lowest = hn::Neg(highest);
  for (int earlier = 0; earlier < limit; ++earlier) {
    const Pair other = normal_of(own, earlier);
    const Real slope = dot(other, along);
    const Real spare = load(most_of(own, earlier)) - dot(other, foot) + all(rounding);
    const Mask is_parallel = hn::Abs(slope) < all(rounding);
    const Real meeting = spare / hn::IfThenElse(is_parallel, all(1), slope);
    highest = hn::IfThenElse(hn::AndNot(is_parallel, slope > all(0)), hn::Min(highest, meeting), highest);
    lowest = hn::IfThenElse(hn::AndNot(is_parallel, slope < all(0)), hn::Max(lowest, meeting), lowest);
    is_shut = hn::Or(is_shut, hn::And(is_parallel, spare < all(0)));
  }
  const Real share = hn::Min(hn::Max(dot(own.wish, along), lowest), highest);
  return {hn::Not(hn::Or(is_shut, lowest > highest)), {foot.x + along.x * share, foot.y + along.y * share}};
}

/// For the lanes in which a limit cannot be met: it is eased as little as a bisection finds.
HWY_INLINE Pair ease(const Slice& own, int limit, Mask lanes, Pair velocity) {
  constexpr int halvings = 3;
  Real too_tight = load(most_of(own, limit));
  Real loose_enough = hn::IfThenElse(lanes, dot(normal_of(own, limit), velocity), too_tight);
  for (int round = 0; round < halvings; ++round) {
    const Real middle = (too_tight + loose_enough) * all(0.5);
    const Choice choice = best_on_edge(own, limit, middle);
    const Mask works = hn::And(lanes, choice.exists);
    velocity = either(works, choice.velocity, velocity);
    loose_enough = hn::IfThenElse(works, middle, loose_enough);
    too_tight = hn::IfThenElse(works, too_tight, middle);
  }
  hn::StoreU(loose_enough, reals, &most_of(own, limit));
  return velocity;
}

/// Takes the limits one at a time: if the best so far breaks the next, the new best lies on its edge.
HWY_INLINE Pair best_velocity(const Slice& own, int hard_count) {
  Pair velocity = own.wish;
  const Mask moves = own.speed > all(0);
  for (int limit = 0; limit < own.limit_count; ++limit) {
    const Real most = load(most_of(own, limit));
    const Mask breaks = hn::And(moves, dot(normal_of(own, limit), velocity) > most + all(rounding));
    if (!any(breaks)) continue;
    const Choice choice = best_on_edge(own, limit, most);
    velocity = either(hn::And(breaks, choice.exists), choice.velocity, velocity);
    const Mask fails = hn::AndNot(choice.exists, breaks);
    if (!any(fails)) continue;
    velocity =
        limit < hard_count ? either(fails, {all(0), all(0)}, velocity) : ease(own, limit, fails, velocity);
  }
  return velocity;
}

void choose_in_lanes(Batch& batch, const BodyGrid& grid, const AvoidanceSettings& settings) {
  for (int lane = 0; lane < batch.size; lane += static_cast<int>(hn::Lanes(reals))) {
    const int place = batch.first + lane;
    Slice own{.batch = batch,
              .lane = lane,
              .place = hn::Iota(wholes, place),
              .position = {load(grid.x[place]), load(grid.y[place])},
              .velocity = {load(grid.vx[place]), load(grid.vy[place])},
              .radius = load(grid.radius[place]),
              .speed = load(batch.speed[lane]),
              .wish = {load(batch.wish_x[lane]), load(batch.wish_y[lane])},
              .limit_count = batch.wall_count};
    std::array<Neighbour, most_neighbours> neighbours;
    int count = 0;
    for (const Whole rank : rank_neighbours(own, grid, settings.range)) {
      if (hn::AllFalse(wholes, rank < hn::Set(wholes, nobody))) break;
      neighbours[count] = neighbour_of(own, grid, rank);
      add_contact_limit(own, neighbours[count++], settings.step);
    }
    const int hard_count = own.limit_count;
    for (int i = 0; i < count; ++i) add_orca_limit(own, neighbours[i], grid, settings);
    const Pair velocity = best_velocity(own, hard_count);
    // Adding zero turns -0 into 0, on which the instruction sets' minimum and maximum disagree.
    hn::StoreU(velocity.x + all(0), reals, &batch.velocity_x[lane]);
    hn::StoreU(velocity.y + all(0), reals, &batch.velocity_y[lane]);
    batch.limit_count = own.limit_count;
  }
}

}  // namespace sandpit::agents::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::agents::detail {

HWY_EXPORT(choose_in_lanes);

void choose_velocities(Batch& batch, const BodyGrid& grid, const AvoidanceSettings& settings) {
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(choose_in_lanes)(batch, grid, settings);
  HWY_STATIC_DISPATCH(choose_in_lanes)(batch, grid, settings);
}

}  // namespace sandpit::agents::detail
#endif
