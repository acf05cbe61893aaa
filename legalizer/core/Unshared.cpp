// Turns off the IRTranslator's search for equal instructions, which is a third of its time. The
// legalizer shares them anyway, and LLVM's own switch for this is global.

#include "legalizer/Passes.h"

#include "llvm/CodeGen/GlobalISel/CSEInfo.h"

using namespace llvm;

namespace {

/// LLVM's analysis keeps the first configuration that it is given.
struct UnsharedPass : MachineFunctionPass {
  static char ID;
  UnsharedPass() : MachineFunctionPass(ID) {}
  StringRef getPassName() const override { return "wavesel translator set-up"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GISelCSEAnalysisWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &) override {
    getAnalysis<GISelCSEAnalysisWrapperPass>().getCSEWrapper().get(
        std::make_unique<CSEConfigBase>());
    return false;
  }
};

char UnsharedPass::ID;

} // namespace

Pass *wavesel::createUnsharedPass() { return new UnsharedPass; }
