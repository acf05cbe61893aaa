// Finds the instructions that si-wqm will put in a strict mode.

#include "guards/mir/StrictModes.h"

using namespace wavesel;

static void addWriters(MachineInstr &Reader, Register R, const Gpu &G, StrictSet &Found) {
  const MachineRegisterInfo &MRI = Reader.getMF()->getRegInfo();
  if (!R || R == Phys::MODE || G.TRI.regsOverlap(R, Phys::EXEC))
    return;
  // A condition may pass through VCC or SCC.
  if (R.isPhysical())
    for (MachineInstr &Earlier :
         make_range(std::next(Reader.getReverseIterator()), Reader.getParent()->instr_rend()))
      if (Earlier.modifiesRegister(R, &G.TRI)) {
        Found.insert(&Earlier);
        return;
      }
  if (R.isVirtual() || R == Phys::M0)
    Found.insert_range(make_pointer_range(MRI.def_instructions(R)));
}

StrictSet wavesel::strictInstructions(MachineFunction &MF, const Gpu &G) {
  StrictSet Strict;
  auto AddSources = [&](MachineInstr &MI) {
    for (const MachineOperand &MO : MI.all_uses())
      if (MI.getOpcode() != V_SET_INACTIVE_B32 || MO.getOperandNo() != ActiveAt)
        addWriters(MI, MO.getReg(), G, Strict);
  };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (asksForStrictMode(MI))
        AddSources(MI);
  for (size_t Next = 0; Next < Strict.size(); ++Next)
    AddSources(*Strict[Next]);
  return Strict;
}
