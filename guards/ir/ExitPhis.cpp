// The wavesel-guard-exit-phis pass. Where a loop's exits meet, LLVM takes a phi for uniform unless
// an input is computed in the loop, although lanes may leave by different exits. The atomic
// optimizer then uses one lane's operand for all. This passes such inputs through the loop.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

bool mayBeCombined(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->mayWriteToMemory() &&
                    Call->getCalledFunction()->getName().contains(".buffer.atomic.")
              : isa<AtomicRMWInst>(I);
}

bool passThroughLoops(PHINode &Phi, const CycleInfo &Cycles) {
  bool Changed = false;
  for (BasicBlock *From : Phi.blocks()) {
    const Cycle *Left = Cycles.getCycle(From);
    if (!Left || Left->contains(Phi.getParent()))
      continue;
    Value *Input = Phi.getIncomingValueForBlock(From);
    if (auto *Def = dyn_cast<Instruction>(Input); Def && Left->contains(Def->getParent()))
      continue;
    Phi.setIncomingValueForBlock(From,
                                 new FreezeInst(Input, "", From->getTerminator()->getIterator()));
    Changed = true;
  }
  return Changed;
}

bool mend(Function &F) {
  if (F.size() == 1 || none_of(instructions(F), mayBeCombined))
    return false;
  CycleInfo Cycles;
  Cycles.compute(F);
  bool Changed = false;
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      Changed |= !Phi.hasConstantOrUndefValue() && passThroughLoops(Phi, Cycles);
  return Changed;
}

using GuardExitPhisPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardExitPhisPass> Registration("wavesel-guard-exit-phis", "wavesel exit phi guard");

} // namespace

Pass *wavesel::createGuardExitPhisPass() { return new GuardExitPhisPass; }
