// A scalar operation whose result is only copied to a VGPR: its vector form replaces both.

#include "selector/folds/Crossing.h"

using namespace wavesel;

namespace {

bool inPlaceOfCopy(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  // The sign of an extension may come free with it.
  if (!S.MRI.hasOneNonDBGUse(Result) ||
      (MI.getOpcode() == G_ASHR && S.match(regAt(MI, 1), G_SEXT_INREG)))
    return false;
  MachineInstr &Copy = *S.MRI.use_instr_nodbg_begin(Result);
  if (!Copy.isFullCopy() || Copy.getNumOperands() != 2 || Copy.getParent() != MI.getParent() ||
      !regAt(Copy, 0).isVirtual())
    return false;
  const Register To = regAt(Copy, 0);
  if (!S.of(To).isIn(Bank::Vector) || S.of(To).Bits != 32)
    return false;

  const Row &R = *S.G.find(MI, S.MRI);
  unsigned Opcode = R.Vector.Opcode;
  SmallVector<Source, 3> Srcs{S.source(MI, 0), S.source(MI, 1)};
  if (R.Traits & Reversed)
    std::swap(Srcs[0], Srcs[1]);
  // A width needs no literal.
  if (MI.getOpcode() == G_AND && Srcs[1].isConstant() && Srcs[1].Value > 64 &&
      isMask_32(Srcs[1].Value)) {
    Opcode = V_BFE_U32_e64;
    Srcs = {Srcs[0], 0, countr_one(uint32_t(Srcs[1].Value))};
  }
  if (any_of(Srcs, [](const Source &X) { return !X.isRegister() && !X.isConstant(); }) ||
      !S.fitsConstantBus(Opcode, Srcs))
    return false;
  // Inline assembly may have left the choice of an AGPR open.
  S.MRI.constrainRegClass(To, S.G.regClass(Bank::Vector, 32));
  MachineInstr &New = S.emit(Opcode, To, Srcs);
  S.block().splice(Copy, &S.block(), New);
  Copy.eraseFromParent();
  dropDebugUses(S.MRI, Result);
  return true;
}

constexpr Rule crossing(Op O) { return {"in-place-of-copy", O, B32, Unit::Scalar, inPlaceOfCopy}; }

constexpr Rule Table[] = {crossing(G_ADD),  crossing(G_SUB),  crossing(G_AND),  crossing(G_OR),
                          crossing(G_XOR),  crossing(G_SHL),  crossing(G_LSHR), crossing(G_ASHR),
                          crossing(G_SMIN), crossing(G_SMAX), crossing(G_UMIN), crossing(G_UMAX)};

} // namespace

ArrayRef<Rule> wavesel::crossingFolds() { return Table; }
