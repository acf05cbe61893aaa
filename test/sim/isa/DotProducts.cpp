// Dot products of the elements packed in two words, added to a third operand.

#include "test/sim/isa/BitFields.h"
#include "test/sim/isa/VectorRow.h"

using namespace llvm;

namespace wavesel::sim {

template <unsigned Width, bool SignedA, bool SignedB, typename Sum = I32>
static VectorRow integerDot() {
  auto Dot = [](U32 A, U32 B, Sum C, Lane L) {
    I64 Total = C;
    for (unsigned I = 0; I < 32 / Width; ++I)
      Total += element(A, I, Width, SignedA) * element(B, I, Width, SignedB);
    return fit<Sum>(Total, L);
  };
  return row(Dot, Saturates);
}

template <unsigned Width> static void addIntegerDots(InstructionSet &Set) {
  const std::string Dot = "v_dot" + std::to_string(32 / Width), N = std::to_string(Width);
  Set.add(Dot + "_u32_u" + N, integerDot<Width, false, false, U32>());
  Set.add(Dot + "_i32_i" + N, integerDot<Width, true, true>());
  Set.add(Dot + "c_i32_i" + N, integerDot<Width, true, true>().with(Accumulates));
  // Here neg_lo says which sources are signed.
  Set.add(Dot + "_i32_iu" + N, [](Syntax &S, const Gpu &) -> Action {
    static const VectorRow BySigns[] = {
        integerDot<Width, false, false>(), integerDot<Width, true, false>(),
        integerDot<Width, false, true>(), integerDot<Width, true, true>()};
    return [Op = bindVectorOperands(BySigns[S.bits("neg_lo") & 3], S)](Wave &W) { execute(Op, W); };
  });
}

template <auto Decode> static double floatDot(U32 A, U32 B) {
  return double{Decode(A)} * Decode(B) + double{Decode(A >> 16)} * Decode(B >> 16);
}

/// The first two sources are pairs of 16-bit numbers, which neg_lo and neg_hi negate.
static Action bindFloatDot(const VectorRow &Row, Syntax &S, const Gpu &Target) {
  unsigned NegLow = S.bits("neg_lo"), NegHigh = S.bits("neg_hi");
  if ((NegLow | NegHigh) & 3)
    S.reject("unsupported negation of a factor");
  VectorOperation Op = bindVectorOperation(Row, S, Target);
  Op.Sources[2].From.Neg |= (NegLow & 4) != 0;
  Op.Sources[2].From.Abs |= (NegHigh & 4) != 0;
  for (unsigned I : {0, 1})
    if (const Operand &From = Op.Sources[I].From;
        From.Kind == Operand::InlineFloat || From.Neg || From.Abs)
      S.reject("unsupported form of a factor");
  return [Op](Wave &W) { execute(Op, W); };
}

void addDotProducts(InstructionSet &Set) {
  addIntegerDots<4>(Set);
  addIntegerDots<8>(Set);
  addIntegerDots<16>(Set);

  auto Add = [&](StringRef Names, const VectorRow &Row) {
    Set.add(Names, [Row](Syntax &S, const Gpu &Target) { return bindFloatDot(Row, S, Target); });
  };
  VectorRow OfHalves =
      row([](U32 A, U32 B, F32 C) { return F32(floatDot<Half::fromBits>(A, B) + C); });
  VectorRow OfBfloats =
      row([](U32 A, U32 B, F32 C) { return F32(floatDot<fromBfloat>(A, B) + C); });
  Add("v_dot2_f32_f16", OfHalves);
  Add("v_dot2_f32_bf16", OfBfloats);
  Add("v_dot2_f16_f16",
      row([](U32 A, U32 B, F16 C) -> F16 { return floatDot<Half::fromBits>(A, B) + C; }));
  Add("v_dot2_bf16_bf16", row([](U32 A, U32 B, U16 C) {
        return toBfloat(F32(floatDot<fromBfloat>(A, B) + fromBfloat(C)));
      }));
  Set.add("v_dot2{c,acc}_f32_f16", OfHalves.with(Accumulates));
  Set.add("v_dot2{c,acc}_f32_bf16", OfBfloats.with(Accumulates));
}

} // namespace wavesel::sim
