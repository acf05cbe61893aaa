// Turns the diagnostics of one compilation into its result.

#ifndef WAVESEL_DRIVER_DIAGNOSTICS_H
#define WAVESEL_DRIVER_DIAGNOSTICS_H

#include "wavesel/Compiler.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace wavesel {

/// Calls \p Run. Warnings and fallbacks go into \p Result, and errors are returned.
llvm::Error collectDiagnostics(llvm::LLVMContext &Context, Output &Result,
                               llvm::function_ref<void()> Run);

} // namespace wavesel

#endif
