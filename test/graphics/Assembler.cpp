// Sets up LLVM's assembly parser and object writer.

#include "test/graphics/Assembler.h"

#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::graphics {

static void keepFirstError(const SMDiagnostic &Problem, void *Message) {
  std::string &Text = *static_cast<std::string *>(Message);
  if (Problem.getKind() == SourceMgr::DK_Error && Text.empty())
    Text = (Problem.getMessage() + ": " + Problem.getLineContents().trim()).str();
}

Expected<std::string> assemble(StringRef Text, const TargetMachine &TM, unsigned Lanes) {
  const Target &T = TM.getTarget();
  std::string Features =
      TM.getTargetFeatureString().str() + ",+wavefrontsize" + std::to_string(Lanes);
  std::unique_ptr<MCSubtargetInfo> Owned(
      T.createMCSubtargetInfo(TM.getTargetTriple(), TM.getTargetCPU(), Features));
  const MCSubtargetInfo &Subtarget = *Owned;
  const MCTargetOptions &Options = TM.Options.MCOptions;
  std::string Problem;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  Sources.setDiagHandler(keepFirstError, &Problem);
  MCContext Context(TM.getTargetTriple(), TM.getMCAsmInfo(), TM.getMCRegisterInfo(), &Subtarget,
                    &Sources, &Options);
  Context.setDiagnosticHandler(
      [&](const SMDiagnostic &D, auto &&...) { keepFirstError(D, &Problem); });
  std::unique_ptr<MCObjectFileInfo> Sections(T.createMCObjectFileInfo(Context, /*PIC=*/true));
  Context.setObjectFileInfo(Sections.get());

  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  std::unique_ptr<MCAsmBackend> Backend(
      T.createMCAsmBackend(Subtarget, *TM.getMCRegisterInfo(), Options));
  std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(OS);
  std::unique_ptr<MCStreamer> Streamer(T.createMCObjectStreamer(
      TM.getTargetTriple(), Context, std::move(Backend), std::move(Writer),
      std::unique_ptr<MCCodeEmitter>(T.createMCCodeEmitter(*TM.getMCInstrInfo(), Context)),
      Subtarget));
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, Context, *Streamer, *TM.getMCAsmInfo()));
  std::unique_ptr<MCTargetAsmParser> Instructions(
      T.createMCAsmParser(Subtarget, *Parser, *TM.getMCInstrInfo(), Options));
  Parser->setTargetParser(*Instructions);
  if (Parser->Run(/*NoInitialTextSection=*/false) || !Problem.empty())
    return createStringError("does not assemble: " + Problem);
  return Object.str().str();
}

} // namespace wavesel::graphics
