// Moves uniform work that follows a vector-only instruction back to the scalar unit, where it pays.

#ifndef WAVESEL_REGBANK_LIFTING_H
#define WAVESEL_REGBANK_LIFTING_H

#include "regbank/Repair.h"

namespace wavesel {

void liftToScalarUnit(MachineFunction &MF, const Gpu &G, Divergence &Decisions, Repair &Moves);

} // namespace wavesel

#endif
