// What gfx6 and gfx7 lack, in operations that they have: arithmetic on halves, the rounding of
// doubles, and the reversal of bytes.

#include "legalizer/arithmetic/Lowering.h"

using namespace wavesel;

namespace {

Register widened(Builder &B, Register Half) {
  // A half that went through a float only to be made canonical.
  if (const MachineInstr *Rounding = B.match(Half, G_FPTRUNC))
    if (B.match(inputOf(*Rounding), G_FPEXT))
      return inputOf(*Rounding);
  return B.convert(G_FPEXT, S32, Half);
}

/// Not the same number: a conversion would quiet a NaN and make a denormal normal.
Register floatOfSameClass(Builder &B, Register Half) {
  const Register Bits = B.fromHalf(Half), Magnitude = B.shl(B.bitAnd(Bits, 0x7fff), 13);
  const Register IsFinite = B.compare(CmpInst::ICMP_ULT, Magnitude, 0x7c00 << 13);
  return copySign(B, B.select(IsFinite, Magnitude, B.bitOr(Magnitude, 0x70000000)), Half);
}

/// A float has more than twice a half's digits, so rounding twice does no harm to one operation.
Register onFloats(Builder &B, Expr E) {
  const bool GivesHalf = E.Ty == S16;
  for (Register &X : E.Src)
    if (X)
      X = widened(B, X);
  E.Ty = GivesHalf ? S32 : E.Ty;
  if (E.Operation == G_FCANONICALIZE)
    return B.convert(G_FPTRUNC, S16, E.Src[0]);
  if (E.Operation == AMDGCN(frexp_exp))
    return B.toHalf(B.build(E));
  if (E.Operation != G_FMA || (E.Flags & MachineInstr::FmAfn))
    return GivesHalf ? B.convert(G_FPTRUNC, S16, B.build(E)) : B.build(E);
  // An exact product has too many digits for that.
  for (Register &X : E.Src)
    X = B.convert(G_FPEXT, S64, X);
  E.Ty = S64;
  return B.convert(G_FPTRUNC, S16, roundToOdd(B, B.build(E)));
}

/// Adding 2^52 pushes the fraction out; a larger number has none.
Register roundDouble(Builder &B, Op O, Register X) {
  const Register Magnitude = B.fabs(X), Limit = B.real(S64, 0x1p52);
  const Register Bias = B.select(B.compare(CmpInst::FCMP_OLT, Magnitude, Limit), Limit, 0);
  const Register Nearest = B.fsub(B.fadd(Magnitude, Bias), Bias);
  auto StepIf = [&](Register From, CmpInst::Predicate P, Register Exact, double Step) {
    const Register Passed = B.compare(P, From, Exact), Stays = B.real(S64, -0.0);
    return B.fadd(From, B.select(Passed, B.real(S64, Step), Stays));
  };
  auto Truncated = [&] { return StepIf(Nearest, CmpInst::FCMP_OGT, Magnitude, -1); };
  // In another rounding mode, `Nearest` is either neighbour and a zero sum may be negative.
  const bool ModeMayChange = B.MF.getFunction().hasFnAttribute(Attribute::StrictFP);
  switch (O) {
  case G_INTRINSIC_TRUNC:
    return copySign(B, Truncated(), X);
  case G_FFLOOR: {
    const Register Floor = StepIf(copySign(B, Nearest, X), CmpInst::FCMP_OGT, X, -1);
    return ModeMayChange ? copySign(B, Floor, X) : Floor;
  }
  case G_FCEIL:
    return copySign(B, StepIf(copySign(B, Nearest, X), CmpInst::FCMP_OLT, X, 1), X);
  default:
    break;
  }
  if (!ModeMayChange)
    return copySign(B, Nearest, X);
  // From an even number the step up needs a fraction just above a half.
  const Register Whole = Truncated(), IsOdd = B.toBool(B.lo(B.fadd(Whole, Bias)));
  const Register Even = B.real(S64, 0x1.0000000000001p-1),
                 Least = B.select(IsOdd, B.real(S64, 0.5), Even);
  const Register Rises = B.compare(CmpInst::FCMP_OGE, B.fsub(Magnitude, Whole), Least);
  return copySign(B, B.fadd(Whole, B.select(Rises, B.real(S64, 1), 0)), X);
}

Register reverseBytes(Builder &B, Register W) {
  const Register Even = B.bitAnd(B.funnel(W, W, 24), 0x00ff00ff);
  return B.bitOr(Even, B.bitAnd(B.funnel(W, W, 8), 0xff00ff00));
}

} // namespace

Register wavesel::substitute(Builder &B, const Expr &E) {
  const Op O = E.Operation;
  const Register X = E.Src[0];
  if (O == AMDGCN(perm) && B.valueOf(E.Src[2]) == 0x00010203U)
    return reverseBytes(B, E.Src[1]);
  if (B.typeOf(X) == S16 && O != G_ANYEXT && !B.G.find(O, {widthOf(E.Ty), B16}))
    return O == AMDGCN(class) ? B.build({O, S1, {floatOfSameClass(B, X), E.Src[1]}})
                              : onFloats(B, E);
  const bool Rounds = is_contained(
      {Op(G_INTRINSIC_TRUNC), Op(G_FFLOOR), Op(G_FCEIL), Op(G_INTRINSIC_ROUNDEVEN)}, O);
  return Rounds && !B.has(O, E.Ty) ? roundDouble(B, O, X) : Register();
}
