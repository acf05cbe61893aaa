// The only place that asks the target's LegalizerInfo for anything. Each use is for state that the
// target keeps to itself; docs/architecture.md lists them.

#ifndef WAVESEL_GISEL_TARGET_TARGETSTATE_H
#define WAVESEL_GISEL_TARGET_TARGETSTATE_H

#include "gisel/Mir.h"

namespace llvm {
class LegalizerHelper;
} // namespace llvm

namespace wavesel {

class Gpu;

bool needsTargetState(Op Operation, const Gpu &G);
bool readsCluster(Op Operation);

/// Before gfx9, HSA's trap handler is given the queue's address. Such a trap splits no block.
bool trapLoadsQueue(const MachineFunction &MF);

/// Replaces \p MI with instructions that read the state. They still need legalizing.
bool expandWithTargetState(LegalizerHelper &Helper, MachineInstr &MI);

} // namespace wavesel

#endif
