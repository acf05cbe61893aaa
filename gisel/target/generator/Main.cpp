// Runs at build time. The AMDGPU target's enums are private but its tables carry names, so this
// asks the installed LLVM for them and writes them out as constants.

#include "gisel/target/Fingerprint.h"
#include "gisel/target/generator/EncodingTables.h"
#include "gisel/target/generator/MatrixTables.h"
#include "gisel/target/generator/ResourceTables.h"
#include "support/Triples.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/RegisterBank.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace {

struct Generator {
  const TargetSubtargetInfo &ST;
  raw_ostream &OS;
  const TargetInstrInfo &TII = *ST.getInstrInfo();
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  StringMap<unsigned> Opcodes{};

  void opcodes() {
    OS << "enum Opcode : uint16_t {\n";
    for (unsigned Op = 0; TII.get(Op).isPseudo(); ++Op) {
      Opcodes[TII.getName(Op)] = Op;
      OS << formatv("  {0} = {1},\n", TII.getName(Op), Op);
    }
    // DPP8 has no pseudo, nor have gfx7's scalar loads with a literal.
    for (unsigned Op = Opcodes.size(); Op < TII.getNumOpcodes(); ++Op)
      if (TII.getName(Op).starts_with("V_MOV_B32_dpp8") || TII.getName(Op).ends_with("_IMM_ci"))
        OS << formatv("  {0} = {1},\n", TII.getName(Op), Op);
    OS << "};\nconstexpr unsigned NumPseudos = " << Opcodes.size() << ";\n";
  }

  /// Pairs each VOP3 opcode with the sibling whose name ends in \p Suffix in place of `_e64`.
  void siblings(StringRef Table, StringRef Suffix) {
    OS << "inline constexpr OpcodePair " << Table << "[] = {\n";
    for (unsigned Op = 0; Op < Opcodes.size(); ++Op)
      if (StringRef Stem = TII.getName(Op); Stem.consume_back("_e64"))
        if (unsigned Sibling = Opcodes.lookup((Stem + Suffix).str()))
          OS << formatv("  {{{0}, {1}},\n", Op, Sibling);
    OS << "};\n";
  }

  /// Operand types have no names, so each is taken from an operand known to have it.
  void operandTypes() {
    const struct {
      const char *Name, *Opcode;
      unsigned Operand;
    } Examples[] = {{"Modifiers", "V_ADD_F32_e64", 1},
                    {"Int16", "V_ADD_U16_e64", 1},
                    {"Int32", "V_ADD_U32_e64", 1},
                    {"Int64", "V_CMP_LT_I64_e64", 1},
                    {"Float16", "V_ADD_F16_e64", 2},
                    {"Bfloat16", "V_DOT2_BF16_BF16_fake16_e64", 6},
                    {"Float32", "V_ADD_F32_e64", 2},
                    {"Float64", "V_ADD_F64_e64", 2},
                    {"PackedInt16", "V_PK_ADD_U16", 2},
                    {"PackedFloat16", "V_PK_ADD_F16", 2},
                    {"PackedFloat32", "V_PK_ADD_F32", 2},
                    {"InlineInt32", "V_READLANE_B32", 2},
                    {"InlineFloat32", "V_ADD_F32_sdwa", 2},
                    {"FloatSums", "V_MFMA_F32_4X4X1F32_e64", 3},
                    {"IntegerSums", "V_MFMA_I32_4X4X4I8_e64", 3},
                    {"HalfSums", "V_WMMA_F16_16X16X16_F16_w32_threeaddr", 6}};
    OS << "namespace OperandType {\n";
    for (const auto &E : Examples)
      OS << formatv("constexpr uint8_t {0} = {1};\n", E.Name,
                    unsigned(TII.get(Opcodes.at(E.Opcode)).operands()[E.Operand].OperandType));
    OS << "}\n";
  }

  Error relocations() {
    const auto Flags = TII.getSerializableDirectMachineOperandTargetFlags();
    constexpr StringLiteral Wanted[][2] = {{"AbsoluteLowWord", "amdgpu-abs32-lo"},
                                           {"AbsoluteHighWord", "amdgpu-abs32-hi"}};
    for (const auto &[Ours, Theirs] : Wanted) {
      const auto *Found = find_if(Flags, [&](const auto &Flag) { return Flag.second == Theirs; });
      if (Found == Flags.end())
        return createStringError("no relocation is named " + Theirs);
      OS << formatv("constexpr unsigned {0} = {1};\n", Ours, Found->first);
    }
    return Error::success();
  }

  void registers() {
    OS << "namespace Class {\nenum ID : uint16_t {\n";
    for (const TargetRegisterClass *RC : TRI.regclasses())
      if (StringRef Name = TRI.getRegClassName(RC); !Name.contains("_with_"))
        OS << formatv("  {0} = {1},\n", Name, RC->getID());
    OS << "};\n}\nnamespace Phys {\n";
    for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg) {
      StringRef Name = TRI.getName(Reg);
      if ((Name.count('_') <= 2 || Name.starts_with("SRC_")) && !Name.starts_with("VGPR") &&
          !Name.starts_with("AGPR"))
        OS << formatv("constexpr llvm::MCRegister {0} = {1};\n", Name, Reg);
    }
    OS << "}\nnamespace Banks {\n";
    const RegisterBankInfo &RBI = *ST.getRegBankInfo();
    for (unsigned ID = 0; ID < RBI.getNumRegBanks(); ++ID)
      OS << formatv("constexpr unsigned {0} = {1};\n", RBI.getRegBank(ID).getName(), ID);
    OS << "}\n";
  }

  void subregisters() {
    constexpr unsigned MaxWords = 32;
    unsigned ByRange[MaxWords + 1][MaxWords] = {};
    for (unsigned Index = 1; Index < TRI.getNumSubRegIndices(); ++Index) {
      StringRef Name = TRI.getSubRegIndexName(Index);
      if (Name == "lo16" || Name == "hi16")
        OS << formatv("constexpr unsigned {0} = {1};\n", Name, Index);
      else if (!Name.contains("lo16") && !Name.contains("hi16"))
        ByRange[TRI.getSubRegIdxSize(Index) / 32][TRI.getSubRegIdxOffset(Index) / 32] = Index;
    }
    OS << "/// Indexed by the number of words, then the first word.\n"
          "inline constexpr uint16_t Subregisters[33][32] = {\n";
    for (const auto &Row : ByRange)
      OS << formatv("  {{{0}},\n", make_range(std::begin(Row), std::end(Row)));
    OS << "};\n";
  }

  void features() {
    OS << "enum Feature : uint16_t {\n";
    for (const SubtargetFeatureKV &Feature : ST.getAllProcessorFeatures()) {
      SmallVector<StringRef> Words;
      SplitString(Feature.Key, Words, "-_.");
      OS << "  Has";
      for (StringRef Word : Words)
        OS << toUpper(Word.front()) << Word.drop_front();
      OS << " = " << Feature.Value << ",\n";
    }
    OS << "  Always = " << ST.getAllProcessorFeatures().size() << ",\n};\n";
  }
};

} // namespace

int main(int Argc, char **Argv) {
  ExitOnError Check("wavesel-tables: ");
  if (Argc != 5)
    Check(createStringError("usage: wavesel-tables TARGET RESOURCES MATRICES ENCODINGS"));
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  const Triple Amdgcn(wavesel::HsaTriple);
  std::string Problem;
  const Target *T = TargetRegistry::lookupTarget(Amdgcn, Problem);
  if (!T)
    Check(createStringError(Problem));
  std::unique_ptr<TargetMachine> TM(T->createTargetMachine(Amdgcn, "gfx1100", "", {}, {}));
  LLVMContext Context;
  Module M("tables", Context);
  const Function *F = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                                       Function::ExternalLinkage, "f", M);

  Check(writeToOutput(Argv[4], [&](raw_ostream &OS) {
    return wavesel::writeEncodingTables(*TM->getMCInstrInfo(), OS);
  }));
  Check(writeToOutput(Argv[3], [&](raw_ostream &OS) {
    wavesel::writeMatrixTables(*TM->getMCInstrInfo(), OS);
    return Error::success();
  }));
  Check(writeToOutput(Argv[1], [&](raw_ostream &OS) {
    OS << "// Generated by wavesel-tables from the installed LLVM.\n"
          "#include \"llvm/MC/MCRegister.h\"\nnamespace wavesel {\n"
          "struct OpcodePair { uint16_t From, To; };\n"
          "constexpr uint64_t BuiltFingerprint = "
       << wavesel::fingerprint(*TM) << "ULL;\n";
    Generator G{*TM->getSubtargetImpl(*F), OS};
    G.opcodes();
    G.siblings("True16Forms", "_t16_e64");
    G.siblings("Fake16Forms", "_fake16_e64");
    G.operandTypes();
    Check(G.relocations());
    G.registers();
    G.subregisters();
    G.features();
    return writeToOutput(Argv[2], [&](raw_ostream &Data) {
      wavesel::writeResourceTables(*TM->getMCInstrInfo(), OS, Data);
      OS << "}\n";
      return Error::success();
    });
  }));
}
