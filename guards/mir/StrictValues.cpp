// The wavesel-guard-strict-values pass. The coalescer runs before si-wqm, and does not know which
// instructions will write all lanes. If a tuple that a strict mode reads is joined with another,
// the other's parts are computed in inactive lanes too, loads included. If a strict value is joined
// with a phi, it overwrites what other lanes keep there. This gives them registers of their own.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/StrictModes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

bool mayBeShared(const MachineOperand &Part, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = Part.isUndef() ? nullptr : MRI.getVRegDef(Part.getReg());
  return Def && !Def->isImplicitDef() &&
         (Part.getSubReg() || !MRI.hasOneNonDBGUse(Part.getReg()) || Def->isTransient() ||
          Def->getParent() != Part.getParent()->getParent());
}

/// Moves the words of \p Part, which a real move keeps from being coalesced, and appends them to
/// the operands of a tuple that has them at \p Place.
void moveWords(const MachineOperand &Part, unsigned Words, unsigned Place, MachineBasicBlock &MBB,
               MachineBasicBlock::iterator At, const Gpu &G,
               SmallVectorImpl<MachineOperand> &Parts) {
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  auto Make = [&](unsigned Opcode, Register Result) {
    return BuildMI(MBB, At, MBB.findDebugLoc(At), G.TII.get(Opcode), Result);
  };
  const bool IsScalar = G.isScalar(*MRI.getRegClass(Part.getReg()));
  const TargetRegisterClass *RC = G.regClass(IsScalar ? Bank::Scalar : Bank::Vector, 32);
  for (unsigned Word = 0; Word < Words; ++Word) {
    const unsigned Within = Words > 1 ? Subregisters[1][Word] : 0;
    const Register Old = MRI.createVirtualRegister(RC), New = MRI.createVirtualRegister(RC);
    Make(COPY, Old).addUse(Part.getReg(), {}, G.TRI.composeSubRegIndices(Part.getSubReg(), Within));
    Make(IsScalar ? S_MOV_B32 : V_MOV_B32_e32, New).addUse(Old);
    Parts.append({MachineOperand::CreateReg(New, /*isDef=*/false),
                  MachineOperand::CreateImm(G.TRI.composeSubRegIndices(Place, Within))});
  }
}

void separateParts(MachineInstr &Tuple, const Gpu &G, MachineRegisterInfo &MRI) {
  SmallVector<MachineOperand> Parts;
  for (unsigned I = 1; I < Tuple.getNumOperands(); I += 2) {
    const MachineOperand &Part = Tuple.getOperand(I), &Place = Tuple.getOperand(I + 1);
    const unsigned Words = G.TRI.getSubRegIdxSize(Place.getImm()) / 32;
    if (Words && mayBeShared(Part, MRI))
      moveWords(Part, Words, Place.getImm(), *Tuple.getParent(), Tuple, G, Parts);
    else
      Parts.append({Part, Place});
  }
  BuildMI(*Tuple.getParent(), Tuple, Tuple.getDebugLoc(), G.TII.get(REG_SEQUENCE), regAt(Tuple, 0))
      .add(Parts);
  Tuple.eraseFromParent();
}

/// Gives the ordinary readers of a strict value a copy that only the active lanes write. That
/// also serves a lane that has left the value's loop.
void separateReaders(MachineOperand &Def, const StrictSet &Strict, const Gpu &G) {
  MachineInstr &Writer = *Def.getParent();
  MachineBasicBlock &MBB = *Writer.getParent();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  const TargetRegisterClass &RC = *MRI.getRegClass(Def.getReg());
  const unsigned Words = G.TRI.getRegSizeInBits(RC) / 32;
  if (G.isScalar(RC) || !Words || Writer.isImplicitDef())
    return;
  SmallVector<MachineOperand *> Reads;
  for (MachineOperand &Use : MRI.use_nodbg_operands(Def.getReg()))
    if (MachineInstr &Reader = *Use.getParent();
        Reader.getOpcode() == V_SET_INACTIVE_B32 && Use.getOperandNo() == ActiveAt
            ? Reader.getParent() != &MBB
            : !Strict.contains(&Reader) && !asksForStrictMode(Reader) &&
                  (Reader.isTransient() || Use.isTied() || Reader.getParent() != &MBB))
      Reads.push_back(&Use);
  if (Reads.empty())
    return;

  // As late as may be, so that the strict mode is not interrupted.
  SmallPtrSet<const MachineInstr *, 8> Readers;
  for (const MachineOperand *Use : Reads)
    Readers.insert(Use->getParent());
  const auto At = std::find_if(std::next(MachineBasicBlock::iterator(Writer)), MBB.end(),
                               [&](const MachineInstr &MI) {
                                 return !MI.isPHI() && (MI.isTerminator() || Readers.contains(&MI));
                               });
  SmallVector<MachineOperand> Parts;
  moveWords(Def, Words, 0, MBB, At, G, Parts);
  const Register Copy = MRI.createVirtualRegister(&RC);
  BuildMI(MBB, At, MBB.findDebugLoc(At), G.TII.get(Words > 1 ? REG_SEQUENCE : COPY), Copy)
      .add(ArrayRef(Parts).drop_back(Words == 1));
  for (MachineOperand *Use : Reads)
    Use->setReg(Copy);
}

/// No strict mode reads the result. si-wqm would still compute the inactive lanes' value in one.
void dropInactive(MachineInstr &Choice, const Gpu &G) {
  BuildMI(*Choice.getParent(), Choice, Choice.getDebugLoc(), G.TII.get(V_MOV_B32_e32),
          regAt(Choice, 0))
      .add(Choice.getOperand(ActiveAt));
  Choice.eraseFromParent();
}

bool mend(MachineFunction &MF, const Gpu &G) {
  const StrictSet Strict = strictInstructions(MF, G);
  bool Changed = !Strict.empty();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getOpcode() == V_SET_INACTIVE_B32 && !Strict.contains(&MI)) {
        dropInactive(MI, G);
        Changed = true;
      }
  for (MachineInstr *MI : Strict)
    for (MachineOperand &Def : MI->all_defs())
      if (Def.getReg().isVirtual())
        separateReaders(Def, Strict, G);
  for (MachineInstr *MI : Strict)
    if (MI->isRegSequence())
      separateParts(*MI, G, MF.getRegInfo());
  return Changed;
}

/// At -O0 the other run has no place in the pipeline, and no analysis is there to be spoilt.
bool mendUnoptimized(MachineFunction &MF, const Gpu &G) {
  return MF.getTarget().getOptLevel() == CodeGenOptLevel::None && mend(MF, G);
}

using GuardUnoptimizedStrictPass = GuardPass<mendUnoptimized, Preserves::All>;
RegisterPass<GuardUnoptimizedStrictPass> Unoptimized("wavesel-guard-unoptimized-strict",
                                                     "wavesel strict value guard at -O0");
using GuardStrictValuesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardStrictValuesPass> Registration("wavesel-guard-strict-values",
                                                 "wavesel strict value guard");

} // namespace

Pass *wavesel::createGuardStrictValuesPass() { return new GuardStrictValuesPass; }
Pass *wavesel::createGuardUnoptimizedStrictPass() { return new GuardUnoptimizedStrictPass; }
