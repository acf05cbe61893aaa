// The wavesel-guard-earlier-trips pass. To find whether a load is fit for the scalar cache, LLVM
// searches for stores on the far side of each barrier, fence and atomic. It then compares addresses
// as if they were from the same trip of a loop. This takes the mark off a load that may read what
// an earlier trip wrote.

#include "guards/ir/Passes.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

/// Alias analysis takes these for writes to all memory.
bool onlyOrders(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->mayWriteToMemory() &&
           none_of(Call->args(), [](const Value *V) { return V->getType()->isPtrOrPtrVectorTy(); });
  return isa<FenceInst>(I);
}

bool mayWrite(BatchAAResults &Aliases, const Instruction &I, const MemoryLocation &Place) {
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return !Aliases.isNoAlias(MemoryLocation::get(&I), Place);
  return isModSet(Aliases.getModRefInfo(&I, Place));
}

struct GuardEarlierTripsPass : FunctionPass {
  static inline char ID;
  GuardEarlierTripsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    const unsigned Mark = F.getContext().getMDKindID("amdgpu.noclobber");
    SmallVector<Instruction *> Loads, Writes;
    bool SearchResumes = false;
    for (Instruction &I : instructions(F)) {
      const bool OnlyOrders = onlyOrders(I);
      SearchResumes |= OnlyOrders || I.isAtomic();
      if (isa<LoadInst>(I)) {
        if (I.hasMetadata(Mark))
          Loads.push_back(&I);
      } else if (!OnlyOrders && I.mayWriteToMemory()) {
        Writes.push_back(&I);
      }
    }
    if (!SearchResumes || Loads.empty() || F.size() == 1)
      return false;

    CycleInfo Cycles;
    Cycles.compute(F);
    erase_if(Writes, [&](const Instruction *I) { return !Cycles.getCycle(I->getParent()); });
    // Past this many questions, the answer is taken to be yes.
    const bool IsTooMuch = Writes.size() * Loads.size() > 1 << 16;
    BatchAAResults Aliases(getAnalysis<AAResultsWrapperPass>().getAAResults());
    Aliases.enableCrossIterationMode();
    bool Changed = false;
    for (Instruction *Load : Loads) {
      // An argument or a variable is the same in every trip.
      if (!isa<Instruction>(getLoadStorePointerOperand(Load)))
        continue;
      const MemoryLocation Place = MemoryLocation::get(Load);
      const auto Hits = [&](const Instruction *Write) {
        return mayWrite(Aliases, *Write, Place) && isPotentiallyReachable(Write, Load);
      };
      if (IsTooMuch || any_of(Writes, Hits)) {
        Load->setMetadata(Mark, nullptr);
        Changed = true;
      }
    }
    return Changed;
  }
};

RegisterPass<GuardEarlierTripsPass> Registration("wavesel-guard-earlier-trips",
                                                 "wavesel earlier trip guard");

} // namespace

Pass *wavesel::createGuardEarlierTripsPass() { return new GuardEarlierTripsPass; }
