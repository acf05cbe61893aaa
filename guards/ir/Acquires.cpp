// The wavesel-guard-acquires pass. LLVM marks a load as fit for the scalar cache if no store of the
// kernel's comes before it. But after an acquire it must also see what other waves have stored, and
// no acquire refreshes that cache. This takes the mark off such loads.

#include "guards/ir/Passes.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

using Instructions = SmallVector<Instruction *>;

AtomicOrdering orderingOf(const Instruction &I) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I)) {
    constexpr StringLiteral Spaces = "amdgpu-synchronize-as";
    const MMRAMetadata Tags(I);
    const bool SparesGlobal = Tags.hasTag(Spaces, "local") && !Tags.hasTag(Spaces, "global");
    return SparesGlobal ? AtomicOrdering::NotAtomic : Fence->getOrdering();
  }
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getOrdering();
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap->getMergedOrdering();
  return cast<AtomicRMWInst>(I).getOrdering();
}

/// A callee may take a lock although it touches only its arguments.
bool mayHideAtomics(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !Call->getIntrinsicID() && !Call->isInlineAsm() && Call->mayWriteToMemory() &&
         !Call->hasFnAttr(Attribute::NoSync);
}

/// Whether only this kernel's own waves can have released what \p I acquires.
bool staysInWorkgroup(const Instruction &I) {
  const SyncScope::ID Scope = getAtomicSyncScopeID(&I).value_or(SyncScope::System);
  const StringRef Name = I.getContext().getSyncScopeName(Scope).value_or("");
  return Name.starts_with("workgroup") || Name.starts_with("wavefront") ||
         Name.starts_with("singlethread");
}

/// The instructions that can run after one of \p Seeds, or before one.
template <bool Forward> SmallPtrSet<Instruction *, 32> reachedFrom(Instructions Seeds) {
  SmallPtrSet<Instruction *, 32> Reached;
  auto Reach = [&](Instruction *I) {
    if (Reached.insert(I).second)
      Seeds.push_back(I);
  };
  while (!Seeds.empty()) {
    Instruction *I = Seeds.pop_back_val();
    if (Instruction *Next = Forward ? I->getNextNode() : I->getPrevNode())
      Reach(Next);
    else if (Forward)
      for_each(successors(I->getParent()), [&](BasicBlock *BB) { Reach(&BB->front()); });
    else
      for_each(predecessors(I->getParent()), [&](BasicBlock *BB) { Reach(&BB->back()); });
  }
  return Reached;
}

/// Alias analysis takes every fence, barrier and ordered access for a write to all memory.
bool mayWrite(AAResults &Aliases, const Instruction &I, const MemoryLocation &Place) {
  if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return !Aliases.isNoAlias(MemoryLocation::get(&I), Place);
  return isModSet(Aliases.getModRefInfo(&I, Place));
}

bool writesMemory(const Instruction &I) {
  // An intrinsic writes through a pointer or a descriptor.
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->mayWriteToMemory() && any_of(Call->args(), [](const Value *V) {
             return V->getType()->isPointerTy() || V->getType()->isVectorTy();
           });
  return I.mayWriteToMemory() && !isa<FenceInst, LoadInst>(I);
}

struct GuardAcquiresPass : FunctionPass {
  static char ID;
  GuardAcquiresPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    const unsigned Mark = F.getContext().getMDKindID("amdgpu.noclobber");
    Instructions Loads, Near, Far, Releases;
    for (Instruction &I : instructions(F)) {
      if (isa<LoadInst>(I) && I.hasMetadata(Mark))
        Loads.push_back(&I);
      const AtomicOrdering Order = I.isAtomic()        ? orderingOf(I)
                                   : mayHideAtomics(I) ? AtomicOrdering::AcquireRelease
                                                       : AtomicOrdering::NotAtomic;
      if (isAcquireOrStronger(Order) && !isa<StoreInst>(I))
        (staysInWorkgroup(I) ? Near : Far).push_back(&I);
      if (isReleaseOrStronger(Order))
        Releases.push_back(&I);
    }
    if (Loads.empty() || (Near.empty() && Far.empty()))
      return false;

    const auto AfterFar = reachedFrom<true>(Far), AfterNear = reachedFrom<true>(Near);
    auto Published = reachedFrom<false>(Releases);
    Published.insert_range(Releases);
    const Instructions Writes(
        make_filter_range(Published, [](const Instruction *I) { return writesMemory(*I); }));
    // Past this many questions, the answer is taken to be yes.
    const bool IsTooMuch = Writes.size() * Loads.size() > 1 << 16;
    AAResults &Aliases = getAnalysis<AAResultsWrapperPass>().getAAResults();
    bool Changed = false;
    for (Instruction *Load : Loads) {
      const MemoryLocation Place = MemoryLocation::get(Load);
      auto Hits = [&](const Instruction *Write) { return mayWrite(Aliases, *Write, Place); };
      if (AfterFar.contains(Load) ||
          (AfterNear.contains(Load) && (IsTooMuch || any_of(Writes, Hits)))) {
        Load->setMetadata(Mark, nullptr);
        Changed = true;
      }
    }
    return Changed;
  }
};

char GuardAcquiresPass::ID;
RegisterPass<GuardAcquiresPass> Registration("wavesel-guard-acquires", "wavesel acquire guard");

} // namespace

Pass *wavesel::createGuardAcquiresPass() { return new GuardAcquiresPass; }
