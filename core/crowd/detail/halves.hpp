// Highway's guard for a header that is read once for each instruction set.
#if defined(SANDPIT_CROWD_HALVES) == defined(HWY_TARGET_TOGGLE)
#ifdef SANDPIT_CROWD_HALVES
#undef SANDPIT_CROWD_HALVES
#else
#define SANDPIT_CROWD_HALVES
#endif

#include <hwy/highway.h>

#include "sandpit/core/crowd/sums.hpp"

HWY_BEFORE_NAMESPACE();
/// Vectors of words that each hold two numbers of 16 bits.
namespace sandpit::crowd::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int32_t, batch_size>;
using Words = hn::Vec<Tag>;

inline constexpr int half_bits = 16;
inline constexpr std::int32_t low_half = 0xFFFF;

HWY_INLINE Words low_of(Words words) { return hn::ShiftRight<half_bits>(hn::ShiftLeft<half_bits>(words)); }
HWY_INLINE Words high_of(Words words) { return hn::ShiftRight<half_bits>(words); }

// Only x86 is known to pair the halves in this order.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
/// The product of the low halves plus that of the high ones.
HWY_INLINE Words dot(Words a, Words b) {
  const hn::Repartition<std::int16_t, Tag> halves;
  Words unused = hn::Zero(Tag());
  return hn::ReorderWidenMulAccumulate(Tag(), hn::BitCast(halves, a), hn::BitCast(halves, b), hn::Zero(Tag()),
                                       unused);
}
/// Half by half, wrapping round.
HWY_INLINE Words minus(Words a, Words b) {
  const hn::Repartition<std::int16_t, Tag> halves;
  return hn::BitCast(Tag(), hn::Sub(hn::BitCast(halves, a), hn::BitCast(halves, b)));
}
/// The low half of one, and the high half of the other.
HWY_INLINE Words spliced(Words low, Words high) {
  const hn::Repartition<std::int16_t, Tag> halves;
  return hn::BitCast(Tag(), hn::OddEven(hn::BitCast(halves, high), hn::BitCast(halves, low)));
}
#else
HWY_INLINE Words dot(Words a, Words b) {
  return hn::Add(hn::Mul(low_of(a), low_of(b)), hn::Mul(high_of(a), high_of(b)));
}
HWY_INLINE Words spliced(Words low, Words high) {
  const Words mask = hn::Set(Tag(), low_half);
  return hn::Or(hn::And(mask, low), hn::AndNot(mask, high));
}
HWY_INLINE Words minus(Words a, Words b) {
  return spliced(hn::Sub(low_of(a), low_of(b)), hn::ShiftLeft<half_bits>(hn::Sub(high_of(a), high_of(b))));
}
#endif

HWY_INLINE Words packed(Words low, Words high) { return spliced(low, hn::ShiftLeft<half_bits>(high)); }

}  // namespace sandpit::crowd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
