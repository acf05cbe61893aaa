// The wavesel-guard-local-arrays pass. To move an array to LDS outside HSA, promote-alloca reads
// the workgroup's size, which PAL does not give a kernel. This turns the pass off for those.

#include "guards/ir/Passes.h"

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

struct GuardLocalArraysPass : FunctionPass {
  static char ID;
  GuardLocalArraysPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    if (TM.getTargetTriple().getOS() != Triple::AMDPAL || !F.hasKernelCallingConv() ||
        none_of(F.getEntryBlock(), IsaPred<AllocaInst>))
      return false;
    const Attribute Own = F.getFnAttribute("target-features");
    const StringRef Features = Own.isValid() ? Own.getValueAsString() : TM.getTargetFeatureString();
    F.addFnAttr("target-features", (Features + ",-promote-alloca").str());
    return true;
  }
};

char GuardLocalArraysPass::ID;
RegisterPass<GuardLocalArraysPass> Registration("wavesel-guard-local-arrays",
                                                "wavesel local array guard");

} // namespace

Pass *wavesel::createGuardLocalArraysPass() { return new GuardLocalArraysPass; }
