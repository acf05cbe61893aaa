// Chooses between AGPRs and VGPRs for the accumulators of matrix instructions.

#ifndef WAVESEL_REGBANK_ACCUMULATORS_H
#define WAVESEL_REGBANK_ACCUMULATORS_H

#include "regbank/Divergence.h"

namespace wavesel {

void placeAccumulators(MachineFunction &MF, const Gpu &G, Divergence &Decisions);

} // namespace wavesel

#endif
