// What a wave asks of the hardware around it: named barriers, its own ids, events and prefetches.

#include "selector/core/Rules.h"
#include "selector/rules/memory/Address.h"

using namespace wavesel;

namespace {

/// A named barrier is a variable of 16 bytes, and its address holds its number.
Source barrierNumber(Selector &S, const MachineInstr &MI) {
  const Source Address = S.source(MI, 0);
  if (opOf(MI) == AMDGCN(s_get_barrier_state))
    return Address;
  return Address.isConstant() ? Source(Address.Value >> 4 & 63)
                              : S.make(S_BFE_U32, {Address, 4 | 6 << 16});
}

template <unsigned Fixed, unsigned InM0> bool onBarrier(Selector &S, MachineInstr &MI) {
  const Register Result = numResults(MI) ? resultOf(MI) : Register();
  // The operand is an inline constant.
  if (const Source Number = barrierNumber(S, MI);
      Number.isConstant() && int32_t(Number.Value) >= -16 && int32_t(Number.Value) <= 64)
    S.emit(Fixed, Result, {}, Number.Value);
  else
    S.emit(InM0, Result, Number);
  return true;
}

/// The number of members goes into the high half of M0.
template <unsigned Opcode> bool countMembers(Selector &S, MachineInstr &MI) {
  const Source Number = barrierNumber(S, MI), Members = S.source(MI, 1);
  S.emit(Opcode, {},
         {Number.isConstant() && Members.isConstant()
              ? Source(Number.Value | (Members.Value & 0xffff) << 16)
              : S.make(S_PACK_LL_B32_B16, {Number, Members})});
  return true;
}

/// A workgroup of one wave skips the barrier, which then leaves SCC as it was.
bool signalFirst(Selector &S, MachineInstr &MI) {
  Selector::keepScc(S.emit(S_CMP_EQ_U32, {}, {0, 0}));
  Selector::keepScc(S.emit(S_BARRIER_SIGNAL_ISFIRST_IMM, {}, {}, immediateAt(MI, 0)));
  defineFromScc(S, resultOf(MI));
  return true;
}

bool waveInWorkgroup(Selector &S, MachineInstr &MI) {
  S.emit(S_BFE_U32, resultOf(MI), {{Source::Scalar, Phys::TTMP8, 32}, 25 | 5 << 16});
  return true;
}

bool exitingWave(Selector &S, MachineInstr &MI) {
  S.raw(S_MOV_B32_sideeffects).addDef(resultOf(MI)).addUse(Phys::SRC_POPS_EXITING_WAVE_ID);
  return true;
}

/// gfx11 has a bit that says not to wait for the event, and gfx12 another that says to.
bool awaitExport(Selector &S, MachineInstr &) {
  S.emit(S_WAIT_EVENT, {}, {}, S.G.has(HasGfx12Insts) ? 2 : 0);
  return true;
}

/// Only a hint, so a pointer that the scalar unit cannot follow gets none.
bool prefetchData(Selector &S, MachineInstr &MI) {
  if (S.sizeOf(sourceAt(MI, 0)) != 64)
    return true;
  const ScalarAddress A = scalarAddress(S, sourceAt(MI, 0), 0);
  const Source Length = S.source(MI, 1);
  const bool IsFixed = Length.isConstant();
  S.emit(S_PREFETCH_DATA, {},
         {A.Index ? S.source(MI, 0) : A.Base, IsFixed ? scalarOffset(S, 0) : Length},
         {A.Index ? 0 : A.Offset, IsFixed ? Length.Value & 31 : 0})
      .cloneMemRefs(S.MF, MI);
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  rule("named-barrier", AMDGCN(s_barrier_init),            countMembers<S_BARRIER_INIT_M0>),
  rule("named-barrier", AMDGCN(s_barrier_signal_var),      countMembers<S_BARRIER_SIGNAL_M0>),
  rule("named-barrier", AMDGCN(s_barrier_join),            onBarrier<S_BARRIER_JOIN_IMM, S_BARRIER_JOIN_M0>),
  rule("wake-barrier",  AMDGCN(s_wakeup_barrier),          onBarrier<S_WAKEUP_BARRIER_IMM, S_WAKEUP_BARRIER_M0>),
  rule("named-barrier", AMDGCN(s_get_barrier_state),       onBarrier<S_GET_BARRIER_STATE_IMM, S_GET_BARRIER_STATE_M0>),
  rule("named-barrier", AMDGCN(s_get_named_barrier_state), onBarrier<S_GET_BARRIER_STATE_IMM, S_GET_BARRIER_STATE_M0>),
  rule("signal-first",  AMDGCN(s_barrier_signal_isfirst),  signalFirst),
  rule("wave-id",       AMDGCN(wave_id),                   waveInWorkgroup),
  rule("exiting-wave",  AMDGCN(pops_exiting_wave_id),      exitingWave),
  rule("await-export",  AMDGCN(s_wait_event_export_ready), awaitExport),
  rule("prefetch",      AMDGCN(s_prefetch_data),           prefetchData),
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::waveRules() { return Table; }
