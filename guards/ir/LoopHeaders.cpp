// The wavesel-guard-loop-headers pass. The structurizer may nest loops that share a header, which
// LLVM's analyses take for one loop. si-annotate-control-flow then collects the lanes that leave
// the outer loop inside the inner one, and misses those that have left that. This gives each its
// own.

#include "guards/ir/Passes.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace {

/// Leaves \p Header to the innermost loop, and returns the new header of the others, if any.
BasicBlock *splitOffOuterLoops(BasicBlock &Header, DominatorTree &Tree) {
  if (!Header.hasNPredecessorsOrMore(3))
    return nullptr;
  SmallVector<BasicBlock *> Others(predecessors(&Header)), Latches;
  copy_if(Others, std::back_inserter(Latches),
          [&](const BasicBlock *From) { return Tree.dominates(&Header, From); });
  const auto Inner = find_if(Latches, [&](const BasicBlock *Latch) {
    return count_if(Latches, [&](const BasicBlock *Outer) {
             return Tree.properlyDominates(Latch, Outer);
           }) == std::ssize(Latches) - 1;
  });
  if (Latches.size() < 2 || Inner == Latches.end())
    return nullptr;
  erase(Others, *Inner);
  return SplitBlockPredecessors(&Header, Others, ".outer", &Tree);
}

struct GuardLoopHeadersPass : FunctionPass {
  static char ID;
  GuardLoopHeadersPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<DominatorTreeWrapperPass>().addPreserved<DominatorTreeWrapperPass>();
  }

  bool runOnFunction(Function &F) override {
    DominatorTree &Tree = getAnalysis<DominatorTreeWrapperPass>().getDomTree();
    bool Changed = false;
    for (BasicBlock &BB : F)
      for (BasicBlock *Header = &BB; (Header = splitOffOuterLoops(*Header, Tree));)
        Changed = true;
    return Changed;
  }
};

char GuardLoopHeadersPass::ID;
RegisterPass<GuardLoopHeadersPass> Registration("wavesel-guard-loop-headers",
                                                "wavesel loop header guard");

} // namespace

Pass *wavesel::createGuardLoopHeadersPass() { return new GuardLoopHeadersPass; }
