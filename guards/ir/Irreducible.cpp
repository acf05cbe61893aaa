// The wavesel-guard-irreducible pass. LLVM's fix-irreducible loses edges and the inputs of phis.
// This gives every cycle a single entry first, which leaves it nothing to do.

#include "guards/ir/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace {

/// A new header for a cycle. Edges end here instead of at an entry, and a chain of branches sends
/// each on to where it was going. A block outside the cycle dominates all of its entries or none,
/// and one inside dominates no other entry, so only the entries' phis have to change.
class Gate {
  SmallVector<BasicBlock *, 4> Entries;
  /// For each block that now jumps here, the entries that it meant.
  SmallMapVector<BasicBlock *, SmallVector<BasicBlock *, 2>, 8> Jumps;
  BasicBlock *Header;

  /// Whether a lane that comes from \p From is on its way to \p Entry.
  Value *isBoundFor(BasicBlock &From, BasicBlock &Entry) {
    IRBuilder<> B(From.getTerminator());
    const ArrayRef<BasicBlock *> Meant = Jumps[&From];
    // The chain asks in the order of `Meant`, so the last needs no test.
    if (Meant.size() == 1 || Meant.front() != &Entry)
      return B.getInt1(is_contained(Meant, &Entry));
    auto *Branch = cast<BranchInst>(From.getTerminator());
    return Branch->getSuccessor(0) == &Entry ? Branch->getCondition()
                                             : B.CreateNot(Branch->getCondition());
  }

  PHINode *merge(Type *Ty, const Twine &Name, function_ref<Value *(BasicBlock &)> Input) {
    PHINode *Phi = PHINode::Create(Ty, Jumps.size(), Name, Header->getFirstNonPHIIt());
    for (BasicBlock *From : Jumps.keys())
      Phi->addIncoming(Input(*From), From);
    return Phi;
  }

  void movePhis(BasicBlock &Entry, BasicBlock &Link) {
    for (PHINode &Phi : make_early_inc_range(Entry.phis())) {
      PHINode *Moved = merge(Phi.getType(), Phi.getName(), [&](BasicBlock &From) -> Value * {
        if (!is_contained(Jumps[&From], &Entry))
          return PoisonValue::get(Phi.getType());
        return Phi.removeIncomingValue(&From, /*DeletePHIIfEmpty=*/false);
      });
      Phi.addIncoming(Moved, &Link);
    }
  }

  /// Edges within the cycle stay, unless they lead to its old header. They form the inner cycles.
  void collectJumps(const Cycle &C, BasicBlock &Entry) {
    for (BasicBlock *From : SmallSetVector<BasicBlock *, 8>(from_range, predecessors(&Entry))) {
      if (&Entry != C.getHeader() && C.contains(From))
        continue;
      if (!isa<BranchInst>(From->getTerminator()) || count(successors(From), &Entry) > 1)
        From = SplitBlockPredecessors(&Entry, From, ".edge");
      Jumps[From].push_back(&Entry);
    }
  }

  void redirectJumps() {
    for (const auto &[From, Meant] : Jumps)
      if (Meant.size() == 1)
        From->getTerminator()->replaceSuccessorWith(Meant.front(), Header);
      else
        ReplaceInstWithInst(From->getTerminator(), BranchInst::Create(Header));
  }

public:
  explicit Gate(const Cycle &C)
      : Entries(C.entries()),
        Header(BasicBlock::Create(C.getHeader()->getContext(), "gate", C.getHeader()->getParent(),
                                  C.getHeader())) {
    for (BasicBlock *Entry : Entries)
      collectJumps(C, *Entry);
  }

  void build() {
    IRBuilder<> B(Header);
    // Phis are put before it.
    B.SetInsertPoint(B.CreateUnreachable());
    for (BasicBlock *Entry : drop_end(Entries)) {
      BasicBlock *Link = B.GetInsertBlock(), *Next = Entries.back();
      Value *Taken = merge(B.getInt1Ty(), "to." + Entry->getName(),
                           [&](BasicBlock &From) { return isBoundFor(From, *Entry); });
      movePhis(*Entry, *Link);
      if (Entry == Entries.end()[-2]) {
        movePhis(*Next, *Link);
      } else {
        Next = BasicBlock::Create(B.getContext(), "gate", Link->getParent(), Link->getNextNode());
        B.SetInsertPoint(new UnreachableInst(B.getContext(), Next));
      }
      ReplaceInstWithInst(Link->getTerminator(), BranchInst::Create(Entry, Next, Taken));
    }
    redirectJumps();
    for (BasicBlock *Entry : Entries)
      if (Entry->getSinglePredecessor())
        FoldSingleEntryPHINodes(Entry);
  }
};

/// The irreducible cycles that lie in no other such. No two share a block.
SmallVector<const Cycle *> outermostIrreducible(const CycleInfo &Cycles) {
  SmallVector<const Cycle *> Found, Work(Cycles.toplevel_cycles());
  while (!Work.empty())
    if (const Cycle *C = Work.pop_back_val(); C->isReducible())
      append_range(Work, C->children());
    else
      Found.push_back(C);
  return Found;
}

struct GuardIrreduciblePass : FunctionPass {
  static char ID;
  GuardIrreduciblePass() : FunctionPass(ID) {}
  /// fix-irreducible needs both too, so they are computed once.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<DominatorTreeWrapperPass>().addPreserved<DominatorTreeWrapperPass>();
    AU.addRequired<CycleInfoWrapperPass>().addPreserved<CycleInfoWrapperPass>();
  }

  bool runOnFunction(Function &F) override {
    CycleInfo &Cycles = getAnalysis<CycleInfoWrapperPass>().getResult();
    bool Changed = false;
    for (SmallVector<const Cycle *> Found; !(Found = outermostIrreducible(Cycles)).empty();) {
      for (const Cycle *C : Found)
        Gate(*C).build();
      Cycles.clear();
      Cycles.compute(F);
      Changed = true;
    }
    if (Changed)
      getAnalysis<DominatorTreeWrapperPass>().getDomTree().recalculate(F);
    return Changed;
  }
};

char GuardIrreduciblePass::ID;
RegisterPass<GuardIrreduciblePass> Registration("wavesel-guard-irreducible",
                                                "wavesel irreducible cycle guard");

} // namespace

Pass *wavesel::createGuardIrreduciblePass() { return new GuardIrreduciblePass; }
