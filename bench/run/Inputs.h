// Finds and reads the files to measure, and refuses bad ones before any time is spent.

#ifndef WAVESEL_BENCH_RUN_INPUTS_H
#define WAVESEL_BENCH_RUN_INPUTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace wavesel::bench {

/// The files among \p Paths and the .ll and .bc files below its folders, less those whose names
/// match the regular expression \p Without. To find none is an error.
llvm::Expected<std::vector<std::string>> findInputs(llvm::ArrayRef<std::string> Paths,
                                                    llvm::StringRef Without);

/// Fails unless the file holds valid IR for AMDGPU.
llvm::Expected<std::unique_ptr<llvm::Module>> readInput(llvm::StringRef File,
                                                        llvm::LLVMContext &Context);

/// Fails unless the file can be read and every function in it may be compiled for all of \p Gpus.
llvm::Error checkInput(llvm::StringRef File, llvm::ArrayRef<std::string> Gpus);

} // namespace wavesel::bench

#endif
