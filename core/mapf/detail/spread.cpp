#include "sandpit/core/mapf/detail/spread.hpp"

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/vector_targets.hpp"
#include "sandpit/core/mapf/detail/reservations.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/mapf/detail/spread.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandpit::mapf::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t word_bytes = sizeof(std::uint64_t);
constexpr int top_bit = 63;
constexpr hn::CappedTag<std::uint64_t, spread_bytes / word_bytes> words;
using Words = hn::Vec<decltype(words)>;

// Rows are whole bytes, so the row above or below is a load from another address, with no shift.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Words load(const std::uint8_t* bytes) {
  Words loaded;
  hwy::CopyBytes<sizeof loaded>(bytes, &loaded);
  return loaded;
}
HWY_INLINE void store(Words value, std::uint8_t* bytes) { hwy::CopyBytes<sizeof value>(&value, bytes); }
#else
// Not a plain copy, which GCC makes in two halves by way of the stack: that is ten times slower.
constexpr hn::Repartition<std::uint8_t, std::remove_const_t<decltype(words)> > octets;
HWY_INLINE Words load(const std::uint8_t* bytes) { return hn::BitCast(words, hn::LoadU(octets, bytes)); }
HWY_INLINE void store(Words value, std::uint8_t* bytes) {
  hn::StoreU(hn::BitCast(octets, value), octets, bytes);
}
#endif

int spread_in_lanes(const Wave& given) {
  const Wave wave = given;  // A copy, which the stores cannot alias.
  const std::size_t row = wave.row_bytes;
  for (int time = 1; time <= wave.latest; ++time) {
    const std::uint8_t* was = wave.at(time - 1);
    std::uint8_t* const now = wave.at(time);
    const std::uint8_t* cells = wave.free + wave.plane_bytes * Reservations::plane_count * time;
    Words any = hn::Zero(words);
    for (std::size_t i = 0; i < wave.bytes; i += sizeof any, was += sizeof any, cells += sizeof any) {
      const std::uint8_t* across = cells + wave.plane_bytes * Reservations::edges_across;
      const std::uint8_t* down = cells + wave.plane_bytes * Reservations::edges_down;
      const Words stay = load(was);
      const Words carry = hn::ShiftRight<top_bit>(load(was - word_bytes) & load(across - word_bytes));
      const Words rightward = hn::ShiftLeft<1>(stay & load(across)) | carry;
      const Words leftward =
          (hn::ShiftRight<1>(stay) | hn::ShiftLeft<top_bit>(load(was + word_bytes))) & load(across);
      const Words downward = load(was - row) & load(down - row);
      const Words upward = load(was + row) & load(down);
      const Words reached = (stay | rightward | leftward | downward | upward) & load(cells);
      store(reached, now + i);
      any = any | reached;
    }
    for (std::size_t i = 0; i < wave.gap; i += sizeof any) store(hn::Zero(words), now + wave.bytes + i);
    if (time >= wave.earliest && has_bit(now, wave.goal_bit)) return time;
    if (hn::AllTrue(words, any == hn::Zero(words))) break;
  }
  return -1;
}

}  // namespace sandpit::mapf::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::mapf::detail {

HWY_EXPORT(spread_in_lanes);

int spread(const Wave& wave) {
  return compute::simd() ? HWY_DYNAMIC_DISPATCH(spread_in_lanes)(wave)
                         : HWY_STATIC_DISPATCH(spread_in_lanes)(wave);
}

}  // namespace sandpit::mapf::detail
#endif
