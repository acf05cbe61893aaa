// The passes that exist only because one of LLVM's has a fault.

#ifndef WAVESEL_GUARDS_GUARDS_H
#define WAVESEL_GUARDS_GUARDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Pass;
class PassBuilder;
} // namespace llvm

namespace wavesel {

struct Guard {
  enum Sides : uint8_t { Before, After, LeavesOut };
  llvm::Pass *(*Create)(); ///< Null if LLVM's pass is only left out.
  Sides Side;
  llvm::StringLiteral Anchor; ///< The argument of LLVM's pass. The guard is beside every run of it.
  llvm::StringLiteral Fault;
  llvm::StringLiteral Reproducer;    ///< Under `test/`. It goes wrong without the guard.
  llvm::StringLiteral Upstream = ""; ///< LLVM's issue or pull request, if one is known.
};

/// Guards on the same side of one anchor run in this order.
llvm::ArrayRef<Guard> guards();

/// For a host that optimizes the IR before wavesel compiles it.
void guardOptimizer(llvm::PassBuilder &Builder);

} // namespace wavesel

#endif
