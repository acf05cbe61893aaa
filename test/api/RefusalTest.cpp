// Each input of test/cases/refused gets an error that names its cause, on every way in.

#include "wavesel/Compiler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace wavesel;
using testing::ContainsRegex;
using testing::HasSubstr;

namespace {

const std::string Tools = TOOLS, Plugin = PLUGIN;

struct Case {
  std::string Gpu, Cause, Text;

  std::string triple() const { return StringRef(Text).split('"').second.split('"').first.str(); }
  std::unique_ptr<Module> parse(LLVMContext &Context) const {
    SMDiagnostic Problem;
    std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
    if (!M)
      reportFatalInternalError(Problem.getMessage() + " in\n" + Text);
    return M;
  }
};

std::string contentOf(const Twine &Path) {
  return cantFail(errorOrToExpected(MemoryBuffer::getFile(Path)))->getBuffer().str();
}

std::vector<Case> casesOf(const std::string &Name) {
  const std::string All = contentOf(CASES "/" + Name + ".ll");
  std::vector<Case> Cases;
  for (const StringRef Part : drop_begin(split(All, "\n;--- "))) {
    const auto [Heading, Text] = Part.split('\n');
    const auto [Gpu, Cause] = Heading.split(' ');
    Cases.push_back({Gpu.str(), Cause.str(), Text.str()});
  }
  return Cases;
}

/// A host with a target machine and a pass manager of its own.
struct Host {
  std::unique_ptr<TargetMachine> TM;
  SmallString<0> Code;
  raw_svector_ostream Out{Code};
  legacy::PassManager PM;

  Host(const std::string &Target, StringRef Gpu, CodeGenOptLevel Level = CodeGenOptLevel::Default) {
    cantFail(Compiler::create({Gpu.str()}));
    std::string Unused;
    TM.reset(
        TargetRegistry::lookupTarget(Triple(Target), Unused)
            ->createTargetMachine(Triple(Target), Gpu, "", {}, std::nullopt, std::nullopt, Level));
  }

  /// The error, if any.
  std::string build(const Options &How = {}) {
    return toString(addPassesToEmitFile(*TM, PM, Out, nullptr, CodeGenFileType::ObjectFile, How));
  }

  /// The errors that the context gets.
  std::string run(const Case &Input) {
    LLVMContext Context;
    std::string Errors;
    Context.setDiagnosticHandlerCallBack(
        [](const DiagnosticInfo *Info, void *Text) {
          raw_string_ostream OS(*static_cast<std::string *>(Text));
          DiagnosticPrinterRawOStream Printer(OS);
          if (Info->getSeverity() == DS_Error)
            Info->print(Printer);
        },
        &Errors);
    const std::unique_ptr<Module> M = Input.parse(Context);
    M->setDataLayout(TM->createDataLayout());
    Code.clear();
    PM.run(*M);
    return Errors;
  }
};

/// Runs a tool on the case, with `-o FILE` if it \p Writes one.
void expectRefusal(const Case &Input, std::vector<std::string> Command, bool Writes = true) {
  SmallString<128> Source, Log;
  int File = 0;
  ASSERT_FALSE(sys::fs::createTemporaryFile("refused", "ll", File, Source));
  ASSERT_FALSE(sys::fs::createTemporaryFile("refused", "log", Log));
  const std::string Output = (Source + ".o").str();
  const FileRemover Removers[] = {FileRemover(Source), FileRemover(Log), FileRemover(Output)};
  raw_fd_ostream(File, /*shouldClose=*/true) << Input.Text;
  Command.insert(Command.end(), {"-mcpu=" + Input.Gpu, Source.str().str()});
  if (Writes)
    Command.insert(Command.end(), {"-o", Output});
  SCOPED_TRACE(join(Command, " ") + "\n" + Input.Text);
  EXPECT_EQ(sys::ExecuteAndWait(Command[0], SmallVector<StringRef>(Command.begin(), Command.end()),
                                std::nullopt, {std::nullopt, Log.str(), Log.str()},
                                /*SecondsToWait=*/60),
            1);
  EXPECT_THAT(contentOf(Log), ContainsRegex(Input.Cause));
  EXPECT_FALSE(sys::fs::exists(Output));
}

struct Refusals : testing::TestWithParam<const char *> {
  std::vector<Case> Cases = casesOf(GetParam());
  void SetUp() override { ASSERT_FALSE(Cases.empty()); }
};

TEST_P(Refusals, InLlc) {
  for (const Case &Input : Cases)
    for (const char *Flag : {"-filetype=obj", "-O0", "-global-isel-abort=2"})
      expectRefusal(Input, {Tools + "/llc", "-load-pass-plugin", Plugin, "-global-isel", Flag});
}

TEST_P(Refusals, InClang) {
  for (const Case &Input : Cases)
    expectRefusal(Input, {Tools + "/clang", "-fpass-plugin=" + Plugin, "--target=" + Input.triple(),
                          "-nogpulib", "-c"});
}

TEST_P(Refusals, InTheExplainer) {
  for (const Case &Input : Cases)
    expectRefusal(Input, {EXPLAIN}, /*Writes=*/false);
}

TEST_P(Refusals, InACompiler) {
  for (const Case &Input : Cases) {
    SCOPED_TRACE(Input.Text);
    LLVMContext Context;
    Compiler Plain = cantFail(Compiler::create({Input.Gpu}));
    Compiler Other = cantFail(Compiler::create({Input.Gpu, "", CodeGenOptLevel::None},
                                               {.FallBack = true, .CheckInput = false}));
    for (Compiler *C : {&Plain, &Other})
      EXPECT_THAT(toString(C->compile(*Input.parse(Context)).takeError()),
                  ContainsRegex(Input.Cause));
    EXPECT_THAT(toString(Plain.explain(*Input.parse(Context)).takeError()),
                ContainsRegex(Input.Cause));
  }
}

TEST_P(Refusals, InAHostThatGoesOn) {
  for (const Case &Input : Cases) {
    SCOPED_TRACE(Input.Text);
    const Case Good{"", "",
                    "target triple = \"" + Input.triple() + "\" define void @g() { ret void }"};
    Host Own(Input.triple(), Input.Gpu);
    ASSERT_EQ(Own.build(), "");
    EXPECT_THAT(Own.run(Input), ContainsRegex(Input.Cause));
    EXPECT_EQ(Own.run(Good), "");
    EXPECT_THAT(std::string(Own.Code), testing::StartsWith("\177ELF"));
  }
}

INSTANTIATE_TEST_SUITE_P(Refused, Refusals, testing::Values("assembly", "functions", "globals"),
                         [](const auto &Info) { return Info.param; });

const std::string Hsa = "amdgcn-amd-amdhsa";

TEST(OwnPipeline, VerifiesItsInput) {
  Host Own(Hsa, "gfx942");
  ASSERT_EQ(Own.build(), "");
  EXPECT_THAT(Own.run({"", "", "define i32 @f() { %x = add i32 %x, 1\n ret i32 %x }"}),
              HasSubstr("invalid IR"));
}

TEST(OwnPipeline, SaysWhichPassIsMissing) {
  // A guard's anchor, a place of one of wavesel's own passes, and an omitted pass.
  for (const char *Name : {"si-peephole-sdwa", "livedebugvalues", "machine-cse"}) {
    const RegisterTargetPassConfigCallback Removal(
        [&](TargetMachine &, PassManagerBase &, TargetPassConfig *Config) {
          Config->disablePass(
              PassRegistry::getPassRegistry()->getPassInfo(StringRef(Name))->getTypeInfo());
        });
    EXPECT_THAT(
        Host(Hsa, "gfx942").build(),
        HasSubstr("'" + std::string(Name) + "', which is missing from the host's pipeline"));
  }
}

TEST(OwnPipeline, DoesWithoutThePassesOfHigherLevels) {
  for (const CodeGenOptLevel Level : {CodeGenOptLevel::None, CodeGenOptLevel::Less,
                                      CodeGenOptLevel::Default, CodeGenOptLevel::Aggressive})
    EXPECT_EQ(Host(Hsa, "gfx942", Level).build({.Lean = true}), "");
}

TEST(OwnPipeline, HeedsOptionsThatTheHostAssigns) {
  auto BuildWith = [](StringRef Name) {
    Host Own(Hsa, "gfx942");
    auto &Flag = *static_cast<cl::opt<bool> *>(cl::getRegisteredOptions().lookup(Name));
    Flag = true;
    const std::string Failure = Own.build({.Lean = true});
    Flag = false;
    return Failure;
  };
  EXPECT_EQ(BuildWith("disable-lsr"), "");
  EXPECT_THAT(BuildWith("amdgpu-vgpr-index-mode"), HasSubstr("leave out -amdgpu-vgpr-index-mode"));
}

} // namespace
