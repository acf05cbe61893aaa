// Averages, and logic on the results of tests.

#include "legalizer/simplify/Idioms.h"

using namespace wavesel;

/// X, if \p R is `X op 1`.
static Register withOne(Builder &B, Register R, Op O) {
  const MachineInstr *Def = B.match(R, O);
  return Def && B.valueOf(regAt(*Def, 2)) == 1U ? regAt(*Def, 1) : Register();
}

/// `(a >> 1) + (b >> 1) + Odd`. The average is the bits that both have and half of the others.
static Register averageOf(Builder &B, Register Halves, Register Odd) {
  const MachineInstr *Sum = B.match(Halves, G_ADD), *Mask = Sum ? B.match(Odd, G_AND) : nullptr;
  if (!Mask)
    return {};
  const Op Shift = B.match(regAt(*Sum, 1), G_ASHR) ? G_ASHR : G_LSHR;
  const Register X = withOne(B, regAt(*Sum, 1), Shift), Y = withOne(B, regAt(*Sum, 2), Shift);
  if (!X || !Y)
    return {};
  auto AreTerms = [&](Register P, Register Q) { return (P == X && Q == Y) || (P == Y && Q == X); };
  auto IsOfTerms = [&](Op O) {
    const Register Inner = withOne(B, Odd, G_AND);
    const MachineInstr *Def = Inner ? B.match(Inner, O) : nullptr;
    return Def && AreTerms(regAt(*Def, 1), regAt(*Def, 2));
  };
  const Register P = regAt(*Mask, 1), Q = regAt(*Mask, 2);
  const bool RoundsUp = IsOfTerms(G_OR);
  if (!RoundsUp && !IsOfTerms(G_AND) && !AreTerms(withOne(B, P, G_AND), Q) &&
      !AreTerms(P, withOne(B, Q, G_AND)))
    return {};
  const Register Others = B.shift(Shift, B.bitXor(X, Y), 1);
  return RoundsUp ? B.sub(B.bitOr(X, Y), Others) : B.add(B.bitAnd(X, Y), Others);
}

Register wavesel::average(Builder &B, Register X, Register Y) {
  const Register Found = averageOf(B, X, Y);
  return Found ? Found : averageOf(B, Y, X);
}

/// The value that \p R compares by \p P with itself or with zero.
static Register testedForNan(Builder &B, Register R, CmpInst::Predicate P) {
  const MachineInstr *Test = B.match(R, G_FCMP);
  const bool IsAlone = Test && predicateOf(*Test) == P &&
                       (regAt(*Test, 2) == regAt(*Test, 3) || B.valueOf(regAt(*Test, 3)) == 0U);
  return IsAlone ? regAt(*Test, 2) : Register();
}

Register wavesel::joinTests(Builder &B, Op O, Register X, Register Y) {
  if (B.typeOf(X) == S1) {
    const CmpInst::Predicate P = O == G_OR ? CmpInst::FCMP_UNO : CmpInst::FCMP_ORD;
    const Register First = O == G_XOR ? Register() : testedForNan(B, X, P);
    const Register Second = First ? testedForNan(B, Y, P) : Register();
    return Second && B.typeOf(First) == B.typeOf(Second) ? B.compare(P, First, Second) : Register();
  }
  const MachineInstr *First = B.match(X, G_SELECT);
  const MachineInstr *Second = First ? B.match(Y, G_SELECT) : nullptr;
  if (!Second || regAt(*First, 2) != regAt(*Second, 2) || !B.valueOf(regAt(*First, 2)) ||
      B.valueOf(regAt(*First, 3)) != 0U || B.valueOf(regAt(*Second, 3)) != 0U)
    return {};
  const Register P = regAt(*First, 1), Q = regAt(*Second, 1), Joined = joinTests(B, O, P, Q);
  return B.select(Joined ? Joined : B.binary(O, P, Q), regAt(*First, 2), 0);
}
