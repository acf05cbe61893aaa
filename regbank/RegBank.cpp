// The wavesel-regbank pass: decide, repair, and write the banks into the MIR.

#include "gisel/pass/Settings.h"
#include "gisel/pass/Stage.h"
#include "regbank/Accumulators.h"
#include "regbank/Lifting.h"
#include "regbank/Passes.h"
#include "regbank/Repair.h"
#include "regbank/verify/Validator.h"

#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace wavesel;

namespace {

cl::opt<bool>
    PrintReasons("wavesel-print-reasons", cl::Hidden,
                 cl::desc("Print why each value is not in an SGPR (for wavesel's tests)"));

void printReasons(const MachineFunction &MF, Divergence &Decisions) {
  errs() << "reasons in " << MF.getName() << ":\n";
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      for (const MachineOperand &Def : MI.all_defs()) {
        if (!Def.getReg().isVirtual() || Decisions.isScalar(Def.getReg()))
          continue;
        const Decision D = Decisions[Def.getReg()];
        errs() << "  " << printReg(Def.getReg()) << " = " << describe(MI) << ": "
               << (D.At == Level::Divergent ? "divergent, " : "uniform, ") << nameOf(D.Why);
        if (D.Cause)
          errs() << ' ' << printReg(D.Cause);
        errs() << '\n';
      }
}

struct RegBankPass : Stage {
  static char ID;
  RegBankPass() : Stage(ID) {}

  void run(MachineFunction &MF, const Gpu &G) override {
    const ControlFlow Flow(MF);
    Divergence Decisions(MF, G, Flow);
    if (const MachineInstr *MI = Decisions.Unknown)
      return reportUnselectable(MF, describe(*MI), MI->getDebugLoc());
    placeAccumulators(MF, G, Decisions);
    const Settings &Asked = Settings::of(*this);
    Observer *Watcher = Asked.Watcher.get();
    Repair Moves(MF, G, Flow, Decisions, Watcher);
    liftToScalarUnit(MF, G, Decisions, Moves);
    if (Watcher)
      Watcher->decided(MF, G, Flow, Decisions);
    Moves.run();
    if (Watcher)
      Watcher->repaired(MF);

    const RegisterBankInfo &RBI = *G.ST.getRegBankInfo();
    const RegisterBank *ByBank[] = {&RBI.getRegBank(Banks::SGPR), &RBI.getRegBank(Banks::VGPR),
                                    &RBI.getRegBank(Banks::VCC), &RBI.getRegBank(Banks::AGPR)};
    MachineRegisterInfo &MRI = MF.getRegInfo();
    for (unsigned Index = 0; Index < MRI.getNumVirtRegs(); ++Index)
      if (const Register R = Register::index2VirtReg(Index);
          !MRI.reg_empty(R) && !MRI.getRegClassOrNull(R))
        MRI.setRegClassOrRegBank(R, ByBank[unsigned(Decisions.bankOf(R))]);
    if (PrintReasons)
      printReasons(MF, Decisions);
    if (Asked.Verify)
      validate(MF, G);
  }

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA().setLegalized();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setRegBankSelected();
  }
  MachineFunctionProperties getClearedProperties() const override {
    return MachineFunctionProperties().setNoPHIs();
  }
};

char RegBankPass::ID;
RegisterPass<RegBankPass> Registration("wavesel-regbank", "wavesel register banks");

} // namespace

char &wavesel::RegBankPassID = RegBankPass::ID;
