// LLVM's code generation pipeline, with wavesel in place of the stock GlobalISel passes.

#ifndef WAVESEL_DRIVER_PIPELINE_H
#define WAVESEL_DRIVER_PIPELINE_H

#include "gisel/Settings.h"

#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class TargetMachine;
class raw_pwrite_stream;
} // namespace llvm

namespace wavesel {

/// Whether `-global-isel`, or failing that \p TM, asks for GlobalISel.
bool isGlobalISelOn(const llvm::TargetMachine &TM);

/// Compiles \p M with wavesel. GlobalISel must be on.
llvm::Error generateCode(llvm::Module &M, llvm::TargetMachine &TM, llvm::CodeGenFileType Type,
                         llvm::raw_pwrite_stream &OS, const Settings &S = Settings::fromFlags());

/// The same with LLVM's own selector, for comparison.
llvm::Error generateStockCode(llvm::Module &M, llvm::TargetMachine &TM, llvm::CodeGenFileType Type,
                              llvm::raw_pwrite_stream &OS);

} // namespace wavesel

#endif
