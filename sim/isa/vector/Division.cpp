// The steps of a correctly rounded division, and the digits of 2/pi that divide an angle.

#include "sim/isa/FloatRules.h"
#include "sim/isa/vector/VectorRow.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace wavesel::sim {

template <typename F> constexpr int Digits = std::numeric_limits<F>::digits;
template <typename F> constexpr int Bias = std::numeric_limits<F>::max_exponent - 1;
/// The power of two by which operands are moved away from the ends of the range.
template <typename F> constexpr int Step = sizeof(F) == 4 ? 64 : 128;

template <typename F> static int exponentField(F A) {
  using Bits = std::conditional_t<sizeof(F) == 4, U32, U64>;
  return static_cast<int>(std::bit_cast<Bits>(std::fabs(A)) >> (Digits<F> - 1));
}

/// \p A is the numerator or the denominator. The flag says that only one of the two is scaled, so
/// that the quotient must be scaled back.
template <typename F> static Flagged<F> scaleForDivision(F A, F Denominator, F Numerator) {
  constexpr int FarApart = sizeof(F) == 4 ? 96 : 768;
  const int Above = exponentField(Numerator), Below = exponentField(Denominator);
  const bool Huge = Above - Below >= FarApart, Tiny = Below - Above >= FarApart;
  // The flag comes from the exponents alone, so a zero can set it.
  if (Numerator == 0 || Denominator == 0)
    return {-std::numeric_limits<F>::quiet_NaN(), Huge || Tiny};
  auto ScaleIf = [&](bool Wanted, int Power) { return Wanted ? std::ldexp(A, Power) : A; };
  if (Huge)
    return {ScaleIf(A == Denominator, Step<F>), true};
  // The denominator's reciprocal could be denormal.
  if (Below >= 2 * Bias<F> - 1)
    return {ScaleIf(!Tiny || A == Denominator, -Step<F>), Tiny};
  if (Tiny)
    return {ScaleIf(A == Numerator, Step<F>), true};
  return {ScaleIf(Below == 0 || Above <= Digits<F>, Step<F>), false};
}

/// \p C is the quotient so far, whose size tells which way it was scaled. Scaling comes before the
/// rounding, or a denormal quotient would be rounded twice.
template <typename F> static F fmaAndScaleBack(F A, F B, F C) {
  constexpr auto Nearest = APFloat::rmNearestTiesToEven;
  auto Convert = [](APFloat Value, const fltSemantics &To) {
    bool Inexact = false;
    Value.convert(To, Nearest, &Inexact);
    return Value;
  };
  auto Widen = [&](F Value) { return Convert(APFloat(Value), APFloat::IEEEquad()); };
  APFloat Sum = Widen(A);
  // Rounding to odd here leaves the real rounding to the last conversion.
  if (Sum.fusedMultiplyAdd(Widen(B), Widen(C), APFloat::rmTowardZero) & APFloat::opInexact)
    Sum = APFloat(APFloat::IEEEquad(), Sum.bitcastToAPInt() | 1);
  Sum = scalbn(Sum, std::fabs(C) >= 2 ? Step<F> : -Step<F>, Nearest);
  return static_cast<F>(Convert(Sum, APFloat(C).getSemantics()).convertToDouble());
}

template <typename F> static F fixUpDivision(F Quotient, F Denominator, F Numerator) {
  for (F Value : {Numerator, Denominator})
    if (std::isnan(Value))
      return quiet(Value);
  if ((Denominator == 0 && Numerator == 0) || (std::isinf(Denominator) && std::isinf(Numerator)))
    return -NAN;
  bool Vanishes = std::isinf(Denominator) || Numerator == 0;
  if constexpr (!std::is_same_v<F, F16>)
    Vanishes |= exponentField(Numerator) - exponentField(Denominator) < 1 - Bias<F> - Digits<F>;
  // With finite operands, the iteration gives a NaN only by overflowing.
  bool Overflows = Denominator == 0 || std::isinf(Numerator) || std::isnan(Quotient);
  F Size = Vanishes ? F(0) : Overflows ? F(INFINITY) : F(std::fabs(Quotient));
  return std::signbit(Denominator) != std::signbit(Numerator) ? F(-Size) : Size;
}

constexpr unsigned TwoOverPiDigits = 1201;

/// The first binary digits of 2/pi, from Machin's formula.
static APInt computeTwoOverPi() {
  constexpr unsigned Precision = TwoOverPiDigits + 64, Width = 2 * Precision + 8;
  auto ArctanOfInverse = [](uint64_t N) {
    APInt Sum(Width, 0), Power = APInt::getOneBitSet(Width, Precision).udiv(N);
    for (uint64_t K = 1; !Power.isZero(); K += 2, Power = Power.udiv(N * N))
      Sum += K % 4 == 1 ? Power.udiv(K) : -Power.udiv(K);
    return Sum;
  };
  APInt Pi = ArctanOfInverse(5) * 16 - ArctanOfInverse(239) * 4;
  return APInt::getOneBitSet(Width, Precision + TwoOverPiDigits + 1).udiv(Pi);
}

/// One 53-bit piece of 2/pi, after the digits that would only add whole turns to \p Angle.
static F64 pieceOfTwoOverPi(F64 Angle, U32 Piece) {
  static const APInt TwoOverPi = computeTwoOverPi();
  int Exponent = exponentField(Angle);
  int End = static_cast<int>(Piece % 32 + 1) * 53 + std::max(Exponent - 1077, 0);
  int Drop = static_cast<int>(TwoOverPiDigits) - End;
  APInt Moved = Drop >= 0 ? TwoOverPi.lshr(Drop) : TwoOverPi.shl(-Drop);
  return std::ldexp(static_cast<F64>(Moved.extractBitsAsZExtValue(53, 0)),
                    (Exponent >= 1968 ? 128 : 0) - End);
}

template <typename F> static void addSteps(InstructionSet &Set) {
  const std::string Suffix = suffix<F>();
  VectorRow FixUp = row([](F A, F B, F C) { return fixUpDivision(A, B, C); });
  Set.add("v_div_fixup_" + Suffix, FixUp);
  if constexpr (std::is_same_v<F, F16>) {
    Set.add("v_div_fixup_legacy_f16", FixUp.with(ClearsOtherHalf));
  } else {
    Set.add("v_div_scale_" + Suffix, row([](F A, F B, F C, Lane L) {
              auto [Scaled, Flag] = scaleForDivision(A, B, C);
              return Flagged<F>{Scaled, L.Gfx6Errata && sizeof(F) == 8 ? L.Index % 2 == 0 : Flag};
            }));
    Set.add("v_div_fmas_" + Suffix,
            row([](F A, F B, F C,
                   bool Scaled) { return Scaled ? fmaAndScaleBack(A, B, C) : std::fma(A, B, C); },
                KeepsDenormalSources));
  }
}

void addDivision(InstructionSet &Set) {
  addSteps<F16>(Set);
  addSteps<F32>(Set);
  addSteps<F64>(Set);
  Set.add("v_trig_preop_f64", row([](F64 A, U32 B) { return pieceOfTwoOverPi(A, B); }));
}

} // namespace wavesel::sim
