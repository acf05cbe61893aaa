// Makes the moves between banks explicit, once every value has its bank.
//
// A scalar may be a vector instruction's source as it is; the selector copies it where an encoding
// insists. Every other crossing gets an instruction here.

#ifndef WAVESEL_REGBANK_REPAIR_H
#define WAVESEL_REGBANK_REPAIR_H

#include "regbank/Divergence.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace wavesel {

/// Where new instructions go.
struct Place {
  MachineBasicBlock &MBB;
  MachineBasicBlock::iterator Before;
  DebugLoc Location;

  static Place before(MachineInstr &MI) { return {*MI.getParent(), MI, MI.getDebugLoc()}; }
  static Place endOf(MachineBasicBlock &MBB) { return {MBB, MBB.getFirstTerminator(), {}}; }
};

class Repair {
public:
  Repair(MachineFunction &MF, const Gpu &G, const ControlFlow &Flow, Divergence &Decisions)
      : MF(MF), MRI(MF.getRegInfo()), G(G), Flow(Flow), Decisions(Decisions) {}

  void run();

private:
  void repair(MachineInstr &MI);
  void repairPhi(MachineInstr &Phi);
  void needScalar(MachineOperand &Use);

  Register newValue(LLT Ty, Decision D);
  MachineInstrBuilder build(const Place &At, unsigned Opcode) const;
  MachineInstrBuilder intrinsic(const Place &At, Intrinsic::ID ID, LLT Ty, Decision D);
  Register readFirstLane(const Place &At, Register R);

  // LaneMasks.cpp
  Register asMask(const Place &At, Register Bool);
  Register mergeMasks(MachineBasicBlock &MBB, Register Active, Register Inactive, Decision D);
  void mergeAtJoin(MachineInstr &Phi);
  Register afterLoops(const MachineOperand &Use);
  Register accumulate(Register Bool, const DivergentLoop &Loop, Decision D);

  // Waterfall.cpp
  void waterfallCall(MachineInstr &Call);
  void waterfall(MachineInstr &First, MachineInstr &Last, MachineOperand &Use);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Gpu &G;
  const ControlFlow &Flow;
  Divergence &Decisions;
  DenseMap<std::pair<Register, const DivergentLoop *>, Register> Saved;
  SmallVector<MachineInstr *> DivergentCalls;
};

} // namespace wavesel

#endif
