// Inline assembly with operands of 128 bits, which the IRTranslator takes only as vectors.

#ifndef WAVESEL_LEGALIZER_WIDEASM_H
#define WAVESEL_LEGALIZER_WIDEASM_H

namespace llvm {
class CallInst;
} // namespace llvm

namespace wavesel {

/// Replaces \p Call by one with four words for each such integer or pointer, if it has any.
bool retypeWideOperands(llvm::CallInst &Call);

} // namespace wavesel

#endif
