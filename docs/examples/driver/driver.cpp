// usage: driver GPU FILE...    Compiles each FILE of LLVM IR to FILE.o, with one compiler.

#include <wavesel/Compiler.h>

#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

static Error compileFile(wavesel::Compiler &Compiler, const std::string &Path) {
  LLVMContext Context;
  SMDiagnostic Problem;
  const std::unique_ptr<Module> M = parseIRFile(Path, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  Expected<wavesel::Output> Result = Compiler.compile(*M);
  if (!Result)
    return Result.takeError();
  return writeToOutput(Path + ".o", [&](raw_ostream &Out) {
    Out << Result->Code;
    return Error::success();
  });
}

int main(int Count, char **Arguments) {
  if (Count < 3) {
    errs() << "usage: driver GPU FILE...\n";
    return 2;
  }
  wavesel::Compiler Compiler = ExitOnError("driver: ")(wavesel::Compiler::create({Arguments[1]}));
  int Status = 0;
  for (const char *Path : ArrayRef(Arguments + 2, Arguments + Count))
    if (Error E = compileFile(Compiler, Path)) {
      errs() << Path << ": " << toString(std::move(E)) << '\n';
      Status = 1;
    }
  return Status;
}
