// The floating-point mode that a function runs in.

#ifndef WAVESEL_GISEL_TARGET_FLOATMODE_H
#define WAVESEL_GISEL_TARGET_FLOATMODE_H

#include "gisel/target/Gpu.h"

#include "llvm/IR/Function.h"

namespace wavesel {

inline bool isShader(CallingConv::ID CC) {
  using namespace CallingConv;
  return is_contained({AMDGPU_VS, AMDGPU_LS, AMDGPU_HS, AMDGPU_ES, AMDGPU_GS, AMDGPU_PS, AMDGPU_CS,
                       AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve},
                      CC);
}

struct FloatMode {
  DenormalMode Single, HalfAndDouble;
  bool IEEE;      ///< min and max return NaN for a signalling NaN.
  bool DX10Clamp; ///< The clamp modifier turns NaN into 0.

  FloatMode(const Function &F, const Gpu &G)
      : Single(F.getDenormalMode(APFloat::IEEEsingle())),
        HalfAndDouble(F.getDenormalMode(APFloat::IEEEdouble())),
        IEEE(flag(F, "amdgpu-ieee", !isShader(F.getCallingConv())) && !G.has(HasGfx12Insts)),
        DX10Clamp(flag(F, "amdgpu-dx10-clamp", true) || G.has(HasGfx12Insts)) {}

  bool flushesSingle() const { return Single == DenormalMode::getPreserveSign(); }

private:
  static bool flag(const Function &F, StringRef Name, bool Default) {
    const Attribute A = F.getFnAttribute(Name);
    return A.isValid() ? A.getValueAsString() == "true" : Default;
  }
};

} // namespace wavesel

#endif
