// An instruction that reads only the low bits of an operand needs no mask or extension on it.

#include "gisel/Memory.h"
#include "selector/Rules.h"

using namespace wavesel;

namespace {

/// Skips the operations that leave the low \p Bits of \p Use as they are.
bool readsOnly(Selector &S, MachineOperand &Use, unsigned Bits) {
  auto Bypassed = [&](Register R) -> const MachineInstr * {
    if (const MachineInstr *And = S.match(R, G_AND))
      return countr_one(S.valueOf(regAt(*And, 2)).value_or(0)) >= int(Bits) ? And : nullptr;
    const MachineInstr *Extension = S.match(R, G_SEXT_INREG);
    return Extension && Extension->getOperand(2).getImm() >= Bits ? Extension : nullptr;
  };
  const Register Before = Use.getReg();
  while (const MachineInstr *Def = Bypassed(Use.getReg()))
    Use.setReg(regAt(*Def, 1));
  return Use.getReg() != Before;
}

bool amount(Selector &S, MachineInstr &MI) {
  const LLT Ty = S.MRI.getType(regAt(MI, 0));
  return Ty.isScalar() && readsOnly(S, MI.getOperand(MI.getNumOperands() - 1), Log2_32(bitsOf(Ty)));
}

bool factors(Selector &S, MachineInstr &MI) {
  const bool First = readsOnly(S, MI.getOperand(2), 24);
  return readsOnly(S, MI.getOperand(3), 24) || First;
}

bool stored(Selector &S, MachineInstr &MI) {
  const unsigned Bytes = bytesOf(memoryOf(MI));
  return Bytes < 4 && readsOnly(S, MI.getOperand(0), Bytes * 8);
}

bool halves(Selector &S, MachineInstr &MI) {
  bool Changed = false;
  for (MachineOperand &Use : MI.all_uses())
    Changed |= readsOnly(S, Use, 16);
  return Changed;
}

// clang-format off
constexpr Rule Table[] = {
  {"unmasked-amount",  G_SHL,                Any, Unit::Either, amount},
  {"unmasked-amount",  G_LSHR,               Any, Unit::Either, amount},
  {"unmasked-amount",  G_ASHR,               Any, Unit::Either, amount},
  {"unmasked-amount",  G_FSHR,               Any, Unit::Either, amount},
  {"unmasked-factors", AMDGCN(mul_u24),      Any, Unit::Either, factors},
  {"unmasked-factors", AMDGCN(mul_i24),      Any, Unit::Either, factors},
  {"unmasked-store",   G_STORE,              Any, Unit::Either, stored},
  {"unmasked-halves",  G_BUILD_VECTOR_TRUNC, Any, Unit::Either, halves},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::operandFolds() { return Table; }
