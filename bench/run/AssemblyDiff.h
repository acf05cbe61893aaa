// Shows one function's assembly by the DAG beside wavesel's.

#ifndef WAVESEL_BENCH_RUN_ASSEMBLYDIFF_H
#define WAVESEL_BENCH_RUN_ASSEMBLYDIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace wavesel::bench {

/// The files that define the function. If none does, the error has the nearest names.
llvm::Expected<std::vector<std::string>> filesDefining(llvm::StringRef Function,
                                                       llvm::ArrayRef<std::string> Files);

/// Takes the assembly of whole files.
llvm::Error printDiff(llvm::raw_ostream &OS, llvm::StringRef Function, llvm::StringRef OfDag,
                      llvm::StringRef OfWavesel);

} // namespace wavesel::bench

#endif
