// The files are allocated one after the other, SGPRs first since their spills take VGPRs. Spilling
// in one file leaves the ranges of the others as they were.

#include "backend/allocate/Allocate.h"

#include "backend/allocate/Assign.h"

using namespace wavesel;
using namespace wavesel::backend;

namespace {

class Allocator {
  Program &P;
  Liveness &Live;
  Allocation &Result;
  std::optional<Bundles> All;
  PerFile<WordSet> CalleeSaved;

  void rebuild() {
    All.emplace(P, Live);
    All->coalesce();
  }

  /// The best of the orders, or the first that needs no more than \p Enough words.
  Assignment pack(File In, unsigned Enough) {
    Assignment Best;
    for (const Precedence Order : {Precedence::Widest, Precedence::Earliest, Precedence::Largest}) {
      Assignment Tried = assignRegisters(P, *All, In, Order, CalleeSaved[In]);
      if (Best.Places.empty() || std::pair(Tried.Homeless.size(), Tried.Words) <
                                     std::pair(Best.Homeless.size(), Best.Words))
        Best = std::move(Tried);
      // Another order may save a few words, but not many.
      constexpr unsigned FewWords = 12;
      if (Best.Homeless.empty() ? Best.Words <= Enough || Best.Words - Enough > FewWords
                                : Best.Homeless.size() > FewWords)
        break;
    }
    return Best;
  }

  void keep(File In, const Assignment &Found) {
    Result.Places.resize(P.Cells.size(), -1);
    for (CellId C = 0; C < P.Cells.size(); ++C)
      if (P.Cells[C].In == In) {
        const auto [Bundle, Offset] = All->find(C);
        Result.Places[C] = Found.Places[Bundle] + Offset;
      }
  }

  BitVector cellsOf(ArrayRef<GroupId> Some) {
    BitVector Listed(P.Groups.size()), Cells(P.Cells.size());
    for (const GroupId Id : Some)
      Listed.set(Id);
    for (CellId C = 0; C < P.Cells.size(); ++C)
      Cells[C] = Listed[All->find(C).first];
    return Cells;
  }

  void allocate(File In, unsigned Enough) {
    if (P.isDeclined() || none_of(P.Groups, [&](const Group &G) { return G.In == In; }))
      return;
    // Tuples leave gaps, so the demand may have to go further below the limit in each round.
    constexpr unsigned Slacks[] = {0, 1, 3, 6, 12, 24, 48}, FirstToForce = 2;
    Assignment Found = pack(In, Enough);
    for (const auto [Round, Slack] : enumerate(Slacks)) {
      if (Found.Homeless.empty())
        break;
      const bool Forces = Round + !All->Calls.empty() >= FirstToForce;
      if (!spill(P, Live, In, Slack, cellsOf(Forces ? Found.Homeless : ArrayRef<GroupId>()),
                 Result.Spilled))
        continue;
      Live = Liveness(P);
      if (P.isDeclined())
        return;
      rebuild();
      Found = pack(In, MostWords);
    }
    if (!Found.Homeless.empty())
      return P.decline(Twine("spilling does not make its values fit the ") + (In == Sgprs ? "SGPRs"
                                                                              : In == Vgprs
                                                                                  ? "VGPRs"
                                                                                  : "AGPRs"));
    keep(In, Found);
    Result.Words[In] = Found.Words;
  }

  unsigned allocateSlots(File In) {
    if (P.isDeclined() || Result.Spilled.Homes.empty())
      return 0;
    const Assignment Found = assignSlots(*All, P.Groups.size(), In);
    keep(In, Found);
    return Found.Words;
  }

  WordSet unnamedVgprs() const {
    WordSet Free = P.Usable[Vgprs];
    for (const Group &G : P.Groups)
      if (G.IsPinned && G.In == Vgprs)
        Free.remove(G.Hint / P.CellsPerWord);
    return Free;
  }

  /// gfx908 fills an AGPR only from a VGPR. LLVM would borrow one in which lanes may be waiting.
  void takeBridge() {
    if (P.G.has(HasGfx90aInsts) || !Result.Words[Agprs] || none_of(P.Instrs, [&](const Instr &I) {
          return I.Kind == Instr::Move && I.is(InStrictWave | InStrictQuads) && I.NumDefs &&
                 P.Cells[P.defs(I)[0].First].In == Agprs;
        }))
      return;
    const unsigned Word = unnamedVgprs().lowest();
    if (Word == MostWords)
      return P.decline("it has no VGPR for its copies to AGPRs");
    P.Usable[Vgprs].remove(Result.Bridge.emplace(Word));
  }

  /// They hold nothing else, and no call may change them.
  void takeLaneHolders(unsigned Count) {
    WordSet Free = unnamedVgprs();
    for (const auto [Point, Mask] : All->Calls)
      Free = Free & P.Registers.keptBy(Mask, Vgprs);
    if (Free.size() < Count)
      return P.decline("it has no VGPR for its spilled SGPRs");
    while (Result.LaneHolders.size() < Count) {
      Free.remove(Result.LaneHolders.emplace_back(Free.lowest()));
      P.Usable[Vgprs].remove(Result.LaneHolders.back());
    }
  }

public:
  Allocator(Program &P, Liveness &Live, Allocation &Result) : P(P), Live(Live), Result(Result) {
    for (const MCPhysReg *R = P.isEntryPoint() ? nullptr : P.MRI.getCalleeSavedRegs(); R && *R; ++R)
      if (const auto [In, Half] = P.Registers.firstHalfOf(*R); In != Stack)
        CalleeSaved[In].add(Half / 2);
  }

  void run(const Occupancy &Limits, unsigned Waves) {
    rebuild();
    allocate(Sgprs, Limits.sgprsFor(Waves));
    if (const unsigned Count = allocateSlots(Lanes))
      takeLaneHolders(divideCeil(Count, P.G.waveSize()));
    allocate(Agprs, MostWords);
    takeBridge();
    allocate(Vgprs, Limits.vgprsFor(Waves, Result.Words[Agprs]));
    Result.StackSlots = allocateSlots(Stack);
    for (const unsigned Holder : Result.LaneHolders)
      Result.Words[Vgprs] = std::max(Result.Words[Vgprs], Holder + 1);
    if (Result.Bridge)
      Result.Words[Vgprs] = std::max(Result.Words[Vgprs], *Result.Bridge + 1);
    Result.Obstacles = std::move(All->Obstacles);
  }
};

} // namespace

void backend::allocate(Program &P, Liveness &Live, const Occupancy &Limits, unsigned Waves,
                       Allocation &Result) {
  Allocator(P, Live, Result).run(Limits, Waves);
}
