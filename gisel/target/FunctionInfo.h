// What the target's own selector records in its private function info, set through MIR's text form.

#ifndef WAVESEL_GISEL_TARGET_FUNCTIONINFO_H
#define WAVESEL_GISEL_TARGET_FUNCTIONINFO_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace wavesel {

/// The function turns all lanes on at its start, so no inactive lane has a value to preserve.
void noteWholeWaveStart(llvm::MachineFunction &MF);

} // namespace wavesel

#endif
