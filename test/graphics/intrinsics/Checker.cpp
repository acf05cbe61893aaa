// A batch that does not compile whole is tried again a case at a time.

#include "test/graphics/intrinsics/Checker.h"

#include "test/graphics/Judge.h"
#include "test/graphics/intrinsics/HalfStatuses.h"
#include "test/graphics/intrinsics/ScalarOffsets.h"
#include "tools/diff/Isolation.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <set>

using namespace llvm;

namespace wavesel::graphics {
namespace {

using oracle::Verdict;

constexpr size_t BatchSize = 12;
// A batch takes a fraction of this, and the DAG hangs on a few cases.
constexpr unsigned SecondsPerBatch = 2;
constexpr uint64_t InputAddress = 0x10'0000'0000, OutputAddress = 0x20'0000'0000;
// A count of lanes in each byte, as a merged shader gets them.
constexpr uint32_t LaneCounts = 0x1305;

Trial makeTrial(const Case &C, const Function &F, uint64_t Exec) {
  Trial T;
  T.Options.StepBudget = 20'000;
  // Only a real descriptor says that a sample returns nothing. Its encoding names v0.
  T.Options.ChecksTiming = !StringRef(C.Text).contains(".nortn");
  T.Start.Exec = Exec;
  T.Start.Scalars = {Lo_32(InputAddress), Hi_32(InputAddress), Lo_32(OutputAddress),
                     Hi_32(OutputAddress), LaneCounts};
  T.Start.Scalars.insert(T.Start.Scalars.begin(), hiddenScalars(F), 0);
  T.Start.Vectors.resize(1);
  std::iota(T.Start.Vectors[0].begin(), T.Start.Vectors[0].end(), 0);
  T.Start.PrivateSize = 512;
  T.Start.Shared.resize(4096);
  std::iota(T.Start.Shared.begin(), T.Start.Shared.end(), 0);
  T.Contents = [&C](uint64_t Address) -> uint32_t {
    if (uint64_t At = Address - InputAddress; At / sizeof(InputSlot) < C.Inputs.size())
      return C.Inputs[At / sizeof(InputSlot)][At % sizeof(InputSlot) / sizeof(InputWords)]
                     [At % sizeof(InputWords) / 4];
    // A third of the pairs of words are zero, so that a compare-and-swap can succeed.
    return Address / 8 % 3 ? oracle::Random(Address).bits() & 0xbfff'bfff : 0;
  };
  return T;
}

/// The simulator has no caches, so their modifiers are compared as text.
std::string cachePolicies(sim::Simulator &Gpu, StringRef Shader) {
  std::set<std::string> Found;
  for (const sim::ProfiledInstruction &I :
       Gpu.profile(*std::ranges::find(Gpu.object().Functions, Shader, &sim::Function::Name))) {
    auto [Mnemonic, Rest] = StringRef(I.Text).split(' ');
    for (StringRef Word : split(Mnemonic.contains("buffer_") ? Rest : "", ' ')) {
      // Whether an atomic returns its result is the compiler's choice.
      if (Mnemonic.contains("atomic") && is_contained({"glc", "sc0", "th:TH_ATOMIC_RETURN"}, Word))
        continue;
      Word.consume_back("_RETURN");
      if (is_contained({"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"},
                       Word.split(':').first))
        Found.insert(Word.str());
    }
  }
  return "'" + join(Found, " ") + "'";
}

/// In a waterfall loop the DAG may put a texel into a register that holds a coordinate, which the
/// other lanes of the quad read on later trips. It may also reload a coordinate in only some lanes.
/// This reads the assembly, as before gfx10 the encoding names only an address's first register.
bool overwritesCoordinates(StringRef Assembly, StringRef Shader) {
  static const Regex Vgprs("v\\[?([0-9]+)(:([0-9]+))?");
  auto NextVgprs = [](StringRef &Text) {
    BitVector Set(256);
    if (SmallVector<StringRef, 4> Parts; Vgprs.match(Text, &Parts)) {
      const int First = std::stoi(Parts[1].str());
      Set.set(First, (Parts[3].empty() ? First : std::stoi(Parts[3].str())) + 1);
      Text = Text.drop_front(Parts[0].end() - Text.begin());
    }
    return Set;
  };
  // What was written since EXEC last changed, and before that if a move then narrowed it.
  BitVector Recent(256), InAllLanes(256);
  bool Spoils = false;
  StringRef Body = Assembly.split(("\n" + Shader + ":").str()).second.split(".Lfunc_end").first;
  for (StringRef Line : split(Body, '\n')) {
    auto [Mnemonic, Rest] = Line.split(';').first.trim().split(' ');
    if (Mnemonic == "s_cbranch_execnz" && Spoils)
      return true;
    if (Mnemonic.contains("saveexec") || Rest.starts_with("exec")) {
      InAllLanes = Mnemonic.starts_with("s_mov") ? Recent : BitVector(256);
      Recent.reset();
    } else if (Mnemonic.starts_with("scratch_load")) {
      Recent |= NextVgprs(Rest);
    } else if (Mnemonic.contains("sample") || Mnemonic.contains("gather") ||
               Mnemonic.contains("get_lod")) {
      BitVector Stale = NextVgprs(Rest).reset(InAllLanes);
      Stale |= Recent;
      for (BitVector Address = NextVgprs(Rest); Address.any(); Address = NextVgprs(Rest))
        Spoils |= Address.anyCommon(Stale);
    }
  }
  return false;
}

struct Built {
  std::string Assembly;
  std::unique_ptr<sim::Simulator> Gpu;
};

Verdict judgeCase(const Case &C, const Function &F, const Built &Reference, const Built &Tested,
                  std::optional<unsigned> TracedLane) {
  constexpr uint64_t SomeLanes = 0x7b0d'e1f6'5f0b'9d76;
  Judge Both(F, *Reference.Gpu, *Tested.Gpu);
  for (uint64_t Exec : {UINT64_MAX, SomeLanes}) {
    Trial T = makeTrial(C, F, Exec);
    if (Verdict V = Both.judge(T); V.Is != Verdict::Agree) {
      if (TracedLane)
        Both.trace(T, *TracedLane);
      if (V.Is == Verdict::Differ && overwritesCoordinates(Reference.Assembly, F.getName()) &&
          !overwritesCoordinates(Tested.Assembly, F.getName()))
        return {Verdict::Unfinished, "the DAG's waterfall loop overwrites a coordinate"};
      return V;
    }
    if (C.NeedsFullWave)
      break;
  }
  std::string Wanted = cachePolicies(*Reference.Gpu, F.getName()),
              Got = cachePolicies(*Tested.Gpu, F.getName());
  if (Wanted != Got)
    return {Verdict::Differ, "the DAG's cache policy is " + Wanted + ", not " + Got};
  return {Verdict::Agree, ""};
}

Expected<std::unique_ptr<Module>> parse(StringRef Text, LLVMContext &Context,
                                        const Toolchain &Tools) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage() + ": " + Problem.getLineContents().trim());
  Tools.compiler().setTarget(*M);
  std::string Why;
  if (raw_string_ostream OS(Why); verifyModule(*M, &OS))
    return createStringError(Why);
  return M;
}

bool isRefusal(StringRef Why) {
  return Why.contains("wavesel cannot") || Why.contains("unsupported") ||
         Why.contains("not supported");
}

} // namespace

struct Checker::Progress {
  enum Step : uint8_t { Writing, Reference, Compiling, Assembling, Running } Doing = Writing;
  size_t Next = 0;
  /// The cases before this one are taken singly.
  size_t SinglesEnd = 0;
  size_t InBatch = 0;
  bool DagFailed = false;
  Tally Counts{};
};

Checker::Checker(Toolchain Dag, Toolchain Tested, Listener Report,
                 std::optional<unsigned> TracedLane)
    : Dag(std::move(Dag)), Tested(std::move(Tested)), Report(std::move(Report)),
      TracedLane(TracedLane) {
  // Compiling once here spares every child the start-up.
  LLVMContext Context;
  std::unique_ptr<Module> M =
      cantFail(parse("define amdgpu_cs void @f() { ret void }", Context, this->Dag));
  Lanes = this->Dag.lanes(*M->begin());
  if (auto Assembly = expectedToOptional(this->Dag.compile(*M)))
    if (auto Gpu = expectedToOptional(this->Dag.load(*Assembly, Lanes)))
      (*Gpu)->profile((*Gpu)->object().Functions.front());
}

Case Checker::write(const Job &J, StringRef Name) const {
  StringRef Processor = Dag.compiler().target().getTargetCPU();
  std::string Key =
      (J.Of->Intrinsic + " " + Processor + " " + Twine(Lanes) + " " + Twine(J.Number)).str();
  Writer W(J.Of->Intrinsic, *sim::findGpu(Processor), Lanes, xxh3_64bits(Key));
  if (J.Of->Write != writePattern && W.R.percent(15))
    W.branch();
  J.Of->Write(W);
  return W.finish(Name);
}

void Checker::settle(const Job &J, Outcome What, StringRef Why, Progress &P) const {
  Report(J, What, Why);
  outs().flush();
  ++P.Counts[static_cast<size_t>(What)];
  ++P.Next;
  --P.InBatch;
  P.DagFailed = false;
}

Error Checker::checkBatch(ArrayRef<Job> Batch, Progress &P) const {
  oracle::limitTime(SecondsPerBatch);
  P.InBatch = Batch.size();
  P.Doing = Progress::Writing;
  SmallVector<Case, BatchSize> Cases;
  std::string Text;
  for (const Job &J : Batch)
    Text += Cases.emplace_back(write(J, "case" + utostr(Cases.size()))).Text;
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parse(Text, Context, Dag);
  if (!M)
    return M.takeError();

  std::unique_ptr<Module> ForDag = CloneModule(**M);
  loadStatusesApart(*ForDag);
  makeScalarOffsetsUniform(*ForDag);

  auto Build = [&](const Toolchain &Tools, const Module &Source, Progress::Step First,
                   Progress::Step Second, Built &Result) -> Error {
    P.Doing = First;
    if (Error Failure = Tools.compile(Source).moveInto(Result.Assembly))
      return Failure;
    P.Doing = Second;
    return Tools.load(Result.Assembly, Lanes).moveInto(Result.Gpu);
  };
  Built Reference, Ours;
  if (!P.DagFailed)
    if (Error Failure = Build(Dag, *ForDag, Progress::Reference, Progress::Reference, Reference))
      return Failure;
  if (Error Failure = Build(Tested, **M, Progress::Compiling, Progress::Assembling, Ours))
    return Failure;

  P.Doing = Progress::Running;
  for (auto [Number, J, C] : enumerate(Batch, Cases)) {
    if (!Reference.Gpu) {
      settle(J, Outcome::OnlyTested, "", P);
      continue;
    }
    Verdict V =
        judgeCase(C, *(*M)->getFunction("case" + utostr(Number)), Reference, Ours, TracedLane);
    settle(J,
           V.Is == Verdict::Agree    ? Outcome::Agrees
           : V.Is == Verdict::Differ ? Outcome::Fails
                                     : Outcome::Inconclusive,
           V.Why, P);
  }
  return Error::success();
}

void Checker::recover(ArrayRef<Job> Jobs, StringRef Why, Progress &P) const {
  if (P.InBatch > 1)
    P.SinglesEnd = P.Next + P.InBatch;
  else if (P.Doing == Progress::Reference)
    P.DagFailed = true;
  else if (P.Doing == Progress::Compiling && P.DagFailed && isRefusal(Why))
    settle(Jobs[P.Next], Outcome::Refused, Why, P);
  else
    settle(Jobs[P.Next], Outcome::Fails,
           (Twine(P.Doing == Progress::Writing ? "the case is malformed: "
                  : P.DagFailed                ? "the DAG fails too, but: "
                                               : "") +
            Why)
               .str(),
           P);
}

Tally Checker::check(ArrayRef<Job> Jobs) const {
  auto Work = [&](Progress &P) {
    while (P.Next < Jobs.size())
      if (Error Failure = checkBatch(Jobs.drop_front(P.Next).take_front(
                                         P.Next < P.SinglesEnd || P.DagFailed ? 1 : BatchSize),
                                     P))
        recover(Jobs, toString(std::move(Failure)), P);
    return Error::success();
  };
  Progress Overall;
  while (Overall.Next < Jobs.size())
    if (Error Death = oracle::isolate(Overall, Work))
      recover(Jobs, toString(std::move(Death)), Overall);
  return Overall.Counts;
}

} // namespace wavesel::graphics
