// Bit fields, bitwise selects, and inverted operands.

#include "gisel/target/Memory.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

bool emitExtract(Selector &S, Register Result, Register X, uint64_t Offset, uint64_t Bits,
                 bool Signed) {
  // The vector unit reads a width of 32 as 0.
  if (Bits == 0 || Offset + Bits >= 32)
    return false;
  if (S.isScalar(Result))
    S.emit(Signed ? S_BFE_I32 : S_BFE_U32, Result, {S.source(X), Bits << 16 | Offset});
  else
    S.emit(Signed ? V_BFE_I32_e64 : V_BFE_U32_e64, Result, {S.source(X), Offset, Bits});
  return true;
}

/// `X >> Offset`, by either kind of shift.
const MachineInstr *matchRightShift(Selector &S, Register R, uint64_t &Offset) {
  const MachineInstr *Shift = S.match(R, G_LSHR);
  Shift = Shift ? Shift : S.match(R, G_ASHR);
  Offset = Shift ? S.valueOf(regAt(*Shift, 2)).value_or(32) : 32;
  return Offset < 32 ? Shift : nullptr;
}

bool extractByMask(Selector &S, MachineInstr &MI) {
  const uint64_t Mask = S.valueOf(regAt(MI, 2)).value_or(0);
  uint64_t Offset = 0;
  const MachineInstr *Shift = isMask_64(Mask) ? matchRightShift(S, regAt(MI, 1), Offset) : nullptr;
  return Shift && emitExtract(S, regAt(MI, 0), regAt(*Shift, 1), Offset, popcount(Mask), false);
}

/// A byte or a half as a scaled index. LLVM makes the extraction an SDWA operand of the shift.
bool scaledField(Selector &S, MachineInstr &MI) {
  const uint64_t Mask = S.valueOf(regAt(MI, 2)).value_or(0);
  const MachineInstr *Shift = isShiftedMask_64(Mask) ? S.matchOnly(regAt(MI, 1), G_LSHR) : nullptr;
  if (!Shift || S.isScalar(regAt(MI, 1)))
    return false;
  const uint64_t Scale = countr_zero(Mask), Bits = popcount(Mask),
                 Offset = S.valueOf(regAt(*Shift, 2)).value_or(32) + Scale;
  if (!Scale || (Bits != 8 && Bits != 16) || Offset % Bits || Offset >= 32)
    return false;
  const Source X = S.source(*Shift, 0);
  const Source Field = Offset + Bits == 32 ? S.make(V_LSHRREV_B32_e64, {Offset, X})
                                           : S.make(V_BFE_U32_e64, {X, Offset, Bits});
  S.emit(V_LSHLREV_B32_e64, regAt(MI, 0), {Scale, Field});
  return true;
}

bool extractBySignExtension(Selector &S, MachineInstr &MI) {
  uint64_t Offset = 0;
  const MachineInstr *Shift = matchRightShift(S, regAt(MI, 1), Offset);
  if (!Shift)
    return false;
  const uint64_t Bits = MI.getOperand(2).getImm();
  if (Offset + Bits != 32)
    return emitExtract(S, regAt(MI, 0), regAt(*Shift, 1), Offset, Bits, true);
  if (S.isScalar(regAt(MI, 0)))
    S.emit(S_ASHR_I32, regAt(MI, 0), {S.source(*Shift, 0), Offset});
  else
    S.emit(V_ASHRREV_I32_e64, regAt(MI, 0), {Offset, S.source(*Shift, 0)});
  return true;
}

bool extractByShifts(Selector &S, MachineInstr &MI) {
  const uint64_t Right = S.valueOf(regAt(MI, 2)).value_or(32);
  if (Right >= 32)
    return false;
  if (const MachineInstr *Left = S.matchOnly(regAt(MI, 1), G_SHL)) {
    const uint64_t Amount = S.valueOf(regAt(*Left, 2)).value_or(32);
    return Amount <= Right && emitExtract(S, regAt(MI, 0), regAt(*Left, 1), Right - Amount,
                                          32 - Right, MI.getOpcode() == G_ASHR);
  }
  const MachineInstr *And = S.matchOnly(regAt(MI, 1), G_AND);
  const uint64_t Mask = And ? S.valueOf(regAt(*And, 2)).value_or(0) >> Right : 0;
  return isMask_64(Mask) &&
         emitExtract(S, regAt(MI, 0), regAt(*And, 1), Right, popcount(Mask), false);
}

/// The load has no other user, so it can extend the sign itself.
bool signedLoad(Selector &S, MachineInstr &MI) {
  MachineInstr *Load = defOf(S.MRI, regAt(MI, 1), G_ZEXTLOAD);
  if (!Load || !S.MRI.hasOneNonDBGUse(regAt(MI, 1)) ||
      bytesOf(memoryOf(*Load)) * 8 != MI.getOperand(2).getImm())
    return false;
  Load->setDesc(S.G.TII.get(G_SEXTLOAD));
  S.Facts.forget(regAt(MI, 1));
  S.copy(regAt(MI, 0), S.source(MI, 0));
  return true;
}

bool emitBitSelect(Selector &S, Register Result, Source Mask, Source Ones, Source Zeros) {
  if (!S.fitsConstantBus(V_BFI_B32_e64, {Mask, Ones, Zeros}))
    return false;
  S.emit(V_BFI_B32_e64, Result, {Mask, Ones, Zeros});
  return true;
}

/// `(m & a) | (~m & b)`, with `xor` in place of the `or` too, as no bit is in both.
bool bitSelect(Selector &S, Register Result, Register X, Register Y) {
  const MachineInstr *Ones = S.match(X, G_AND), *Zeros = Ones ? S.match(Y, G_AND) : nullptr;
  if (!Zeros)
    return false;
  if (auto M = S.valueOf(regAt(*Ones, 2)), N = S.valueOf(regAt(*Zeros, 2)); M && N)
    return (*M ^ *N) == lowMask(32) && *M < *N &&
           emitBitSelect(S, Result, S.source(*Ones, 1), S.source(*Ones, 0), S.source(*Zeros, 0));
  for (unsigned Side : {1, 2})
    if (const Register Mask = S.matchNot(regAt(*Zeros, Side)))
      if (const Register A = otherThan(*Ones, Mask))
        return emitBitSelect(S, Result, S.source(Mask), S.source(A),
                             S.source(regAt(*Zeros, 3 - Side)));
  return false;
}

/// `((a ^ b) & m) ^ b`, the form that InstCombine prefers.
bool bitSelectByXor(Selector &S, Register Result, Register X, Register B) {
  const MachineInstr *And = S.matchOnly(X, G_AND);
  for (unsigned Side = 1; And && Side <= 2; ++Side)
    if (const MachineInstr *Xor = S.match(regAt(*And, Side), G_XOR))
      if (const Register A = otherThan(*Xor, B))
        return emitBitSelect(S, Result, S.source(regAt(*And, 3 - Side)), S.source(A), S.source(B));
  return false;
}

/// `(a & b) | (c & (a | b))`: where a and b differ, c decides.
bool majority(Selector &S, Register Result, Register X, Register Y) {
  const MachineInstr *Both = S.matchOnly(X, G_AND), *Rest = Both ? S.matchOnly(Y, G_AND) : nullptr;
  for (unsigned Side = 1; Rest && Side <= 2; ++Side) {
    const MachineInstr *Either = S.matchOnly(regAt(*Rest, Side), G_OR);
    if (Either && otherThan(*Either, regAt(*Both, 1)) == regAt(*Both, 2)) {
      const Source A = S.source(*Both, 0), Differ = S.make(V_XOR_B32_e64, {A, S.source(*Both, 1)});
      S.emit(V_BFI_B32_e64, Result, {Differ, S.source(regAt(*Rest, 3 - Side)), A});
      return true;
    }
  }
  return false;
}

Register matchOnlyNot(Selector &S, Register R) {
  return S.matchOnly(R, G_XOR) ? S.matchNot(R) : Register();
}

bool vectorAndNot(Selector &S, Register Result, Register X, Register Y) {
  const Register Inverted = matchOnlyNot(S, Y);
  return Inverted && !S.isScalar(Y) && emitBitSelect(S, Result, S.source(Inverted), 0, S.source(X));
}

bool vectorOrNot(Selector &S, Register Result, Register X, Register Y) {
  const Register Inverted = matchOnlyNot(S, Y);
  return Inverted && !S.isScalar(Y) &&
         emitBitSelect(S, Result, S.source(Inverted), S.source(X), -1);
}

bool vectorXnor(Selector &S, MachineInstr &MI) {
  const Register Inverted = S.matchNot(regAt(MI, 0));
  const MachineInstr *Xor = Inverted ? S.matchOnly(Inverted, G_XOR) : nullptr;
  if (Xor)
    S.emit(V_XNOR_B32_e64, regAt(MI, 0), {S.source(*Xor, 0), S.source(*Xor, 1)});
  return Xor;
}

/// For scalars and for booleans of both kinds.
bool scalarWithNot(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  if (!S.isScalar(Result))
    return false;
  const bool Is64 = S.of(Result).Bits == 64;
  if (MI.getOpcode() != G_XOR) {
    const bool IsAnd = MI.getOpcode() == G_AND;
    for (unsigned Side : {2, 1})
      // An inverted comparison is free already.
      if (const Register Inverted = S.matchNot(regAt(MI, Side));
          Inverted && !S.matchOnly(Inverted, G_ICMP) && !S.matchOnly(Inverted, G_FCMP)) {
        S.emit(IsAnd ? (Is64 ? S_ANDN2_B64 : S_ANDN2_B32) : (Is64 ? S_ORN2_B64 : S_ORN2_B32),
               Result, {S.source(regAt(MI, 3 - Side)), S.source(Inverted)});
        return true;
      }
    return false;
  }
  static constexpr struct {
    uint16_t Inner, Narrow, Wide;
  } Inverses[] = {{G_AND, S_NAND_B32, S_NAND_B64},
                  {G_OR, S_NOR_B32, S_NOR_B64},
                  {G_XOR, S_XNOR_B32, S_XNOR_B64}};
  if (const Register Inverted = S.matchNot(Result))
    for (const auto &Inverse : Inverses)
      if (const MachineInstr *Def = S.matchOnly(Inverted, Inverse.Inner)) {
        S.emit(Is64 ? Inverse.Wide : Inverse.Narrow, Result,
               {S.source(*Def, 0), S.source(*Def, 1)});
        return true;
      }
  return false;
}

// clang-format off
constexpr Rule Table[] = {
  {"extract-by-mask",   G_AND,            B32, Unit::Either, extractByMask},
  {"scaled-field",      G_AND,            B32, Unit::Vector, scaledField, HasSdwa},
  {"extract-by-shifts", G_LSHR,           B32, Unit::Either, extractByShifts},
  {"extract-by-shifts", G_ASHR,           B32, Unit::Either, extractByShifts},
  {"signed-load",       G_SEXT_INREG,     B32, Unit::Either, signedLoad},
  {"extract-signed",    G_SEXT_INREG,     B32, Unit::Either, extractBySignExtension},
  {"bit-select",        G_OR,             B32, Unit::Vector, commuted<bitSelect>},
  {"bit-select",        G_XOR,            B32, Unit::Vector, commuted<bitSelect>},
  {"bit-select-by-xor", G_XOR,            B32, Unit::Vector, commuted<bitSelectByXor>},
  {"majority",          G_OR,             B32, Unit::Vector, commuted<majority>},
  {"and-not",           G_AND,            B32, Unit::Vector, commuted<vectorAndNot>},
  {"or-not",            G_OR,             B32, Unit::Vector, commuted<vectorOrNot>},
  {"xnor",              G_XOR,            B32, Unit::Vector, vectorXnor, HasDlInsts},
  {"scalar-with-not",   G_AND,            Any, Unit::Either, scalarWithNot},
  {"scalar-with-not",   G_OR,             Any, Unit::Either, scalarWithNot},
  {"scalar-with-not",   G_XOR,            Any, Unit::Either, scalarWithNot},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::bitFolds() { return Table; }
