// The wavesel-guard-bfloat pass. LLVM expands the conversion of an integer of more than 64 bits by
// way of float, which rounds twice. This runs before it, and makes the first rounding exact.

#include "legalizer/Bfloat.h"
#include "legalizer/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

struct GuardBfloatPass : FunctionPass {
  static char ID;
  GuardBfloatPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesCFG(); }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isa<SIToFPInst, UIToFPInst>(I) && wavesel::isBfloat(&I) &&
          I.getOperand(0)->getType()->getScalarSizeInBits() > 64) {
        wavesel::lowerBfloat(I, /*GpuRounds=*/true);
        Changed = true;
      }
    return Changed;
  }
};

char GuardBfloatPass::ID;
RegisterPass<GuardBfloatPass> Registration("wavesel-guard-bfloat", "wavesel bfloat guard");

} // namespace

Pass *wavesel::createGuardBfloatPass() { return new GuardBfloatPass; }
