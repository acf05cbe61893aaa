// Inline assembly, of which the IRTranslator takes only the plainest forms.

#ifndef WAVESEL_LEGALIZER_INLINEASM_H
#define WAVESEL_LEGALIZER_INLINEASM_H

#include "llvm/IR/Instructions.h"

namespace wavesel {

/// Replaces \p Call, if need be, by one whose operands are whole registers or plain integers.
bool simplifyAsm(llvm::CallInst &Call);

/// Replaces an `asm goto` by assembly that reports where it would have gone, and a switch on that.
void expandAsmGoto(llvm::CallBrInst &Goto);

} // namespace wavesel

#endif
