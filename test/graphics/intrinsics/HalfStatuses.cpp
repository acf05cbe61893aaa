// Splits a load of 16-bit channels with a status in two.

#include "test/graphics/intrinsics/HalfStatuses.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace wavesel::graphics {

static void split(CallInst &Call) {
  IRBuilder<> B(&Call);
  auto Load = [&](Type *Result) {
    return B.CreateIntrinsic(Result, Call.getIntrinsicID(), SmallVector<Value *>(Call.args()));
  };
  Type *Channels = Call.getType()->getStructElementType(0);
  Value *Status = B.CreateExtractValue(Load(StructType::get(B.getFloatTy(), B.getInt32Ty())), 1);
  // A request that fails leaves the zeros that its result starts as.
  Value *Data =
      B.CreateSelect(B.CreateIsNull(Status), Load(Channels), Constant::getNullValue(Channels));
  Value *Result = B.CreateInsertValue(PoisonValue::get(Call.getType()), Data, 0);
  Call.replaceAllUsesWith(B.CreateInsertValue(Result, Status, 1));
  Call.eraseFromParent();
}

void loadStatusesApart(Module &M) {
  for (Function &F : M)
    if (Type *Result = F.getReturnType();
        F.getName().contains(".buffer.load.format") && Result->isStructTy() &&
        Result->getStructElementType(0)->getScalarSizeInBits() == 16)
      for (User *U : to_vector(F.users()))
        split(cast<CallInst>(*U));
}

} // namespace wavesel::graphics
