// The walk that finds operands in the wrong bank, and `readfirstlane`.

#include "regbank/Repair.h"

using namespace wavesel;

void Repair::run() {
  // The instructions added on the way need no repair, and are told apart by their new registers.
  const unsigned FirstNew = MRI.getNumVirtRegs();
  for (MachineBasicBlock *MBB : Flow.order())
    for (MachineInstr &MI : *MBB) {
      const bool IsNew =
          numResults(MI) && regAt(MI, 0).isVirtual() && regAt(MI, 0).virtRegIndex() >= FirstNew;
      if (!IsNew && !MI.isDebugInstr())
        repair(MI);
    }
  // These split blocks, which the analyses would not survive.
  for (MachineInstr *Call : DivergentCalls)
    waterfallCall(*Call);
}

void Repair::repair(MachineInstr &MI) {
  bool ReadsScalarBool = false, ReadsVector = false;
  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || MO.isDef() || !MO.getReg().isVirtual())
      continue;
    if (Decisions.isTemporal(MO))
      MO.setReg(afterLoops(MO));
    if (!Decisions.isScalar(MO.getReg()))
      ReadsVector = true;
    else if (MRI.getType(MO.getReg()) == S1)
      ReadsScalarBool = true;
  }
  if (MI.isPHI())
    return repairPhi(MI);

  // Intrinsics take lane masks, and a branch takes either kind.
  if (ReadsScalarBool && MI.getOpcode() != G_BRCOND &&
      (isIntrinsic(MI) || !Decisions.isScalar(regAt(MI, 0))))
    for (MachineOperand &MO : MI.all_uses())
      if (MRI.getType(MO.getReg()) == S1)
        MO.setReg(asMask(Place::before(MI), MO.getReg()));
  if (!ReadsVector)
    return;

  if (MI.isCopy()) {
    const Register To = regAt(MI, 0);
    if (To.isPhysical() ? G.isScalar(To.asMCReg()) : Decisions.isScalar(To))
      needScalar(MI.getOperand(1));
  } else if (MI.getOpcode() == G_SI_CALL) {
    if (Decisions.isDivergent(regAt(MI, 1)))
      DivergentCalls.push_back(&MI);
    else
      needScalar(MI.getOperand(1));
  } else if (const Row *R = isIntrinsic(MI) ? G.find(MI, MRI) : nullptr) {
    if (R->Traits & ScalarFirst)
      needScalar(MI.getOperand(firstSource(MI)));
    if (R->Traits & ScalarSecond)
      needScalar(MI.getOperand(firstSource(MI) + 1));
  }
}

void Repair::repairPhi(MachineInstr &Phi) {
  if (Decisions.bankOf(regAt(Phi, 0)) != Bank::Mask)
    return;
  for (unsigned I = 1; I < Phi.getNumOperands(); I += 2)
    Phi.getOperand(I).setReg(asMask(Place::endOf(*Phi.getOperand(I + 1).getMBB()), regAt(Phi, I)));
  if (Flow.forkOf(*Phi.getParent()))
    mergeAtJoin(Phi);
}

void Repair::needScalar(MachineOperand &Use) {
  if (!Decisions.isScalar(Use.getReg()))
    Use.setReg(readFirstLane(Place::before(*Use.getParent()), Use.getReg()));
}

Register Repair::newValue(LLT Ty, Decision D) {
  const Register R = MRI.createGenericVirtualRegister(Ty);
  Decisions[R] = D;
  return R;
}

MachineInstrBuilder Repair::build(const Place &At, unsigned Opcode) const {
  return BuildMI(At.MBB, At.Before, At.Location, G.TII.get(Opcode));
}

MachineInstrBuilder Repair::intrinsic(const Place &At, Intrinsic::ID ID, LLT Ty, Decision D) {
  return build(At, G_INTRINSIC_CONVERGENT).addDef(newValue(Ty, D)).addIntrinsicID(ID);
}

Register Repair::readFirstLane(const Place &At, Register R) {
  const LLT Ty = MRI.getType(R);
  const Decision Vector{Decisions[R].At, Reason::Operand, false, R};
  if (Ty == S32)
    return intrinsic(At, Intrinsic::amdgcn_readfirstlane, S32, {}).addUse(R).getReg(0);

  SmallVector<Register> Pieces;
  const auto Split = build(At, Ty == S16 ? G_ANYEXT : G_UNMERGE_VALUES);
  for (unsigned Bits = 0; Bits < bitsOf(Ty); Bits += 32)
    Split.addDef(Pieces.emplace_back(newValue(S32, Vector)));
  Split.addUse(R);
  for (Register &Piece : Pieces)
    Piece = intrinsic(At, Intrinsic::amdgcn_readfirstlane, S32, {}).addUse(Piece).getReg(0);
  const auto Join = build(At, Ty == S16       ? G_TRUNC
                              : Ty.isVector() ? G_BUILD_VECTOR
                                              : G_MERGE_VALUES);
  Join.addDef(newValue(Ty, {}));
  for (Register Piece : Pieces)
    Join.addUse(Piece);
  return Join.getReg(0);
}
