// Intrinsics that the IRTranslator passes on as they are, or refuses.

#ifndef WAVESEL_LEGALIZER_IR_GENERICINTRINSICS_H
#define WAVESEL_LEGALIZER_IR_GENERICINTRINSICS_H

#include "llvm/IR/IntrinsicInst.h"

namespace wavesel {

/// Replaces \p Call by plain IR, if it is one of those.
bool expandIntrinsic(llvm::IntrinsicInst &Call);

} // namespace wavesel

#endif
