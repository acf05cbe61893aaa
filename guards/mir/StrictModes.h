// The instructions that ask for a strict mode, run in one, and start or end one.

#ifndef WAVESEL_GUARDS_MIR_STRICTMODES_H
#define WAVESEL_GUARDS_MIR_STRICTMODES_H

#include "gisel/pass/GpuCache.h"

#include "llvm/ADT/SetVector.h"

namespace wavesel {

using StrictSet = SmallSetVector<MachineInstr *, 16>;

/// The operand of V_SET_INACTIVE that the active lanes take.
constexpr unsigned ActiveAt = 2;

inline bool asksForStrictMode(const MachineInstr &MI) {
  return is_contained({STRICT_WWM, STRICT_WQM}, MI.getOpcode());
}

inline bool startsStrictMode(const MachineInstr &MI) {
  return is_contained({ENTER_STRICT_WWM, ENTER_STRICT_WQM}, MI.getOpcode());
}

inline bool endsStrictMode(const MachineInstr &MI) {
  return is_contained({EXIT_STRICT_WWM, EXIT_STRICT_WQM}, MI.getOpcode());
}

/// Those that will run in a strict mode. A mark does only if another one needs its result.
StrictSet strictInstructions(MachineFunction &MF, const Gpu &G);

} // namespace wavesel

#endif
