// Chooses between LLVM's disassembler and the reader of the first encoding.

#include "sim/isa/decode/Disassembler.h"

#include "sim/isa/decode/FirstEncoding.h"

#include "llvm/Support/Endian.h"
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

static bool hasConstantFactorOrAddend(StringRef Opcode) {
  constexpr StringLiteral Names[] = {"MADAK_F", "MADMK_F", "FMAAK_F", "FMAMK_F"};
  return !Opcode.contains("F64") &&
         any_of(Names, [&](StringRef Name) { return Opcode.contains(Name); });
}

/// LLVM reads that constant as the code of an inline one if it could be, so 0x87 as 7. Decoding
/// with a stand-in shows which operands hold it.
static void keepConstant(const MCDisassembler &Reader, ArrayRef<uint8_t> Bytes, MCInst &Inst) {
  constexpr uint32_t FirstCode = 128, LastCode = 255, StandIn = 0x5678;
  SmallVector<uint8_t, 12> Changed(Bytes);
  uint8_t *Last = Changed.end() - sizeof(uint32_t);
  const uint32_t Constant = support::endian::read32le(Last);
  if (Constant < FirstCode || Constant > LastCode)
    return;
  support::endian::write32le(Last, StandIn);
  uint64_t Size = 0;
  Inst = MCInst();
  Reader.getInstruction(Inst, Size, Changed, 0, nulls());
  for (MCOperand &Operand : Inst)
    if (Operand.isImm() && Operand.getImm() == StandIn)
      Operand.setImm(Constant);
}

std::optional<Printed> Disassembler::read(ArrayRef<uint8_t> Bytes) const {
  if (First)
    return First->read(Bytes);
  MCInst Inst;
  uint64_t Size = 0;
  if (Reader->getInstruction(Inst, Size, Bytes, 0, nulls()) != MCDisassembler::Success)
    return std::nullopt;
  if (hasConstantFactorOrAddend(Opcodes->getName(Inst.getOpcode())))
    keepConstant(*Reader, Bytes.take_front(Size), Inst);
  return Printed{Inst, print(Inst), static_cast<unsigned>(Size)};
}

} // namespace wavesel::sim
