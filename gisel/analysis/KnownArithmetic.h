// What sums, products, shifts and permutes make of known bits.
//
// The arithmetic is on plain 64-bit words: legal values are no wider, and APInt would cost more
// than the folds that ask.

#ifndef WAVESEL_GISEL_ANALYSIS_KNOWNARITHMETIC_H
#define WAVESEL_GISEL_ANALYSIS_KNOWNARITHMETIC_H

#include "gisel/analysis/Known.h"

namespace wavesel::known {

inline Known inverted(Known A) { return {A.One, A.Zero, A.Size, A.SignBits}; }

inline Known sum(Known A, Known B, bool Carry) {
  // A carry is known where the smallest and the largest possible sums agree on it.
  const uint64_t Largest = ~A.Zero + ~B.Zero + Carry, Smallest = A.One + B.One + Carry;
  const uint64_t CarryKnown = ~(Largest ^ A.Zero ^ B.Zero) | (Smallest ^ A.One ^ B.One);
  const uint64_t Sure = (A.Zero | A.One) & (B.Zero | B.One) & CarryKnown;
  return make(A.Size, ~Largest & Sure, Smallest & Sure, std::min(A.SignBits, B.SignBits) - 1);
}

inline Known product(unsigned Size, Known A, Known B) {
  uint64_t Largest = 0;
  const unsigned Active =
      __builtin_mul_overflow(A.max(), B.max(), &Largest) ? 64 : bit_width(Largest);
  const unsigned Trailing = std::min(A.trailingZeros() + B.trailingZeros(), Size);
  return make(Size, ~lowMask(std::min(Active, Size)) | lowMask(Trailing), 0,
              int(Size) + 1 - int(A.signedBits() + B.signedBits()));
}

inline Known zeroExtended(Known A, unsigned From, unsigned Size) {
  return make(Size, A.Zero | ~lowMask(From), A.One & lowMask(From));
}

inline Known signExtended(Known A, unsigned From, unsigned Size) {
  return make(Size, SignExtend64(A.Zero, From), SignExtend64(A.One, From),
              int(Size) + 1 - int(std::min(From, A.signedBits())));
}

inline Known extended(Known A, unsigned From, unsigned Size, bool Signed) {
  return Signed ? signExtended(A, From, Size) : zeroExtended(A, From, Size);
}

inline Known shifted(Op Shift, Known A, Known Amount) {
  const unsigned Size = A.Size;
  if (!Amount.isConstant()) {
    if (Shift == G_SHL)
      return make(Size, lowMask(A.trailingZeros()), 0);
    return Shift == G_LSHR || A.isNonNegative() ? fitting(Size, A.activeBits())
                                                : make(Size, 0, 0, A.SignBits);
  }
  const int N = int(Amount.One & (Size - 1));
  if (Shift == G_SHL)
    return make(Size, (A.Zero << N) | lowMask(N), A.One << N, A.SignBits - N);
  if (Shift == G_LSHR)
    return make(Size, ~(A.max() >> N), A.One >> N);
  return make(Size, SignExtend64(A.Zero, Size) >> N, SignExtend64(A.One, Size) >> N,
              A.SignBits + N);
}

inline Known highWord(Known A) { return make(32, A.Zero >> 32, A.One >> 32, A.SignBits); }

inline Known wideProduct(Known A, Known B, unsigned Bits, bool Signed) {
  return product(64, extended(A, Bits, 64, Signed), extended(B, Bits, 64, Signed));
}

inline Known joined(Known Hi, Known Lo) {
  return make(64, (Hi.Zero << 32) | Lo.Zero, (Hi.One << 32) | Lo.One, Hi.SignBits);
}

/// Each byte of \p Picks names a byte of \p Both, the sign of one of its 16-bit parts, or a
/// constant.
inline Known permuted(Known Both, uint32_t Picks) {
  auto Gather = [&](uint64_t Bits, bool OfOnes) {
    uint64_t Result = 0;
    for (unsigned At = 0; At < 32; At += 8) {
      const unsigned Pick = (Picks >> At) & 0xff;
      const bool Fills = Pick < 8    ? false
                         : Pick < 12 ? (Bits >> ((Pick - 8) * 16 + 15)) & 1
                                     : (Pick > 12) == OfOnes;
      Result |= (Pick < 8 ? (Bits >> (Pick * 8)) & 0xff : Fills * 0xffULL) << At;
    }
    return Result;
  };
  return make(32, Gather(Both.Zero, false), Gather(Both.One, true));
}

} // namespace wavesel::known

#endif
