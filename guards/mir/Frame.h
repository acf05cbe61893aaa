// What guards ask of a frame before LLVM has laid it out.

#ifndef WAVESEL_GUARDS_MIR_FRAME_H
#define WAVESEL_GUARDS_MIR_FRAME_H

#include "llvm/CodeGen/MachineFrameInfo.h"

namespace wavesel {

/// The other objects lie above these.
inline int64_t endOfFixedObjects(const llvm::MachineFrameInfo &Frame) {
  int64_t End = 0;
  for (int Fixed = Frame.getObjectIndexBegin(); Fixed < 0; ++Fixed)
    if (!Frame.isDeadObjectIndex(Fixed))
      End = std::max(End, Frame.getObjectOffset(Fixed) + Frame.getObjectSize(Fixed));
  return End;
}

} // namespace wavesel

#endif
