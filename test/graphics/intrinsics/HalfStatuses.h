// The DAG has no load of 16-bit channels with a status. It crashes on one or drops the status,
// depending on what its heap holds. It is given a program that does the same with two loads.

#ifndef WAVESEL_TEST_GRAPHICS_INTRINSICS_HALFSTATUSES_H
#define WAVESEL_TEST_GRAPHICS_INTRINSICS_HALFSTATUSES_H

#include "llvm/IR/Module.h"

namespace wavesel::graphics {

/// Takes the status of each such buffer load from a load of one float.
void loadStatusesApart(llvm::Module &M);

} // namespace wavesel::graphics

#endif
