// Conversions between types, plain and packing.

#include "sim/isa/BitFields.h"
#include "sim/isa/vector/VectorRow.h"

#include <cmath>

using namespace llvm;

namespace wavesel::sim {

/// Truncates and saturates. A NaN becomes zero.
template <typename T> static T toInteger(double A) {
  return std::isnan(A) ? 0 : saturate<T>(static_cast<I64>(std::clamp(A, -0x1p40, 0x1p40)));
}

/// Maps [-1, 1] or [0, 1] onto the integers of a type.
template <typename T> static T toNormalized(double A) {
  double Lowest = std::is_signed_v<T> ? -1 : 0;
  return toInteger<T>(std::nearbyint(std::clamp(A, Lowest, 1.0) * std::numeric_limits<T>::max()));
}

template <typename To, typename From> static void addPlain(InstructionSet &Set) {
  constexpr bool Truncates = std::is_integral_v<To> && !std::is_integral_v<From>;
  auto Convert = [](From A) -> To {
    if constexpr (Truncates) {
      return toInteger<To>(A);
    } else if constexpr (std::is_same_v<From, U32>) {
      // The host's vector code subtracts a bias, which makes -0 of zero when rounding down.
      const volatile I64 Signed = A;
      return static_cast<To>(Signed);
    } else {
      return static_cast<To>(A);
    }
  };
  Set.add("v_cvt_" + suffix<To>() + "_" + suffix<From>(), row(Convert, Truncates ? Saturates : 0));
}

template <typename A, typename B> static void addBothWays(InstructionSet &Set) {
  addPlain<A, B>(Set);
  addPlain<B, A>(Set);
}

template <typename T, typename Wide> static void addPacking(InstructionSet &Set) {
  const std::string Suffix = suffix<T>();
  auto Normalized = [&]<typename F>() {
    Set.add("v_cvt_pk{,_}norm_" + Suffix + "_" + suffix<F>(),
            row([](F A, F B) { return packHalves(toNormalized<T>(A), toNormalized<T>(B)); }));
  };
  Normalized.template operator()<F16>();
  Normalized.template operator()<F32>();
  Set.add("v_cvt_norm_" + Suffix + "_f16", row([](F16 A) { return toNormalized<T>(A); }));
  Set.add("v_cvt_pk_" + Suffix + "_f32",
          row([](F32 A, F32 B) { return packHalves(toInteger<T>(A), toInteger<T>(B)); }));
  Set.add("v_cvt_pk_" + Suffix + "_" + suffix<Wide>(),
          row([](Wide A, Wide B) { return packHalves(saturate<T>(A), saturate<T>(B)); }));
}

template <typename Byte> static VectorRow shiftAndPack() {
  return row([](I32 A, I32 B, U32 C) -> U16 {
    return (saturate<Byte>(A >> C % 32) & 0xff) | (saturate<Byte>(B >> C % 32) & 0xff) << 8;
  });
}

template <bool Signed> static VectorRow packNibbles() {
  return row([](U32 A) {
    U16 Result = 0;
    for (unsigned I = 0; I < 4; ++I)
      Result |= (std::clamp<I64>(element(A, I, 8, Signed), -8, Signed ? 7 : 15) & 15) << 4 * I;
    return Result;
  });
}

static Action bindFromBfloat(Syntax &S, const Gpu &Target) {
  static const VectorRow Row = row([](U16 A) { return fromBfloat(A); });
  VectorOperation Op = bindVectorOperation(Row, S, Target);
  if (Op.Sources[0].From.Kind == Operand::InlineFloat && !Target.has(BfloatConstantsHigh))
    Op.Sources[0].Constant >>= 16;
  return [Op](Wave &W) { execute(Op, W); };
}

void addConversions(InstructionSet &Set) {
  for (auto *AddRows :
       {addBothWays<F32, I32>, addBothWays<F32, U32>, addBothWays<F64, I32>, addBothWays<F64, U32>,
        addBothWays<F16, I16>, addBothWays<F16, U16>, addBothWays<F16, F32>, addBothWays<F32, F64>,
        addPlain<I32, I16>, addPlain<U32, U16>, addPacking<I16, I32>, addPacking<U16, U32>})
    AddRows(Set);

  Set.add("v_cvt_{flr,floor}_i32_f32", row([](F32 A) { return toInteger<I32>(std::floor(A)); }));
  Set.add("v_cvt_{rpi,nearest}_i32_f32",
          row([](F32 A) { return toInteger<I32>(std::floor(A + 0.5F)); }));
  Set.add("v_cvt_f32_ubyte0", row([](U32 A) { return F32(A & 0xff); }));
  Set.add("v_cvt_f32_ubyte1", row([](U32 A) { return F32(A >> 8 & 0xff); }));
  Set.add("v_cvt_f32_ubyte2", row([](U32 A) { return F32(A >> 16 & 0xff); }));
  Set.add("v_cvt_f32_ubyte3", row([](U32 A) { return F32(A >> 24); }));
  Set.add("v_cvt_off_f32_i4", row([](I32 A) { return F32(extractField(A, 0, 4)) / 16; }));

  Set.add("v_pack_b32_f16", row([](F16 A, F16 B) { return packHalves(A.bits(), B.bits()); }));
  Set.add("v_cvt_pk{,_}rtz_f16_f32", row([](F32 A, F32 B) {
            return packHalves(Half(A).bits(FE_TOWARDZERO), Half(B).bits(FE_TOWARDZERO));
          }));
  Set.add("v_cvt_pk_f16_f32", row([](F32 A, F32 B, Lane L) {
            return packHalves(flushedHalf(Half(A).bits(), L.FlushesHalfResults),
                              flushedHalf(Half(B).bits(), L.FlushesHalfResults));
          }));
  Set.add("v_cvt_pk_bf16_f32",
          row([](F32 A, F32 B) { return packHalves(toBfloat(A), toBfloat(B)); }));
  Set.add("v_cvt_f32_bf16", bindFromBfloat);
  Set.add("v_ashr_pk_i8_i32", shiftAndPack<int8_t>());
  Set.add("v_ashr_pk_u8_i32", shiftAndPack<uint8_t>());
  Set.add("v_cvt_pk_u8_f32", row([](F32 A, U32 B, U32 C) {
            unsigned Shift = B % 4 * 8;
            return (C & ~(0xffU << Shift)) | U32{toInteger<uint8_t>(std::nearbyint(A))} << Shift;
          }));
  Set.add("v_sat_pk4_i4_i8", packNibbles<true>());
  Set.add("v_sat_pk4_u4_u8", packNibbles<false>());
  Set.add("v_sat_pk_u8_i16", row([](I32 A) -> U16 {
            return saturate<uint8_t>(static_cast<I16>(A)) | saturate<uint8_t>(A >> 16) << 8;
          }));
}

} // namespace wavesel::sim
