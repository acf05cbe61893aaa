// Each pseudo becomes the scalar instructions that it stands for, with masks as values of SSA.

#include "backend/exec/Branches.h"

#include "gisel/target/Encodings.h"

using namespace wavesel;
using namespace wavesel::backend;

Branches::Branches(Program &P, Describer &Out) : P(P), Out(Out), Exec(P.G.exec()) {
  Discards.push_back(0);
  for (const Block &B : P.Blocks) {
    unsigned Count = Discards.back();
    for (const MachineInstr &MI : *B.MBB) {
      Count += is_contained({SI_KILL_I1_TERMINATOR, SI_DEMOTE_I1}, MI.getOpcode());
      HasStrictModes |= is_contained({STRICT_WWM, STRICT_WQM, V_SET_INACTIVE_B32}, MI.getOpcode());
    }
    Discards.push_back(Count);
  }
}

MachineInstrBuilder Branches::make(const MachineInstr &Pseudo, Opcode Wave32, Opcode Wave64,
                                   Register To) {
  return P.make(P.G.byWave(Wave32, Wave64), Pseudo.getDebugLoc()).addDef(To);
}

void Branches::append(MachineInstr *MI, uint32_t Traits) {
  if (MachineOperand *Flag = MI->findRegisterDefOperand(Phys::SCC, nullptr))
    Flag->setIsDead();
  Out.append(*MI, Traits);
}

/// The operand as it is where the block begins.
MachineOperand Branches::savedMask(const MachineInstr &Pseudo, unsigned Index) {
  const MachineOperand *Mask = &Pseudo.getOperand(Index);
  while (const MachineInstr *Def =
             Mask->getReg().isVirtual() ? defOf(P.MRI, Mask->getReg()) : nullptr) {
    if (Def->getParent() != Pseudo.getParent() || Def->isPHI() || Def->isImplicitDef())
      return *Mask;
    if (!Def->isCopy() || Mask->getSubReg())
      break;
    Mask = &Def->getOperand(1);
  }
  P.decline("it computes a mask in the block where that is restored", &Pseudo);
  return *Mask;
}

/// Whether the join may turn on all lanes that reached the fork, and not only those that skipped.
bool Branches::mayRestoreAll(const MachineInstr &If) const {
  const MachineInstr *Join = P.MRI.getOneNonDBGUser(regAt(If, 0));
  return Join && Join->getOpcode() == SI_END_CF &&
         !discardsIn(P.BlockByNumber[If.getParent()->getNumber()],
                     P.BlockByNumber[Join->getParent()->getNumber()]);
}

void Branches::startLanes(MachineInstr &MI) {
  if (!MI.getParent()->isEntryBlock())
    return P.decline("it sets its first lanes outside its first block", &MI);
  if (MI.getOpcode() == SI_INIT_EXEC)
    return append(make(MI, S_MOV_B32, S_MOV_B64, Exec).add(MI.getOperand(0)));
  const MachineInstr *Argument = regAt(MI, 0).isVirtual() ? defOf(P.MRI, regAt(MI, 0)) : nullptr;
  if (!Argument || !Argument->isCopy() || !regAt(*Argument, 1).isPhysical())
    return P.decline("it counts its first lanes in something other than an argument", &MI);
  // A field of as many bits as the wave has lanes comes out empty.
  constexpr int64_t CountBits = 7 << 16;
  const unsigned Lanes = P.G.waveSize();
  const Register Count = P.MRI.createVirtualRegister(P.G.regClass(Bank::Scalar, 32));
  append(make(MI, S_BFE_U32, S_BFE_U32, Count)
             .addUse(regAt(*Argument, 1))
             .addImm(CountBits | (MI.getOperand(1).getImm() & (2 * Lanes - 1))));
  append(make(MI, S_BFM_B32, S_BFM_B64, Exec).addUse(Count).addImm(0));
  Out.append(*P.make(S_CMP_EQ_U32, MI.getDebugLoc()).addUse(Count).addImm(Lanes));
  append(make(MI, S_CMOV_B32, S_CMOV_B64, Exec).addImm(-1));
}

void Branches::lowerHead(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : MBB)
    switch (MI.getOpcode()) {
    case SI_INIT_EXEC:
    case SI_INIT_EXEC_FROM_INPUT:
      startLanes(MI);
      break;
    case SI_END_CF: {
      const MachineOperand Mask = savedMask(MI, 0);
      const MachineInstr *Fork = P.isDeclined() ? nullptr : defOf(P.MRI, Mask.getReg());
      const bool IsAll = Fork && Fork->getOpcode() == SI_IF && mayRestoreAll(*Fork);
      append(make(MI, S_OR_B32, S_OR_B64, Exec).addUse(Exec).add(Mask),
             Rejoins | (IsAll ? RestoresAll : 0));
      break;
    }
    case SI_ELSE: {
      const BlockId Here = P.BlockByNumber[MBB.getNumber()];
      ElseMask = discardsIn(Here, Here) ? P.newMask() : regAt(MI, 0);
      append(make(MI, S_OR_SAVEEXEC_B32, S_OR_SAVEEXEC_B64, ElseMask).add(savedMask(MI, 1)),
             Rejoins);
      break;
    }
    }
}

void Branches::breakLanes(MachineInstr &MI) {
  MachineOperand Leaving = MI.getOperand(1);
  const BlockId Here = P.BlockByNumber[MI.getParent()->getNumber()];
  // A comparison clears the bits of inactive lanes.
  const MachineInstr *Def =
      Leaving.isReg() && Leaving.getReg().isVirtual() ? defOf(P.MRI, Leaving.getReg()) : nullptr;
  if (!Def || Def->getParent() != MI.getParent() || !Def->isCompare() ||
      !opcodeHas(Def->getOpcode(), OpcodeFact::WritesLaneMasks) || HasStrictModes ||
      discardsIn(Here, Here)) {
    const Register Active = P.newMask();
    append(make(MI, S_AND_B32, S_AND_B64, Active).addUse(Exec).add(Leaving));
    Leaving = MachineOperand::CreateReg(Active, /*isDef=*/false);
  }
  append(make(MI, S_OR_B32, S_OR_B64, regAt(MI, 0)).add(Leaving).add(MI.getOperand(2)));
}

bool Branches::lowerInBody(MachineInstr &MI) {
  const bool MovesMask = MI.getOpcode() == P.G.byWave(S_MOV_B32, S_MOV_B64);
  // The end of a waterfall loop. It lists the addresses that samples read in lanes that are off.
  if (MovesMask && regAt(MI, 0) == Exec) {
    Out.append(MI, Rejoins);
    for (const Operand &Use : P.uses(P.Instrs.back()))
      for (const CellId C : Use.cells())
        P.Cells[C].StaysInRegister |= P.Cells[C].In != Sgprs;
    return true;
  }
  // The lanes for a loop to visit. Further up, the helper lanes might still be among them.
  if (MovesMask && MI.getOperand(1).isReg() && regAt(MI, 1) == Exec) {
    Out.append(MI, IsBoundary);
    return true;
  }
  if (MI.getOpcode() == SI_IF_BREAK)
    breakLanes(MI);
  else if (!is_contained({SI_END_CF, SI_INIT_EXEC, SI_INIT_EXEC_FROM_INPUT}, MI.getOpcode()))
    return false;
  P.Replaced.push_back(&MI);
  return true;
}

MachineInstr *Branches::lowerTerminator(MachineInstr &MI) {
  Opcode Branch = S_CBRANCH_EXECZ;
  switch (MI.getOpcode()) {
  case SI_IF: {
    const Register Saved = regAt(MI, 0), All = mayRestoreAll(MI) ? Saved : P.newMask();
    append(make(MI, S_AND_SAVEEXEC_B32, S_AND_SAVEEXEC_B64, All).add(MI.getOperand(1)));
    if (All != Saved)
      append(make(MI, S_XOR_B32, S_XOR_B64, Saved).addUse(Exec).addUse(All), IsBoundary);
    break;
  }
  case SI_ELSE:
    if (ElseMask != regAt(MI, 0))
      append(make(MI, S_AND_B32, S_AND_B64, regAt(MI, 0)).addUse(Exec).addUse(ElseMask),
             IsBoundary);
    append(make(MI, S_XOR_B32, S_XOR_B64, Exec).addUse(Exec).addUse(regAt(MI, 0)));
    break;
  case SI_LOOP:
    append(make(MI, S_ANDN2_B32, S_ANDN2_B64, Exec).addUse(Exec).add(MI.getOperand(0)));
    [[fallthrough]];
  case SI_WATERFALL_LOOP:
    Branch = S_CBRANCH_EXECNZ;
    break;
  case S_XOR_B32_term:
  case S_XOR_B64_term:
    append(
        make(MI, S_XOR_B32, S_XOR_B64, regAt(MI, 0)).add(MI.getOperand(1)).add(MI.getOperand(2)));
    P.Replaced.push_back(&MI);
    return nullptr;
  case SI_KILL_I1_TERMINATOR:
    // What it does depends on the mode, which is chosen later.
    Out.append(MI);
    return nullptr;
  default:
    return &MI;
  }
  P.Replaced.push_back(&MI);
  return P.make(Branch, MI.getDebugLoc()).add(MI.getOperand(MI.getNumExplicitOperands() - 1));
}
