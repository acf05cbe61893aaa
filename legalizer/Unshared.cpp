// Turns off the IRTranslator's search for equal instructions, which is a third of its time. The
// legalizer shares them anyway, and LLVM's own switch for this is global.

#include "legalizer/Passes.h"

#include "llvm/CodeGen/GlobalISel/CSEInfo.h"

using namespace llvm;

namespace {

/// Stands in for LLVM's analysis, which keeps the first configuration that it is given.
struct UnsharedPass : GISelCSEAnalysisWrapperPass {
  StringRef getPassName() const override { return "wavesel translator set-up"; }
  bool runOnMachineFunction(MachineFunction &MF) override {
    GISelCSEAnalysisWrapperPass::runOnMachineFunction(MF);
    getCSEWrapper().get(std::make_unique<CSEConfigBase>());
    return false;
  }
};

} // namespace

Pass *wavesel::createUnsharedPass() { return new UnsharedPass; }
