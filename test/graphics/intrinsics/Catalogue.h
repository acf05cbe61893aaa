// The intrinsics that are checked, and the families that write their cases.

#ifndef WAVESEL_TEST_GRAPHICS_INTRINSICS_CATALOGUE_H
#define WAVESEL_TEST_GRAPHICS_INTRINSICS_CATALOGUE_H

#include "test/graphics/intrinsics/Writer.h"

#include "llvm/Support/Error.h"

namespace wavesel::graphics {

struct Entry {
  /// Without "llvm.amdgcn.".
  llvm::StringRef Intrinsic;
  void (*Write)(Writer &);
  /// How many cases it gets in a round: more where one name stands for many forms.
  unsigned Weight;
};

/// Walks LLVM's table. It is an error if that has a buffer or image intrinsic of no known family.
llvm::Expected<std::vector<Entry>> listIntrinsics(const sim::Gpu &Target, unsigned Lanes);

void writeBufferAccess(Writer &W);
void writeScalarBufferLoad(Writer &W);
void writeImageAccess(Writer &W);
bool hasPattern(llvm::StringRef Intrinsic);
void writePattern(Writer &W);

} // namespace wavesel::graphics

#endif
