#include "sandpit/core/crowd/detail/short_agents.hpp"

#include <cstring>

#include "sandpit/core/base/compute.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/crowd/detail/short_agents.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandpit::crowd::detail::HWY_NAMESPACE {

// Only x86 is known to multiply, interleave and narrow the lanes in the order that this relies on.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
namespace hn = hwy::HWY_NAMESPACE;

using ShortTag = hn::ScalableTag<std::int16_t>;
using WordTag = hn::ScalableTag<std::int32_t>;
using Shorts = hn::Vec<ShortTag>;
using Words = hn::Vec<WordTag>;

// A vector has a group of 16-bit lanes for each asker, and in each group a lane for each of the candidates
// of one step: two of them, or four in 512 bits.
constexpr int lanes = static_cast<int>(hn::MaxLanes(ShortTag()));
constexpr int askers_at_once = std::min(lanes / 2, batch_size);
constexpr int group_size = lanes / askers_at_once;
using Group = hwy::UnsignedFromSize<group_size * sizeof(std::int16_t)>;

/// Returns whether the velocities fit.
bool shorten(const Agents& agents, ShortAgents& out) {
  const std::size_t count = out.taken.size();
  const auto narrow = [&](const Agents::Column& column, std::vector<std::int16_t>& shorts) HWY_ATTR {
    const std::int32_t* from = column.data() + out.taken.first;
    std::int16_t* to = shorts.data();
    int bits = 0;
    for (std::size_t i = 0; i < count; ++i) {
      to[i] = static_cast<std::int16_t>(from[i]);
      bits |= std::abs(from[i]);
    }
    return bits <= std::numeric_limits<std::int16_t>::max();
  };
  narrow(agents.x, out.xs);
  narrow(agents.y, out.ys);
  return narrow(agents.vx, out.vxs) && narrow(agents.vy, out.vys);
}

/// The candidates of one step, for every asker.
HWY_INLINE Shorts in_each_group(const std::int16_t* numbers) {
  Group group = 0;
  std::memcpy(&group, numbers, sizeof group);
  return hn::BitCast(ShortTag(), hn::Set(hn::Repartition<Group, ShortTag>(), group));
}

/// Each asker's own number, in all the lanes of its group.
HWY_INLINE Shorts one_to_a_group(const std::int16_t* numbers) {
  static constexpr auto bytes = [] {
    std::array<std::uint8_t, lanes * sizeof(std::int16_t)> picked{};
    for (std::size_t i = 0; i < picked.size(); ++i)
      picked[i] = static_cast<std::uint8_t>(i / sizeof(Group) * 2 + i % 2);
    return picked;
  }();
  const hn::Repartition<std::uint8_t, ShortTag> d;
  return hn::BitCast(ShortTag(),
                     hn::TableLookupBytes(hn::LoadDup128(ShortTag(), numbers), hn::LoadU(d, bytes.data())));
}

/// Each word gets the sum of the two products of its lanes.
HWY_INLINE Words dot(Shorts a, Shorts b) {
  Words unused = hn::Zero(WordTag());
  return hn::ReorderWidenMulAccumulate(WordTag(), a, b, hn::Zero(WordTag()), unused);
}

/// Stores one sum for each asker.
template <class Tag>
HWY_INLINE void store_totals(Tag d, Words sums, std::int32_t* totals) {
  if constexpr (group_size == 2) {
    hn::StoreU(sums, d, totals);
  } else {
    const Words both = hn::Add(sums, hn::Reverse2(d, sums));
    hn::StoreU(hn::LowerHalf(hn::ConcatEven(d, both, both)), hn::Half<Tag>(), totals);
  }
}

/// Sums up one vector of askers, from the agent at `asker` on.
HWY_INLINE void sum_up_vector(const ShortAgents& agents, int asker, const std::array<Span, 3>& spans,
                              const Reach& reach, Strip& strip) {
  // A floor under each lane's offset: none for a true candidate, and beyond all reach for a spare lane.
  constexpr std::int16_t none = std::numeric_limits<std::int16_t>::min();
  constexpr std::int16_t beyond = std::numeric_limits<std::int16_t>::max();
  static constexpr std::array<std::int16_t, 7> floors{none, none, none, none, beyond, beyond, beyond};
  constexpr int first_beyond = 4;
  const ShortTag shorts;
  const WordTag d;
  const Words outer = hn::Set(d, reach.radius * reach.radius);
  const Words inner = hn::Set(d, reach.personal * reach.personal);
  const Words shift = hn::Set(d, reach.shift);
  const std::int16_t* xs = agents.xs.data();
  const std::int16_t* ys = agents.ys.data();
  const std::int16_t* vxs = agents.vxs.data();
  const std::int16_t* vys = agents.vys.data();
  const std::ptrdiff_t skipped = agents.taken.first;
  const Shorts x = one_to_a_group(xs + (asker - skipped));
  const Shorts y = one_to_a_group(ys + (asker - skipped));
  Shorts count = hn::Zero(shorts);
  Words offset_x = hn::Zero(d), offset_y = offset_x, vx = offset_x, vy = offset_x, push_x = offset_x,
        push_y = offset_x;
  for (const Span span : spans) {
    // The first step takes what would be left over, so that the others are full.
    const int in_first_step = ((span.size() - 1) & (group_size - 1)) + 1;
    Shorts floor = in_each_group(&floors[first_beyond - in_first_step]);
    const std::ptrdiff_t end = span.end - skipped;
    for (std::ptrdiff_t i = span.first - skipped, next = i + in_first_step; i < end;
         i = next, next += group_size) {
      const Shorts dx = hn::Sub(in_each_group(xs + i), x);
      const Shorts dy = hn::Max(hn::Sub(in_each_group(ys + i), y), floor);
      floor = hn::Set(shorts, none);
      // Squares need 32 bits, and so two vectors. Narrowing puts the lanes back in order, and keeps their
      // signs.
      const Shorts lower = hn::InterleaveLower(shorts, dx, dy);
      const Shorts upper = hn::InterleaveUpper(shorts, dx, dy);
      const Words first = dot(lower, lower);
      const Words second = dot(upper, upper);
      // One that is near counts as -1.
      const Shorts near =
          hn::ShiftRight<15>(hn::ReorderDemote2To(shorts, hn::Sub(first, outer), hn::Sub(second, outer)));
      count = hn::Add(count, near);
      offset_x = hn::Sub(offset_x, dot(near, dx));
      offset_y = hn::Sub(offset_y, dot(near, dy));
      vx = hn::Sub(vx, dot(near, in_each_group(vxs + i)));
      vy = hn::Sub(vy, dot(near, in_each_group(vys + i)));
      const Shorts weights = hn::Max(hn::ReorderDemote2To(shorts, hn::Shr(hn::Sub(inner, first), shift),
                                                          hn::Shr(hn::Sub(inner, second), shift)),
                                     hn::Zero(shorts));
      push_x = hn::Add(push_x, dot(weights, dx));
      push_y = hn::Add(push_y, dot(weights, dy));
    }
  }
  const int at = asker - strip.places.first;
  store_totals(d, dot(count, hn::Set(shorts, -1)), &strip.sums[Batch::count][at]);
  store_totals(d, offset_x, &strip.sums[Batch::offset_x][at]);
  store_totals(d, offset_y, &strip.sums[Batch::offset_y][at]);
  store_totals(d, vx, &strip.sums[Batch::velocity_x][at]);
  store_totals(d, vy, &strip.sums[Batch::velocity_y][at]);
  store_totals(d, push_x, &strip.sums[Batch::push_x][at]);
  store_totals(d, push_y, &strip.sums[Batch::push_y][at]);
}

/// Lanes past a query's last asker get sums of no meaning, which the next query overwrites.
void sum_queries(const ShortAgents& agents, std::span<const Query> queries, Reach reach, Strip& strip) {
  for (const Query& query : queries) {
    for (int asker = query.askers.first; asker < query.askers.end; asker += askers_at_once)
      sum_up_vector(agents, asker, query.candidates, reach, strip);
  }
}

#else

bool shorten(const Agents& /*agents*/, ShortAgents& /*out*/) { return false; }
void sum_queries(const ShortAgents& /*agents*/, std::span<const Query> /*queries*/, Reach /*reach*/,
                 Strip& /*strip*/) {}

#endif

}  // namespace sandpit::crowd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::crowd::detail {

HWY_EXPORT(shorten);
HWY_EXPORT(sum_queries);

void ShortAgents::take(const Agents& agents, Span places) {
  taken = places;
  const std::size_t room = std::max<std::size_t>(places.size() + batch_size, xs.size());
  for (auto* numbers : {&xs, &ys, &vxs, &vys}) numbers->resize(room);
  is_usable = compute::simd() && HWY_DYNAMIC_DISPATCH(shorten)(agents, *this);
}

void ShortAgents::sum_up(std::span<const Query> queries, const Reach& reach, Strip& strip) const {
  strip.places = {queries.front().askers.first, queries.back().askers.end};
  HWY_DYNAMIC_DISPATCH(sum_queries)(*this, queries, reach, strip);
}

}  // namespace sandpit::crowd::detail
#endif
