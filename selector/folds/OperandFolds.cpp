// An instruction that reads only the low bits of an operand needs no mask or extension on it. If
// it is the only reader, the operand's own instruction may leave garbage above those bits.

#include "gisel/target/Memory.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

/// Skips the operations that leave the low \p Bits of \p Use as they are.
bool readsOnly(Selector &S, MachineOperand &Use, unsigned Bits) {
  const Register Before = Use.getReg();
  if (Bits >= 32 || S.MRI.getType(Before) != S32)
    return false;
  Use.setReg(S.unextended(Before, Bits));
  if (Use.getReg() != Before)
    Use.getParent()->clearFlags(MachineInstr::Disjoint | MachineInstr::NoUWrap);
  if (S.MRI.hasOneNonDBGUse(Use.getReg()))
    S.wantOnly(Use.getReg(), Bits);
  return Use.getReg() != Before;
}

bool allRead(Selector &S, MachineInstr &MI, unsigned Bits) {
  bool Changed = false;
  if (Bits < 32)
    for (MachineOperand &Use : MI.all_uses())
      Changed |= readsOnly(S, Use, Bits);
  return Changed;
}

bool amount(Selector &S, MachineInstr &MI) {
  const LLT Ty = S.MRI.getType(regAt(MI, 0));
  return Ty.isScalar() && readsOnly(S, MI.getOperand(MI.getNumOperands() - 1), Log2_32(bitsOf(Ty)));
}

template <unsigned Bits> bool fixed(Selector &S, MachineInstr &MI) { return allRead(S, MI, Bits); }

bool stored(Selector &S, MachineInstr &MI) {
  return readsOnly(S, MI.getOperand(0), bytesOf(memoryOf(MI)) * 8);
}

/// The low bits of the result depend on no higher ones.
bool modular(Selector &S, MachineInstr &MI) { return allRead(S, MI, S.wanted(regAt(MI, 0))); }

bool masked(Selector &S, MachineInstr &MI) {
  const std::optional<uint64_t> Mask = S.valueOf(regAt(MI, 2));
  if (!Mask)
    return modular(S, MI);
  return readsOnly(S, MI.getOperand(1), bit_width(*Mask & lowMask(S.wanted(regAt(MI, 0)))));
}

bool extended(Selector &S, MachineInstr &MI) {
  return readsOnly(S, MI.getOperand(1), MI.getOperand(2).getImm());
}

bool shiftedLeft(Selector &S, MachineInstr &MI) {
  const unsigned Wanted = S.wanted(regAt(MI, 0)), By = S.valueOf(regAt(MI, 2)).value_or(0) & 31;
  return By < Wanted && readsOnly(S, MI.getOperand(1), Wanted - By);
}

bool shiftedRight(Selector &S, MachineInstr &MI) {
  const unsigned By = S.valueOf(regAt(MI, 2)).value_or(31) & 31;
  return readsOnly(S, MI.getOperand(1), S.wanted(regAt(MI, 0)) + By);
}

// clang-format off
constexpr Rule Table[] = {
  {"unmasked-amount",  G_SHL,                Any, Unit::Either, amount},
  {"unmasked-amount",  G_LSHR,               Any, Unit::Either, amount},
  {"unmasked-amount",  G_ASHR,               Any, Unit::Either, amount},
  {"unmasked-amount",  G_FSHR,               Any, Unit::Either, amount},
  {"unmasked-factors", AMDGCN(mul_u24),      Any, Unit::Either, fixed<24>},
  {"unmasked-factors", AMDGCN(mul_i24),      Any, Unit::Either, fixed<24>},
  {"unmasked-store",   G_STORE,              Any, Unit::Either, stored},
  {"unmasked-halves",  G_BUILD_VECTOR_TRUNC, Any, Unit::Either, fixed<16>},
  {"unmasked-halves",  G_TRUNC,              B16, Unit::Either, fixed<16>},
  {"low-bits-only",    G_ADD,                B32, Unit::Either, modular},
  {"low-bits-only",    G_SUB,                B32, Unit::Either, modular},
  {"low-bits-only",    G_MUL,                B32, Unit::Either, modular},
  {"low-bits-only",    G_OR,                 B32, Unit::Either, modular},
  {"low-bits-only",    G_XOR,                B32, Unit::Either, modular},
  {"low-bits-only",    G_SELECT,             B32, Unit::Either, modular},
  {"low-bits-only",    G_AND,                B32, Unit::Either, masked},
  {"low-bits-only",    G_SEXT_INREG,         B32, Unit::Either, extended},
  {"low-bits-only",    G_SHL,                B32, Unit::Either, shiftedLeft},
  {"low-bits-only",    G_LSHR,               B32, Unit::Either, shiftedRight},
  {"low-bits-only",    G_ASHR,               B32, Unit::Either, shiftedRight},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::operandFolds() { return Table; }
