// The data registers of image and format instructions, and the values that stand in for texels.

#ifndef WAVESEL_SIM_ISA_GRAPHICS_TEXELS_H
#define WAVESEL_SIM_ISA_GRAPHICS_TEXELS_H

#include "sim/isa/Digest.h"
#include "sim/isa/InstructionSet.h"

namespace wavesel::sim {

/// A number in [0, 1), so that arithmetic on it stays meaningful.
float texel(Digest Asked);

/// For TFE and LWE: a quarter of all requests fail. Only those write \p Status, and they write
/// nothing else, so that a register that was not zeroed shows.
bool checkResidency(Digest Asked, U32 &Status);

struct TexelRegisters {
  enum Packing : uint8_t { Words, Halves, HighHalf, HalfPerWord };

  static Packing halves(const Gpu &Target) {
    return Target.has(UnpackedD16) ? HalfPerWord : Halves;
  }

  unsigned words() const {
    return Packed == Words || Packed == HalfPerWord ? Count : (Count + 1) / 2;
  }
  U32 read(const Wave &W, unsigned Lane, unsigned Position) const;
  /// Leaves the other half of a register alone.
  void write(Wave &W, unsigned Lane, unsigned Position, float Value) const;

  unsigned First = 0;
  unsigned Count = 0;
  Packing Packed = Words;
};

} // namespace wavesel::sim

#endif
