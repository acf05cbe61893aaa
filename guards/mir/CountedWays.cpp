// The wavesel-guard-counted-ways pass. From gfx11 on, two hazards end after some instructions of
// one kind. LLVM searches backwards for their cause and visits each block once, so it may count a
// way that has more of those than another. This counts along every way.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;
using enum OpcodeFact;

namespace {

constexpr unsigned MostRunning = 15, ScalarWindow = 10;

/// Accesses and exports wait for all vector instructions.
unsigned vectorsOf(const MachineInstr &MI) {
  for (const OpcodeFact Waits : {IsVectorMemory, IsLdsAccess, IsExport})
    if (opcodeHas(MI.getOpcode(), Waits))
      return MostRunning;
  return opcodeHas(MI.getOpcode(), IsVectorAlu);
}

/// A parameter's load says how many vector instructions may still run, and none that names its
/// result may be among them. A transcendental finishes out of turn, and a callee may end in one.
bool limitRunning(MachineInstr &Load, const Gpu &G) {
  MachineOperand &Running =
      Load.getOperand(Load.getNumExplicitOperands() - 1 - (G.has(HasGfx12Insts) ? 1 : 0));
  const int64_t Before = Running.getImm();
  auto IsUnordered = [](const MachineInstr &MI) {
    return opcodeHas(MI.getOpcode(), IsTranscendental) || MI.isCall();
  };
  auto Matters = [&](const MachineInstr &MI) {
    return IsUnordered(MI) || ((opcodeHas(MI.getOpcode(), IsVectorAlu) || MI.isInlineAsm()) &&
                               (MI.readsRegister(regAt(Load, 0), &G.TRI) ||
                                MI.modifiesRegister(regAt(Load, 0), &G.TRI)));
  };
  findBefore(Load, MostRunning, vectorsOf, Matters, [&](MachineInstr &MI, unsigned Left) {
    Running.setImm(std::min<int64_t>(Running.getImm(), IsUnordered(MI) ? 0 : MostRunning - Left));
  });
  return Running.getImm() != Before;
}

/// On gfx1250 the two words of the scratch base are forwarded as if they were s102 and s103.
bool waitForTwin(MachineInstr &Reader, unsigned Word, const Gpu &G) {
  const MCRegister Twin = G.regClass(Class::SGPR_32)->getRegister(102 + Word);
  auto WritesOf = [&](const MachineInstr &MI) -> unsigned {
    if (MI.getOpcode() == S_WAITCNT_DEPCTR)
      return MI.getOperand(0).getImm() & ~SgprResults & 0xffff ? 0 : ScalarWindow;
    return statesOf(MI) && !MI.isInlineAsm() && !MI.mayLoad() && MI.getNumExplicitDefs() &&
           G.isScalar(regAt(MI, 0).asMCReg());
  };
  bool IsNear = false;
  findBefore(
      Reader, ScalarWindow, WritesOf,
      [&](const MachineInstr &MI) { return MI.modifiesRegister(Twin, &G.TRI); },
      [&](MachineInstr &, unsigned) { IsNear = true; });
  if (IsNear)
    BuildMI(*Reader.getParent(), Reader, Reader.getDebugLoc(), G.TII.get(S_WAITCNT_DEPCTR))
        .addImm(SgprResults);
  return IsNear;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasGfx11Insts))
    return false;
  const bool HasTwins = G.has(HasGfx1250Insts);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      if (opcodeHas(MI.getOpcode(), IsParameterLoad))
        Changed |= limitRunning(MI, G);
      if (!HasTwins || MI.isBundle() || MI.isMetaInstruction())
        continue;
      if (MI.readsRegister(Phys::SRC_FLAT_SCRATCH_BASE_LO, &G.TRI))
        Changed |= waitForTwin(MI, 0, G);
      if (MI.readsRegister(Phys::SRC_FLAT_SCRATCH_BASE_HI, &G.TRI))
        Changed |= waitForTwin(MI, 1, G);
    }
  return Changed;
}

using GuardCountedWaysPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardCountedWaysPass> Registration("wavesel-guard-counted-ways",
                                                "wavesel counted way guard");

} // namespace

Pass *wavesel::createGuardCountedWaysPass() { return new GuardCountedWaysPass; }
