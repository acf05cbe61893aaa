// The wavesel-guard-last-states pass. On gfx942 and gfx950, LLVM leaves two hazards one wait state
// short. This runs after it, and adds that one.

#include "gisel/target/Encodings.h"
#include "gisel/target/Matrix.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/TargetSchedule.h"

using namespace wavesel;

namespace {

/// A buffer store of more than two words reads its data late, even if an SGPR gives its offset.
bool padStore(MachineInstr &Store, const Gpu &G) {
  if (!G.TII.getName(Store.getOpcode()).contains("BUFFER_") || Store.explicit_uses().empty())
    return false;
  const MachineOperand &Data = *Store.explicit_uses().begin();
  if (!Data.isReg() || G.isScalar(Data.getReg().asMCReg()) ||
      G.TRI.getRegSizeInBits(Data.getReg(), Store.getMF()->getRegInfo()) <= 64)
    return false;
  return padAfter(Store, 1, [&](const MachineInstr &Later) {
    return (opcodeHas(Later.getOpcode(), OpcodeFact::IsVectorAlu) || Later.isInlineAsm()) &&
           Later.modifiesRegister(Data.getReg(), &G.TRI);
  });
}

/// The longest products need 20 wait states on gfx950, and LLVM looks back over only 19.
bool padProduct(MachineInstr &Product, const Gpu &G) {
  constexpr unsigned States = 20;
  const Register Result = Product.getOperand(0).getReg();
  auto IsResult = [&](const MachineOperand &MO) {
    return MO.isReg() && G.TRI.regsOverlap(MO.getReg(), Result);
  };
  return padAfter(Product, States, [&](const MachineInstr &Later) {
    if (matrixOfOpcode(Later.getOpcode()))
      return IsResult(Later.getOperand(1)) || IsResult(Later.getOperand(2));
    return any_of(Later.explicit_operands(), IsResult);
  });
}

bool mend(MachineFunction &MF, const Gpu &G) {
  constexpr unsigned MostPasses = 16;
  if (!G.has(HasGfx940Insts))
    return false;
  TargetSchedModel Model;
  Model.init(&G.ST);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory) && MI.mayStore())
        Changed |= padStore(MI, G);
      else if (G.has(HasGfx950Insts) && opcodeHas(MI.getOpcode(), OpcodeFact::IsMatrixProduct) &&
               Model.computeInstrLatency(&MI) == MostPasses)
        Changed |= padProduct(MI, G);
  return Changed;
}

using GuardLastStatesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardLastStatesPass> Registration("wavesel-guard-last-states",
                                               "wavesel last wait state guard");

} // namespace

Pass *wavesel::createGuardLastStatesPass() { return new GuardLastStatesPass; }
