// Calls that the IRTranslator refuses or gets wrong: tail calls through a pointer or with an
// argument in several preserved registers, and whole-wave calls with a large result.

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

/// Gives `call.whole.wave` its callee's convention. By C's, a result of more than 32 words would be
/// looked for in memory.
void disguiseWholeWaveCall(llvm::CallInst &Call, const llvm::TargetMachine &TM, Disguises &Log);

} // namespace wavesel

#endif
