// Each bundle takes the lowest place that is free wherever one of its cells is live. The gaps in
// a tuple stay free for others. No bundle is split, so nothing moves under a narrowed EXEC.

#include "backend/allocate/Assign.h"

#include "backend/allocate/BusyWords.h"

#include <queue>

using namespace wavesel;
using namespace wavesel::backend;

namespace {

struct Extent {
  uint32_t Start = UINT32_MAX, End = 0, Area = 0;
  explicit Extent(ArrayRef<Range> Ranges) {
    for (const Range &R : Ranges)
      if (!R.empty()) {
        Start = std::min(Start, R.front().Start);
        End = std::max(End, R.back().End);
        Area += R.back().End - R.front().Start;
      }
  }
};

/// Calls \p Visit for each stretch of \p R, with neighbouring segments as one.
template <typename Visitor> void forStretches(const Range &R, Visitor Visit) {
  for (const Segment *S = R.begin(); S != R.end(); ++S) {
    const uint32_t Start = S->Start;
    while (S + 1 != R.end() && S[1].Start == S->End)
      ++S;
    Visit(Start, S->End);
  }
}

class Assigner {
  const Program &P;
  const Bundles &All;
  const File In;
  const WordSet &Costly;
  const unsigned PerWord = P.CellsPerWord;
  std::array<BusyWords, 2> Busy; ///< For the low halves, and the high ones where they are apart.
  Assignment Result;

  void take(GroupId Id, unsigned Place) {
    Result.Places[Id] = Place;
    for (const auto [Offset, R] : enumerate(All.rangesOf(Id)))
      forStretches(R, [&, At = unsigned(Place + Offset)](uint32_t Start, uint32_t End) {
        Busy[At % PerWord].take(At / PerWord, Start, End);
      });
    if (In != Sgprs || Place / PerWord < VccWord)
      Result.Words =
          std::max<unsigned>(Result.Words, divideCeil(Place + All.needsOf(Id).Width, PerWord));
  }

  /// The words in which the bundle can begin, at the given half.
  WordSet freeFor(GroupId Id, unsigned Half) const {
    const Group &Needs = All.needsOf(Id);
    const unsigned Words = divideCeil(Needs.Width, PerWord);
    WordSet Allowed = WordSet::below(Needs.End / PerWord - Words + 1);
    for (unsigned Word = VccWord; Needs.MayBeVcc && Word + Words <= VccWord + 2; ++Word)
      Allowed.add(Word);
    Allowed = Allowed & WordSet::multiplesOf(divideCeil(Needs.Align, PerWord));
    const WordSet Reserved = ~P.Usable[In];
    for (const auto [Offset, R] : enumerate(All.rangesOf(Id))) {
      WordSet Taken = Reserved;
      forStretches(R, [&, At = Half + Offset](uint32_t Start, uint32_t End) {
        Taken |= Busy[At % PerWord].during(Start, End);
      });
      Allowed = Allowed & ~(Offset ? Taken >> (Offset / PerWord) : Taken);
    }
    return Allowed;
  }

  unsigned choose(const WordSet &Free, unsigned Words) const {
    WordSet Dear = Costly;
    for (unsigned Word = 1; Word < Words; ++Word)
      Dear |= Costly >> Word;
    const unsigned Cheap = (Free & ~Dear).lowest();
    return Cheap != MostWords ? Cheap : Free.lowest();
  }

  bool placeAt(GroupId Id, int Place) {
    if (Place < 0 || Place % All.needsOf(Id).Align ||
        !freeFor(Id, Place % PerWord).has(Place / PerWord))
      return false;
    take(Id, Place);
    return true;
  }

  void place(GroupId Id) {
    const Group &Needs = All.needsOf(Id);
    unsigned Best = MostWords * PerWord;
    for (unsigned Half = 0; Half < PerWord; Half += Needs.Align)
      Best = std::min(Best,
                      Half + PerWord * choose(freeFor(Id, Half), divideCeil(Needs.Width, PerWord)));
    Best < MostWords *PerWord ? take(Id, Best) : Result.Homeless.push_back(Id);
  }

  /// A waiting lane's value is live where it comes back, though perhaps nowhere on the wave's way.
  void spareWaitingLanes(ArrayRef<GroupId> WholeWaves) {
    WordSet Written;
    for (const GroupId Id : WholeWaves)
      if (const Group &Needs = All.needsOf(Id); Needs.MayMeetWaitingLanes && Result.Places[Id] >= 0)
        for (unsigned Offset = 0; Offset < Needs.Width; ++Offset)
          Written.add((Result.Places[Id] + Offset) / PerWord);
    for (const Group &Named : P.Groups)
      if (Named.IsPinned && Named.In == In && Named.IsWholeWave && Named.MayMeetWaitingLanes)
        Written.add(Named.Hint / PerWord);
    for (const uint32_t Point : All.Joins)
      takeAt(Point, Written);
  }

  void takeAt(uint32_t Point, const WordSet &Words) {
    for (unsigned Half = 0; Half < PerWord; ++Half)
      Busy[Half].take(Words, Point, Point + 1);
  }

  void takeFixed() {
    const uint32_t *Mask = nullptr;
    WordSet Lost;
    for (const auto [Point, Own] : All.Calls) {
      if (std::exchange(Mask, Own) != Own)
        Lost = ~P.Registers.keptBy(Own, In);
      takeAt(Point, Lost);
    }
    for (GroupId Id = 0; Id < P.Groups.size(); ++Id)
      if (const Group &Needs = P.Groups[Id]; Needs.IsPinned && Needs.In == In)
        take(Id, Needs.Hint);
  }

public:
  Assigner(const Program &P, const Bundles &All, File In, const WordSet &Costly)
      : P(P), All(All), In(In), Costly(Costly) {}

  Assignment run(Precedence Order) {
    Result.Places.assign(P.Groups.size(), -1);
    for (unsigned Half = 0; Half < PerWord; ++Half)
      Busy[Half].reset(All.NumPoints);
    takeFixed();
    SmallVector<std::pair<uint64_t, GroupId>, 0> Waiting;
    SmallVector<std::pair<uint32_t, GroupId>> Hinted, Masks;
    SmallVector<GroupId> WholeWaves;
    for (GroupId Id = 0; Id < P.Groups.size(); ++Id) {
      const Group &Needs = All.needsOf(Id);
      if (Needs.In != In || Needs.IsPinned || !All.isLeader(Id))
        continue;
      const Extent Life(All.rangesOf(Id));
      const uint64_t Narrowness = UINT8_MAX - Needs.Width;
      if (Needs.IsWholeWave)
        WholeWaves.push_back(Id);
      else if (Needs.Hint >= 0)
        Hinted.emplace_back(Life.Area, Id);
      else if (Needs.WantsVcc && Needs.MayBeVcc)
        Masks.emplace_back(Life.Area, Id);
      Waiting.emplace_back(Order == Precedence::Widest     ? Narrowness << 32 | Life.Start
                           : Order == Precedence::Earliest ? uint64_t(Life.Start) << 8 | Narrowness
                                                           : Narrowness << 32 | ~Life.Area,
                           Id);
    }
    for (const GroupId Id : WholeWaves)
      place(Id);
    spareWaitingLanes(WholeWaves);
    // The shorter one is, the fewer others it keeps from their wish.
    sort(Hinted);
    for (const auto [Area, Id] : Hinted)
      placeAt(Id, All.needsOf(Id).Hint);
    sort(Masks);
    for (const auto [Area, Id] : Masks)
      placeAt(Id, VccWord * PerWord);
    sort(Waiting);
    for (const auto [Key, Id] : Waiting)
      if (Result.Places[Id] < 0 && !All.needsOf(Id).IsWholeWave)
        place(Id);
    return std::move(Result);
  }
};

} // namespace

Assignment backend::assignRegisters(const Program &P, const Bundles &All, File In, Precedence Order,
                                    const WordSet &Costly) {
  return Assigner(P, All, In, Costly).run(Order);
}

Assignment backend::assignSlots(const Bundles &All, size_t NumGroups, File In) {
  Assignment Result;
  Result.Places.assign(NumGroups, -1);
  SmallVector<std::tuple<uint32_t, uint32_t, GroupId>, 0> Waiting;
  for (GroupId Id = 0; Id < NumGroups; ++Id)
    if (All.needsOf(Id).In == In) {
      const Extent Life(All.rangesOf(Id));
      Waiting.emplace_back(Life.Start, Life.End, Id);
    }
  sort(Waiting);
  using Lease = std::pair<uint32_t, uint32_t>; // Its end, and the slot.
  std::priority_queue<Lease, std::vector<Lease>, std::greater<>> Leases;
  for (const auto [Start, End, Id] : Waiting) {
    if (!Leases.empty() && Leases.top().first <= Start) {
      Result.Places[Id] = Leases.top().second;
      Leases.pop();
    } else {
      Result.Places[Id] = Result.Words++;
    }
    Leases.emplace(End, Result.Places[Id]);
  }
  return Result;
}
