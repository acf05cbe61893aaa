// Groups the intrinsics by the GPUs that have them, as Markdown.

#include "test/walk/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace wavesel::walk {

void SupportTable::add(const Signature &Callee, StringRef Gpu, bool Compiles) {
  static const Regex Dimension("\\.([123]d(array)?(msaa)?|cube)(\\.nortn)?$");
  static const Regex NeedsContext("^(ds.ordered.*|init.exec.from.input|set.inactive.chain.arg)$");
  if (Gpus.empty() || Gpus.back() != Gpu)
    Gpus.emplace_back(Gpu);
  if (NeedsContext.match(Callee.family()))
    return;
  std::set<size_t> &On =
      ByName[!Intrinsic::isTargetIntrinsic(Callee.Id)][Dimension.sub("\\4", Callee.family())];
  if (Compiles)
    On.insert(Gpus.size() - 1);
}

static std::string describe(const std::set<size_t> &On, ArrayRef<std::string> Gpus) {
  if (On.empty() || On.size() == Gpus.size())
    return On.empty() ? "None" : "All";
  SmallVector<std::string> Runs;
  for (size_t Index : On)
    if (!On.contains(Index - 1))
      Runs.push_back(Gpus[Index]);
    else if (!On.contains(Index + 1))
      Runs.back() += " to " + Gpus[Index];
  return join(Runs, ", ");
}

void SupportTable::print(raw_ostream &OS) const {
  OS << R"(# Intrinsics

[`wavesel-walk --table`](compiles.md#walking-the-intrinsics) wrote this page. An intrinsic counts on
a GPU if some call of it compiles and assembles there. Elsewhere wavesel refuses it in words.

Image dimensions are left out. So are the intrinsics that one call in a kernel cannot show: those on
metadata, tokens or variables, those of control flow and chains, `init.exec.from.input` and
`ds.ordered`. The sweep and the [graphics checks](graphics-checks.md) try those that GPUs use.

The GPUs, in order: )"
     << join(Gpus, ", ") << ".\n";
  for (auto [Prefix, Names] : zip(std::array{"llvm.amdgcn.", "llvm."}, ByName)) {
    std::map<std::vector<bool>, std::pair<std::string, std::string>, std::greater<>> Rows;
    for (const auto &[Name, On] : Names) {
      std::vector<bool> Key(Gpus.size());
      for (size_t Index : On)
        Key[Index] = true;
      Rows[Key].first = describe(On, Gpus);
      Rows[Key].second += " `" + Name + "`";
    }
    OS << "\n## `" << Prefix << "`\n\n| GPUs | Intrinsics |\n|---|---|\n";
    for (const auto &[Where, List] : make_second_range(Rows))
      OS << "| " << Where << " |" << List << " |\n";
  }
}

} // namespace wavesel::walk
