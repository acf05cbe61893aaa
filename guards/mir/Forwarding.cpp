// The wavesel-guard-forwarding pass. In gfx11's wave64, half the lanes miss a forwarded VGPR after
// a write of EXEC. LLVM takes the halves of a VGPR for two registers there, and nothing says that
// the hardware does. This has each write of a half claim the whole.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

MCRegister wholeOf(MCRegister Half, const Gpu &G) {
  return *find_if(G.TRI.superregs(Half),
                  [&](MCRegister R) { return G.regClass(Class::VGPR_32)->contains(R); });
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasGfx11) || G.isWave32())
    return false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorAlu) && MI.getNumExplicitDefs() &&
          G.regClass(Class::VGPR_16)->contains(regAt(MI, 0)))
        MachineInstrBuilder(MF, MI).addReg(wholeOf(regAt(MI, 0), G), RegState::ImplicitDefine);
  return true;
}

using GuardForwardingPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardForwardingPass> Registration("wavesel-guard-forwarding",
                                               "wavesel forwarding guard");

} // namespace

Pass *wavesel::createGuardForwardingPass() { return new GuardForwardingPass; }
