// The limits on the size of what one instruction works on.

#ifndef WAVESEL_LEGALIZER_IR_GUARDSIZE_H
#define WAVESEL_LEGALIZER_IR_GUARDSIZE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/DebugLoc.h"

namespace llvm {
class Pass;
class TargetMachine;
} // namespace llvm

namespace wavesel {

struct Oversized {
  /// In words, with the limit. Empty if the function is within them all.
  llvm::StringRef What;
  llvm::DebugLoc Where;
};

Oversized findOversized(const llvm::Function &F);

/// Whether the DAG gets what cannot be selected, in the pipeline that runs \p P.
bool fallsBack(const llvm::Pass &P, const llvm::TargetMachine &TM);

/// Refuses an oversized function before anything works on it, unless the DAG is to get it.
llvm::Pass *createGuardSizePass();

} // namespace wavesel

#endif
