// Applies the tables of hazards: turns the rows of a GPU into what one instruction marks and is
// exposed to, and keeps the marks' ages.

#include "sim/strict/hazards/Table.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::sim {

using namespace hazards;

namespace {

unsigned generationOf(const MCSubtargetInfo &Gpu) {
  constexpr std::pair<StringLiteral, unsigned> Newest[] = {
      {"setreg-vgpr-msb-fixup", Gfx125 | Gfx1250},
      {"gfx1250-insts", Gfx125},
      {"gfx12-insts", Gfx12},
      {"valu-trans-use-hazard", Gfx110},
      {"gfx11-insts", Gfx115},
      {"vmem-to-scalar-write-hazard", Gfx101},
      {"gfx10-insts", Gfx103},
      {"gfx950-insts", Gfx950},
      {"gfx940-insts", Gfx942},
      {"gfx90a-insts", Gfx90a},
      {"mai-insts", Gfx908},
      {"gfx9-insts", Gfx900},
      {"gfx8-insts", Gfx8},
      {"ci-insts", Gfx7}};
  for (const auto &[Feature, Generation] : Newest)
    if (hasFeature(Gpu, Feature))
      return Generation |
             (Generation & Gfx11 && hasFeature(Gpu, "wavefrontsize64") ? Gfx11Wave64 : 0);
  return Gfx6;
}

/// Numbers the causes that matter on one GPU, in the same way for each instruction.
struct Slots {
  uint8_t of(const Cause *C) {
    if (!C)
      return NoCause;
    if (!is_contained(Causes, C)) {
      Causes.push_back(C);
      of(C->After);
    }
    assert(Causes.size() <= MaxCauses && "the scoreboard is too small");
    return find(Causes, C) - Causes.begin();
  }
  SmallVector<const Cause *, MaxCauses> Causes;
};

constexpr uint8_t ResultSlot = 0, ExecSlot = 1;

/// In wave64 on gfx11, half the lanes miss a forwarded source if two were made just before and just
/// after a scalar write of EXEC. The ages count vector instructions.
bool straddlesExecWrite(const Footprint &F, const Scoreboard &Board) {
  const uint64_t Exec = Board.age(ExecSlot, reg::Null);
  if (Exec >= Scoreboard::LongAgo)
    return false;
  uint64_t Before = Scoreboard::LongAgo, After = Scoreboard::LongAgo;
  for (const Span &S : F.Reads) {
    uint64_t Age = Scoreboard::LongAgo;
    for (const unsigned Place : vectors(S))
      Age = std::min(Age, Board.age(ResultSlot, Place));
    uint64_t &Nearest = Age >= Exec ? Before : After;
    Nearest = std::min(Nearest, Age);
  }
  return After <= 4 && Before <= After + 3;
}

} // namespace

void readHazards(Footprint &F, StringRef Text, const Syntax &First, unsigned Size,
                 const MCSubtargetInfo &Gpu) {
  F.Generation = generationOf(Gpu);
  readProduct(F, First);
  if (F.is("s_nop"))
    F.States = (First.firstWord() & 15) + 1;
  F.Count = F.is("s_clause") ? (First.firstWord() & 63) + 1 : First.firstWord() >> 16 & 15;
  const Seen I{F, Text, First, Size};

  Slots Known;
  if (F.Generation & Gfx11Wave64) {
    Known.Causes = {&VectorResult, &ScalarExecWrite};
    F.MayMissForwarding = F.isValu();
  }
  for (const ArrayRef<Hazard> Table : {gcnHazards(), matrixHazards(), rdnaHazards()})
    for (const Hazard &Row : Table) {
      if (!(Row.On & F.Generation))
        continue;
      const uint8_t From = Known.of(&Row.From), Also = Known.of(Row.Also);
      for (const unsigned Place : Row.Exposed(I))
        F.Exposures.push_back(
            {uint16_t(Place), From, Row.Age, Also, Row.AlsoAge, Row.Rule, Row.Needs});
    }

  // No compiler looks across a call, which takes longer than any hazard lasts.
  const bool Leaves = F.IsCall || F.MayReturn;
  for (const auto [Slot, C] : enumerate(Known.Causes)) {
    F.DagIgnores |= uint32_t{C->DagIgnores} << Slot;
    F.Ages[Slot] = Leaves ? Scoreboard::LongAgo : C->Ages ? C->Ages(I) : F.States;
    for (const unsigned Place : C->Erases ? C->Erases(I) : Places())
      F.Marks.push_back({uint16_t(Place), uint8_t(Slot), NoCause, /*Erases=*/true});
    for (const unsigned Place : when(!Leaves, C->Marks(I)))
      F.Marks.push_back({uint16_t(Place), uint8_t(Slot), Known.of(C->After)});
  }
  // A mark that depends on another must see what was there before this instruction.
  std::ranges::sort(F.Marks, {},
                    [](const auto &M) { return std::pair(M.After == NoCause, !M.Erases); });
}

void checkHazards(const Footprint &F, Wave &W) {
  const Scoreboard &Board = W.Board;
  for (const Exposure &E : F.Exposures) {
    const uint64_t Age = Board.age(E.Cause, E.Place);
    if (Age >= E.Age || (E.Also != NoCause && Board.age(E.Also, E.Place) >= E.AlsoAge))
      continue;
    const unsigned Needed = E.Needs ? E.Needs(*Board.Marks[E.Cause][E.Place].By, F) : E.Age;
    if (Age >= Needed || (F.DagIgnores >> E.Cause & 1 && !W.Options->ChecksDagFaults))
      continue;
    const bool IsRegister = E.Place != reg::Null && !F.has("etreg");
    const std::string What = IsRegister ? nameOfPlace(E.Place) : "it";
    return W.fault(F.Generation & Gcn
                       ? formatv("hazard: {0} lacks {1} of the wait states from {2}", What,
                                 Needed - Age, E.Rule)
                             .str()
                       : formatv("hazard: {0} lacks the wait from {1}", What, E.Rule).str());
  }
  if (F.MayMissForwarding && straddlesExecWrite(F, Board))
    W.fault(
        "hazard: it lacks the wait for two sources that were made either side of a write to EXEC");
}

void recordHazards(const Footprint &F, Wave &W) {
  Scoreboard &Board = W.Board;
  for (const Footprint::Mark &M : F.Marks)
    if (M.Erases)
      Board.Marks[M.Cause][M.Place] = {};
    else if (M.After == NoCause || !Board.age(M.After, M.Place))
      Board.Marks[M.Cause][M.Place] = {Board.Now[M.Cause] + F.Ages[M.Cause], &F};
  for (unsigned Cause = 0; Cause < MaxCauses; ++Cause)
    Board.Now[Cause] += F.Ages[Cause];
}

} // namespace wavesel::sim
