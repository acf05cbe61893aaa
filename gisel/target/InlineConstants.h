// The constants that an instruction holds in an operand's own field, with no literal.

#ifndef WAVESEL_GISEL_TARGET_INLINECONSTANTS_H
#define WAVESEL_GISEL_TARGET_INLINECONSTANTS_H

#include "llvm/Support/MathExtras.h"

namespace wavesel {

inline bool isInlineInteger(int64_t Value) { return Value >= -16 && Value <= 64; }

/// Whether the low \p Size bits are the half, float or double 0.5, 1, 2 or 4 of either sign, or
/// from gfx8 on 1 / (2 pi).
inline bool isInlineFloat(uint64_t Value, unsigned Size, bool HasInverseTwoPi) {
  auto Is = [&](unsigned Mantissa, uint64_t Half, uint64_t InverseTwoPi) {
    auto Low = [&](unsigned Bits) { return Value & llvm::maskTrailingOnes<uint64_t>(Bits); };
    return (Low(Size) == InverseTwoPi && HasInverseTwoPi) ||
           (!Low(Mantissa) && (Low(Size - 1) - Half) >> Mantissa < 4);
  };
  return Size == 16   ? Is(10, 0x3800, 0x3118)
         : Size == 32 ? Is(23, 0x3f000000, 0x3e22f983)
                      : Size == 64 && Is(52, 0x3fe0000000000000, 0x3fc45f306dc9c882);
}

} // namespace wavesel

#endif
