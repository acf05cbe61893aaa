// Four sums of absolute differences, between a reference and a window that slides a byte at a time.

#include "sim/isa/BitFields.h"
#include "sim/isa/InstructionSet.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavesel::sim {

static U32 sourceWord(const Wave &W, const Operand &Op, unsigned Lane, unsigned Word) {
  if (Op.isConstant())
    return Word < 2 ? Op.constant({64}) >> Word * 32 : 0;
  return Op.Kind == Operand::Vector ? W.Vectors[Op.Index + Word][Lane] : W.Scalars[Op.Index + Word];
}

/// A masked sum leaves out the bytes that are zero in the reference.
static U64 sumOfDifferences(U32 Window, U32 Reference, bool Masked) {
  U64 Sum = 0;
  for (unsigned I = 0; I < 4; ++I)
    if (!Masked || element(Reference, I, 8))
      Sum += std::abs(element(Window, I, 8) - element(Reference, I, 8));
  return Sum;
}

static Action bindQuadSum(Syntax &S, const Gpu &) {
  unsigned Width = S.mnemonic().contains("_pk_") ? 16 : 32;
  Operand Reference = S.operand(2);
  if (Reference.isConstant()) {
    Reference.Value = Reference.constant({32});
    Reference.Kind = Operand::Literal;
  }
  return [Width, Reference, To = S.vectorRegister(0, Width / 8), Bytes = S.operand(1),
          Addends = S.operand(3), Masked = S.mnemonic().starts_with("v_m"),
          Clamp = S.flag("clamp")](Wave &W) {
    W.forActiveLanes([&](unsigned Lane) {
      U64 Source = Make_64(sourceWord(W, Bytes, Lane, 1), sourceWord(W, Bytes, Lane, 0));
      U64 Limit = maskTrailingOnes<U64>(Width);
      std::array<U32, 4> Result{};
      for (unsigned I = 0; I < 4; ++I) {
        unsigned Word = I * Width / 32, Shift = I * Width % 32;
        U64 Sum = (sourceWord(W, Addends, Lane, Word) >> Shift & Limit) +
                  sumOfDifferences(Source >> I * 8, sourceWord(W, Reference, Lane, 0), Masked);
        Result[Word] |= (Clamp ? std::min(Sum, Limit) : Sum & Limit) << Shift;
      }
      for (unsigned Word = 0; Word < Width / 8; ++Word)
        W.Vectors[To + Word][Lane] = Result[Word];
    });
  };
}

void addQuadDifferences(InstructionSet &Set) {
  Set.add("v_{,m}qsad_pk_u16_u8 v_mqsad_u32_u8", bindQuadSum);
}

} // namespace wavesel::sim
