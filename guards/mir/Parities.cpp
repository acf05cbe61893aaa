// The wavesel-guard-parities pass. On gfx11 a dual instruction may read a source too early if the
// other half has, in the same place, a VGPR of the same parity. LLVM pairs only neighbours, so this
// parts those.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

constexpr Opcode Halves[] = {V_FMAC_F32_e32,      V_FMAAK_F32,          V_FMAMK_F32,
                             V_MUL_F32_e32,       V_ADD_F32_e32,        V_SUB_F32_e32,
                             V_SUBREV_F32_e32,    V_MUL_LEGACY_F32_e32, V_MOV_B32_e32,
                             V_CNDMASK_B32_e32,   V_MAX_F32_e32,        V_MIN_F32_e32,
                             V_ADD_U32_e32,       V_LSHLREV_B32_e32,    V_AND_B32_e32,
                             V_DOT2C_F32_F16_e32, V_DOT2C_F32_BF16_e32};

/// The low two bits of the VGPR's number, if the operand is one.
std::optional<unsigned> bankAt(const MachineInstr &MI, unsigned Index, const Gpu &G) {
  if (Index >= MI.getNumExplicitOperands())
    return std::nullopt;
  const MachineOperand &MO = MI.getOperand(Index);
  if (!MO.isReg() || !G.regClass(Class::VGPR_32)->contains(MO.getReg()))
    return std::nullopt;
  return G.TRI.getEncodingValue(MO.getReg()) % 4;
}

/// LLVM itself refuses two sources in one bank, and two results of one parity.
bool mayPairWrongly(const MachineInstr &A, const MachineInstr &B, const Gpu &G) {
  auto Difference = [&](unsigned Index) {
    const std::optional<unsigned> X = bankAt(A, Index, G), Y = bankAt(B, Index, G);
    return X && Y ? *X ^ *Y : 1;
  };
  return is_contained(Halves, A.getOpcode()) && is_contained(Halves, B.getOpcode()) &&
         Difference(0) % 2 && (Difference(1) == 2 || Difference(2) == 2);
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasVopd) || G.has(HasGfx12Insts) || !G.isWave32())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    const MachineInstr *Last = nullptr;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      if (Last && mayPairWrongly(*Last, MI, G)) {
        BuildMI(MBB, MI, MI.getDebugLoc(), G.TII.get(SCHED_BARRIER)).addImm(0);
        Changed = true;
      }
      Last = &MI;
    }
  }
  return Changed;
}

using GuardParitiesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardParitiesPass> Registration("wavesel-guard-parities", "wavesel parity guard");

} // namespace

Pass *wavesel::createGuardParitiesPass() { return new GuardParitiesPass; }
