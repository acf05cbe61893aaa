// Both factors spread their depth over lanes and elements alike, so a sum needs only to know which
// lanes hold a row or a column.

#include "test/oracle/fuzz/host/MatrixModel.h"

#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::Intrinsic;

namespace wavesel::oracle {

using enum MatrixLayout;

constexpr MatrixShape Shapes[] = {
    {amdgcn_mfma_f32_16x16x4f32, "+mai-insts", Cdna, 16, 4, 32},
    {amdgcn_mfma_f32_32x32x2f32, "+mai-insts", Cdna, 32, 2, 32},
    {amdgcn_mfma_f32_16x16x16f16, "+mai-insts", Cdna, 16, 16, 16},
    {amdgcn_mfma_f32_32x32x8f16, "+mai-insts", Cdna, 32, 8, 16},
    {amdgcn_mfma_i32_16x16x16i8, "+mai-insts,-gfx940-insts", Cdna, 16, 16, 8},
    {amdgcn_mfma_i32_32x32x8i8, "+mai-insts,-gfx940-insts", Cdna, 32, 8, 8},
    {amdgcn_mfma_i32_16x16x32_i8, "+gfx940-insts", Cdna, 16, 32, 8},
    {amdgcn_mfma_i32_32x32x16_i8, "+gfx940-insts", Cdna, 32, 16, 8},
    {amdgcn_mfma_f32_16x16x32_f16, "+gfx950-insts", Cdna, 16, 32, 16},
    {amdgcn_wmma_f32_16x16x16_f16, "+gfx11-insts,-gfx12-insts", Gfx11, 16, 16, 16},
    {amdgcn_wmma_i32_16x16x16_iu8, "+gfx11-insts,-gfx12-insts", Gfx11, 16, 16, 8},
    {amdgcn_wmma_f32_16x16x16_f16, "+gfx12-insts,-gfx1250-insts", Gfx12, 16, 16, 16},
    {amdgcn_wmma_i32_16x16x16_iu8, "+gfx12-insts,-gfx1250-insts", Gfx12, 16, 16, 8},
};

ArrayRef<MatrixShape> matrixShapes() { return Shapes; }

bool isMatrixProduct(ID Id) {
  return any_of(Shapes, [&](const MatrixShape &S) { return S.Id == Id; });
}

static unsigned resultRow(MatrixLayout Layout, unsigned Group, unsigned Groups, unsigned Element) {
  if (Layout == Cdna)
    return (Element / 4 * Groups + Group) * 4 + Element % 4;
  return Layout == Gfx11 ? Element * Groups + Group : Group % 2 * 8 + Group / 2 * 4 + Element;
}

static std::vector<double> numbers(const APInt &Bits, unsigned Width, bool IsFloat, bool Signed) {
  std::vector<double> Result;
  for (unsigned At = 0; At < Bits.getBitWidth(); At += Width) {
    APInt X = Bits.extractBits(Width, At);
    Result.push_back(!IsFloat      ? X.roundToDouble(Signed)
                     : Width == 16 ? APFloat(APFloat::IEEEhalf(), X).convertToDouble()
                                   : X.bitsToFloat());
  }
  return Result;
}

LaneValues multiplyMatrices(const CallInst &Call, ArrayRef<LaneValues> Operands,
                            const WaveTarget &Gpu) {
  const MatrixShape *S = find_if(Shapes, [&](const MatrixShape &Row) {
    return Row.Id == Call.getIntrinsicID() && Gpu.has(Row.Features);
  });
  if (S == std::end(Shapes))
    reportFatalUsageError("the GPU lacks " + Call.getCalledFunction()->getName());
  bool IsFloat = S->FactorBits > 8;
  // A flag before each factor says whether it is signed.
  bool HasSigns = !IsFloat && S->Layout != Cdna;
  auto Factor = [&](unsigned Number) {
    std::vector<std::vector<double>> Result;
    for (const APInt &Bits : Operands[HasSigns ? 2 * Number + 1 : Number])
      Result.push_back(numbers(Bits, S->FactorBits, IsFloat,
                               !HasSigns || Operands[size_t{2} * Number][0].isOne()));
    return Result;
  };
  auto A = Factor(0), B = Factor(1);
  // The last immediate has each lane take the second factor from another.
  if (const unsigned Pattern = S->Layout == Cdna ? Operands[5][0].getZExtValue() % 8 : 0)
    for (const auto Given = B; auto [Lane, Taken] : enumerate(B))
      Taken = Given[Pattern < 3    ? (Pattern - 1) * 32 + Lane % 32
                    : Pattern == 3 ? (Lane + 16) % 64
                                   : (Pattern - 4) * 16 + Lane % 16];
  LaneValues Result = Operands[HasSigns ? 4 : 2];
  unsigned Groups = Gpu.Lanes / S->Size;
  // On gfx11 each group of lanes has a copy of the factors.
  unsigned Holders = S->Layout == Gfx11 ? S->Size : Gpu.Lanes;
  for (auto [Lane, Bits] : enumerate(Result))
    for (auto [Element, Addend] : enumerate(numbers(Bits, 32, IsFloat, /*Signed=*/true))) {
      double Sum = Addend;
      unsigned Row = resultRow(S->Layout, Lane / S->Size, Groups, Element);
      for (unsigned First = 0; First < Holders; First += S->Size)
        for (auto [X, Y] : zip(A[First + Row], B[First + Lane % S->Size]))
          Sum += X * Y;
      Bits.insertBits(IsFloat ? APInt::floatToBits(static_cast<float>(Sum))
                              : APIntOps::RoundDoubleToAPInt(Sum, 64).trunc(32),
                      Element * 32);
    }
  return Result;
}

} // namespace wavesel::oracle
