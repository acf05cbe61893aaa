// Does what llvm-mc does, in this process. Unlike the code generator, it refuses an instruction
// that the GPU lacks.

#ifndef WAVESEL_TEST_GRAPHICS_ASSEMBLER_H
#define WAVESEL_TEST_GRAPHICS_ASSEMBLER_H

#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace wavesel::graphics {

/// Returns an object file, or the first error with its line.
llvm::Expected<std::string> assemble(llvm::StringRef Text, const llvm::TargetMachine &TM,
                                     unsigned Lanes);

} // namespace wavesel::graphics

#endif
