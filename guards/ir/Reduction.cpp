// The wavesel-guard-reduction pass. LLVM folds a wave's sum, difference or xor of a constant to
// that constant, whatever the number of lanes. It folds no call that is marked `nobuiltin`.

#include "guards/ir/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

constexpr Intrinsic::ID CountLanes[] = {Intrinsic::amdgcn_wave_reduce_add,
                                        Intrinsic::amdgcn_wave_reduce_sub,
                                        Intrinsic::amdgcn_wave_reduce_xor};

struct GuardReductionPass : FunctionPass {
  static char ID;
  GuardReductionPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesAll(); }

  bool runOnFunction(Function &F) override { return wavesel::keepReductionsUnfolded(F); }
};

char GuardReductionPass::ID;
RegisterPass<GuardReductionPass> Registration("wavesel-guard-reduction", "wavesel reduction guard");

} // namespace

bool wavesel::keepReductionsUnfolded(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && is_contained(CountLanes, Call->getIntrinsicID())) {
      Call->addFnAttr(Attribute::NoBuiltin);
      Changed = true;
    }
  return Changed;
}

Pass *wavesel::createGuardReductionPass() { return new GuardReductionPass; }
