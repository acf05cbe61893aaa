// Removes the parts that nobody took, so that the later stages see exact use counts.

#include "legalizer/core/Legalizer.h"

using namespace wavesel;

void wavesel::sweepDeadCode(MachineRegisterInfo &MRI, ArrayRef<MachineBasicBlock *> Order) {
  // Users come before definitions in this walk, but for a phi on a back edge. So an instruction is
  // only suspected when it is passed, and such a phi can still clear it.
  enum State : uint8_t { Unseen, Live, Suspect };
  PerRegister<State> States(MRI);
  SmallVector<MachineInstr *, 0> Suspects;
  SmallVector<const MachineInstr *, 16> Cleared;

  auto Results = [](const MachineInstr &MI) {
    return ArrayRef(MI.operands_begin(), numResults(MI));
  };
  auto MarkSources = [&](const MachineInstr &MI) {
    for (const MachineOperand &MO : MI.operands()) {
      if (!MO.isReg() || MO.isDef() || !MO.getReg().isVirtual())
        continue;
      if (std::exchange(States[MO.getReg()], Live) == Suspect)
        for (const MachineOperand &Def : Results(*Cleared.emplace_back(defOf(MRI, MO.getReg()))))
          States[Def.getReg()] = Live;
    }
  };
  auto IsWanted = [&](const MachineOperand &Def) {
    return !Def.getReg().isVirtual() || States[Def.getReg()] == Live;
  };

  for (MachineBasicBlock *MBB : reverse(Order))
    for (MachineInstr &MI : reverse(*MBB)) {
      if (MI.isDebugInstr())
        continue;
      if (Results(MI).empty() || any_of(Results(MI), IsWanted) || !MI.wouldBeTriviallyDead()) {
        for (MarkSources(MI); !Cleared.empty();)
          MarkSources(*Cleared.pop_back_val());
        continue;
      }
      for (const MachineOperand &Def : Results(MI))
        States[Def.getReg()] = Suspect;
      Suspects.push_back(&MI);
    }
  for (MachineInstr *MI : Suspects)
    if (States[resultOf(*MI)] == Suspect)
      eraseDead(*MI, MRI);
}
