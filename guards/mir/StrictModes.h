// The instructions that ask for a strict mode, and those that si-wqm puts round one.

#ifndef WAVESEL_GUARDS_MIR_STRICTMODES_H
#define WAVESEL_GUARDS_MIR_STRICTMODES_H

#include "gisel/pass/GpuCache.h"

namespace wavesel {

inline bool asksForStrictMode(const MachineInstr &MI) {
  return is_contained({STRICT_WWM, STRICT_WQM}, MI.getOpcode());
}

inline bool startsStrictMode(const MachineInstr &MI) {
  return is_contained({ENTER_STRICT_WWM, ENTER_STRICT_WQM}, MI.getOpcode());
}

inline bool endsStrictMode(const MachineInstr &MI) {
  return is_contained({EXIT_STRICT_WWM, EXIT_STRICT_WQM}, MI.getOpcode());
}

} // namespace wavesel

#endif
