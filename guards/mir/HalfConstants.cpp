// The wavesel-guard-half-constants pass. Before gfx8 an inline constant is never a half, but LLVM
// encodes one for the literal of a conversion from half. This does the conversion instead.

#include "gisel/target/InlineConstants.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool convert(MachineInstr &MI, const Gpu &G) {
  if (MI.getOpcode() != V_CVT_F32_F16_e32 || !MI.getOperand(1).isImm())
    return false;
  const uint16_t Bits = MI.getOperand(1).getImm();
  if (!isInlineFloat(Bits, 16, /*HasInverseTwoPi=*/false))
    return false;
  const float Value = APFloat(APFloat::IEEEhalf(), APInt(16, Bits)).convertToFloat();
  MI.setDesc(G.TII.get(V_MOV_B32_e32));
  MI.getOperand(1).setImm(bit_cast<int32_t>(Value));
  return true;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  if (!G.has(Has16BitInsts))
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        Changed |= convert(MI, G);
  return Changed;
}

using GuardHalfConstantsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardHalfConstantsPass> Registration("wavesel-guard-half-constants",
                                                  "wavesel half constant guard");

} // namespace

Pass *wavesel::createGuardHalfConstantsPass() { return new GuardHalfConstantsPass; }
