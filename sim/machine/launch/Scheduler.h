// Runs the workgroups of a dispatch.

#ifndef WAVESEL_SIM_MACHINE_LAUNCH_SCHEDULER_H
#define WAVESEL_SIM_MACHINE_LAUNCH_SCHEDULER_H

#include "sim/machine/launch/Dispatch.h"

namespace wavesel::sim {

class Decoder;

llvm::Expected<Counts> runWorkgroups(const Dispatch &D, const CodeObject &Object, Decoder &Code);

} // namespace wavesel::sim

#endif
