// Statements that move the elements of vectors.

#include "test/oracle/fuzz/write/Writer.h"

using namespace llvm;

namespace wavesel::oracle {

void Writer::vectorOperation() {
  Type *Chosen = anyType();
  auto *Ty = Chosen->isVectorTy() ? cast<FixedVectorType>(Chosen)
                                  : FixedVectorType::get(Chosen, R.pick({2, 2, 3, 4, 8}));
  Type *Element = Ty->getElementType();
  unsigned Length = Ty->getNumElements();
  auto Index = [&]() -> Value * {
    if (R.percent(50))
      return B.getInt32(R.below(Length));
    // A divergent vector often has a uniform index.
    bool Outer = std::exchange(Uniform, Uniform || R.percent(40));
    Value *Result = below(variableValue(B.getIntNTy(R.pick({32, 32, 32, 16, 64}))), Length);
    Uniform = Outer;
    return Result;
  };

  Value *X = variableValue(Ty);
  switch (R.below(9)) {
  case 0:
  case 1:
    return define(B.CreateExtractElement(X, Index()));
  case 2:
  case 3: {
    Value *Inserted = value(Element);
    return define(B.CreateInsertElement(X, Inserted, Index()));
  }
  case 4:
    X = Constant::getNullValue(Ty);
    for (unsigned At = 0; At < std::min(Length, 4U); ++At)
      X = B.CreateInsertElement(X, value(Element), At);
    return define(X);
  case 5: {
    Value *Whole = condition(Element);
    return define(B.CreateSelect(Whole, X, value(Ty)));
  }
  case 6:
    if (Element->isIntegerTy())
      return define(B.CreateUnaryIntrinsic(
          R.pick({Intrinsic::vector_reduce_add, Intrinsic::vector_reduce_and,
                  Intrinsic::vector_reduce_or, Intrinsic::vector_reduce_xor,
                  Intrinsic::vector_reduce_smax, Intrinsic::vector_reduce_umin}),
          X));
    [[fallthrough]];
  default: {
    SmallVector<int> Mask(R.percent(60) ? Length : R.between(1, 8));
    bool Splat = R.percent(15);
    for (int &From : Mask)
      From = Splat ? 0 : static_cast<int>(R.below(uint64_t{2} * Length));
    return define(B.CreateShuffleVector(X, value(Ty), Mask));
  }
  }
}

} // namespace wavesel::oracle
