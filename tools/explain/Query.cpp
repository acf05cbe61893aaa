// Looks up the names and places that the command line asks for, and suggests the nearest ones.

#include "tools/explain/Input.h"
#include "tools/explain/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace wavesel;

namespace {

/// Collects candidates by their distance from what was asked.
class Nearest {
  static constexpr size_t Shown = 5;
  std::set<std::pair<unsigned, std::string>> Best;

public:
  void add(unsigned Distance, std::string Name) {
    Best.emplace(Distance, std::move(Name));
    if (Best.size() > Shown)
      Best.erase(std::prev(Best.end()));
  }
  /// A name that contains what was asked is as good as one a letter away.
  void add(StringRef Asked, StringRef Name) {
    constexpr unsigned Farthest = 16;
    const StringRef Bare = Asked.ltrim("%@");
    if (!Name.empty())
      add(Name.contains_insensitive(Bare)
              ? 1
              : Bare.edit_distance_insensitive(Name.ltrim('%'), true, Farthest),
          Name.str());
  }
  Error fail(const Twine &What) const {
    SmallVector<StringRef> Close;
    for (const auto &[Distance, Name] : Best)
      if (Distance <= (2 * Best.begin()->first) + 1)
        Close.push_back(Name);
    return createStringError(What + (Close.empty() ? "" : "; the nearest: " + join(Close, ", ")));
  }
};

StringRef sourceNameOf(const Explanation &E) {
  for (const Explanation::Line &L : E.Lines)
    if (!L.Places.empty())
      return L.Places.back().Function;
  return "";
}

/// Either may be the longer path to the same file.
bool isSameFile(StringRef Asked, const Explanation::Place &At) {
  auto EndsIn = [](StringRef Path, StringRef Tail) {
    Tail = sys::path::remove_leading_dotslash(Tail);
    return Path.consume_back(Tail) && (Path.empty() || Path.ends_with("/"));
  };
  return Asked.empty() || EndsIn(At.File, Asked) || EndsIn(Asked, At.File) ||
         EndsIn(At.Directory + "/" + At.File, Asked);
}

void collect(Report &R, function_ref<bool(const Explanation::Line &)> Matches) {
  for (const auto &[Index, E] : enumerate(R.Functions)) {
    Answer A{unsigned(Index), {}};
    for (const auto &[Line, L] : enumerate(E.Lines))
      if (Matches(L))
        A.Lines.push_back(Line);
    if (!A.Lines.empty())
      R.Answers.push_back(std::move(A));
  }
}

Error answerPlace(Report &R, StringRef File, unsigned Number, StringRef Question) {
  Nearest Lines, Files;
  bool KnowsFile = false;
  collect(R, [&](const Explanation::Line &L) {
    return any_of(L.Places, [&](const Explanation::Place &At) {
      if (!isSameFile(File, At))
        return Files.add(File, At.File), false;
      KnowsFile = true;
      Lines.add(AbsoluteDifference(At.Line, Number), At.File + ":" + utostr(At.Line));
      return At.Line == Number;
    });
  });
  if (!R.Answers.empty())
    return Error::success();
  return KnowsFile ? Lines.fail("no code comes from " + Question)
                   : Files.fail("no code comes from a file named '" + File + "'");
}

/// For a variable that no line is named after. Says whether there is such a variable at all.
bool collectSources(Report &R, const Input &In, StringRef Variable) {
  bool Exists = false;
  for (const auto &[Index, E] : enumerate(R.Functions)) {
    const auto Known = In.Variables.find(E.Function);
    if (Known == In.Variables.end() || !Known->second.contains(Variable))
      continue;
    Exists = true;
    if (const std::set<unsigned> &Lines = Known->second.at(Variable); !Lines.empty())
      R.Answers.push_back({unsigned(Index), {Lines.begin(), Lines.end()}});
  }
  return Exists;
}

} // namespace

Error wavesel::narrow(Report &R, StringRef Function) {
  Function.consume_front("@");
  const bool IsSymbol =
      any_of(R.Functions, [&](const Explanation &E) { return E.Function == Function; });
  Nearest Names;
  erase_if(R.Functions, [&](const Explanation &E) {
    Names.add(Function, E.Function);
    return (IsSymbol ? StringRef(E.Function) : sourceNameOf(E)) != Function;
  });
  return R.Functions.empty() ? Names.fail("no function is named '" + Function + "'")
                             : Error::success();
}

Error wavesel::answer(Report &R, const Input &In, StringRef Question,
                      std::vector<std::string> &Warnings) {
  if (Question.empty())
    return createStringError("--why needs %name, a variable or file:line");
  StringRef Bare = Question;
  const bool IsIrName = Bare.consume_front("%");
  const std::string Plain = "%" + Bare.str(), Quoted = "%\"" + Bare.str() + "\"";
  auto IsVariable = [&](const Explanation::Line &L) { return !Bare.empty() && L.Variable == Bare; };
  if (!IsIrName)
    collect(R, IsVariable);
  if (R.Answers.empty())
    collect(R, [&](const Explanation::Line &L) { return L.Name == Plain || L.Name == Quoted; });
  if (R.Answers.empty())
    collect(R, IsVariable);
  if (!R.Answers.empty())
    return Error::success();

  if (collectSources(R, In, Bare)) {
    if (R.Answers.empty())
      return createStringError("'" + Bare + "' has no register: it is constant, or optimized away");
    Warnings.push_back("'" + Bare.str() +
                       "' has no value of its own, so this explains what it is made from");
    return Error::success();
  }

  // A column, as in a pasted diagnostic, is ignored.
  auto [File, Tail] = Question.rsplit(':');
  if (unsigned Number = 0; to_integer(Tail, Number, 10)) {
    if (const auto [Shorter, Middle] = File.rsplit(':'); to_integer(Middle, Number, 10))
      File = Shorter;
    return answerPlace(R, File, Number, Question);
  }
  Nearest Names;
  for (const Explanation &E : R.Functions)
    for (const Explanation::Line &L : E.Lines) {
      Names.add(Question, L.Variable);
      if (IsIrName || L.Name.size() < 2 || !isDigit(L.Name[1]))
        Names.add(Question, L.Name);
    }
  return Names.fail("no value is named '" + Question + "'");
}
