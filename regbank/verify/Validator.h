// The check behind -wavesel-verify, for MIR with banks and for selected MIR.

#ifndef WAVESEL_REGBANK_VERIFY_VALIDATOR_H
#define WAVESEL_REGBANK_VERIFY_VALIDATOR_H

#include "gisel/target/Gpu.h"

namespace wavesel {

/// Reports the first broken rule as an error and empties the function, which later passes might not
/// survive. Returns whether all rules hold.
bool validate(MachineFunction &MF, const Gpu &G);

} // namespace wavesel

#endif
