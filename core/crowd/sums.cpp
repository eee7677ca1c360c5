#include "sandpit/core/crowd/sums.hpp"

#include "sandpit/core/base/compute.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/crowd/sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandpit::crowd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using ShortSums = std::array<Lanes<std::int32_t>, Batch::sum_count>;

HWY_INLINE void widen(const ShortSums& run, Batch& batch, int first_lane, int width) {
  for (int sum = 0; sum < Batch::sum_count; ++sum) {
    for (int k = 0; k < width; ++k) batch.sums[sum][first_lane + k] += run[sum][k];
  }
}

/// Moves to the next span, and returns its first candidate.
HWY_INLINE int enter_next(std::span<const Span>::iterator& span, std::span<const Span>::iterator end) {
  ++span;
  return span == end ? 0 : span->first;
}

/// As `Period::short_way_in_units`, along one axis.
template <class Tag, class Offsets>
HWY_INLINE Offsets short_way(Tag d, Offsets offsets, int period) {
  const auto whole = hn::Set(d, period);
  const auto too_high = hn::Gt(offsets, hn::Set(d, period / 2));
  const auto too_low = hn::Lt(offsets, hn::Set(d, -period / 2));
  return hn::Add(hn::Sub(offsets, hn::IfThenElseZero(too_high, whole)), hn::IfThenElseZero(too_low, whole));
}

/// Brings offsets to candidates that may be anywhere within what can be squared.
template <class Tag, class Offsets>
HWY_INLINE Offsets drawn_close(Tag d, Offsets offsets, int period) {
  const auto far = hn::Set(d, Known::farthest_close);
  if (period != 0) offsets = short_way(d, offsets, period);
  return hn::Max(hn::Min(offsets, far), hn::Neg(far));
}

template <bool Close, bool Aloof>
void add_with(Batch& batch, const Agents& candidates, std::span<const Span> spans, const Reach& reach,
              Cell period = {}) {
  constexpr int safe_run = 512;  // So many pushes fit 32 bits.
  const hn::CappedTag<std::int32_t, batch_size> d;
  const auto radius_squared = hn::Set(d, reach.radius * reach.radius);
  const auto personal_squared = hn::Set(d, reach.personal * reach.personal);
  const auto zero = hn::Zero(d);
  const std::int32_t* xs = candidates.x.data();
  const std::int32_t* ys = candidates.y.data();
  const std::int32_t* vxs = candidates.vx.data();
  const std::int32_t* vys = candidates.vy.data();
  const auto shift = hn::Set(d, reach.shift);
  const int width = static_cast<int>(hn::Lanes(d));

  for (int lane = 0; lane < batch.size; lane += width) {
    const auto x = hn::LoadU(d, &batch.x[lane]);
    const auto y = hn::LoadU(d, &batch.y[lane]);
    auto span = spans.begin();
    for (int i = spans.empty() ? 0 : span->first; span != spans.end();) {
      auto count = zero, offset_x = zero, offset_y = zero, vx = zero, vy = zero, push_x = zero, push_y = zero;
      for (int room = safe_run; room > 0 && span != spans.end();) {
        const int end = std::min(span->end, i + room);
        for (room -= end - i; i < end; ++i) {
          auto dx = hn::Sub(hn::Set(d, xs[i]), x);
          auto dy = hn::Sub(hn::Set(d, ys[i]), y);
          if constexpr (!Close) {
            dx = drawn_close(d, dx, period.x);
            dy = drawn_close(d, dy, period.y);
          }
          const auto squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
          const auto near = hn::VecFromMask(d, hn::Lt(squared, radius_squared));

          count = hn::Sub(count, near);
          offset_x = hn::Add(offset_x, hn::And(near, dx));
          offset_y = hn::Add(offset_y, hn::And(near, dy));
          vx = hn::Add(vx, hn::And(near, hn::Set(d, vxs[i])));
          vy = hn::Add(vy, hn::And(near, hn::Set(d, vys[i])));
          if constexpr (Aloof) continue;
          const auto weight = hn::Shr(hn::Sub(personal_squared, hn::Min(squared, personal_squared)), shift);
          push_x = hn::Add(push_x, hn::Mul(weight, dx));
          push_y = hn::Add(push_y, hn::Mul(weight, dy));
        }
        if (i == span->end) i = enter_next(span, spans.end());
      }
      ShortSums run;  // Each is stored before it is read.
      hn::StoreU(count, d, run[Batch::count].data());
      hn::StoreU(offset_x, d, run[Batch::offset_x].data());
      hn::StoreU(offset_y, d, run[Batch::offset_y].data());
      hn::StoreU(vx, d, run[Batch::velocity_x].data());
      hn::StoreU(vy, d, run[Batch::velocity_y].data());
      hn::StoreU(push_x, d, run[Batch::push_x].data());
      hn::StoreU(push_y, d, run[Batch::push_y].data());
      widen(run, batch, lane, width);
    }
  }
}

void add_in_lanes(Batch& batch, const Agents& candidates, std::span<const Span> spans, const Reach& reach,
                  Known known) {
  if (known.period || !known.is_close)
    return add_with<false, false>(batch, candidates, spans, reach, known.period.units());
  if (!known.is_aloof) return add_with<true, false>(batch, candidates, spans, reach);
  add_with<true, true>(batch, candidates, spans, reach);
}

}  // namespace sandpit::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::crowd {

HWY_EXPORT(add_in_lanes);

void add_neighbours(Batch& batch, const Agents& candidates, std::span<const Span> spans, const Reach& reach,
                    Known known) {
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(add_in_lanes)(batch, candidates, spans, reach, known);
  HWY_STATIC_DISPATCH(add_in_lanes)(batch, candidates, spans, reach, known);
}

}  // namespace sandpit::crowd
#endif
