// Prints what an instruction did for one lane.

#ifndef WAVESEL_SIM_ISA_DECODE_TRACE_H
#define WAVESEL_SIM_ISA_DECODE_TRACE_H

#include "sim/isa/decode/Decoder.h"

namespace wavesel::sim {

/// One line: the place, the instruction, and its registers as they are after it.
void trace(llvm::raw_ostream &Out, llvm::StringRef Place, const Instruction &I, const Wave &W,
           unsigned Lane);

} // namespace wavesel::sim

#endif
