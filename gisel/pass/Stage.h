// What the three passes have in common: the GPU, and how a failure is reported.

#ifndef WAVESEL_GISEL_PASS_STAGE_H
#define WAVESEL_GISEL_PASS_STAGE_H

#include "gisel/target/Gpu.h"

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace wavesel {

class Stage : public MachineFunctionPass {
public:
  using MachineFunctionPass::MachineFunctionPass;
  void getAnalysisUsage(AnalysisUsage &AU) const override;
  bool runOnMachineFunction(MachineFunction &MF) final;
  /// Gives up on a function. By LLVM's convention this ends the compilation, or with
  /// -global-isel-abort=2 warns and hands the function to the DAG; a host may ask otherwise.
  void reportUnselectable(MachineFunction &MF, const Twine &What, const DebugLoc &Where = {}) const;

protected:
  virtual void run(MachineFunction &MF, const Gpu &G) = 0;
};

bool isSupported(StringRef Processor);

/// Fails unless the host's AMDGPU tables are the ones that wavesel was built from.
Error checkHostTables(const TargetMachine &TM);

/// Leaves a function that the later passes can get through, though nobody wants its code.
void abandon(MachineFunction &MF);

/// The sentence of a refusal.
std::string cannotSelect(const Twine &What, const TargetSubtargetInfo &Subtarget);

/// The opcode's name, or the intrinsic's.
StringRef nameOf(const MachineInstr &MI);

/// Names an instruction's operation and types, for a diagnostic.
std::string describe(const MachineInstr &MI, function_ref<LLT(Register)> TypeOf = nullptr);

} // namespace wavesel

#endif
