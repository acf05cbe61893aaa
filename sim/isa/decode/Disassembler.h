// LLVM's objects for reading and printing one processor's machine code.

#ifndef WAVESEL_SIM_ISA_DECODE_DISASSEMBLER_H
#define WAVESEL_SIM_ISA_DECODE_DISASSEMBLER_H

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

class FirstEncoding;

struct Printed {
  llvm::MCInst Inst;
  std::string Text;
  unsigned Size;
};

struct Disassembler {
  Disassembler(const llvm::Target &T, const llvm::Triple &Hsa, llvm::StringRef Processor,
               llvm::StringRef Features);
  ~Disassembler();

  std::string print(const llvm::MCInst &Inst) const;
  /// Nothing, if these bytes start no instruction of the GPU.
  std::optional<Printed> read(llvm::ArrayRef<uint8_t> Bytes) const;

  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Assembly;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  llvm::MCContext Context;
  std::unique_ptr<llvm::MCInstPrinter> Printer;

private:
  /// One of these two reads.
  std::unique_ptr<llvm::MCDisassembler> Reader;
  std::unique_ptr<FirstEncoding> First;
};

} // namespace wavesel::sim

#endif
