// The wavesel-guard-ties pass. To save a copy, twoaddressinstruction gives an MFMA a result apart
// from its addend. If the two fill their file, no spill helps and the allocator runs out of
// registers. This goes back to the copy there.

#include "gisel/target/Encodings.h"
#include "gisel/target/Matrix.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

constexpr unsigned AddendAt = 3;

bool fillsItsFile(const MachineInstr &Product, const Gpu &G) {
  const MachineRegisterInfo &MRI = Product.getMF()->getRegInfo();
  unsigned Bits = 0;
  for (const MachineOperand &MO : Product.explicit_operands())
    if (MO.isReg())
      Bits += MO.getSubReg() ? G.TRI.getSubRegIdxSize(MO.getSubReg())
                             : unsigned(G.TRI.getRegSizeInBits(MO.getReg(), MRI));
  const bool InAgprs = G.isAccumulator(*MRI.getRegClass(regAt(Product, 0)));
  return Bits / 32 >=
         G.countAllocatable(InAgprs ? Class::AGPR_32 : Class::VGPR_32, MRI.getReservedRegs());
}

void tie(MachineInstr &Product, unsigned Tied, const Gpu &G) {
  MachineOperand &Result = Product.getOperand(0), &Addend = Product.getOperand(AddendAt);
  BuildMI(*Product.getParent(), Product, Product.getDebugLoc(), G.TII.get(COPY), Result.getReg())
      .add(Addend)
      ->clearKillInfo();
  Product.setDesc(G.TII.get(Tied));
  Result.setIsEarlyClobber(false);
  Addend.ChangeToRegister(Result.getReg(), /*isDef=*/false);
  Product.tieOperands(0, AddendAt);
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!opcodeHas(MI.getOpcode(), OpcodeFact::IsMatrixProduct) ||
          !MI.getOperand(0).isEarlyClobber() || !MI.getOperand(AddendAt).isReg() ||
          !fillsItsFile(MI, G))
        continue;
      for (const auto &[Tied, Untied] : matrixOfOpcode(MI.getOpcode())->Opcodes)
        if (Tied && Untied == MI.getOpcode()) {
          tie(MI, Tied, G);
          Changed = true;
        }
    }
  return Changed;
}

using GuardTiesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardTiesPass> Registration("wavesel-guard-ties", "wavesel tied product guard");

} // namespace

Pass *wavesel::createGuardTiesPass() { return new GuardTiesPass; }
