// Times instruction selection within a compilation, by LLVM's time trace.

#ifndef WAVESEL_BENCH_RUN_SELECTIONTIME_H
#define WAVESEL_BENCH_RUN_SELECTIONTIME_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

namespace wavesel::bench {

/// The time that \p Compile spends from the IRTranslator or the DAG's selector to the end of
/// finalize-isel, and in wavesel's passes wherever they stand.
std::chrono::microseconds timeSelection(llvm::function_ref<void()> Compile);

} // namespace wavesel::bench

#endif
