// The check of a module's intrinsics that comes before any pass.

#ifndef WAVESEL_LEGALIZER_IR_SCREEN_H
#define WAVESEL_LEGALIZER_IR_SCREEN_H

namespace llvm {
class Module;
} // namespace llvm

namespace wavesel {

/// Reports each call on a meaningless type as an error, and removes it. Returns whether it found
/// any.
bool screenIntrinsics(llvm::Module &M);

} // namespace wavesel

#endif
