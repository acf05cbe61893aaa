// Fields of the hardware registers, as s_getreg and s_setreg name them.

#ifndef WAVESEL_LEGALIZER_WAVE_HARDWAREFIELDS_H
#define WAVESEL_LEGALIZER_WAVE_HARDWAREFIELDS_H

#include "legalizer/core/Builder.h"

namespace wavesel {

constexpr int64_t hardwareField(int64_t Id, int64_t First, int64_t Size) {
  return Id | (First << 6) | ((Size - 1) << 11);
}
constexpr int64_t modeField(int64_t First, int64_t Size) { return hardwareField(1, First, Size); }

inline Register readField(Builder &B, int64_t Field) {
  return B.pinned(G_INTRINSIC_W_SIDE_EFFECTS, Intrinsic::amdgcn_s_getreg, S32)
      .addImm(Field)
      .getReg(0);
}

inline void writeField(Builder &B, int64_t Field, Register Value) {
  B.instruction(G_INTRINSIC_W_SIDE_EFFECTS)
      .addIntrinsicID(Intrinsic::amdgcn_s_setreg)
      .addImm(int16_t(Field))
      .addUse(Value);
}

} // namespace wavesel

#endif
