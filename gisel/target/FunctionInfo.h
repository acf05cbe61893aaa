// What the target's own selector records in its private function info, set through MIR's text form.

#ifndef WAVESEL_GISEL_TARGET_FUNCTIONINFO_H
#define WAVESEL_GISEL_TARGET_FUNCTIONINFO_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace wavesel {

/// The function turns all lanes on at its start, so no inactive lane has a value to preserve.
void noteWholeWaveStart(llvm::MachineFunction &MF);

/// Where a kernel finds what the hardware passes in SGPRs, by the registers' numbers.
struct KernelScalars {
  unsigned ArgumentPointer = 0;
  /// The user SGPRs end here, and the system's follow them.
  unsigned FirstSystem = 0, End = 0;
};
KernelScalars scalarsOfKernel(const llvm::MachineFunction &MF);
/// Puts \p Words of the argument segment after the user SGPRs, and so moves the system's up.
void notePreloading(llvm::MachineFunction &MF, const KernelScalars &Before, unsigned Words);

/// Reserves other SGPRs to save EXEC in, if those that LLVM chose are in the stack's descriptor.
void saveExecApart(llvm::MachineFunction &MF);

/// What the compiler has allocated, without what a launch adds.
unsigned ldsBytesOf(const llvm::MachineFunction &MF);

} // namespace wavesel

#endif
