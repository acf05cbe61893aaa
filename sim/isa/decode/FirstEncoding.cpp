// Learns where an opcode keeps each operand by encoding it with every value, and accepts a reading
// only if it encodes to the same bits again.

#include "sim/isa/decode/FirstEncoding.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCFixup.h"

#include <cstring>

using namespace llvm;

namespace wavesel::sim {

/// The bits of a first word that name its format and its operation.
static uint32_t operationOf(uint32_t Word) {
  // The first row that matches wins.
  constexpr struct {
    uint32_t Prefix, Length, Operation;
  } Formats[] = {
      {0b10111111, 8, 0xffff0000},  // SOPC, SOPP
      {0b101111101, 9, 0xff80ff00}, // SOP1
      {0b10, 2, 0xff800000},        // SOP2, SOPK
      {0b11000, 5, 0xffc00000},     // SMRD
      {0b0111110, 7, 0xfffe0000},   // VOPC
      {0b0111111, 7, 0xfe01fe00},   // VOP1
      {0b0, 1, 0xfe000000},         // VOP2
      {0b110100, 6, 0xfffe0000},    // VOP3
      {0b110010, 6, 0xfc030000},    // VINTRP
      {0b110110, 6, 0xfffc0000},    // DS
      {0b111010, 6, 0xfc070000},    // MTBUF
      {0b111110, 6, 0xfc000000},    // EXP
  };
  for (const auto &Format : Formats)
    if (Word >> (32 - Format.Length) == Format.Prefix)
      return Word & Format.Operation;
  return Word & 0xfdfc0000; // FLAT, MUBUF, MIMG
}

static bool belongsTo(StringRef Name, bool IsGfx7) {
  if (Name.starts_with("IMAGE_") && isDigit(Name.back()))
    return Name.rsplit('_').second.starts_with("V") && !Name.contains("_G16");
  if (Name.ends_with("_si") || Name.ends_with("_gfx6_gfx7"))
    return true;
  return IsGfx7 ? Name.ends_with("_ci") || Name.ends_with("_gfx7") : Name.ends_with("_gfx6");
}

/// One opcode, and what its bits mean.
class FirstEncoding::Pattern {
public:
  Pattern(const FirstEncoding &Owner, unsigned Opcode)
      : Owner(&Owner), Desc(&Owner.Llvm.Opcodes->get(Opcode)),
        Name(Owner.Llvm.Opcodes->getName(Opcode)) {
    Plain.setOpcode(Opcode);
    for (unsigned I = 0; I < Desc->getNumOperands(); ++I) {
      const MCRegisterClass *RC = classOf(I);
      Plain.addOperand(
          RC ? MCOperand::createReg(*find_if(
                   *RC, [&](MCRegister R) { return isEncodable(R) || R == RC->end()[-1]; }))
             : MCOperand::createImm(0));
      RegisterBits += RC ? RC->getSizeInBits() : 0;
    }
    PlainBits = encode(Plain).first;
  }

  uint32_t operation() const { return operationOf(PlainBits); }
  bool isNarrowerThan(const Pattern &Other) const { return RegisterBits < Other.RegisterBits; }

  /// \p Bits are the next two words of the code.
  std::optional<Printed> read(uint64_t Bits) {
    if (!suits(Bits))
      return std::nullopt;
    for (unsigned I = Fields.size(); I < Plain.size(); ++I)
      Fields.push_back(learn(I));
    MCInst Inst = Plain;
    for (auto [I, F] : enumerate(Fields)) {
      int64_t Number = 0;
      for (auto [Bit, Place] : enumerate(F.Places))
        Number |= int64_t{Place && Place & Bits} << Bit;
      auto Choice = F.Choices.find(Bits & F.Mask);
      if (!F.Places.empty())
        set(Inst, I, MCOperand::createImm(Number));
      else if (Choice != F.Choices.end())
        set(Inst, I, Choice->second);
    }
    auto [Again, Size] = encode(Inst);
    if ((Again ^ Bits) & maskTrailingOnes<uint64_t>(Desc->getSize() * 8))
      return std::nullopt;

    std::string Text = Owner->Llvm.print(Inst);
    if (Size > Desc->getSize())
      Text = join(split(Text, "0x" + utohexstr(Literal)), "0x" + utohexstr(Hi_32(Bits), true));
    // The opcode implies the bit, so no operand stands for it.
    if (Name.contains("ATOMIC") && Bits & returnBit() && !StringRef(Text).contains("glc"))
      Text += " glc";
    return Printed{Inst, Text, Size};
  }

private:
  /// Stands for any literal, since a real one may have the value of an inline constant.
  static constexpr uint32_t Literal = 0x5678;

  struct Field {
    uint64_t Mask = 0;
    std::map<uint64_t, MCOperand> Choices; ///< Of a register or a constant, by its bits.
    SmallVector<uint64_t, 0> Places;       ///< Of each bit of a number.
  };

  const MCRegisterClass *classOf(unsigned I) const {
    const Disassembler &Llvm = Owner->Llvm;
    int ID = Llvm.Opcodes->getOpRegClassID(
        Desc->operands()[I], Llvm.Subtarget->getHwMode(MCSubtargetInfo::HwMode_RegInfo));
    return ID < 0 ? nullptr : &Llvm.Registers->getRegClass(ID);
  }

  bool isEncodable(MCRegister R) const {
    StringRef Register = Owner->Llvm.Registers->getName(R);
    return any_of(ArrayRef<StringRef>{"SGPR", "VGPR", "VCC", "EXEC", "SRC_SCC"},
                  [&](StringRef Prefix) { return Register.starts_with(Prefix); }) &&
           !Register.contains("NULL");
  }

  uint64_t returnBit() const {
    return 1 << (Name.starts_with("FLAT") ? 16 : Name.starts_with("BUFFER") ? 14 : 13);
  }

  /// Tells apart the opcodes that have the same fixed bits.
  bool suits(uint64_t Bits) const {
    if (Name.starts_with("IMAGE")) {
      constexpr uint64_t Status = 3 << 16;
      unsigned Channels = Name.contains("GATHER4") ? 4 : std::max(popcount(Bits & 0xf00), 1);
      return classOf(0)->getSizeInBits() >= 32 * (Channels + ((Bits & Status) != 0));
    }
    return !Name.contains("ATOMIC") || Name.contains("_RTN") == ((Bits & returnBit()) != 0);
  }

  std::pair<uint64_t, unsigned> encode(const MCInst &Inst) const {
    SmallVector<char, 12> Bytes;
    SmallVector<MCFixup, 1> Fixups;
    Owner->Encoder->encodeInstruction(Inst, Bytes, Fixups, *Owner->Llvm.Subtarget);
    uint64_t Bits = 0;
    std::memcpy(&Bits, Bytes.data(), std::min<size_t>(Bytes.size(), Desc->getSize()));
    return {Bits, Bytes.size()};
  }

  void set(MCInst &Inst, unsigned I, MCOperand Value) const {
    for (unsigned Other = I; Other < Inst.size(); ++Other)
      if (Other == I || Desc->getOperandConstraint(Other, MCOI::TIED_TO) == int(I))
        Inst.getOperand(Other) = Value;
  }

  std::vector<MCOperand> valuesOf(unsigned I) const {
    const MCRegisterInfo &Registers = *Owner->Llvm.Registers;
    std::vector<MCOperand> Values;
    for (MCRegister R : *classOf(I)) {
      if (isEncodable(R))
        Values.push_back(MCOperand::createReg(R));
      // For these, each generation has a register of its own, which is named like it. It goes
      // first, since later generations have SGPRs with the same number.
      const std::string Shared = Registers.getName(R);
      if (Shared == "M0" || StringRef(Shared).starts_with("FLAT_SCR"))
        for (unsigned Own = 1; Own < Registers.getNumRegs(); ++Own)
          if (StringRef Rest = Registers.getName(Own);
              Rest.consume_front(Shared) && (Rest == "_ci" || Rest == "_gfxpre11"))
            Values.insert(Values.begin(), MCOperand::createReg(Own));
    }
    if (Desc->operands()[I].OperandType < MCOI::OPERAND_FIRST_TARGET)
      return Values;
    for (int64_t Integer : seq_inclusive(-16, 64))
      Values.push_back(MCOperand::createImm(Integer));
    Values.push_back(MCOperand::createImm(Literal));
    for (double Real : {0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0})
      Values.push_back(MCOperand::createImm(classOf(I)->getSizeInBits() == 64
                                                ? bit_cast<int64_t>(Real)
                                                : bit_cast<int32_t>(static_cast<float>(Real))));
    return Values;
  }

  Field learn(unsigned I) const {
    auto With = [&](MCOperand Value) {
      MCInst Inst = Plain;
      set(Inst, I, Value);
      return encode(Inst).first;
    };
    Field F;
    if (Desc->getOperandConstraint(I, MCOI::TIED_TO) >= 0)
      return F;
    if (!classOf(I)) {
      for (unsigned Bit = 0; Bit < 32; ++Bit)
        F.Places.push_back(With(MCOperand::createImm(int64_t{1} << Bit)) & ~PlainBits);
      return F;
    }
    std::vector<std::pair<uint64_t, MCOperand>> Encoded;
    for (MCOperand Value : valuesOf(I))
      F.Mask |= Encoded.emplace_back(With(Value), Value).first ^ PlainBits;
    for (auto [Bits, Value] : Encoded)
      F.Choices.emplace(Bits & F.Mask, Value);
    return F;
  }

  const FirstEncoding *Owner;
  const MCInstrDesc *Desc;
  StringRef Name;
  MCInst Plain; ///< With the first register and zero for all operands.
  uint64_t PlainBits = 0;
  unsigned RegisterBits = 0;
  std::vector<Field> Fields; ///< Learnt when first needed.
};

FirstEncoding::FirstEncoding(const Target &T, Disassembler &Llvm)
    : Llvm(Llvm), Encoder(T.createMCCodeEmitter(*Llvm.Opcodes, Llvm.Context)) {
  bool IsGfx7 = Llvm.Subtarget->checkFeatures("+ci-insts");
  for (unsigned Opcode = 0; Opcode < Llvm.Opcodes->getNumOpcodes(); ++Opcode)
    if (!Llvm.Opcodes->get(Opcode).isPseudo() && belongsTo(Llvm.Opcodes->getName(Opcode), IsGfx7)) {
      Pattern P(*this, Opcode);
      Patterns[P.operation()].push_back(std::move(P));
    }
  // An image instruction does not say how many registers it has; the fewest that do are taken.
  for (auto &[Operation, Rivals] : Patterns)
    sort(Rivals, std::mem_fn(&Pattern::isNarrowerThan));
}

FirstEncoding::~FirstEncoding() = default;

std::optional<Printed> FirstEncoding::read(ArrayRef<uint8_t> Bytes) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, Bytes.data(), std::min(Bytes.size(), sizeof Bits));
  for (Pattern &P : Patterns[operationOf(Bits)])
    if (std::optional<Printed> Result = P.read(Bits); Result && Result->Size <= Bytes.size())
      return Result;
  return std::nullopt;
}

} // namespace wavesel::sim
