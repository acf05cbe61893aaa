// The wavesel-guard-multisample pass. LLVM merges loads of a pixel's samples without comparing
// their channels, and assumes that each gives just one element for a channel. It does compare
// their descriptors, so loads that must stay apart each get a cast of theirs, which costs nothing.

#include "guards/ir/Passes.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

bool loadsSample(Intrinsic::ID ID) {
  return ID == Intrinsic::amdgcn_image_load_2dmsaa ||
         ID == Intrinsic::amdgcn_image_load_2darraymsaa;
}

struct SampleLoad {
  IntrinsicInst &Call;

  uint64_t immediate(unsigned N) const {
    return cast<ConstantInt>(Call.getArgOperand(N))->getZExtValue();
  }
  unsigned channels() const { return immediate(0); }
  Use &descriptor() const { return Call.getArgOperandUse(Call.arg_size() - 3); }
  bool reportsFailure() const { return immediate(Call.arg_size() - 2); }
  bool isVolatile() const { return immediate(Call.arg_size() - 1) >> 31; }

  bool mayMerge() const {
    const int Count = popcount(channels() & 15);
    const auto *Vector = dyn_cast<FixedVectorType>(Call.getType());
    const bool Fits = Vector ? Count > 1 && Vector->getNumElements() == unsigned(Count)
                             : Count == 1 && !Call.getType()->isStructTy();
    return Fits && !reportsFailure() && !isVolatile();
  }

  Value *castDescriptor() const {
    return new BitCastInst(descriptor(), descriptor()->getType(), "", Call.getIterator());
  }
};

bool separate(BasicBlock &BB) {
  SmallDenseMap<std::pair<Value *, unsigned>, Value *> Casts;
  bool Changed = false;
  for (Instruction &I : BB) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || !loadsSample(Call->getIntrinsicID()))
      continue;
    const SampleLoad Load{*Call};
    Value *Own = nullptr;
    Value *&Cast = Load.mayMerge() ? Casts[{Load.descriptor(), Load.channels()}] : Own;
    if (!Cast)
      Cast = Load.castDescriptor();
    Load.descriptor() = Cast;
    Changed = true;
  }
  return Changed;
}

struct GuardMultisamplePass : FunctionPass {
  static char ID;
  bool IsNeeded = false;
  GuardMultisamplePass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesCFG(); }

  bool doInitialization(Module &M) override {
    IsNeeded = any_of(M, [](const Function &F) { return loadsSample(F.getIntrinsicID()); });
    return false;
  }
  bool runOnFunction(Function &F) override {
    bool Changed = false;
    if (IsNeeded)
      for (BasicBlock &BB : F)
        Changed |= separate(BB);
    return Changed;
  }
};

char GuardMultisamplePass::ID;
RegisterPass<GuardMultisamplePass> Registration("wavesel-guard-multisample",
                                                "wavesel multisample guard");

} // namespace

Pass *wavesel::createGuardMultisamplePass() { return new GuardMultisamplePass; }
