// Counts of the lanes below each lane. Every atomic that LLVM reduces across the wave uses them.

#include "selector/folds/LaneCounts.h"

#include "selector/core/Fold.h"

using namespace wavesel;
using namespace pattern;

namespace {

/// The steps of a count that starts from zero. There is no high one in wave32.
struct Count {
  const MachineInstr *Low = nullptr, *High = nullptr;
};

Count countOf(Selector &S, Register R) {
  const MachineInstr *High = S.match(R, AMDGCN(mbcnt_hi));
  const MachineInstr *Low = S.match(High ? sourceAt(*High, 1) : R, AMDGCN(mbcnt_lo));
  return Low && S.valueOf(sourceAt(*Low, 1)) == 0U ? Count{Low, High} : Count{};
}

/// Whether nothing but elections and one operand of \p Sum need the count \p R.
bool isOnlyFor(Selector &S, Register R, Register Sum) {
  const MachineInstr &User = *defOf(S.MRI, Sum);
  return sourceAt(User, 0) != sourceAt(User, 1) && S.MRI.hasAtMostUserInstrs(R, 2) &&
         all_of(S.MRI.use_nodbg_instructions(R), [&](const MachineInstr &Other) {
           return &Other == &User || (Other.getOpcode() == G_ICMP && electorate(S, Other));
         });
}

/// The elected lane may be inactive, and those who read the mask learn that from `electorate`.
bool isElection(Selector &S, Register Test) { return electorate(S, *defOf(S.MRI, Test)); }

constexpr Term countLow(const Term &Lanes, const Term &Start) {
  return op(AMDGCN(mbcnt_lo), Lanes, Start);
}
constexpr Term countHigh(const Term &Lanes, const Term &Start) {
  return op(AMDGCN(mbcnt_hi), Lanes, Start);
}

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  Rule.Default.on(Unit::Vector);

  // The lane with no active one below it is the first.
  const Term Active = op(AMDGCN(ballot), -1);
  Rule("elect", once(countLow(Active, 0)) == 0, inst(S_LSHL_B32, 1, inst(S_FF1_I32_B32, Active)))
      .at({B1}).when(WaveSize == 32 && hint<isElection>(Root));
  Rule("elect", once(countHigh(hi(Active), countLow(lo(Active), 0))) == 0, inst(S_LSHL_B64, 1, inst(S_FF1_I32_B64, Active)))
      .at({B1}).when(WaveSize == 64 && hint<isElection>(Root));

  // A count can start from any number.
  const Term Low = countLow(A, 0), Both = countHigh(B, once(Low)), FromStart = inst(V_MBCNT_LO_U32_B32_e64, A, C);
  Rule("count-from", Low + C,  FromStart).when(hint<isOnlyFor>(Low, Root)).ifFitsBus();
  Rule("count-from", Both + C, inst(V_MBCNT_HI_U32_B32_e64, B, FromStart)).when(hint<isOnlyFor>(Both, Root)).ifFitsBus(FromStart);
});
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::laneCountFolds() { return Folds<Patterns>; }

Register wavesel::electorate(Selector &S, const MachineInstr &Compare) {
  if (predicateOf(Compare) != CmpInst::ICMP_EQ || S.valueOf(regAt(Compare, 3)) != 0U)
    return {};
  const Count C = countOf(S, regAt(Compare, 2));
  if (!C.Low || S.G.isWave32() == bool(C.High))
    return {};
  Register Lanes = sourceAt(*C.Low, 0);
  if (C.High) {
    const MachineInstr *Split = S.match(Lanes, G_UNMERGE_VALUES);
    if (!Split || regAt(*Split, 0) != Lanes || regAt(*Split, 1) != sourceAt(*C.High, 0))
      return {};
    Lanes = sourceAt(*Split, 0);
  }
  const MachineInstr *Ballot = S.match(Lanes, AMDGCN(ballot));
  return Ballot && S.valueOf(sourceAt(*Ballot, 0)) == 1U ? Lanes : Register();
}
