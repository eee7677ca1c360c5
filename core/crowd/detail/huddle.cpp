#include "sandpit/core/crowd/detail/huddle.hpp"

#include <numeric>

#include "sandpit/core/base/compute.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/crowd/detail/huddle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sandpit/core/crowd/detail/halves.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandpit::crowd::detail::HWY_NAMESPACE {

/// A place that is out of everyone's reach.
constexpr std::int32_t nowhere = 32767;
/// So many pairs' sums fit their words, and their weights a half.
constexpr int safe_pairs = 128;

HWY_INLINE Words norm_of(Words x, Words y) {
  const Words both = packed(x, y);
  return dot(both, both);
}

/// For each mask's bits: the lanes that it picks, first to last.
constexpr auto picked_lanes = [] {
  std::array<Lanes<std::int32_t>, 1U << batch_size> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    int count = 0;
    for (unsigned rest = bits; rest != 0; rest &= rest - 1) table[bits][count++] = std::countr_zero(rest);
  }
  return table;
}();

/// As Highway's CompressStore, which in version 1.0 copies its own table to the stack for each call.
HWY_INLINE std::size_t store_picked(Words words, hn::Mask<Tag> mask, std::int32_t* out) {
  std::array<std::uint8_t, batch_size> bits{};
  hn::StoreMaskBits(Tag(), mask, bits.data());
  hn::StoreU(hn::TableLookupLanes(words, hn::SetTableIndices(Tag(), picked_lanes[bits[0]].data())), Tag(),
             out);
  return hn::CountTrue(Tag(), mask);
}

HWY_INLINE void add_lanes(Words words, std::int64_t* sums) {
  Lanes<std::int32_t> lanes;  // Each is stored before it is read.
  hn::StoreU(words, Tag(), lanes.data());
  for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) sums[lane] += lanes[lane];
}

/// Fills in the rest from the places and velocities of `size` candidates.
HWY_INLINE void pair_up(Huddle::Pairs& pairs, int size, bool has_velocities) {
  const Tag d;
  pairs.places[size] = nowhere;
  pairs.count = (size + 1) / 2;
  const int width = static_cast<int>(hn::Lanes(d));
  const auto split = [&](const auto& words, auto& lows, auto& highs) HWY_ATTR {
    for (int i = 0; i < pairs.count; i += width) {
      const Words first = hn::LoadU(d, &words[i]);
      const Words second = hn::LoadU(d, &words[pairs.count + i]);
      hn::StoreU(packed(first, second), d, &lows[i]);
      hn::StoreU(spliced(high_of(first), second), d, &highs[i]);
    }
  };
  split(pairs.places, pairs.xs, pairs.ys);
  if (has_velocities) split(pairs.velocities, pairs.vxs, pairs.vys);
}

void sift(Huddle& huddle, const Agents& candidates, std::span<const Span> spans, Cell half,
          const Reach& reach) {
  const Tag d;
  const int width = static_cast<int>(hn::Lanes(d));
  const Words zero = hn::Zero(d);
  const Words centre_x = hn::Set(d, huddle.centre.x), centre_y = hn::Set(d, huddle.centre.y);
  const Words half_x = hn::Set(d, half.x), half_y = hn::Set(d, half.y);
  const Words out_of_reach = hn::Set(d, std::max(half.x, half.y) + reach.radius);
  const Words outer = hn::Set(d, reach.radius * reach.radius);
  const Words inner = hn::Set(d, reach.personal * reach.personal);
  std::int32_t* rim_places = huddle.rim.places.data();
  std::int32_t* rim_velocities = huddle.rim.velocities.data();
  std::int32_t* close_places = huddle.close.places.data();
  std::size_t on_rim = 0, close = 0;
  Words count = zero, sum_x = zero, sum_y = zero, sum_vx = zero, sum_vy = zero;
  for (const Span span : spans) {
    for (int i = span.first; i < span.end; i += width) {
      const Words x = hn::Sub(hn::LoadU(d, &candidates.x[i]), centre_x);
      const Words y = hn::Sub(hn::LoadU(d, &candidates.y[i]), centre_y);
      const Words vx = hn::LoadU(d, &candidates.vx[i]);
      const Words vy = hn::LoadU(d, &candidates.vy[i]);
      const Words across = hn::IfThenElse(hn::FirstN(d, std::min(span.end - i, width)),
                                          hn::Min(hn::Abs(x), out_of_reach), out_of_reach);
      const Words down = hn::Min(hn::Abs(y), out_of_reach);
      const Words nearest =
          norm_of(hn::Max(hn::Sub(across, half_x), zero), hn::Max(hn::Sub(down, half_y), zero));
      const auto is_shared = hn::Lt(norm_of(hn::Add(across, half_x), hn::Add(down, half_y)), outer);
      const auto is_on_rim = hn::AndNot(is_shared, hn::Lt(nearest, outer));

      count = hn::Sub(count, hn::VecFromMask(d, is_shared));
      sum_x = hn::Add(sum_x, hn::IfThenElseZero(is_shared, x));
      sum_y = hn::Add(sum_y, hn::IfThenElseZero(is_shared, y));
      sum_vx = hn::Add(sum_vx, hn::IfThenElseZero(is_shared, vx));
      sum_vy = hn::Add(sum_vy, hn::IfThenElseZero(is_shared, vy));
      const Words place = packed(x, y);
      store_picked(packed(vx, vy), is_on_rim, rim_velocities + on_rim);
      on_rim += store_picked(place, is_on_rim, rim_places + on_rim);
      close += store_picked(place, hn::Lt(nearest, inner), close_places + close);
    }
  }
  const auto total = [](Words words) HWY_ATTR {
    Lanes<std::int64_t> lanes{};
    add_lanes(words, lanes.data());
    return std::reduce(lanes.begin(), lanes.end());
  };
  huddle.shared = {total(count), total(sum_x), total(sum_y), total(sum_vx), total(sum_vy)};
  pair_up(huddle.rim, static_cast<int>(on_rim), true);
  pair_up(huddle.close, static_cast<int>(close), false);
}

HWY_INLINE Words squared_to(const Huddle::Pairs& pairs, std::ptrdiff_t candidate, Words askers) {
  const Words offsets = minus(hn::Set(Tag(), pairs.places[candidate]), askers);
  return dot(offsets, offsets);
}

/// Offsets are from the centre.
HWY_INLINE void add_rim(const Huddle::Pairs& rim, Words askers, const Reach& reach, Batch& batch, int lane) {
  const Tag d;
  const Words limit = hn::Set(d, reach.radius * reach.radius);

  for (int i = 0; i < rim.count;) {
    // A candidate that is near counts as -1.
    Words count = hn::Zero(d), x = count, y = count, vx = count, vy = count;
    for (const int end = std::min(i + safe_pairs, rim.count); i < end; ++i) {
      const Words near = spliced(hn::VecFromMask(d, hn::Lt(squared_to(rim, i, askers), limit)),
                                 hn::VecFromMask(d, hn::Lt(squared_to(rim, rim.count + i, askers), limit)));
      count = minus(count, near);
      x = hn::Sub(x, dot(near, hn::Set(d, rim.xs[i])));
      y = hn::Sub(y, dot(near, hn::Set(d, rim.ys[i])));
      vx = hn::Sub(vx, dot(near, hn::Set(d, rim.vxs[i])));
      vy = hn::Sub(vy, dot(near, hn::Set(d, rim.vys[i])));
    }
    add_lanes(hn::Add(low_of(count), high_of(count)), &batch.sums[Batch::count][lane]);
    add_lanes(x, &batch.sums[Batch::offset_x][lane]);
    add_lanes(y, &batch.sums[Batch::offset_y][lane]);
    add_lanes(vx, &batch.sums[Batch::velocity_x][lane]);
    add_lanes(vy, &batch.sums[Batch::velocity_y][lane]);
  }
}

/// Pushes are from the centre, and `weights` gets the sums that move them to the agents.
HWY_INLINE void add_close(const Huddle::Pairs& close, Words askers, const Reach& reach, Batch& batch,
                          int lane, Lanes<std::int64_t>& weights) {
  const Tag d;
  const Words zero = hn::Zero(d);
  const Words limit = hn::Set(d, reach.personal * reach.personal);
  const Words shift = hn::Set(d, reach.shift);
  const auto weight_of = [&](int i) HWY_ATTR {
    return hn::Shr(hn::Max(hn::Sub(limit, squared_to(close, i, askers)), zero), shift);
  };
  for (int i = 0; i < close.count;) {
    Words total = zero, x = zero, y = zero;
    for (const int end = std::min(i + safe_pairs, close.count); i < end; ++i) {
      const Words both = hn::Or(weight_of(i), hn::ShiftLeft<half_bits>(weight_of(close.count + i)));
      total = hn::Add(total, both);
      x = hn::Add(x, dot(both, hn::Set(d, close.xs[i])));
      y = hn::Add(y, dot(both, hn::Set(d, close.ys[i])));
    }
    add_lanes(hn::Add(low_of(total), high_of(total)), &weights[lane]);
    add_lanes(x, &batch.sums[Batch::push_x][lane]);
    add_lanes(y, &batch.sums[Batch::push_y][lane]);
  }
}

void add_pairs(const Huddle& huddle, Batch& batch, const Reach& reach) {
  const Tag d;
  const Lanes<std::int64_t> counted_before = batch.sums[Batch::count];
  Lanes<std::int64_t> weights{};
  for (int lane = 0; lane < batch.size; lane += static_cast<int>(hn::Lanes(d))) {
    const Words askers = packed(hn::Sub(hn::LoadU(d, &batch.x[lane]), hn::Set(d, huddle.centre.x)),
                                hn::Sub(hn::LoadU(d, &batch.y[lane]), hn::Set(d, huddle.centre.y)));
    add_rim(huddle.rim, askers, reach, batch, lane);
    add_close(huddle.close, askers, reach, batch, lane, weights);
  }
  for (std::size_t sum = 0; sum < huddle.shared.size(); ++sum) {
    for (std::int64_t& value : batch.sums[sum]) value += huddle.shared[sum];
  }
  for (int lane = 0; lane < batch_size; ++lane) {
    const Cell to_centre = huddle.centre - Cell{batch.x[lane], batch.y[lane]};
    const std::int64_t counted = batch.sums[Batch::count][lane] - counted_before[lane];
    batch.sums[Batch::offset_x][lane] += counted * to_centre.x;
    batch.sums[Batch::offset_y][lane] += counted * to_centre.y;
    batch.sums[Batch::push_x][lane] += weights[lane] * to_centre.x;
    batch.sums[Batch::push_y][lane] += weights[lane] * to_centre.y;
  }
}

}  // namespace sandpit::crowd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::crowd::detail {

HWY_EXPORT(sift);
HWY_EXPORT(add_pairs);

void Huddle::gather(const Agents& candidates, std::span<const Span> spans, Quadtree::Box around,
                    const Reach& reach) {
  std::size_t room = std::size_t{2} * overrun;
  for (const Span span : spans) room += span.size();
  for (Pairs* pairs : {&rim, &close}) {
    if (pairs->places.size() >= room) continue;
    for (auto* words : {&pairs->places, &pairs->velocities, &pairs->xs, &pairs->ys, &pairs->vxs, &pairs->vys})
      words->resize(room);
  }
  centre = {(around.left + around.right) / 2, (around.top + around.bottom) / 2};
  const Cell half = Cell{around.right, around.bottom} - centre;
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(sift)(*this, candidates, spans, half, reach);
  HWY_STATIC_DISPATCH(sift)(*this, candidates, spans, half, reach);
}

void Huddle::add_to(Batch& batch, const Reach& reach) const {
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(add_pairs)(*this, batch, reach);
  HWY_STATIC_DISPATCH(add_pairs)(*this, batch, reach);
}

}  // namespace sandpit::crowd::detail
#endif
