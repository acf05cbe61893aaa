// LLVM's objects for reading and printing one processor's machine code.

#ifndef WAVESEL_TEST_SIM_ISA_DISASSEMBLER_H
#define WAVESEL_TEST_SIM_ISA_DISASSEMBLER_H

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

namespace wavesel::sim {

struct Disassembler {
  Disassembler(const llvm::Target &T, const llvm::Triple &Hsa, llvm::StringRef Processor,
               llvm::StringRef Features)
      : Registers(T.createMCRegInfo(Hsa)), Assembly(T.createMCAsmInfo(*Registers, Hsa, Options)),
        Opcodes(T.createMCInstrInfo()),
        Subtarget(T.createMCSubtargetInfo(Hsa, Processor, Features)),
        Context(Hsa, Assembly.get(), Registers.get(), Subtarget.get()),
        Reader(T.createMCDisassembler(*Subtarget, Context)),
        Printer(T.createMCInstPrinter(Hsa, 0, *Assembly, *Opcodes, *Registers)) {}

  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Assembly;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  llvm::MCContext Context;
  std::unique_ptr<llvm::MCDisassembler> Reader;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
};

} // namespace wavesel::sim

#endif
