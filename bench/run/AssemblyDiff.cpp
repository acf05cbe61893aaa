// Lines are matched by opcode, since the two selectors seldom get the same registers.

#include "bench/run/AssemblyDiff.h"

#include "bench/run/Assembly.h"
#include "bench/run/Inputs.h"
#include "bench/run/Process.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace wavesel::bench {

Expected<std::vector<std::string>> filesDefining(StringRef Name, ArrayRef<std::string> Files) {
  constexpr unsigned Suggestions = 5, FarthestDistance = 64;
  std::vector<std::string> Found;
  std::set<std::pair<unsigned, std::string>> ByDistance;
  for (const std::string &File : Files) {
    LLVMContext Context;
    Expected<std::unique_ptr<Module>> M = readInput(File, Context);
    if (!M)
      return M.takeError();
    for (const Function &F : **M) {
      StringRef Own = F.getName();
      if (F.isDeclarationForLinker())
        continue;
      if (Own == Name)
        Found.push_back(File);
      ByDistance.emplace(Own.contains_insensitive(Name)
                             ? 0
                             : Own.edit_distance_insensitive(Name, true, FarthestDistance),
                         Own);
    }
  }
  if (!Found.empty())
    return Found;
  std::string Nearest;
  for (auto [Index, Entry] : enumerate(ByDistance))
    if (Index < Suggestions)
      Nearest += (Index ? ", " : "; the nearest are ") + Entry.second;
  return createStringError("no input defines '" + Name + "'" + Nearest);
}

static void writeOpcodes(const ScratchFile &To, ArrayRef<StringRef> Lines) {
  std::string Text;
  for (StringRef Line : Lines)
    (Text += Line.starts_with(".") ? "label" : opcodeOf(Line)) += '\n';
  To.write(Text);
}

Error printDiff(raw_ostream &OS, StringRef Function, StringRef OfDag, StringRef OfWavesel) {
  const std::vector<StringRef> Left = linesOf(OfDag, Function),
                               Right = linesOf(OfWavesel, Function);
  ScratchFile Old, New;
  writeOpcodes(Old, Left);
  writeOpcodes(New, Right);
  Expected<std::string> Marks = runProgram({DIFF_PATH, "--old-line-format=<", "--new-line-format=>",
                                            "--unchanged-line-format= ", Old.path(), New.path()},
                                           /*Seconds=*/0, /*HighestGoodStatus=*/1);
  if (!Marks)
    return Marks.takeError();
  constexpr const char *Row = "{0,-64} {1} {2}";
  OS << formatv(Row, SelectorNames[Dag], ' ', SelectorNames[Wavesel]) << '\n';
  auto L = Left.begin(), R = Right.begin();
  for (char Mark : *Marks) {
    const std::string Line = formatv(Row, Mark == '>' ? "" : *L++, Mark, Mark == '<' ? "" : *R++);
    OS << StringRef(Line).rtrim() << '\n';
  }
  OS << '\n';
  return Error::success();
}

} // namespace wavesel::bench
