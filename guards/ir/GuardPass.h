// The pass round a guard on IR that needs no analysis and keeps the blocks as they are.

#ifndef WAVESEL_GUARDS_IR_GUARDPASS_H
#define WAVESEL_GUARDS_IR_GUARDPASS_H

#include "llvm/Pass.h"

namespace wavesel {

/// Bounds the search for an address's object: in unreachable code one may be computed from itself.
constexpr unsigned MaxLookup = 1 << 16;

/// \p Mend says whether it changed the function.
template <bool (*Mend)(llvm::Function &)> struct IrGuardPass : llvm::FunctionPass {
  static inline char ID;
  IrGuardPass() : FunctionPass(ID) {}

  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override { AU.setPreservesCFG(); }
  bool runOnFunction(llvm::Function &F) override { return Mend(F); }
};

} // namespace wavesel

#endif
