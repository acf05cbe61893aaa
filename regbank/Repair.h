// Makes the moves between banks explicit, once every value has its bank.
//
// A scalar may be a vector instruction's source as it is; the selector copies it where an encoding
// insists. Every other crossing gets an instruction here.

#ifndef WAVESEL_REGBANK_REPAIR_H
#define WAVESEL_REGBANK_REPAIR_H

#include "gisel/pass/Observer.h"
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
  Repair(MachineFunction &MF, const Gpu &G, const ControlFlow &Flow, Divergence &Decisions,
         Observer *Watcher)
      : MF(MF), MRI(MF.getRegInfo()), G(G), Flow(Flow), Decisions(Decisions), Watcher(Watcher) {}

  void run();
  /// A scalar copy of the uniform value \p R, read word by word.
  Register readWhole(const Place &At, Register R);
  Register constant(const Place &At, LLT Ty, uint64_t Value);

private:
  using ScalarCopies = SmallDenseMap<Register, Register, 16>;

  void repair(MachineInstr &MI);
  void repairScalarOperands(MachineInstr &MI);
  static MutableArrayRef<MachineOperand> scalarOnlyOperands(MachineInstr &MI);
  void bypassLaneRead(MachineInstr &Read);
  void repairPhi(MachineInstr &Phi);
  void defineFrozenValues();
  void define(MachineOperand &Use);
  void boundIndex(MachineInstr &Extract);
  void needScalar(MachineOperand &Use);

  Register newValue(LLT Ty, Decision D);
  MachineInstrBuilder build(const Place &At, unsigned Opcode) const;
  MachineInstrBuilder intrinsic(const Place &At, Intrinsic::ID ID, LLT Ty, Decision D);
  Register readWord(const Place &At, Register Word);
  SmallVector<Register> splitWords(const Place &At, Register R);
  Register joinWords(const Place &At, LLT Ty, ArrayRef<Register> Words, Decision D);
  Register scalarCopy(const Place &At, Register R, ScalarCopies &Known);

  // LaneMasks.cpp
  Register asMask(const Place &At, Register Bool);
  Register mergeMasks(MachineBasicBlock &MBB, Register Active, Register Inactive, Decision D);
  void mergeAtJoin(MachineInstr &Phi);
  bool hasStrictModes();
  Register afterLoops(const MachineOperand &Use);
  Register accumulate(Register Bool, const DivergentLoop &Loop, Decision D);

  // Waterfall.cpp
  void buildWaterfalls();
  SmallVector<Register, 8> comparedValues(MachineInstr &MI);
  bool extendLoop(MachineInstr &First, MachineInstr &Last, MachineInstr &Next);
  Register pickLane(const Place &At, ArrayRef<Register> Values, ScalarCopies &Picked);
  void pinAddresses(MachineInstr &Sample, const Place &Before, const MachineInstrBuilder &After);
  void waterfall(MachineInstr &First, MachineInstr &Last, ArrayRef<MachineInstr *> Users);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const Gpu &G;
  const ControlFlow &Flow;
  Divergence &Decisions;
  Observer *Watcher;
  unsigned WordsRead = 0;
  DenseMap<std::pair<Register, const DivergentLoop *>, Register> Saved;
  ScalarCopies Copies;
  const MachineBasicBlock *CopiedIn = nullptr;
  SmallVector<MachineInstr *> Waterfalls;
  std::optional<bool> HasStrictModes;
};

} // namespace wavesel

#endif
