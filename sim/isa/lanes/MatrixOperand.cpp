// The formats of matrix elements, and their packing in registers.

#include "sim/isa/lanes/MatrixOperand.h"

#include "sim/isa/vector/VectorRow.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace llvm;

namespace wavesel::sim {
namespace {

/// A float without infinities and NaNs.
template <int ExponentBits, int FractionBits, int Bias = (1 << (ExponentBits - 1)) - 1>
double fromFinite(U64 Bits) {
  constexpr int One = 1 << FractionBits, Sign = One << ExponentBits;
  int Exponent = static_cast<int>(Bits % Sign) / One, Fraction = static_cast<int>(Bits % One);
  double Magnitude = std::ldexp(Exponent ? One + Fraction : Fraction, std::max(Exponent, 1) - Bias);
  return (Bits & Sign ? -Magnitude : Magnitude) / One;
}

/// gfx942's 8-bit floats.
template <int FractionBits> double fromUnsignedZero(U64 Bits) {
  return Bits == 0x80 ? NAN
                      : fromFinite<7 - FractionBits, FractionBits, (64 >> FractionBits)>(Bits);
}

/// Only ten bits of the fraction count.
double fromShortenedSingle(U64 Bits) {
  const auto Whole = bit_cast<F32>(Lo_32(Bits));
  return std::isnan(Whole) ? Whole : bit_cast<F32>(Lo_32(Bits) & ~0x1fffU);
}

template <unsigned Bits> double fromSigned(U64 Value) {
  return static_cast<double>(SignExtend64<Bits>(Value));
}
double fromUnsigned(U64 Value) { return static_cast<double>(Value); }

constexpr MatrixFormat Formats[] = {
    {"f64", 64, [](U64 A) { return bit_cast<F64>(A); }, [](double A) { return bit_cast<U64>(A); }},
    {"f32", 32, [](U64 A) -> double { return bit_cast<F32>(Lo_32(A)); },
     [](double A) -> U64 { return bit_cast<U32>(F32(A)); }},
    {"xf32", 32, fromShortenedSingle},
    {"f16", 16, [](U64 A) -> double { return Half::fromBits(A); },
     [](double A) -> U64 { return Half(A).bits(); }},
    {"bf16", 16, [](U64 A) -> double { return fromBfloat(A); },
     [](double A) -> U64 { return toBfloat(F32(A)); }},
    {"fp8", 8, [](U64 A) { return fromFp8(A); }},
    {"bf8", 8, [](U64 A) { return fromBf8(A); }},
    {"fp8uz", 8, fromUnsignedZero<3>},
    {"bf8uz", 8, fromUnsignedZero<2>},
    {"fp6", 6, fromFinite<2, 3>},
    {"bf6", 6, fromFinite<3, 2>},
    {"fp4", 4, fromFinite<2, 1>},
    {"i32", 32, fromSigned<32>, [](double A) -> U64 { return Lo_32(static_cast<I64>(A)); }},
    {"i8", 8, fromSigned<8>},
    {"i4", 4, fromSigned<4>},
    {"u8", 8, fromUnsigned},
    {"u4", 4, fromUnsigned},
};

} // namespace

const MatrixFormat *MatrixFormat::named(const Twine &Name) {
  return find_if(Formats,
                 [Wanted = Name.str()](const MatrixFormat &F) { return F.Name == Wanted; });
}

double MatrixOperand::read(const Wave &W, MatrixPlace At) const {
  unsigned Offset = At.Index * As->Bits;
  double Value = 0;
  if (From.Kind == Operand::InlineFloat && As->Bits == 16) {
    Value = As->Decode(As->Encode(bit_cast<double>(From.Value)));
  } else {
    U64 Bits =
        From.isConstant()
            ? From.constant({static_cast<uint8_t>(As->Bits), Type::Float})
            : W.vector(From.Index + Offset / 32, Offset % 32 + As->Bits, At.Lane) >> Offset % 32;
    Value = As->Decode(Bits & maskTrailingOnes<U64>(As->Bits));
  }
  Value = Abs ? std::fabs(Value) : Value;
  return Negates >> At.Index % 2 & 1 ? -Value : Value;
}

void MatrixOperand::write(Wave &W, MatrixPlace At, double Value) const {
  unsigned Offset = At.Index * As->Bits, Register = From.Index + Offset / 32;
  U64 Bits = As->Encode(Value);
  U32 &Word = W.Vectors[Register][At.Lane];
  Word = (Word & ~(maskTrailingOnes<U64>(As->Bits) << Offset % 32)) | Bits << Offset % 32;
  if (As->Bits == 64)
    W.Vectors[Register + 1][At.Lane] = Hi_32(Bits);
}

} // namespace wavesel::sim
