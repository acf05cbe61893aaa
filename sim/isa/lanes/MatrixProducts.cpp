// Dense matrix products, MFMA and WMMA. They use every lane, whatever EXEC says.

#include "sim/isa/BitFields.h"
#include "sim/isa/lanes/MatrixLayout.h"
#include "sim/isa/vector/VectorRow.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace llvm;

namespace wavesel::sim {
namespace {

/// A double holds every element exactly, and every sum of integers.
struct Format {
  StringLiteral Name;
  unsigned Bits;
  double (*Decode)(U64);
  U64 (*Encode)(double) = nullptr;
};

/// gfx942's 8-bit floats.
template <unsigned FractionBits> double fromUnsignedZero(U64 Bits) {
  if (Bits == 0x80)
    return NAN;
  constexpr int Bias = 64 >> FractionBits, One = 1 << FractionBits;
  int Exponent = static_cast<int>(Bits & 0x7f) / One, Fraction = static_cast<int>(Bits % One);
  double Magnitude = std::ldexp(Exponent ? One + Fraction : Fraction, std::max(Exponent, 1) - Bias);
  return (Bits & 0x80 ? -Magnitude : Magnitude) / One;
}

template <unsigned Bits> double fromSigned(U64 Value) {
  return static_cast<double>(SignExtend64<Bits>(Value));
}
double fromUnsigned(U64 Value) { return static_cast<double>(Value); }

constexpr Format Formats[] = {
    {"f64", 64, [](U64 A) { return bit_cast<F64>(A); }, [](double A) { return bit_cast<U64>(A); }},
    {"f32", 32, [](U64 A) -> double { return bit_cast<F32>(Lo_32(A)); },
     [](double A) -> U64 { return bit_cast<U32>(F32(A)); }},
    {"f16", 16, [](U64 A) -> double { return Half::fromBits(A); },
     [](double A) -> U64 { return Half(A).bits(); }},
    {"bf16", 16, [](U64 A) -> double { return fromBfloat(A); },
     [](double A) -> U64 { return toBfloat(F32(A)); }},
    {"fp8", 8, [](U64 A) { return fromFp8(A); }},
    {"bf8", 8, [](U64 A) { return fromBf8(A); }},
    {"fp8uz", 8, fromUnsignedZero<3>},
    {"bf8uz", 8, fromUnsignedZero<2>},
    {"i32", 32, fromSigned<32>, [](double A) -> U64 { return Lo_32(static_cast<I64>(A)); }},
    {"i8", 8, fromSigned<8>},
    {"i4", 4, fromSigned<4>},
    {"u8", 8, fromUnsigned},
    {"u4", 4, fromUnsigned},
};

const Format *findFormat(const Twine &Name) {
  return find_if(Formats, [Wanted = Name.str()](const Format &F) { return F.Name == Wanted; });
}

struct Matrix {
  Operand From;
  const Format *As = nullptr;
  /// Bit 0 negates a lane's even elements, and bit 1 its odd ones.
  unsigned Negates = 0;
  bool Abs = false;

  double read(const Wave &W, MatrixPlace At) const;
  void write(Wave &W, MatrixPlace At, double Value) const;
};

double Matrix::read(const Wave &W, MatrixPlace At) const {
  unsigned Offset = At.Index * As->Bits;
  double Value = 0;
  if (From.Kind == Operand::InlineFloat && As->Bits == 16) {
    Value = As->Decode(As->Encode(bit_cast<double>(From.Value)));
  } else {
    U64 Bits = From.isConstant()
                   ? From.constant({static_cast<uint8_t>(As->Bits), Type::Float})
                   : W.vector(From.Index + Offset / 32, As->Bits, At.Lane) >> Offset % 32;
    Value = As->Decode(Bits & maskTrailingOnes<U64>(As->Bits));
  }
  Value = Abs ? std::fabs(Value) : Value;
  return Negates >> At.Index % 2 & 1 ? -Value : Value;
}

void Matrix::write(Wave &W, MatrixPlace At, double Value) const {
  unsigned Offset = At.Index * As->Bits, Register = From.Index + Offset / 32;
  U64 Bits = As->Encode(Value);
  U32 &Word = W.Vectors[Register][At.Lane];
  Word = (Word & ~(maskTrailingOnes<U64>(As->Bits) << Offset % 32)) | Bits << Offset % 32;
  if (As->Bits == 64)
    W.Vectors[Register + 1][At.Lane] = Hi_32(Bits);
}

/// D = A * B + C.
struct Product {
  MatrixLayout Layout{};
  Matrix D, A, B, C;
  /// Each group of blocks uses the A of its member with this number.
  unsigned GroupSize = 1, Member = 0;
  /// Which lanes stand in for which in B.
  unsigned LanePattern = 0;
  bool HighHalves = false;
  bool Saturates = false;

  double sumOf(const Wave &W, unsigned Block, unsigned Row, unsigned Column, MatrixPlace At) const;
  void operator()(Wave &W) const;
};

/// The patterns of blgp: none, either half in both, a rotation by 16, and one quarter in all.
unsigned laneUnder(unsigned Pattern, unsigned Lane) {
  if (Pattern >= 4)
    return Lane % 16 + (Pattern - 4) * 16;
  if (Pattern == 3)
    return (Lane + 16) % 64;
  return Pattern ? Lane % 32 + (Pattern - 1) * 32 : Lane;
}

double Product::sumOf(const Wave &W, unsigned Block, unsigned Row, unsigned Column,
                      MatrixPlace At) const {
  // Taking the copy beside the result makes a wrong value in any copy show.
  unsigned Copy = Layout.Kind == MatrixLayout::Rdna3 ? At.Lane & ~15U : 0;
  double Sum = C.read(W, At);
  for (unsigned Step = 0; Step < Layout.Depth; ++Step) {
    MatrixPlace InA = Layout.factor(Block - Block % GroupSize + Member, Row, Step);
    MatrixPlace InB = Layout.factor(Block, Column, Step);
    Sum = std::fma(A.read(W, {InA.Lane + Copy, InA.Index}),
                   B.read(W, {laneUnder(LanePattern, InB.Lane) + Copy, InB.Index}), Sum);
  }
  return Saturates ? saturate<I32>(static_cast<I64>(Sum)) : Sum;
}

void Product::operator()(Wave &W) const {
  std::vector<std::pair<MatrixPlace, double>> Sums;
  for (unsigned Block = 0; Block < Layout.Blocks; ++Block) {
    for (unsigned Row = 0; Row < Layout.Side; ++Row) {
      for (unsigned Column = 0; Column < Layout.Side; ++Column) {
        MatrixPlace At = Layout.sum(Block, Row, Column, W.Lanes);
        At.Index += HighHalves;
        Sums.emplace_back(At, sumOf(W, Block, Row, Column, At));
      }
    }
  }
  for (auto [At, Sum] : Sums)
    D.write(W, At, Sum);
}

struct Shape {
  StringLiteral Sum;
  unsigned Side, Depth, Blocks;
  /// "iu" leaves the sign to a modifier.
  StringLiteral A, B = A;
};

constexpr Shape Mfmas[] = {
    {"f32", 32, 1, 2, "f32"},   {"f32", 16, 1, 4, "f32"},   {"f32", 4, 1, 16, "f32"},
    {"f32", 32, 2, 1, "f32"},   {"f32", 16, 4, 1, "f32"},   {"f64", 16, 4, 1, "f64"},
    {"f64", 4, 4, 4, "f64"},    {"f32", 32, 4, 2, "f16"},   {"f32", 16, 4, 4, "f16"},
    {"f32", 4, 4, 16, "f16"},   {"f32", 32, 8, 1, "f16"},   {"f32", 16, 16, 1, "f16"},
    {"f32", 32, 16, 1, "f16"},  {"f32", 16, 32, 1, "f16"},  {"f32", 32, 4, 2, "bf16"},
    {"f32", 16, 4, 4, "bf16"},  {"f32", 4, 4, 16, "bf16"},  {"f32", 32, 8, 1, "bf16"},
    {"f32", 16, 16, 1, "bf16"}, {"f32", 32, 16, 1, "bf16"}, {"f32", 16, 32, 1, "bf16"},
    {"i32", 32, 4, 2, "i8"},    {"i32", 16, 4, 4, "i8"},    {"i32", 4, 4, 16, "i8"},
    {"i32", 32, 8, 1, "i8"},    {"i32", 16, 16, 1, "i8"},   {"i32", 32, 16, 1, "i8"},
    {"i32", 16, 32, 1, "i8"},   {"i32", 32, 32, 1, "i8"},   {"i32", 16, 64, 1, "i8"},
};

/// These have two bfloats in a lane. They took the plain names, so the later ones end in "_1k".
constexpr Shape FirstBfloatMfmas[] = {
    {"f32", 32, 2, 2, "bf16"}, {"f32", 16, 2, 4, "bf16"}, {"f32", 4, 2, 16, "bf16"},
    {"f32", 32, 4, 1, "bf16"}, {"f32", 16, 8, 1, "bf16"},
};

constexpr Shape Wmmas[] = {
    {"f32", 16, 16, 1, "f16"},   {"f32", 16, 16, 1, "bf16"}, {"f16", 16, 16, 1, "f16"},
    {"bf16", 16, 16, 1, "bf16"}, {"i32", 16, 16, 1, "iu8"},  {"i32", 16, 16, 1, "iu4"},
    {"i32", 16, 32, 1, "iu4"},
};

const Format *factorFormat(StringRef Name, bool Signed, const Gpu &Target) {
  if (Name.consume_front("iu"))
    return findFormat((Signed ? "i" : "u") + Name);
  bool IsFloat8 = Name == "fp8" || Name == "bf8";
  return findFormat(Name + (IsFloat8 && Target.has(UnsignedZeroFloat8) ? "uz" : ""));
}

Product bindOperands(const Shape &Form, MatrixLayout::Family Kind, unsigned Signs, Syntax &S,
                     const Gpu &Target) {
  Product P;
  P.D = {S.operand(0), findFormat(Form.Sum)};
  P.A = {S.operand(1), factorFormat(Form.A, Signs & 1, Target)};
  P.B = {S.operand(2), factorFormat(Form.B, Signs & 2, Target)};
  P.C = {S.operand(3), P.D.As};
  for (unsigned Position = 0; Position < (P.C.From.isConstant() ? 3 : 4); ++Position)
    S.vectorRegister(Position);
  P.Layout = {Kind,        Form.Side, Form.Depth, Form.Blocks, P.A.From.Words * 32 / P.A.As->Bits,
              P.D.As->Bits};
  return P;
}

Action bindMfma(const Shape &Form, Syntax &S, const Gpu &Target) {
  Product P = bindOperands(Form, MatrixLayout::Cdna, 0, S, Target);
  if (Form.Sum == "f64") {
    unsigned Negated = S.bits("neg");
    for (auto [Position, Source] : enumerate(std::array{&P.A, &P.B, &P.C}))
      Source->Negates = (Negated >> Position & 1) * 3;
    return P;
  }
  P.GroupSize = 1U << S.number("cbsz").value_or(0);
  P.Member = S.number("abid").value_or(0);
  P.LanePattern = S.number("blgp").value_or(0);
  if (P.GroupSize > Form.Blocks || P.Member >= P.GroupSize)
    S.reject("cbsz and abid name a block that the instruction lacks");
  return P;
}

Action bindWmma(const Shape &Form, Syntax &S, const Gpu &Target) {
  bool IsRdna3 = Target.has(RepeatedFactors);
  unsigned Low = S.bits("neg_lo");
  Product P =
      bindOperands(Form, IsRdna3 ? MatrixLayout::Rdna3 : MatrixLayout::Rdna4, Low, S, Target);
  if (Form.Sum == "i32") {
    P.Saturates = S.flag("clamp");
    return P;
  }
  unsigned High = S.bits("neg_hi");
  P.A.Negates = (Low & 1) | (High & 1) << 1;
  P.B.Negates = (Low & 2) >> 1 | (High & 2);
  P.C.Negates = Low & 4 ? 3 : 0;
  P.C.Abs = High & 4;
  P.HighHalves = IsRdna3 && P.Layout.SumBits == 16 && S.bits("op_sel") & 4;
  return P;
}

} // namespace

void addMatrixProducts(InstructionSet &Set) {
  auto Add = [&](StringRef Prefix, const Shape &Form, const Twine &Suffixes, auto *Bind) {
    Set.add(Prefix + Form.Sum + "_" + Twine(Form.Side) + "x" + Twine(Form.Side) + "x" +
                Twine(Form.Depth) + Suffixes,
            [Form, Bind](Syntax &S, const Gpu &Target) { return Bind(Form, S, Target); });
  };
  // From gfx942 on, a name counts the blocks.
  for (const Shape &Form : Mfmas) {
    Add("v_mfma_", Form, Form.A + (Form.A == "bf16" ? "_1k" : ""), bindMfma);
    Add("v_mfma_", Form,
        (Form.Blocks > 1 ? "_" + std::to_string(Form.Blocks) + "b_" : "_") + Form.A, bindMfma);
  }
  for (const Shape &Form : FirstBfloatMfmas)
    Add("v_mfma_", Form, Form.A, bindMfma);
  for (const Shape &Form : Wmmas)
    Add("v_wmma_", Form, "_" + Form.A, bindWmma);

  constexpr StringLiteral Float8s[] = {"fp8", "bf8"};
  for (StringLiteral A : Float8s) {
    for (StringLiteral B : Float8s) {
      std::string Suffix = ("_" + A + "_" + B).str();
      Add("v_mfma_", {"f32", 16, 32, 1, A, B}, Suffix, bindMfma);
      Add("v_mfma_", {"f32", 32, 16, 1, A, B}, Suffix, bindMfma);
      Add("v_wmma_", {"f32", 16, 16, 1, A, B}, Suffix, bindWmma);
    }
  }
}

} // namespace wavesel::sim
