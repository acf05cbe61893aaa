// Facts about the bits of one value, and the plainest ways to make them.

#ifndef WAVESEL_GISEL_ANALYSIS_KNOWN_H
#define WAVESEL_GISEL_ANALYSIS_KNOWN_H

#include "gisel/Mir.h"

namespace wavesel {

/// Facts about a value of at most 64 bits. Zero and One have no bit set above Size.
struct Known {
  uint64_t Zero = 0, One = 0;
  uint8_t Size = 0;     ///< Zero until the value has been looked at.
  uint8_t SignBits = 1; ///< How many leading bits equal the sign, itself included.

  uint64_t max() const { return ~Zero & lowMask(Size); }
  unsigned activeBits() const { return bit_width(max()); }
  unsigned signedBits() const { return Size - SignBits + 1; }
  unsigned trailingZeros() const { return countr_one(Zero); }
  bool isNonNegative() const { return activeBits() < Size; }
  bool isConstant() const { return max() == One; }
};

namespace known {

inline Known unknown(unsigned Size) { return {0, 0, uint8_t(Size), 1}; }

inline Known make(unsigned Size, uint64_t Zero, uint64_t One, int SignBits = 1) {
  Zero &= lowMask(Size);
  One &= lowMask(Size);
  SignBits =
      std::max({SignBits, 1, countl_one(Zero << (64 - Size)), countl_one(One << (64 - Size))});
  return {Zero, One, uint8_t(Size), uint8_t(std::min<int>(SignBits, int(Size)))};
}

inline Known fitting(unsigned Size, unsigned ActiveBits) {
  return make(Size, ~lowMask(std::min(ActiveBits, Size)), 0);
}

inline Known either(Known A, Known B) {
  return make(A.Size, A.Zero & B.Zero, A.One & B.One, std::min(A.SignBits, B.SignBits));
}

inline Known exactly(unsigned Size, uint64_t Value) { return make(Size, ~Value, Value); }

inline Known onlyLow(Known A, unsigned Bits) {
  return {A.Zero & lowMask(Bits), A.One & lowMask(Bits), A.Size, 1};
}

} // namespace known
} // namespace wavesel

#endif
