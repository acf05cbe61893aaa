// Inline assembly, of which the IRTranslator takes only the plainest forms.

#ifndef WAVESEL_LEGALIZER_IR_ASSEMBLY_INLINEASM_H
#define WAVESEL_LEGALIZER_IR_ASSEMBLY_INLINEASM_H

#include "llvm/IR/Instructions.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace wavesel {

/// Settles which operands are in VGPRs or are lane masks. That decides which results are divergent,
/// so it comes before any pass that asks.
bool placeAsmOperands(llvm::Function &F, const llvm::TargetMachine &TM);

/// Replaces \p Call, if need be, by one whose operands are whole registers or plain integers.
bool simplifyAsm(llvm::CallInst &Call);

/// Replaces an `asm goto` by assembly that reports where it would have gone, and a switch on that.
void expandAsmGoto(llvm::CallBrInst &Goto);

} // namespace wavesel

#endif
