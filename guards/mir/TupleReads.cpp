// The wavesel-guard-tuple-reads pass. The allocator of -O0 places a whole tuple for an instruction
// that reads a part of it, and never moves the instruction's other registers to make room. A plain
// copy has no other, so the parts of long tuples are read by copies.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// An instruction's tuples of this size fit the smallest budget wherever they lie.
constexpr unsigned ShortTupleBits = 128;

/// An indexed move names the part that it counts from, and the tuple as an implicit operand.
bool isBaseOfIndex(const MachineOperand &Part) {
  return any_of(Part.getParent()->implicit_operands(), [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() == Part.getReg();
  });
}

void readByCopy(MachineInstr &MI, Register Tuple, unsigned Sub, const Gpu &G) {
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const Register Part =
      MRI.createVirtualRegister(G.TRI.getSubRegisterClass(MRI.getRegClass(Tuple), Sub));
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), G.TII.get(COPY), Part).addReg(Tuple, {}, Sub);
  // All of its reads, since a second SGPR might not fit the constant bus.
  for (MachineOperand &MO : MI.all_uses())
    if (MO.getReg() == Tuple && MO.getSubReg() == Sub) {
      MO.setReg(Part);
      MO.setSubReg(0);
    }
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (MF.getTarget().getOptLevel() != CodeGenOptLevel::None)
    return false;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_range(MBB.begin(), MBB.getFirstTerminator())) {
      if (MI.isCopy() || MI.isDebugInstr())
        continue;
      for (const MachineOperand &MO : MI.all_uses())
        if (MO.getSubReg() && !MO.isUndef() && !isBaseOfIndex(MO) &&
            G.TRI.getRegSizeInBits(MO.getReg(), MRI) > ShortTupleBits)
          readByCopy(MI, MO.getReg(), MO.getSubReg(), G);
    }
  return true;
}

using GuardTupleReadsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardTupleReadsPass> Registration("wavesel-guard-tuple-reads",
                                               "wavesel tuple read guard");

} // namespace

Pass *wavesel::createGuardTupleReadsPass() { return new GuardTupleReadsPass; }
