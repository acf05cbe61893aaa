// Lists the signatures to try, from LLVM's table of intrinsics.

#ifndef WAVESEL_TEST_WALK_SIGNATURES_H
#define WAVESEL_TEST_WALK_SIGNATURES_H

#include "test/walk/Hints.h"

#include "llvm/IR/Intrinsics.h"

#include <vector>

namespace llvm {
class Regex;
} // namespace llvm

namespace wavesel::walk {

/// It belongs to no LLVMContext, since each case has its own.
struct Signature {
  llvm::Intrinsic::ID Id;
  const Hint *Hints;
  llvm::SmallVector<llvm::StringRef, 4> Overloads;

  /// The intrinsic's name, without "llvm." and "amdgcn.".
  llvm::StringRef family() const;
  /// The same with the overloaded types.
  std::string name() const;
  llvm::Function *declare(llvm::Module &M) const;
};

/// The signatures of the generic and AMDGPU intrinsics whose family matches. \p Skipped gets those
/// families that take metadata, tokens or other operands that no case can supply.
std::vector<Signature> listSignatures(const llvm::Regex &Families,
                                      llvm::SmallVectorImpl<llvm::StringRef> &Skipped);

} // namespace wavesel::walk

#endif
