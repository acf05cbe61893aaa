// Every opcode that the table of operations gives a GPU must exist on that GPU. Only the assembler
// knows, so each is printed with arbitrary operands and sent through llvm-mc.

#include "gisel/target/Gpu.h"
#include "selector/core/Layout.h"
#include "test/unit/TestTarget.h"

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <gtest/gtest.h>
#include <set>

using namespace wavesel;

namespace {

/// LLVM turns these into other instructions, or into none, before it prints them.
bool isExpanded(const Gpu &G, unsigned Opcode) {
  constexpr unsigned Expanded[] = {ATOMIC_FENCE,         ENDPGM_TRAP,  GET_GROUPSTATICSIZE,
                                   GET_SHADERCYCLESHILO, SI_INIT_EXEC, SI_INIT_WHOLE_WAVE,
                                   SI_LIVE_MASK,         SI_PS_LIVE};
  return is_contained(Expanded, Opcode) || G.TII.getName(Opcode).starts_with("WAVE_REDUCE_");
}

/// Writes what the printer lowers as assembly. An opcode with no encoding becomes a bad line.
struct Listing : MCStreamer {
  std::unique_ptr<MCInstPrinter> Printer;
  const TargetMachine &TM;
  raw_ostream &OS;

  Listing(MCContext &Context, const TargetMachine &TM, raw_ostream &OS)
      : MCStreamer(Context),
        Printer(TM.getTarget().createMCInstPrinter(TM.getTargetTriple(), 0, *TM.getMCAsmInfo(),
                                                   *TM.getMCInstrInfo(), *TM.getMCRegisterInfo())),
        TM(TM), OS(OS) {}

  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &ST) override {
    const MCInstrInfo &Info = *TM.getMCInstrInfo();
    if (Inst.getOpcode() >= Info.getNumOpcodes() || Info.get(Inst.getOpcode()).isPseudo())
      OS << "no_encoding";
    else
      Printer->printInst(&Inst, 0, "", ST, OS);
  }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
};

/// VGPRs come first as they are free of the constant bus. Each position is well aligned.
MCRegister registerFor(const Gpu &G, const TargetRegisterClass &RC, unsigned Position) {
  for (const std::string &First : {"VGPR" + utostr(Position * 8), "SGPR" + utostr(Position * 4)})
    for (const MCPhysReg Reg : RC)
      if (StringRef(G.TRI.getName(Reg)).split('_').first == First)
        return Reg;
  return *RC.begin();
}

MachineInstr &buildExample(const Gpu &G, MachineBasicBlock &MBB, unsigned Opcode) {
  const MCInstrDesc &Desc = G.TII.get(Opcode);
  const MachineInstrBuilder MI = BuildMI(&MBB, DebugLoc(), Desc);
  const StringRef Name = G.TII.getName(Opcode);
  const bool IsDot = Name.starts_with("V_DOT") && !Name.ends_with("_e64");
  for (unsigned I = 0; I < Desc.getNumOperands(); ++I) {
    // The sources share a register, as div_scale needs, and the results stay clear of it.
    const int Tied = Desc.getOperandConstraint(I, MCOI::TIED_TO);
    const unsigned Position = Tied < 0 ? std::min(I, Desc.getNumDefs()) : Tied;
    // The packed dot products have no syntax for a clear op_sel_hi bit.
    constexpr int64_t OpSelHi = 8;
    if (const TargetRegisterClass *RC = G.TII.getRegClass(Desc, I))
      MI.addReg(registerFor(G, *RC, Position), getDefRegState(I < Desc.getNumDefs()));
    else
      MI.addImm(IsDot && Desc.operands()[I].OperandType == OperandType::Modifiers ? OpSelHi : 0);
  }
  G.TII.expandPostRAPseudo(*MI);
  return MBB.back();
}

std::string runAssembler(const TargetMachine &TM, StringRef Text) {
  SmallString<128> Input, Errors;
  if (sys::fs::createTemporaryFile("rows", "s", Input) ||
      sys::fs::createTemporaryFile("rows", "txt", Errors))
    return "cannot create a temporary file";
  const FileRemover RemoveInput(Input), RemoveErrors(Errors);
  cantFail(writeToOutput(Input, [&](raw_ostream &OS) { return OS << Text, Error::success(); }));
  const std::string Processor = ("-mcpu=" + TM.getTargetCPU()).str(),
                    Features = ("-mattr=" + TM.getTargetFeatureString()).str();
  if (sys::ExecuteAndWait(LLVM_MC_PATH,
                          {LLVM_MC_PATH, "-triple=amdgcn", Processor, Features, Input},
                          std::nullopt, {"", "", Errors.str()}) == 0)
    return "";
  const auto Output = MemoryBuffer::getFile(Errors);
  return "llvm-mc failed:\n" + (Output ? (*Output)->getBuffer().str() : "");
}

/// The assembler's complaints about these opcodes; empty if it has none.
std::string assemble(TargetMachine &TM, const std::set<unsigned> &Opcodes) {
  EmptyFunction F(TM);
  // The printer's own objections to the arbitrary operands do not matter.
  F.Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  const Gpu G(F.MF.getSubtarget());
  MachineBasicBlock *MBB = F.MF.CreateMachineBasicBlock();
  F.MF.push_back(MBB);

  std::string Text;
  raw_string_ostream OS(Text);
  const std::unique_ptr<AsmPrinter> Printer(
      TM.getTarget().createAsmPrinter(TM, std::make_unique<Listing>(F.MMI.getContext(), TM, OS)));
  Printer->MF = &F.MF;
  for (const unsigned Opcode : Opcodes) {
    Printer->emitInstruction(&buildExample(G, *MBB, Opcode));
    OS << " ; " << G.TII.getName(Opcode) << '\n';
  }
  return runAssembler(TM, Text);
}

/// With the short forms that the emitter may put in their place.
std::set<unsigned> opcodesInRows(const TargetMachine &TM) {
  const EmptyFunction F(TM);
  const Gpu G(F.MF.getSubtarget());
  std::set<unsigned> Opcodes;
  for (const Row &R : G.rows())
    for (const Form Unit : {R.Scalar, R.Vector})
      if (Unit && Unit.Opcode != ByRule && !isExpanded(G, Unit.Opcode))
        Opcodes.insert(Unit.Opcode);
  Layouts Forms(G);
  for (const unsigned Opcode : std::set(Opcodes))
    if (const unsigned Short = Forms[Opcode].ShortForm)
      Opcodes.insert(Short);
  return Opcodes;
}

void expectRowsAssemble(StringRef Processor, StringRef Features) {
  const std::unique_ptr<TargetMachine> TM = createTarget(Processor, Features);
  const std::set<unsigned> Opcodes = opcodesInRows(*TM);
  EXPECT_GT(Opcodes.size(), 100U);
  const std::string Complaints = assemble(*TM, Opcodes);
  EXPECT_TRUE(Complaints.empty()) << Processor.str() << ' ' << Features.str() << ": " << Complaints;
}

TEST(Operations, EveryRowExistsOnItsGpu) {
  const std::vector<std::string> Processors = supportedProcessors();
  ASSERT_TRUE(is_contained(Processors, "gfx942"));
  for (const std::string &Processor : Processors)
    expectRowsAssemble(Processor, "");
}

TEST(Operations, EveryRowExistsInOtherModes) {
  expectRowsAssemble("gfx1100", "+wavefrontsize64");
  expectRowsAssemble("gfx1100", "-real-true16");
}

TEST(Operations, AnOpcodeOfAnotherGpuIsNoticed) {
  // LLVM has an encoding for the first on gfx1100, and none for the second.
  for (const unsigned Opcode : {S_MUL_F32, V_PK_ADD_F32})
    EXPECT_NE(assemble(*createTarget("gfx1100"), {Opcode}).find("error:"), std::string::npos);
  EXPECT_EQ(assemble(*createTarget("gfx1150"), {S_MUL_F32}), "");
}

} // namespace
