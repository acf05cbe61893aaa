// Chooses between LLVM's disassembler and the reader of the first encoding.

#include "sim/isa/decode/Disassembler.h"

#include "sim/isa/decode/FirstEncoding.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace wavesel::sim {

Disassembler::Disassembler(const Target &T, const Triple &Hsa, StringRef Processor,
                           StringRef Features)
    : Registers(T.createMCRegInfo(Hsa)), Assembly(T.createMCAsmInfo(*Registers, Hsa, Options)),
      Opcodes(T.createMCInstrInfo()), Subtarget(T.createMCSubtargetInfo(Hsa, Processor, Features)),
      Context(Hsa, Assembly.get(), Registers.get(), Subtarget.get()),
      Printer(T.createMCInstPrinter(Hsa, 0, *Assembly, *Opcodes, *Registers)) {
  if (Subtarget->checkFeatures("+gfx8-insts"))
    Reader.reset(T.createMCDisassembler(*Subtarget, Context));
  else
    First = std::make_unique<FirstEncoding>(T, *this);
}

Disassembler::~Disassembler() = default;

std::string Disassembler::print(const MCInst &Inst) const {
  std::string Text;
  raw_string_ostream Out(Text);
  Printer->printInst(&Inst, 0, "", *Subtarget, Out);
  return StringRef(Text).trim().str();
}

std::optional<Printed> Disassembler::read(ArrayRef<uint8_t> Bytes) const {
  if (First)
    return First->read(Bytes);
  MCInst Inst;
  uint64_t Size = 0;
  if (Reader->getInstruction(Inst, Size, Bytes, 0, nulls()) != MCDisassembler::Success)
    return std::nullopt;
  return Printed{Inst, print(Inst), static_cast<unsigned>(Size)};
}

} // namespace wavesel::sim
