// Reads a code object's MessagePack metadata.

#ifndef WAVESEL_SIM_MACHINE_METADATA_H
#define WAVESEL_SIM_MACHINE_METADATA_H

#include "sim/machine/CodeObject.h"

namespace wavesel::sim {

/// Fills in the object's processor, and its kernels but for their descriptors.
llvm::Error readMetadata(llvm::StringRef Note, CodeObject &Object);

} // namespace wavesel::sim

#endif
