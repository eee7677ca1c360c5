#include "sandpit/core/crowd/detail/short_agents.hpp"

#include <cstring>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/vector_targets.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/crowd/detail/short_agents.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sandpit/core/crowd/detail/halves.hpp"

HWY_BEFORE_NAMESPACE();
namespace sandpit::crowd::detail::HWY_NAMESPACE {

/// Returns whether the velocities fit. Each array is `stride` long, and the places twice that.
bool shorten(const Agents& agents, std::int16_t* HWY_RESTRICT out, std::size_t stride) {
  const std::int32_t* xs = agents.x.data();
  const std::int32_t* ys = agents.y.data();
  const std::int32_t* vxs = agents.vx.data();
  const std::int32_t* vys = agents.vy.data();
  const std::size_t count = agents.size();
  for (std::size_t i = 0; i < count; ++i) {
    out[2 * i] = static_cast<std::int16_t>(xs[i]);
    out[2 * i + 1] = static_cast<std::int16_t>(ys[i]);
  }
  out += stride;
  for (const std::int32_t* column : {xs, ys, vxs, vys}) {
    out += stride;
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<std::int16_t>(column[i]);
  }
  int fastest = 0;
  for (std::size_t i = 0; i < count; ++i) fastest |= std::abs(vxs[i]) | std::abs(vys[i]);
  return fastest <= std::numeric_limits<std::int16_t>::max();
}

HWY_INLINE Words two_from(const std::int16_t* numbers) {
  std::int32_t word = 0;
  std::memcpy(&word, numbers, sizeof word);
  return hn::Set(Tag(), word);
}

HWY_INLINE void store_wide(Words words, std::int64_t* sums) {
  Lanes<std::int32_t> lanes;  // Each is stored before it is read.
  hn::StoreU(words, Tag(), lanes.data());
  for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) sums[lane] = lanes[lane];
}

void sum_in_pairs(const ShortAgents& given, Batch& batch, const std::array<Span, 3>& spans,
                  const Reach& reach) {
  const Tag d;
  const ShortAgents agents = given;
  const Words zero = hn::Zero(d);
  const Words outer = hn::Set(d, reach.radius * reach.radius);
  const Words inner = hn::Set(d, reach.personal * reach.personal);
  const Words shift = hn::Set(d, reach.shift);
  for (int lane = 0; lane < batch_size; lane += static_cast<int>(hn::Lanes(d))) {
    const Words x = hn::LoadU(d, &batch.x[lane]);
    const Words y = hn::LoadU(d, &batch.y[lane]);
    const Words place = packed(x, y), xx = packed(x, x), yy = packed(y, y);
    Words count = zero, offset_x = zero, offset_y = zero, vx = zero, vy = zero, push_x = zero, push_y = zero;
    for (const Span span : spans) {
      // Of an odd number, the first goes alone: its partner is put out of reach.
      const int is_odd = span.size() & 1;
      Words least = hn::Set(d, is_odd * std::numeric_limits<std::int32_t>::max());
      for (std::ptrdiff_t i = span.first, next = i + 2 - is_odd; i < span.end; i = next, next += 2) {
        const Words to_first = minus(two_from(agents.places + 2 * i), place);
        const Words to_second = minus(two_from(agents.places + 2 * i + 2), place);
        const Words first = dot(to_first, to_first);
        const Words second = hn::Max(dot(to_second, to_second), least);
        least = zero;
        const Words dx = minus(two_from(agents.xs + i), xx);
        const Words dy = minus(two_from(agents.ys + i), yy);
        // One that is near counts as -1.
        const Words near =
            spliced(hn::VecFromMask(d, hn::Lt(first, outer)), hn::VecFromMask(d, hn::Lt(second, outer)));
        count = minus(count, near);
        offset_x = hn::Sub(offset_x, dot(near, dx));
        offset_y = hn::Sub(offset_y, dot(near, dy));
        vx = hn::Sub(vx, dot(near, two_from(agents.vxs + i)));
        vy = hn::Sub(vy, dot(near, two_from(agents.vys + i)));
        const Words weights = packed(hn::Shr(hn::Sub(inner, hn::Min(first, inner)), shift),
                                     hn::Shr(hn::Sub(inner, hn::Min(second, inner)), shift));
        push_x = hn::Add(push_x, dot(weights, dx));
        push_y = hn::Add(push_y, dot(weights, dy));
      }
    }
    store_wide(hn::Add(low_of(count), high_of(count)), &batch.sums[Batch::count][lane]);
    store_wide(offset_x, &batch.sums[Batch::offset_x][lane]);
    store_wide(offset_y, &batch.sums[Batch::offset_y][lane]);
    store_wide(vx, &batch.sums[Batch::velocity_x][lane]);
    store_wide(vy, &batch.sums[Batch::velocity_y][lane]);
    store_wide(push_x, &batch.sums[Batch::push_x][lane]);
    store_wide(push_y, &batch.sums[Batch::push_y][lane]);
  }
}

}  // namespace sandpit::crowd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::crowd::detail {

HWY_EXPORT(shorten);
HWY_EXPORT(sum_in_pairs);

std::optional<ShortAgents> ShortAgents::of(const Agents& agents, std::vector<std::int16_t>& buffer) {
  constexpr int arrays = 6;
  if (HWY_ARCH_X86 == 0 || !compute::simd()) return std::nullopt;
  const std::size_t stride = agents.size() + 1;  // The last may need a partner.
  buffer.resize(arrays * stride);
  std::int16_t* first = buffer.data();
  if (!HWY_DYNAMIC_DISPATCH(shorten)(agents, first, stride)) return std::nullopt;
  return ShortAgents{first, first + 2 * stride, first + 3 * stride, first + 4 * stride, first + 5 * stride};
}

void ShortAgents::sum_up(Batch& batch, const std::array<Span, 3>& spans, const Reach& reach) const {
  HWY_DYNAMIC_DISPATCH(sum_in_pairs)(*this, batch, spans, reach);
}

}  // namespace sandpit::crowd::detail
#endif
