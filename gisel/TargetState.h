// The only place that asks the target's LegalizerInfo for anything. Each use is for state that the
// target keeps to itself; docs/architecture.md lists them.

#ifndef WAVESEL_GISEL_TARGETSTATE_H
#define WAVESEL_GISEL_TARGETSTATE_H

#include "gisel/Mir.h"

namespace llvm {
class LegalizerHelper;
} // namespace llvm

namespace wavesel {

bool needsTargetState(Op Operation);

/// Replaces \p MI with instructions that read the state. They still need legalizing.
bool expandWithTargetState(LegalizerHelper &Helper, MachineInstr &MI);

} // namespace wavesel

#endif
