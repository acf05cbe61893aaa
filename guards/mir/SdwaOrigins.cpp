// The wavesel-guard-sdwa-origins pass. LLVM's si-peephole-sdwa follows values between instructions,
// and assumes too much about the other end. This runs before it, and puts a copy on such a way.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

// clang-format off
constexpr unsigned Fp8Conversions[] = {
  V_CVT_F32_FP8_e32,    V_CVT_F32_FP8_sdwa,    V_CVT_F32_BF8_e32,    V_CVT_F32_BF8_sdwa,
  V_CVT_PK_F32_FP8_e32, V_CVT_PK_F32_FP8_sdwa, V_CVT_PK_F32_BF8_e32, V_CVT_PK_F32_BF8_sdwa,
};
// clang-format on

void readCopy(MachineOperand &Source, const TargetRegisterClass *Class, const Gpu &G) {
  MachineInstr &User = *Source.getParent();
  const Register Copied = User.getMF()->getRegInfo().createVirtualRegister(Class);
  BuildMI(*User.getParent(), User, User.getDebugLoc(), G.TII.get(COPY), Copied)
      .addReg(Source.getReg(), {}, Source.getSubReg());
  Source.setReg(Copied);
  Source.setSubReg(0);
}

/// These conversions can pick a field of their source, but have no operand for one of their result.
/// LLVM uses it all the same if the result is shifted or goes into an `or`.
void hideConversions(MachineInstr &MI, const Gpu &G, const MachineRegisterInfo &MRI) {
  for (MachineOperand &Source : MI.explicit_uses())
    if (Source.isReg() && Source.getReg().isVirtual())
      if (const MachineInstr *Def = MRI.getVRegDef(Source.getReg());
          Def && is_contained(Fp8Conversions, Def->getOpcode()))
        readCopy(Source, G.regClass(Class::VGPR_32), G);
}

/// LLVM walks from a sum to the user of its carry, and does not stop at the end of the block.
void hideDistantUser(const MachineInstr &Sum, const Gpu &G, const MachineRegisterInfo &MRI) {
  const Register Carry = regAt(Sum, 1);
  MachineOperand *Use = Carry.isVirtual() ? MRI.getOneNonDBGUse(Carry) : nullptr;
  if (Use && !Use->getParent()->isPHI() && Use->getParent()->getParent() != Sum.getParent() &&
      !Use->getSubReg())
    readCopy(*Use, MRI.getRegClass(Carry), G);
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasSdwa) || G.has(HasGfx10Insts))
    return false;
  const bool HasFp8 = G.has(HasGfx940Insts);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (is_contained({V_ADD_CO_U32_e64, V_SUB_CO_U32_e64}, MI.getOpcode()))
        hideDistantUser(MI, G, MF.getRegInfo());
      else if (HasFp8 &&
               is_contained({V_LSHLREV_B32_e32, V_LSHLREV_B32_e64, V_OR_B32_e32, V_OR_B32_e64},
                            MI.getOpcode()))
        hideConversions(MI, G, MF.getRegInfo());
  return true;
}

using GuardSdwaOriginsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardSdwaOriginsPass> Registration("wavesel-guard-sdwa-origins",
                                                "wavesel SDWA origin guard");

} // namespace

Pass *wavesel::createGuardSdwaOriginsPass() { return new GuardSdwaOriginsPass; }
