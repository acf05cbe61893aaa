// Floating-point operations that a row cannot express, and the folds for floats.

#include "selector/Rules.h"

using namespace wavesel;

namespace {

/// Sign changes that no user took as a modifier are bit operations, which keep a NaN's payload.
bool changeSign(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  const LLT Ty = S.MRI.getType(Result);
  Register X = regAt(MI, 1);
  Op O = MI.getOpcode() == G_FNEG ? G_XOR : G_AND;
  if (const MachineInstr *Absolute = O == G_XOR ? S.match(X, G_FABS) : nullptr) {
    X = regAt(*Absolute, 1);
    O = G_OR;
  }
  const uint32_t Sign = Ty == S16 ? 0x8000 : Ty == V2S16 ? 0x80008000 : 0x80000000;
  const uint32_t Mask = O == G_AND ? ~Sign : Sign;
  const Row &R = *S.G.find(O, B32);
  const unsigned Opcode = (S.isScalar(Result) ? R.Scalar : R.Vector).Opcode;
  if (Ty == S64)
    S.sequence(Result, {S.half(X, 0), S.make(Opcode, {Mask, S.half(X, 1)})});
  else if (S.of(Result).Bits == 16)
    S.emit(O == G_XOR  ? V_XOR_B16_t16_e64
           : O == G_OR ? V_OR_B16_t16_e64
                       : V_AND_B16_t16_e64,
           Result, {int16_t(Mask), S.source(X)});
  else
    S.emit(Opcode, Result, {Mask, S.source(X)});
  return true;
}

unsigned maxOpcode(const Selector &S, Register R) {
  return S.G.find(G_FMAXNUM_IEEE, widthOf(S.MRI.getType(R)))->Vector.Opcode;
}

bool canonicalize(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  const Source X = S.floatSource(regAt(MI, 1));
  // Outside IEEE mode a maximum does not quiet a NaN.
  if (S.Mode.IEEE)
    S.emit(maxOpcode(S, Result), Result, {X, X});
  else
    S.emit(S.G.find(G_FMUL, widthOf(S.MRI.getType(Result)))->Vector.Opcode, Result,
           {S.sizeOf(Result) == 16   ? 0x3c00
            : S.sizeOf(Result) == 32 ? 0x3f800000
                                     : 0x3ff0000000000000,
            X});
  return true;
}

/// The first source must be the very same operand as one of the others.
bool divScale(Selector &S, MachineInstr &MI) {
  const Source Numerator = S.source(MI, 0), Denominator = S.source(MI, 1);
  S.emit(S.G.find(MI, S.MRI)->Vector.Opcode, {regAt(MI, 0), regAt(MI, 1)},
         {MI.getOperand(5).getImm() ? Numerator : Denominator, Denominator, Numerator});
  return true;
}

bool isLiteral(Selector &S, const Source &X) {
  return X.isConstant() && !S.Forms[V_FMA_F32_e64].Sources[0].isInline(X.Value);
}

/// The encodings of a multiply-add on floats.
struct MultiplyAdd {
  uint16_t Plain, Accumulating, LiteralAddend, LiteralFactor;
};

MultiplyAdd fusedForms(const Gpu &G, Width W) {
  MultiplyAdd Forms{G.find(G_FMA, W)->Vector.Opcode, 0, 0, 0};
  if (W == B32 && G.has(HasDlInsts))
    Forms.Accumulating = V_FMAC_F32_e64;
  if (W == B64 && G.has(HasFmacf64Inst))
    Forms.Accumulating = V_FMAC_F64_e64;
  if (W == B32 && (G.has(HasGfx940Insts) || G.has(HasGfx10Insts))) {
    Forms.LiteralAddend = V_FMAAK_F32;
    Forms.LiteralFactor = V_FMAMK_F32;
  }
  return Forms;
}

/// Picks the shortest encoding of `X * Y + Z`.
void emitMultiplyAdd(Selector &S, const MultiplyAdd &Forms, Register Result, Source X, Source Y,
                     Source Z) {
  if (!Y.isVector())
    std::swap(X, Y);
  const bool IsPlain = !X.Mods && !Y.Mods && !Z.Mods;
  if (IsPlain && Y.isVector() && Forms.LiteralAddend) {
    // The literal takes the one place on the constant bus, or one of two.
    if (isLiteral(S, Z) &&
        (X.isVector() || (X.isConstant() && !isLiteral(S, X)) || S.G.has(HasGfx10Insts)))
      return void(S.emit(Forms.LiteralAddend, Result,
                         {isLiteral(S, X) ? S.inBank(Bank::Scalar, X, 32) : X, Y}, Z.Value));
    if (Z.isVector() && isLiteral(S, X))
      return void(S.emit(Forms.LiteralFactor, Result, {Y, Z}, X.Value));
  }
  // LLVM turns the accumulating form back into the plain one where it would cost a copy.
  S.emit(IsPlain && Z.isVector() && Forms.Accumulating ? Forms.Accumulating : Forms.Plain, Result,
         {X, Y, Z});
}

bool shortFma(Selector &S, MachineInstr &MI) {
  emitMultiplyAdd(S, fusedForms(S.G, widthOf(S.MRI.getType(regAt(MI, 0)))), regAt(MI, 0),
                  S.floatSource(regAt(MI, 1)), S.floatSource(regAt(MI, 2)),
                  S.floatSource(regAt(MI, 3)));
  return true;
}

/// Joins a sum with a product that has the \p Needed flags.
bool joinProduct(Selector &S, MachineInstr &MI, const MultiplyAdd &Forms, uint32_t Needed) {
  const bool IsPacked = S.MRI.getType(regAt(MI, 0)).isVector();
  const unsigned Negate = IsPacked ? Neg | NegHi : Neg;
  auto Get = [&](Register R) { return IsPacked ? S.packedSource(R) : S.floatSource(R); };
  // A product with no other user goes first, as fusing it saves an instruction.
  const unsigned Preferred =
      !S.matchOnly(regAt(MI, 1), G_FMUL) && S.matchOnly(regAt(MI, 2), G_FMUL);
  for (unsigned Side : {Preferred, 1 - Preferred}) {
    Register Term = regAt(MI, 1 + Side);
    bool IsNegated = MI.getOpcode() == G_FSUB && Side == 1;
    if (const MachineInstr *Negation = S.match(Term, G_FNEG)) {
      Term = regAt(*Negation, 1);
      IsNegated = !IsNegated;
    }
    const MachineInstr *Product = S.match(Term, G_FMUL);
    if (!Product || Product->getParent() != MI.getParent() ||
        (Product->getFlags() & Needed) != Needed)
      continue;
    const Source X = Get(regAt(*Product, 1)).toggled(IsNegated ? Negate : 0),
                 Y = Get(regAt(*Product, 2));
    const Source Z =
        Get(regAt(MI, 2 - Side)).toggled(MI.getOpcode() == G_FSUB && Side == 0 ? Negate : 0);
    emitMultiplyAdd(S, Forms, regAt(MI, 0), X, Y, Z);
    return true;
  }
  return false;
}

bool contract(Selector &S, MachineInstr &MI) {
  return MI.getFlag(MachineInstr::FmContract) &&
         joinProduct(S, MI, fusedForms(S.G, widthOf(S.MRI.getType(regAt(MI, 0)))),
                     MachineInstr::FmContract);
}

/// This one rounds the product and flushes denormals, so in that mode it needs no permission.
bool unfusedMultiplyAdd(Selector &S, MachineInstr &MI) {
  return S.Mode.flushesSingle() &&
         joinProduct(S, MI, {V_MAD_F32_e64, V_MAC_F32_e64, V_MADAK_F32, V_MADMK_F32}, 0);
}

bool convertByte(Selector &S, MachineInstr &MI) {
  static constexpr uint16_t ByByte[] = {V_CVT_F32_UBYTE0_e64, V_CVT_F32_UBYTE1_e64,
                                        V_CVT_F32_UBYTE2_e64, V_CVT_F32_UBYTE3_e64};
  Register X = regAt(MI, 1);
  if (S.Facts[X].activeBits() > 8)
    return false;
  if (const MachineInstr *And = S.match(X, G_AND); And && S.valueOf(regAt(*And, 2)) == 0xffU)
    X = regAt(*And, 1);
  const MachineInstr *Shift = S.match(X, G_LSHR);
  const uint64_t Offset = Shift ? S.valueOf(regAt(*Shift, 2)).value_or(1) : 1;
  const bool IsByte = Offset % 8 == 0 && Offset < 32;
  S.emit(ByByte[IsByte ? Offset / 8 : 0], regAt(MI, 0), S.source(IsByte ? regAt(*Shift, 1) : X));
  return true;
}

// clang-format off
constexpr Rule Required[] = {
  {"change-sign",  G_FNEG,            Any, Unit::Either, changeSign},
  {"change-sign",  G_FABS,            Any, Unit::Either, changeSign},
  {"canonicalize", G_FCANONICALIZE,   Any, Unit::Vector, canonicalize},
  {"div-scale",    AMDGCN(div_scale), Any, Unit::Vector, divScale},
};

constexpr Rule Folds[] = {
  {"mad",             G_FADD,         B32, Unit::Vector, unfusedMultiplyAdd, HasMadMacF32Insts},
  {"mad",             G_FSUB,         B32, Unit::Vector, unfusedMultiplyAdd, HasMadMacF32Insts},
  {"contract",        G_FADD,         Any, Unit::Vector, contract, HasFastFmaf},
  {"contract",        G_FSUB,         Any, Unit::Vector, contract, HasFastFmaf},
  {"short-fma",       G_FMA,          B32, Unit::Vector, shortFma},
  {"short-fma",       G_FMA,          B64, Unit::Vector, shortFma},
  {"convert-byte",    G_UITOFP,       B32, Unit::Vector, convertByte},
  {"convert-byte",    G_SITOFP,       B32, Unit::Vector, convertByte},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::floatRules() { return Required; }
ArrayRef<Rule> wavesel::floatFolds() { return Folds; }
