// The wavesel-guard-agpr-slot and wavesel-guard-agpr-copies passes. On gfx908 a value reaches or
// leaves an AGPR through a VGPR. LLVM picks that after it has saved the caller's registers, may
// pick one of those, and uses it in inactive lanes too. So a callee keeps it in a slot, in all
// lanes.

#include "guards/mir/Frame.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace wavesel;

namespace {

/// The slot follows the arguments, where the stack pointer reaches it outside the prologue.
bool makeSlot(MachineFunction &MF, const Gpu &G) {
  auto IsUsed = [&](MCPhysReg R) {
    return MF.getRegInfo().isPhysRegUsed(R, /*SkipRegMaskTest=*/true);
  };
  if (!G.has(HasMaiInsts) || G.has(HasGfx90aInsts) ||
      !isCallableCC(MF.getFunction().getCallingConv()) ||
      none_of(*G.regClass(Class::AGPR_32), IsUsed))
    return false;
  MachineFrameInfo &Frame = MF.getFrameInfo();
  Frame.CreateFixedSpillStackObject(4, alignTo(endOfFixedObjects(Frame), 4));
  return true;
}

/// Has LLVM copy an SGPR to an AGPR, and sees which way it takes.
MCRegister borrowedVgpr(MachineBasicBlock &MBB, const Gpu &G) {
  const MachineBasicBlock::iterator First = MBB.begin();
  G.TII.copyPhysReg(MBB, First, DebugLoc(), G.regClass(Class::AGPR_32)->getRegister(0),
                    G.regClass(Class::SGPR_32)->getRegister(0), /*KillSrc=*/false);
  const MCRegister Borrowed = regAt(MBB.front(), 0);
  MBB.erase(MBB.begin(), First);
  return Borrowed;
}

/// Does the active lanes and then the others, since no SGPR is known to be free for EXEC.
void transfer(MachineBasicBlock &MBB, MachineBasicBlock::iterator Next, bool Stores,
              MCRegister Vgpr, int Slot, const Gpu &G) {
  MachineFunction &MF = *MBB.getParent();
  const bool IsFlat = G.hasFlatScratch();
  const Register Top = G.ST.getTargetLowering()->getStackPointerRegisterToSaveRestore();
  const int64_t Distance = MF.getFrameInfo().getObjectOffset(Slot) * (IsFlat ? 1 : G.waveSize());
  auto Make = [&](unsigned Opcode) { return BuildMI(MBB, Next, DebugLoc(), G.TII.get(Opcode)); };
  if (Distance)
    Make(S_ADD_I32).addDef(Top).addUse(Top).addImm(Distance);
  for (unsigned Half = 0; Half < 2; ++Half) {
    const MachineInstrBuilder Access =
        Stores ? Make(IsFlat ? SCRATCH_STORE_DWORD_SADDR : BUFFER_STORE_DWORD_OFFSET).addUse(Vgpr)
               : Make(IsFlat ? SCRATCH_LOAD_DWORD_SADDR : BUFFER_LOAD_DWORD_OFFSET).addDef(Vgpr);
    if (IsFlat)
      Access.addUse(Top);
    else
      Access.addUse(G.regClass(Class::SGPR_128)->getRegister(0)).addUse(Top).addImm(0);
    Access.addImm(0).addImm(0).addMemOperand(MF.getMachineMemOperand(
        MachinePointerInfo::getFixedStack(MF, Slot),
        Stores ? MachineMemOperand::MOStore : MachineMemOperand::MOLoad, S32, Align(4)));
    Make(S_NOT_B64).addDef(Phys::EXEC).addUse(Phys::EXEC);
  }
  if (Distance)
    Make(S_ADD_I32).addDef(Top).addUse(Top).addImm(-Distance);
}

bool keepBorrowed(MachineFunction &MF, const Gpu &G) {
  // Nothing else makes a fixed spill slot.
  const int Slot = MF.getFrameInfo().getObjectIndexBegin();
  if (!Slot || !MF.getFrameInfo().isSpillSlotObjectIndex(Slot))
    return false;
  auto Exits = make_filter_range(MF, std::mem_fn(&MachineBasicBlock::isReturnBlock));
  if (Exits.empty())
    return false;
  const MCRegister Borrowed = borrowedVgpr(*Exits.begin(), G);
  if (MF.getRegInfo().def_empty(Borrowed))
    return false;
  transfer(MF.front(), MF.front().begin(), /*Stores=*/true, Borrowed, Slot, G);
  for (MachineBasicBlock &MBB : Exits)
    transfer(MBB, MBB.getFirstTerminator(), /*Stores=*/false, Borrowed, Slot, G);
  return true;
}

using GuardAgprSlotPass = GuardPass<makeSlot, Preserves::All>;
using GuardAgprCopiesPass = GuardPass<keepBorrowed, Preserves::Cfg>;
RegisterPass<GuardAgprSlotPass> SlotRegistration("wavesel-guard-agpr-slot",
                                                 "wavesel AGPR slot guard");
RegisterPass<GuardAgprCopiesPass> Registration("wavesel-guard-agpr-copies",
                                               "wavesel AGPR copy guard");

} // namespace

Pass *wavesel::createGuardAgprSlotPass() { return new GuardAgprSlotPass; }
Pass *wavesel::createGuardAgprCopiesPass() { return new GuardAgprCopiesPass; }
