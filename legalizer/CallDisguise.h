// Tail calls through a pointer, which the IRTranslator refuses lest the pointer be divergent.

#ifndef WAVESEL_LEGALIZER_CALLDISGUISE_H
#define WAVESEL_LEGALIZER_CALLDISGUISE_H

#include "legalizer/Disguises.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// Shows each `musttail` call through a uniform pointer as a recursive one, just after a fake use
/// of the pointer. prepareTailCall puts the two together again.
void disguiseTailCalls(llvm::ArrayRef<llvm::CallInst *> Calls, const llvm::TargetMachine &TM,
                       Disguises &Log);

} // namespace wavesel

#endif
