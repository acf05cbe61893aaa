// A texel as the format converter sees it: up to four channels of a word or a half each.

#ifndef WAVESEL_LEGALIZER_MEMORY_CHANNELS_H
#define WAVESEL_LEGALIZER_MEMORY_CHANNELS_H

#include "legalizer/core/Values.h"

namespace wavesel {

struct Channels {
  bool AreHalves;
  bool AreUnpacked; ///< Some gfx8 GPUs give each half a register.
  unsigned Count;   ///< Zero if the type is not made of channels that the GPU has.

  Channels(const Gpu &G, LLT Ty)
      : AreHalves(Ty.getScalarSizeInBits() == 16),
        AreUnpacked(AreHalves && G.has(HasUnpackedD16Vmem)),
        Count((AreHalves ? G.has(Has16BitInsts) : Ty.getScalarSizeInBits() % 32 == 0)
                  ? bitsOf(Ty) / (AreHalves ? 16 : 32)
                  : 0) {}

  unsigned wordsFor(unsigned N) const { return AreHalves && !AreUnpacked ? (N + 1) / 2 : N; }
  Words toRegisters(Values &V, Register R) const {
    return AreUnpacked ? V.elementsOf(R) : V.wordsOf(R);
  }

  /// Channels that were not loaded are undefined.
  void define(Builder &B, Values &V, Register R, Words Loaded) const {
    Loaded.resize(wordsFor(Count), B.undef(S32));
    if (AreUnpacked)
      V.defineElements(R, B.typeOf(R), Loaded);
    else
      V.defineWords(R, B.typeOf(R), Loaded);
  }
};

} // namespace wavesel

#endif
