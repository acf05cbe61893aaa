// wavesel-prove-dump prints one of the product's tables, for the proofs to read.

#include "test/prove/Dump.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"

using namespace wavesel;
using namespace wavesel::prove;

/// The name of each operation, in the order of their numbers.
static void printOperations(raw_ostream &OS) {
  for (Op Operation = 0; Operation < ForeignIntrinsic; ++Operation)
    OS << operationName(Operation) << '\n';
}

static void printTransfers(raw_ostream &OS) {
  const ExitOnError Check(TRANSFERS_PATH ": ");
  OS << Check(errorOrToExpected(MemoryBuffer::getFile(TRANSFERS_PATH)))->getBuffer();
}

static constexpr std::pair<StringLiteral, void (*)(raw_ostream &)> Tables[] = {
    {"operations", printOperations}, {"commuting", printCommuting},
    {"patterns", printPatterns},     {"rows", printRows},
    {"transfers", printTransfers},
};

StringRef prove::opcodeName(unsigned Opcode) {
  static const std::unique_ptr<MCInstrInfo> Instrs = [] {
    InitializeAllTargetInfos();
    InitializeAllTargetMCs();
    std::string Problem;
    const Target *T = TargetRegistry::lookupTarget(Triple("amdgcn-amd-amdhsa"), Problem);
    if (!T)
      reportFatalUsageError(Twine(Problem));
    return std::unique_ptr<MCInstrInfo>(T->createMCInstrInfo());
  }();
  return Instrs->getName(Opcode);
}

std::string prove::operationName(Op Operation) {
  if (Operation < FirstIntrinsicOp)
    return opcodeName(Operation).str();
  StringRef Name = Intrinsic::getBaseName(FirstIntrinsic + (Operation - FirstIntrinsicOp));
  Name.consume_front("llvm.amdgcn.");
  return join(split(Name, '.'), "_");
}

int main(int Argc, char **Argv) {
  for (const auto &[Name, Print] : Tables)
    if (Argc == 2 && Name == Argv[1]) {
      Print(outs());
      return 0;
    }
  errs() << "usage: wavesel-prove-dump " << join(make_first_range(Tables), "|") << '\n';
  return 2;
}
