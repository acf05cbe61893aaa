// What LLVM's own passes would end the process for, found before they run.

#ifndef WAVESEL_DRIVER_REFUSALS_H
#define WAVESEL_DRIVER_REFUSALS_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace wavesel {

/// The IRTranslator crashes on a misspelt one.
llvm::Error checkIntrinsics(const llvm::Module &M);

/// Fails for IR that is invalid, or valid only for other targets. It looks at every instruction.
llvm::Error checkInput(llvm::Module &M);

} // namespace wavesel

#endif
