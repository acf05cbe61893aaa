// The wavesel-hide-atomics and wavesel-show-atomics passes. LLVM's atomic optimizer adds up the
// operands of a wave's float atomics first, which can give a total that no order of them gives.
// Unless the program allows that, they pass for exchanges while it runs. A minimum or a maximum is
// the same in any order, so those are still combined.

#include "gisel/StandIns.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace {

/// The metadata that says what an exchange stands for.
constexpr struct {
  AtomicRMWInst::BinOp Operation;
  StringLiteral Mark;
} Hidden[] = {{AtomicRMWInst::FAdd, wavesel::HiddenFadd},
              {AtomicRMWInst::FSub, wavesel::HiddenFsub}};

bool mayRegroup(const AtomicRMWInst &Atomic) {
  auto IsOn = [&](StringRef Name) {
    return Atomic.getFunction()->getFnAttribute(Name).getValueAsString() == "true";
  };
  // Of the metadata on atomics, only this comes from -munsafe-fp-atomics and not by default.
  if (Atomic.hasMetadata("amdgpu.ignore.denormal.mode") || IsOn("amdgpu-unsafe-fp-atomics"))
    return true;
  // An atomic has no fast-math flags. These three are what -ffast-math leaves on its function.
  if (IsOn("unsafe-fp-math") ||
      (IsOn("no-infs-fp-math") && IsOn("no-nans-fp-math") && IsOn("no-signed-zeros-fp-math")))
    return true;
  const cl::Option *Flag = cl::getRegisteredOptions().lookup("amdgpu-atomic-optimizer-strategy");
  return Flag && Flag->getNumOccurrences();
}

bool hide(AtomicRMWInst &Atomic) {
  bool WasForged = false;
  for (const auto &[Operation, Mark] : Hidden)
    if (Atomic.hasMetadata(Mark)) {
      Atomic.setMetadata(Mark, nullptr);
      WasForged = true;
    }
  for (const auto &[Operation, Mark] : Hidden)
    if (Atomic.getOperation() == Operation && !Atomic.getType()->isVectorTy() &&
        !mayRegroup(Atomic)) {
      Atomic.setOperation(AtomicRMWInst::Xchg);
      Atomic.setMetadata(Mark, MDNode::get(Atomic.getContext(), {}));
      return true;
    }
  return WasForged;
}

bool show(AtomicRMWInst &Atomic) {
  for (const auto &[Operation, Mark] : Hidden)
    if (Atomic.getOperation() == AtomicRMWInst::Xchg && Atomic.hasMetadata(Mark)) {
      Atomic.setOperation(Operation);
      Atomic.setMetadata(Mark, nullptr);
      return true;
    }
  return false;
}

template <bool (*Rewrite)(AtomicRMWInst &)> struct AtomicsPass : FunctionPass {
  static inline char ID;
  AtomicsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesAll(); }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : instructions(F))
      if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
        Changed |= Rewrite(*Atomic);
    return Changed;
  }
};

RegisterPass<AtomicsPass<hide>> HideRegistration("wavesel-hide-atomics",
                                                 "wavesel float atomic guard");
RegisterPass<AtomicsPass<show>> ShowRegistration("wavesel-show-atomics",
                                                 "wavesel end of float atomic guard");

} // namespace

Pass *wavesel::createHideAtomicsPass() { return new AtomicsPass<hide>; }
Pass *wavesel::createShowAtomicsPass() { return new AtomicsPass<show>; }
