// Dot products of the elements packed in two words, added to a third operand.

#include "sim/isa/BitFields.h"
#include "sim/isa/vector/VectorRow.h"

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

/// op_sel and op_sel_hi pick the halves of the first two sources that make each product.
static VectorOperation bindPairs(const VectorRow &Row, Syntax &S, const Gpu &Target) {
  unsigned Low = S.bits("op_sel"), High = S.bits("op_sel_hi", 7);
  VectorOperation Op = bindVectorOperation(Row, S, Target);
  for (unsigned I : {0, 1}) {
    Op.Sources[I].LowShift = (Low >> I & 1) * 16;
    Op.Sources[I].HighShift = (High >> I & 1) * 16;
  }
  return Op;
}

template <unsigned Width> static void addIntegerDots(InstructionSet &Set) {
  const std::string Dot = "v_dot" + std::to_string(32 / Width), N = std::to_string(Width);
  auto Add = [&](const Twine &Name, const VectorRow &Row) {
    if (Width != 16)
      return Set.add(Name, Row);
    Set.add(Name, [Row](Syntax &S, const Gpu &Target) -> Action {
      return [Op = bindPairs(Row, S, Target)](Wave &W) { execute(Op, W); };
    });
  };
  Add(Dot + "_u32_u" + N, integerDot<Width, false, false, U32>());
  Add(Dot + "_i32_i" + N, integerDot<Width, true, true>());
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

template <auto DecodeA, auto DecodeB> static VectorRow float8Dot() {
  return row([](U32 A, U32 B, F32 C) {
    double Total = C;
    for (unsigned I = 0; I < 4; ++I)
      Total += DecodeA(element(A, I, 8)) * DecodeB(element(B, I, 8));
    return F32(Total);
  });
}

/// On the addend, neg_lo negates and neg_hi takes the magnitude.
static Action bindFloatDot(const VectorRow &Row, Syntax &S, const Gpu &Target) {
  bool OfPairs = S.mnemonic().starts_with("v_dot2"), OfBfloats = S.mnemonic().ends_with("bf16");
  unsigned NegLow = S.bits("neg_lo"), NegHigh = S.bits("neg_hi");
  VectorOperation Op = OfPairs && Row.Result.Bits == 32 ? bindPairs(Row, S, Target)
                                                        : bindVectorOperation(Row, S, Target);
  Op.Sources[2].From.Neg |= (NegLow & 4) != 0;
  Op.Sources[2].From.Abs |= (NegHigh & 4) != 0;
  for (unsigned I : {0, 1}) {
    VectorSource &Factor = Op.Sources[I];
    Factor.Flips = packHalves((NegLow >> I & 1) << 15, (NegHigh >> I & 1) << 15);
    if (Factor.From.Neg || Factor.From.Abs || (Factor.Flips && !OfPairs))
      S.reject("unsupported form of a factor");
  }
  // A floating-point constant is a 16-bit number in the low half.
  for (unsigned I = 0; I < MaxSources; ++I)
    if (VectorSource &Source = Op.Sources[I];
        OfPairs && Source.From.Kind == Operand::InlineFloat && !Source.As.isFloat())
      Source.Constant = OfBfloats ? Source.Constant >> 16 : Source.From.constant({16, Type::Float});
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
  Set.add("v_dot2acc_f32_f16", OfHalves.with(Accumulates));
  Set.add("v_dot2acc_f32_bf16", OfBfloats.with(Accumulates));
  Add("v_dot2c_f32_f16", OfHalves.with(Accumulates));
  Add("v_dot2c_f32_bf16", OfBfloats.with(Accumulates));
  Add("v_dot4_f32_fp8_fp8", float8Dot<fromFp8, fromFp8>());
  Add("v_dot4_f32_fp8_bf8", float8Dot<fromFp8, fromBf8>());
  Add("v_dot4_f32_bf8_fp8", float8Dot<fromBf8, fromFp8>());
  Add("v_dot4_f32_bf8_bf8", float8Dot<fromBf8, fromBf8>());
}

} // namespace wavesel::sim
