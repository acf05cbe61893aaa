// Counts of the lanes below each lane, and of the active ones. Every atomic that LLVM reduces
// across the wave uses them.

#include "selector/folds/LaneCounts.h"

using namespace wavesel;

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

/// Whether nothing but \p User and elections need the count \p R.
bool isOnlyFor(Selector &S, Register R, const MachineInstr &User) {
  return S.MRI.hasAtMostUserInstrs(R, 2) &&
         all_of(S.MRI.use_nodbg_instructions(R), [&](const MachineInstr &Other) {
           return &Other == &User || (Other.getOpcode() == G_ICMP && electorate(S, Other));
         });
}

bool elect(Selector &S, MachineInstr &MI) {
  const Register Lanes = electorate(S, MI);
  if (!Lanes || !S.MRI.hasOneNonDBGUse(regAt(MI, 2)))
    return false;
  const Source First = S.make(S.G.byWave(S_FF1_I32_B32, S_FF1_I32_B64), S.source(Lanes));
  S.emit(S.G.byWave(S_LSHL_B32, S_LSHL_B64), regAt(MI, 0), {1, First});
  return true;
}

/// A count can start from any number.
bool countFrom(Selector &S, Register Result, Register X, Register Start) {
  const Count C = countOf(S, X);
  if (!C.Low || X == Start || !isOnlyFor(S, X, *defOf(S.MRI, Result)))
    return false;
  const Source Srcs[] = {S.source(*C.Low, 0), S.source(Start)};
  if (!S.fitsConstantBus(V_MBCNT_LO_U32_B32_e64, Srcs) ||
      (C.High && !S.MRI.hasOneNonDBGUse(regAt(*C.Low, 0))))
    return false;
  if (C.High)
    S.emit(V_MBCNT_HI_U32_B32_e64, Result,
           {S.source(*C.High, 0), S.make(V_MBCNT_LO_U32_B32_e64, Srcs)});
  else
    S.emit(V_MBCNT_LO_U32_B32_e64, Result, Srcs);
  return true;
}

/// Users that count or search the active lanes move up to the ballot, and read EXEC there.
bool readExecInPlace(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  // Two readers might land in different modes.
  if (S.valueOf(sourceAt(MI, 0)) != 1U || (!S.MRI.hasOneNonDBGUse(Result) && S.changesLanes()))
    return false;
  const unsigned Readers[] = {S.G.byWave(S_FF1_I32_B32, S_FF1_I32_B64),
                              S.G.byWave(S_BCNT1_I32_B32, S_BCNT1_I32_B64)};
  for (MachineOperand &Use : make_early_inc_range(S.MRI.use_nodbg_operands(Result)))
    if (MachineInstr &User = *Use.getParent();
        is_contained(Readers, User.getOpcode()) && User.allImplicitDefsAreDead()) {
      Use.setReg(S.G.exec());
      S.insert(*User.removeFromParent());
    }
  if (!S.MRI.use_nodbg_empty(Result))
    return false;
  dropDebugUses(S.MRI, Result);
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"elect",         G_ICMP,         B1,  Unit::Vector, elect},
  {"count-from",    G_ADD,          B32, Unit::Vector, commuted<countFrom>},
  {"exec-in-place", AMDGCN(ballot), Any, Unit::Either, readExecInPlace},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::laneCountFolds() { return Table; }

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
