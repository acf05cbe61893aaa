// Two vector operations that one three-operand instruction does: `Outer(Inner(a, b), c)`.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

template <Op Inner, unsigned Opcode> bool fuse(Selector &S, MachineInstr &MI) {
  // Of two candidates the vector one goes first: a scalar operation costs the wave less.
  const unsigned Preferred = MI.isCommutable() && S.isScalar(regAt(MI, 1));
  for (unsigned Side : {Preferred, 1 - Preferred}) {
    const MachineInstr *Def = S.matchOnly(regAt(MI, 1 + Side), Inner);
    if (!Def || (Side && !MI.isCommutable()))
      continue;
    auto Get = [&](Register R) {
      return S.Forms[Opcode].Sources[0].isFloat() ? S.floatSource(R) : S.source(R);
    };
    auto Factor = [&](unsigned I) {
      const Register R = sourceAt(*Def, I);
      return Get(Inner == AMDGCN(mul_u24) || Inner == AMDGCN(mul_i24) ? S.unextended(R, 24) : R);
    };
    const Source Srcs[] = {Factor(0), Factor(1), Get(regAt(MI, 2 - Side))};
    if (S.fitsConstantBus(Opcode, Srcs)) {
      S.emit(Opcode, regAt(MI, 0), Srcs);
      return true;
    }
  }
  return false;
}

template <Op Inner, unsigned Opcode>
constexpr Rule fused(const char *Name, Op Outer, Feature Needs = Always) {
  return {Name, Outer, B32, Unit::Vector, fuse<Inner, Opcode>, Needs};
}

// clang-format off
constexpr Rule Table[] = {
  //    inner            instruction         name         outer
  fused<AMDGCN(mul_u24), V_MAD_U32_U24_e64>("mad-u24",   G_ADD),
  fused<AMDGCN(mul_i24), V_MAD_I32_I24_e64>("mad-i24",   G_ADD),
  fused<G_ADD,           V_ADD3_U32_e64>   ("add3",      G_ADD,  HasGfx9Insts),
  fused<G_SHL,           V_LSHL_ADD_U32_e64>("shift-add", G_ADD, HasGfx9Insts),
  fused<G_XOR,           V_XAD_U32_e64>    ("xor-add",   G_ADD,  HasGfx9Insts),
  fused<G_ADD,           V_ADD_LSHL_U32_e64>("add-shift", G_SHL, HasGfx9Insts),
  fused<G_SHL,           V_LSHL_OR_B32_e64>("shift-or",  G_OR,   HasGfx9Insts),
  fused<G_AND,           V_AND_OR_B32_e64> ("and-or",    G_OR,   HasGfx9Insts),
  fused<G_OR,            V_OR3_B32_e64>    ("or3",       G_OR,   HasGfx9Insts),
  fused<G_XOR,           V_XOR3_B32_e64>   ("xor3",      G_XOR,  HasGfx10Insts),
  fused<G_SMIN,          V_MIN3_I32_e64>   ("smin3",     G_SMIN),
  fused<G_SMAX,          V_MAX3_I32_e64>   ("smax3",     G_SMAX),
  fused<G_UMIN,          V_MIN3_U32_e64>   ("umin3",     G_UMIN),
  fused<G_UMAX,          V_MAX3_U32_e64>   ("umax3",     G_UMAX),
  fused<G_FMINNUM_IEEE,  V_MIN3_F32_e64>   ("fmin3",     G_FMINNUM_IEEE),
  fused<G_FMAXNUM_IEEE,  V_MAX3_F32_e64>   ("fmax3",     G_FMAXNUM_IEEE),
  fused<G_SMAX,          V_MAXMIN_I32_e64> ("smax-min",  G_SMIN, HasGfx11Insts),
  fused<G_SMIN,          V_MINMAX_I32_e64> ("smin-max",  G_SMAX, HasGfx11Insts),
  fused<G_UMAX,          V_MAXMIN_U32_e64> ("umax-min",  G_UMIN, HasGfx11Insts),
  fused<G_UMIN,          V_MINMAX_U32_e64> ("umin-max",  G_UMAX, HasGfx11Insts),
  fused<G_FMAXNUM_IEEE,  V_MAXMIN_F32_e64> ("fmax-min",  G_FMINNUM_IEEE, HasGfx11Insts),
  fused<G_FMINNUM_IEEE,  V_MINMAX_F32_e64> ("fmin-max",  G_FMAXNUM_IEEE, HasGfx11Insts),
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::ternaryFolds() { return Table; }
