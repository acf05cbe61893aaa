// The instructions of an object file, each with an estimate of the cycles that it takes to issue.

#ifndef WAVESEL_BENCH_RUN_LISTING_H
#define WAVESEL_BENCH_RUN_LISTING_H

#include "bench/report/Measurement.h"

#include "llvm/ADT/StringMap.h"

namespace wavesel::bench {

struct ListedInstruction {
  /// Within its function.
  uint64_t Offset;
  std::string Opcode;
  unsigned Cycles;
};

/// By function, without waits and scheduling hints.
using Listing = llvm::StringMap<std::vector<ListedInstruction>>;

llvm::Expected<Listing> listObject(llvm::StringRef Object, llvm::StringRef Gpu);

/// Adds each opcode's part of the static figures, and the estimated cycles.
void addStaticCycles(const Listing &Code, llvm::MutableArrayRef<FunctionFigures> Functions);

} // namespace wavesel::bench

#endif
