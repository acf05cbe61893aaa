// The wavesel-guard-asm-edges pass. From gfx940 on, a vector instruction must not read an SGPR
// within two states of another's writing it, nor a lane of a VGPR within one. LLVM does not take
// inline assembly for a vector instruction, so this pads the assembly that may hold one.

#include "gisel/pass/GpuCache.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool pad(MachineInstr &Asm, const Gpu &G) {
  const StringRef Text = Asm.getOperand(InlineAsm::MIOp_AsmString).getSymbolName();
  auto IsScalar = [&](const MachineOperand &MO) {
    return MO.getReg() != Phys::SCC && !G.TRI.regsOverlap(MO.getReg(), Phys::EXEC) &&
           G.isScalar(MO.getReg().asMCReg());
  };
  auto IsScalarResult = [&](const MachineOperand &MO) { return !MO.isDead() && IsScalar(MO); };
  if (!Text.contains("v_"))
    return false;
  const bool Before = any_of(Asm.all_uses(), IsScalar) || Text.contains("lane"),
             After = any_of(Asm.all_defs(), IsScalarResult);
  MachineBasicBlock &MBB = *Asm.getParent();
  const MachineBasicBlock::iterator At(Asm);
  if (Before)
    BuildMI(MBB, At, Asm.getDebugLoc(), G.TII.get(S_NOP)).addImm(1);
  if (After)
    BuildMI(MBB, std::next(At), Asm.getDebugLoc(), G.TII.get(S_NOP)).addImm(1);
  return Before || After;
}

struct GuardAsmEdgesPass : MachineFunctionPass {
  static char ID;
  GuardAsmEdgesPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.hasInlineAsm() || !MF.getSubtarget().hasFeature(HasGfx940Insts))
      return false;
    const Gpu &G = getAnalysis<GpuCache>().of(MF.getSubtarget());
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        Changed |= MI.isInlineAsm() && pad(MI, G);
    return Changed;
  }
};

char GuardAsmEdgesPass::ID;
RegisterPass<GuardAsmEdgesPass> Registration("wavesel-guard-asm-edges",
                                             "wavesel inline assembly guard");

} // namespace

Pass *wavesel::createGuardAsmEdgesPass() { return new GuardAsmEdgesPass; }
