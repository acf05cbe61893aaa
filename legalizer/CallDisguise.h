// Tail calls that the IRTranslator refuses: through a pointer, lest it be divergent, and with an
// argument in several preserved registers.

#ifndef WAVESEL_LEGALIZER_CALLDISGUISE_H
#define WAVESEL_LEGALIZER_CALLDISGUISE_H

#include "legalizer/Disguises.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// Shows each `musttail` call through a uniform pointer as a recursive one, just after a fake use
/// of the pointer. prepareTailCall puts the two together again. An amdgpu_gfx call is shown
/// without the `inreg` arguments that it hands on.
void disguiseTailCalls(llvm::ArrayRef<llvm::CallInst *> Calls, const llvm::TargetMachine &TM,
                       Disguises &Log);

} // namespace wavesel

#endif
