// Calls that the IRTranslator refuses or gets wrong.

#ifndef WAVESEL_LEGALIZER_IR_CALLS_CALLDISGUISE_H
#define WAVESEL_LEGALIZER_IR_CALLS_CALLDISGUISE_H

#include "gisel/target/Gpu.h"
#include "legalizer/ir/calls/Disguises.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// Whether \p Call passes its arguments by a calling convention.
inline bool isRealCall(const CallBase &Call) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  return ID ? ID == Intrinsic::amdgcn_cs_chain || ID == Intrinsic::amdgcn_call_whole_wave
            : !Call.isInlineAsm();
}

/// \p Calls are a function's real ones. A `musttail` call through a uniform pointer is shown as a
/// recursive one, just after a fake use of the pointer. prepareTailCall puts the two together
/// again.
void disguiseCalls(ArrayRef<CallInst *> Calls, const TargetMachine &TM, const Gpu &G,
                   Disguises &Log);

} // namespace wavesel

#endif
