// Floating-point multiply-adds: contraction, the short encodings, and sources that are halves.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

bool isLiteral(Selector &S, const Source &X) {
  return X.isConstant() && !S.Forms[V_FMA_F32_e64].Sources[0].isInline(X.Value);
}

/// The encodings of a multiply-add on floats.
struct MultiplyAdd {
  uint16_t Plain, Accumulating, LiteralAddend, LiteralFactor, Mixed;
};

MultiplyAdd fusedForms(const Gpu &G, Width W) {
  MultiplyAdd Forms{G.find(G_FMA, W)->Vector.Opcode, 0, 0, 0, 0};
  if (W == B32 && G.has(HasFmaMixInsts))
    Forms.Mixed = V_FMA_MIX_F32;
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

/// The half that \p Single was extended from, as a source of the mixed form.
std::optional<Source> halfSource(Selector &S, Source Single) {
  const MachineInstr *Extension =
      Single.isVector() && !Single.Sub ? S.match(Single.Reg, G_FPEXT) : nullptr;
  if (!Extension)
    return std::nullopt;
  Register Half = regAt(*Extension, 1);
  unsigned Mods = Single.Mods | HighFromHigh;
  if (const MachineInstr *Negation = S.match(Half, G_FNEG)) {
    Half = regAt(*Negation, 1);
    Mods ^= Mods & Abs ? 0 : Neg;
  }
  if (const MachineInstr *Cut = S.match(Half, G_TRUNC)) {
    Half = regAt(*Cut, 1);
    if (const MachineInstr *Shift = S.match(Half, G_LSHR);
        Shift && S.valueOf(regAt(*Shift, 2)) == 16U) {
      Half = regAt(*Shift, 1);
      Mods |= LowFromHigh;
    }
  }
  const Source Word = S.source(Half);
  return Word.isRegister() && Word.Bits == 32 ? std::optional(Word.toggled(Mods)) : std::nullopt;
}

bool emitMixed(Selector &S, unsigned Opcode, Register Result, std::array<Source, 3> Srcs) {
  bool HasHalf = false;
  for (Source &X : Srcs)
    if (const std::optional<Source> Half = halfSource(S, X)) {
      X = *Half;
      HasHalf = true;
    }
  if (!HasHalf)
    return false;
  // LLVM types these operands as halves, so it would misread a float constant.
  for (Source &X : Srcs)
    if (!X.isRegister() && !X.is(0))
      X = S.inBank(Bank::Scalar, X, 32);
  S.emit(Opcode, Result, Srcs);
  return true;
}

/// Picks the shortest encoding of `X * Y + Z`.
void emitMultiplyAdd(Selector &S, const MultiplyAdd &Forms, Register Result, Source X, Source Y,
                     Source Z) {
  if (Forms.Mixed && emitMixed(S, Forms.Mixed, Result, {X, Y, Z}))
    return;
  if (!Y.isVector())
    std::swap(X, Y);
  if (Forms.LiteralFactor && isLiteral(S, X) && !X.Mods && Y.Mods == Neg) {
    X.Value = SignExtend64<32>(X.Value ^ INT32_MIN);
    Y.Mods = 0;
  }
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
  const Width W = widthOf(S.MRI.getType(regAt(MI, 0)));
  return MI.getFlag(MachineInstr::FmContract) && (W != B32 || S.G.has(HasFastFmaf)) &&
         joinProduct(S, MI, fusedForms(S.G, W), MachineInstr::FmContract);
}

/// Splits \p MI into a variable and a constant too near to 1 to cause an overflow or an underflow.
std::optional<APFloat> moderateOperand(Selector &S, const MachineInstr &MI, Register &Other) {
  for (unsigned Side : {2, 1})
    if (const std::optional<uint64_t> Bits = S.valueOf(regAt(MI, Side))) {
      APFloat Number(bit_cast<float>(uint32_t(*Bits)));
      Other = regAt(MI, 3 - Side);
      if (Number.isNormal() && std::abs(ilogb(Number)) <= 32)
        return Number;
    }
  return std::nullopt;
}

/// `x * 2^n + c` rounds only once as it is. If the product overflows so does the sum, and if it
/// underflows it is lost in the sum.
bool scaleThenAdd(Selector &S, MachineInstr &MI) {
  Register Term, X;
  const MachineInstr *Product = moderateOperand(S, MI, Term) ? S.matchOnly(Term, G_FMUL) : nullptr;
  const std::optional<APFloat> Scale = Product ? moderateOperand(S, *Product, X) : std::nullopt;
  return Scale && Scale->getExactLog2Abs() != INT_MIN && !S.isScalar(X) &&
         joinProduct(S, MI, fusedForms(S.G, B32), 0);
}

/// So does `(x + c) * 2^n`. A negative factor would change the sign of a zero.
bool addThenScale(Selector &S, MachineInstr &MI) {
  Register Term, X;
  const std::optional<APFloat> Scale = moderateOperand(S, MI, Term);
  const MachineInstr *Sum =
      Scale && Scale->getExactLog2() != INT_MIN ? S.matchOnly(Term, G_FADD) : nullptr;
  const std::optional<APFloat> Addend = Sum ? moderateOperand(S, *Sum, X) : std::nullopt;
  // A sum that has taken in a product of its own is gone already.
  if (!Addend || S.isScalar(X) || S.match(X, G_FMUL))
    return false;
  auto Constant = [](const APFloat &F) { return Source(F.bitcastToAPInt().getSExtValue()); };
  emitMultiplyAdd(S, fusedForms(S.G, B32), regAt(MI, 0), S.floatSource(X), Constant(*Scale),
                  Constant(*Addend * *Scale));
  return true;
}

/// The scalar unit has no modifiers, so only a plain sum joins its product.
bool scalarContract(Selector &S, Register Result, Register X, Register Addend) {
  const MachineInstr *Product = S.matchOnly(X, G_FMUL);
  if (!Product || !Product->getFlag(MachineInstr::FmContract) ||
      !defOf(S.MRI, Result)->getFlag(MachineInstr::FmContract))
    return false;
  S.emit(S_FMAC_F32, Result, {S.source(*Product, 0), S.source(*Product, 1), S.source(Addend)});
  return true;
}

/// This one rounds the product and flushes denormals, so in that mode it needs no permission.
bool unfusedMultiplyAdd(Selector &S, MachineInstr &MI) {
  // The mixed form flushes its halves' denormals too.
  const bool Mixes = S.G.has(HasMadMixInsts) && S.Mode.HalfAndDouble == S.Mode.Single;
  const uint16_t Mixed = Mixes ? V_MAD_MIX_F32 : 0;
  return S.Mode.flushesSingle() &&
         joinProduct(S, MI, {V_MAD_F32_e64, V_MAC_F32_e64, V_MADAK_F32, V_MADMK_F32, Mixed}, 0);
}

// clang-format off
constexpr Rule Table[] = {
  {"mad",             G_FADD,         B32, Unit::Vector, unfusedMultiplyAdd, HasMadMacF32Insts},
  {"mad",             G_FSUB,         B32, Unit::Vector, unfusedMultiplyAdd, HasMadMacF32Insts},
  {"contract",        G_FADD,         Any, Unit::Vector, contract},
  {"contract",        G_FSUB,         Any, Unit::Vector, contract},
  {"exact-fma",       G_FADD,         B32, Unit::Vector, scaleThenAdd, HasFastFmaf},
  {"exact-fma",       G_FMUL,         B32, Unit::Vector, addThenScale, HasFastFmaf},
  {"scalar-contract", G_FADD,         B32, Unit::Scalar, commuted<scalarContract>, HasSaluFloat},
  {"short-fma",       G_FMA,          B32, Unit::Vector, shortFma},
  {"short-fma",       G_FMA,          B64, Unit::Vector, shortFma},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::multiplyAddFolds() { return Table; }
