// Constrained floating point, most of which the IRTranslator refuses.

#ifndef WAVESEL_LEGALIZER_IR_CONSTRAINED_H
#define WAVESEL_LEGALIZER_IR_CONSTRAINED_H

namespace llvm {
class Function;
} // namespace llvm

namespace wavesel {

/// Rewrites each constrained operation as the plain one between fences, which keep it from being
/// folded, shared or moved past a change of mode. No IR optimization may follow.
bool relaxConstrained(llvm::Function &F);

} // namespace wavesel

#endif
