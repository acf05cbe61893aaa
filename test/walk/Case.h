// One kernel that calls one signature with one mix of operands.

#ifndef WAVESEL_TEST_WALK_CASE_H
#define WAVESEL_TEST_WALK_CASE_H

#include "test/walk/Signatures.h"

namespace wavesel::walk {

struct Case {
  const Signature *Callee;
  /// The first four have divergent, uniform and constant operands, and results of DPP moves. The
  /// others mix these with undefined, repeated and vector-unit operands.
  unsigned Round;
  /// Whether the kernel has "amdgpu-agpr-alloc"="0".
  bool WithoutAgprs;
  /// Whether loads stand in for the constant and undefined operands, so that nothing folds.
  bool Opaque = false;

  /// For example "readlane.i16/3".
  std::string name() const;
  /// Returns false if LLVM's verifier accepts no such call.
  bool write(llvm::Module &M, uint64_t Seed) const;
};

} // namespace wavesel::walk

#endif
