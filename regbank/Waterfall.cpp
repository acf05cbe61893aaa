// Waterfall loops, for a scalar-only operand whose value is divergent. Each trip takes the first
// active lane's value and runs for all the lanes that share it.

#include "regbank/Repair.h"

using namespace wavesel;

/// The loop takes in the whole call sequence, as the callee clobbers the argument registers.
void Repair::waterfallCall(MachineInstr &Call) {
  MachineBasicBlock::iterator First = Call, Last = Call;
  while (First->getOpcode() != G.TII.getCallFrameSetupOpcode())
    --First;
  while (Last->getOpcode() != G.TII.getCallFrameDestroyOpcode())
    ++Last;
  waterfall(*First, *Last, Call.getOperand(1));
}

void Repair::waterfall(MachineInstr &First, MachineInstr &Last, MachineOperand &Use) {
  MachineBasicBlock &Before = *First.getParent();
  auto NewBlockAfter = [&](MachineBasicBlock &Previous) -> MachineBasicBlock & {
    MachineBasicBlock *MBB = MF.CreateMachineBasicBlock(Before.getBasicBlock());
    MF.insert(std::next(Previous.getIterator()), MBB);
    return *MBB;
  };
  MachineBasicBlock &Pick = NewBlockAfter(Before), &Body = NewBlockAfter(Pick),
                    &After = NewBlockAfter(Body);
  After.splice(After.end(), &Before, std::next(MachineBasicBlock::iterator(Last)), Before.end());
  Body.splice(Body.end(), &Before, First, Before.end());
  After.transferSuccessorsAndUpdatePHIs(&Before);
  Before.addSuccessor(&Pick);
  Pick.addSuccessor(&Body);
  Body.addSuccessor(&Pick);
  Body.addSuccessor(&After);

  const DebugLoc &Location = Use.getParent()->getDebugLoc();
  auto EndOf = [&](MachineBasicBlock &MBB) { return Place{MBB, MBB.end(), Location}; };
  auto NewMask = [&] { return MRI.createVirtualRegister(G.regClass(Bank::Mask, 1)); };
  const unsigned Move = G.byWave(S_MOV_B32, S_MOV_B64);

  const Register AllLanes = NewMask(), Sharing = NewMask(), Remaining = NewMask();
  build(EndOf(Before), Move).addDef(AllLanes).addUse(G.exec());

  const Register Value = Use.getReg(), Picked = readFirstLane(EndOf(Pick), Value);
  const Register Same = newValue(S1, {Level::Divergent, Reason::Operand, false, Value});
  build(EndOf(Pick), G_ICMP)
      .addDef(Same)
      .addPredicate(CmpInst::ICMP_EQ)
      .addUse(Picked)
      .addUse(Value);
  const Register Votes =
      intrinsic(EndOf(Pick), Intrinsic::amdgcn_ballot, G.maskType(), {}).addUse(Same).getReg(0);
  build(EndOf(Pick), COPY).addDef(Sharing).addUse(Votes);
  build(EndOf(Pick), G.byWave(S_AND_SAVEEXEC_B32, S_AND_SAVEEXEC_B64))
      .addDef(Remaining)
      .addUse(Sharing);
  Use.setReg(Picked);

  build(EndOf(Body), G.byWave(S_XOR_B32_term, S_XOR_B64_term))
      .addDef(G.exec())
      .addUse(G.exec())
      .addUse(Remaining);
  build(EndOf(Body), SI_WATERFALL_LOOP).addMBB(&Pick);
  build({After, After.begin(), Location}, Move).addDef(G.exec()).addUse(AllLanes);
}
