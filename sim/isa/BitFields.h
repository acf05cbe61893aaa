// Bit counting and extraction, as the scalar and vector units both define them.

#ifndef WAVESEL_SIM_ISA_BITFIELDS_H
#define WAVESEL_SIM_ISA_BITFIELDS_H

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>

namespace wavesel::sim {

/// Each count is -1 when there is no bit to stop at.
template <typename T> uint32_t leadingZeros(T Value) {
  return Value ? std::countl_zero(Value) : -1;
}
template <typename T> uint32_t trailingZeros(T Value) {
  return Value ? std::countr_zero(Value) : -1;
}
template <typename T> uint32_t leadingSignBits(T Value) {
  return leadingZeros<std::make_unsigned_t<T>>(Value < 0 ? ~Value : Value);
}

/// A field of \p Value, extended as T is. The offset wraps; a field stops at the top bit.
template <typename T> T extractField(T Value, unsigned Offset, unsigned Width) {
  constexpr unsigned Bits = sizeof(T) * 8;
  if (!Width)
    return 0;
  unsigned Unused = Bits - std::min(Width, Bits);
  return static_cast<T>(static_cast<std::make_unsigned_t<T>>(Value >> Offset % Bits) << Unused) >>
         Unused;
}

/// Element \p Index of a word that is cut into elements of \p Width bits.
inline int64_t element(uint32_t Word, unsigned Index, unsigned Width, bool Signed = false) {
  return Signed ? int64_t{extractField(static_cast<int32_t>(Word), Index * Width, Width)}
                : int64_t{extractField(Word, Index * Width, Width)};
}

inline uint32_t packHalves(uint16_t Low, uint16_t High) { return uint32_t{High} << 16 | Low; }

} // namespace wavesel::sim

#endif
