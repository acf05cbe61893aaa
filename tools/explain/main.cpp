// wavesel-explain: says why values are in VGPRs, and why waterfall loops are there.

#include "support/Version.h"
#include "tools/explain/Compile.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace wavesel;

namespace {

constexpr StringLiteral Tool = "wavesel-explain";

cl::OptionCategory Category("wavesel-explain options");
const cl::cat Ours(Category);
cl::opt<std::string> Path(cl::Positional,
                          cl::desc("<.ll, .bc or generic .mir; standard input by default>"),
                          cl::init("-"), Ours);
cl::opt<std::string> Gpu("mcpu", cl::value_desc("gpu"),
                         cl::desc("The GPU, unless the input names it"), Ours);
cl::opt<std::string> Features("mattr", cl::value_desc("+a,-b"), cl::desc("Features, as for llc"),
                              Ours);
cl::opt<std::string> Target("mtriple", cl::value_desc("triple"),
                            cl::desc("In place of the input's, or of amdgcn-amd-amdhsa"), Ours);
cl::opt<std::string> Why("why", cl::value_desc("%name|variable|file:line"),
                         cl::desc("Explain one value, in place of the findings"), Ours);
cl::opt<std::string> Only("function", cl::value_desc("name"),
                          cl::desc("Look only at this function, and list all its findings"), Ours);
cl::opt<bool> Json("json", cl::desc("Write everything as JSON"), Ours);
cl::opt<std::string> Html("html", cl::value_desc("file"),
                          cl::desc("Write a page with the source, the IR and the assembly"), Ours);

[[noreturn]] void fail(const Twine &Message) {
  WithColor::error(errs(), Tool) << Message << '\n';
  std::_Exit(1);
}

Error run() {
  if (Html.getNumOccurrences() && (Html.empty() || Json))
    return createStringError("--html needs the name of a file, and excludes --json");
  if (sys::fs::equivalent(Html.getValue(), Path.getValue()))
    return createStringError("--html would overwrite the input");
  LLVMContext Context;
  Expected<Input> In = Input::read(Path, Target, Context);
  if (!In)
    return In.takeError();
  std::vector<std::string> Warnings;
  Expected<Report> R = explain(*In, {Gpu, Features}, Json || !Html.empty(), Warnings);
  if (!R)
    return R.takeError();
  Error Failure = Only.getNumOccurrences() ? narrow(*R, Only) : Error::success();
  if (!Failure && Why.getNumOccurrences())
    Failure = answer(*R, *In, Why, Warnings);
  for (const std::string &Warning : Warnings)
    WithColor::warning(errs(), Tool) << Warning << '\n';
  if (Failure)
    return Failure;

  Sources Files(*In->Text);
  if (!Html.empty())
    return writeHtml(*R, Files, Html);
  if (Json)
    writeJson(*R, outs());
  else
    writeText(*R, Files, Only.getNumOccurrences() ? Listing::All : Listing::Worst, outs());
  return Error::success();
}

} // namespace

int main(int Argc, char **Argv) {
  const InitLLVM Init(Argc, Argv);
  answerVersionFlag();
  cl::HideUnrelatedOptions({&Category, &getColorCategory()});
  cl::ParseCommandLineOptions(Argc, Argv, "Says why values are in VGPRs, and what that costs\n");
  // One of LLVM's IR passes reads this flag itself, and the figures are to be llc's.
  cl::getRegisteredOptions().lookup("global-isel")->addOccurrence(0, "global-isel", "true");
  // LLVM's parsers and passes report some faults of the input this way.
  install_fatal_error_handler([](void *, const char *Message, bool) { fail(Message); });
  if (Error E = run())
    fail(toString(std::move(E)));
  return 0;
}
