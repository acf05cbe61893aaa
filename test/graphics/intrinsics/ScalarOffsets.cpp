// Unrolls by hand the waterfall loop around a scalar offset.

#include "test/graphics/intrinsics/ScalarOffsets.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace wavesel::graphics {

static void splitByOffset(CallInst &Call, unsigned Position) {
  Value *Offset = Call.getArgOperand(Position);
  if (isa<Constant>(Offset))
    return;
  IRBuilder<> B(&Call);
  auto FirstLane = [&] {
    return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_readfirstlane, {Offset});
  };
  std::array<Instruction *, 2> Ends{};
  SplitBlockAndInsertIfThenElse(B.CreateICmpEQ(Offset, FirstLane()), &Call, &Ends[0], &Ends[1]);
  PHINode *Result = Call.use_empty() ? nullptr : IRBuilder<>(&Call).CreatePHI(Call.getType(), 2);
  for (Instruction *End : Ends) {
    B.SetInsertPoint(End);
    Instruction *Copy = Call.clone();
    Copy->setOperand(Position, FirstLane());
    B.Insert(Copy);
    if (Result)
      Result->addIncoming(Copy, End->getParent());
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

void makeScalarOffsetsUniform(Module &M) {
  for (Function &F : M) {
    StringRef Name = F.getName();
    if (!Name.starts_with("llvm.amdgcn.raw.") && !Name.starts_with("llvm.amdgcn.struct."))
      continue;
    // The cache policy comes last, after a format or an offset if there is one.
    unsigned Following = Name.contains("tbuffer") || Name.contains(".lds") ? 2 : 1;
    for (User *U : to_vector(F.users()))
      splitByOffset(cast<CallInst>(*U), F.arg_size() - 1 - Following);
  }
}

} // namespace wavesel::graphics
