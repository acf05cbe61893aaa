// The wavesel-print-known-bits pass: shows what is known of each value of legal MIR.

#include "gisel/analysis/KnownBits.h"
#include "gisel/pass/Stage.h"

using namespace wavesel;

namespace {

struct PrintKnownBitsPass : Stage {
  static char ID;
  PrintKnownBitsPass() : Stage(ID) {}
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }

  void run(MachineFunction &MF, const Gpu &) override {
    if (!MF.getProperties().hasLegalized())
      reportFatalUsageError("wavesel-print-known-bits needs the output of wavesel-legalize");
    const MachineRegisterInfo &MRI = MF.getRegInfo();
    KnownBitsCache Facts(MRI);
    buffer_ostream OS(errs());
    OS << "known bits of " << MF.getName() << ":\n";
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB)
        for (const MachineOperand &Def : MI.all_defs()) {
          const LLT Ty = MRI.getType(Def.getReg());
          if (!Ty.isScalar() || bitsOf(Ty) > 64)
            continue;
          const Known K = Facts[Def.getReg()];
          OS << "  " << printReg(Def.getReg(), nullptr, 0, &MRI) << ": ";
          for (const unsigned Bit : reverse(seq<unsigned>(K.Size)))
            OS << ((K.Zero >> Bit) & 1 ? '0' : (K.One >> Bit) & 1 ? '1' : '?');
          OS << " sign bits " << unsigned(K.SignBits) << ", " << describe(MI) << '\n';
        }
  }
};

char PrintKnownBitsPass::ID;
RegisterPass<PrintKnownBitsPass> Registration("wavesel-print-known-bits",
                                              "wavesel known bits printer");

} // namespace
