// Operations across the lanes of a wave, and on lane masks as a whole.

#include "gisel/StandIns.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

bool readScalar(Selector &S, MachineInstr &MI) {
  if (!S.isScalar(sourceAt(MI, 0)))
    return false;
  S.copy(resultOf(MI), S.source(MI, 0));
  return true;
}

/// Before gfx10 the value and the lane cannot both come from SGPRs, but M0 does not count.
bool writeLane(Selector &S, MachineInstr &MI) {
  Source Value = S.source(MI, 0), Lane = S.source(MI, 1);
  const Slot &Operand = S.Forms[V_WRITELANE_B32].Sources[0];
  if (Lane.isConstant())
    Lane.Value &= S.G.waveSize() - 1;
  if (!S.G.has(HasGfx10Insts) && !Lane.isConstant() &&
      !(Value.isConstant() && Operand.isInline(Value.Value))) {
    S.copy(Phys::M0, Lane);
    Lane = {Source::Scalar, Phys::M0, 32};
  }
  S.emit(V_WRITELANE_B32, resultOf(MI), {Value, Lane, S.source(MI, 2)});
  return true;
}

/// A later pass may replace a copy of EXEC by EXEC, also where its register is written again.
void copyActiveLanes(Selector &S, Register Result, Register Mask) {
  const Source Lanes = activeLanes(S, Mask);
  if (Lanes.sameAs(S.exec()))
    S.emit(S.G.byWave(S_AND_B32, S_AND_B64), Result, {Lanes, Lanes});
  else
    S.copy(Result, Lanes);
}

bool ballot(Selector &S, MachineInstr &MI) {
  copyActiveLanes(S, resultOf(MI), sourceAt(MI, 0));
  return true;
}

bool inverseBallot(Selector &S, MachineInstr &MI) {
  S.copy(resultOf(MI), S.source(MI, 0));
  return true;
}

/// A later pass puts the mask of the lanes that were active into the last operand.
bool setInactive(Selector &S, MachineInstr &MI) {
  S.emit(V_SET_INACTIVE_B32, resultOf(MI),
         {S.source(MI, 0), S.source(MI, 1), Source::undefined(S.G.waveSize())});
  return true;
}

/// For an instruction that LLVM does not know to be convergent. Its passes overlook that a vector
/// instruction reads EXEC, but not that it reads a half of EXEC.
void pinToLanes(MachineInstr &MI) {
  MachineInstrBuilder(*MI.getMF(), MI).addUse(Phys::EXEC_LO, RegState::Implicit);
}

/// Fetch-inactive and bound control are the op_sel bits of the first two sources.
template <unsigned Opcode> bool permuteRows(Selector &S, MachineInstr &MI) {
  auto Flag = [&](unsigned Index) { return immediateAt(MI, Index) ? LowFromHigh : 0; };
  S.emit(Opcode, resultOf(MI),
         {S.source(MI, 1).toggled(Flag(4)), S.source(MI, 2).toggled(Flag(5)), S.source(MI, 3),
          S.source(MI, 0)});
  return true;
}

template <unsigned Opcode> bool permuteRowsPerLane(Selector &S, MachineInstr &MI) {
  auto Flag = [&](unsigned Index) { return immediateAt(MI, Index) ? LowFromHigh : 0; };
  pinToLanes(S.emit(
      Opcode, resultOf(MI),
      {S.source(MI, 1).toggled(Flag(3)), S.source(MI, 2).toggled(Flag(4)), S.source(MI, 0)}));
  return true;
}

bool permuteEights(Selector &S, MachineInstr &MI) {
  constexpr int64_t NoFetchInactive = 0xe9;
  const unsigned Opcode = S.G.has(HasGfx12Insts)   ? V_MOV_B32_dpp8_gfx12
                          : S.G.has(HasGfx11Insts) ? V_MOV_B32_dpp8_gfx11
                                                   : V_MOV_B32_dpp8_gfx10;
  pinToLanes(S.emit(Opcode, resultOf(MI), {S.source(MI, 0), S.source(MI, 0)},
                    {immediateAt(MI, 1), NoFetchInactive}));
  return true;
}

template <unsigned Opcode> bool permute(Selector &S, MachineInstr &MI) {
  SmallVector<Source, 3> Srcs;
  for (const MachineOperand &MO : sourcesOf(MI))
    Srcs.push_back(S.source(MO.getReg()));
  pinToLanes(S.emit(Opcode, resultOf(MI), Srcs));
  return true;
}

/// regbank's merge: the first mask in the active lanes, the second in the others.
bool mergeMasks(Selector &S, MachineInstr &MI) {
  const Register Result = resultOf(MI);
  const Source Active = S.source(MI, 0), Inactive = S.source(MI, 1);
  const unsigned Or = S.G.byWave(S_OR_B32, S_OR_B64), AndNot = S.G.byWave(S_ANDN2_B32, S_ANDN2_B64);
  if (Inactive.is(0))
    copyActiveLanes(S, Result, sourceAt(MI, 0));
  else if (Inactive.is(-1))
    S.emit(S.G.byWave(S_ORN2_B32, S_ORN2_B64), Result, {Active, S.exec()});
  else if (Active.isConstant())
    S.emit(Active.is(0) ? AndNot : Or, Result, {Inactive, S.exec()});
  else
    S.emit(Or, Result, {S.make(AndNot, {Inactive, S.exec()}), activeLanes(S, sourceAt(MI, 0))});
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"read-scalar",    AMDGCN(readfirstlane),  B32, Unit::Either, readScalar},
  {"read-scalar",    AMDGCN(readlane),       B32, Unit::Either, readScalar},
  {"write-lane",     AMDGCN(writelane),      B32, Unit::Either, writeLane},
  {"ballot",         AMDGCN(ballot),         Any, Unit::Either, ballot},
  {"inverse-ballot", AMDGCN(inverse_ballot), B1,  Unit::Either, inverseBallot},
  {"set-inactive",   AMDGCN(set_inactive),   B32, Unit::Either, setInactive},
  {"permute-rows",   AMDGCN(permlane16),     B32, Unit::Either, permuteRows<V_PERMLANE16_B32_e64>},
  {"permute-rows",   AMDGCN(permlanex16),    B32, Unit::Either, permuteRows<V_PERMLANEX16_B32_e64>},
  {"permute-rows",   AMDGCN(permlane16_var),  B32, Unit::Either, permuteRowsPerLane<V_PERMLANE16_VAR_B32_e64>},
  {"permute-rows",   AMDGCN(permlanex16_var), B32, Unit::Either, permuteRowsPerLane<V_PERMLANEX16_VAR_B32_e64>},
  {"permute-eights", AMDGCN(mov_dpp8),       B32, Unit::Either, permuteEights},
  {"swap-halves",    AMDGCN(permlane64),     B32, Unit::Either, permute<V_PERMLANE64_B32>},
  {"permute-groups", AMDGCN(permlane_bcast),   B32, Unit::Either, permute<V_PERMLANE_BCAST_B32_e64>},
  {"permute-groups", AMDGCN(permlane_up),      B32, Unit::Either, permute<V_PERMLANE_UP_B32_e64>},
  {"permute-groups", AMDGCN(permlane_down),    B32, Unit::Either, permute<V_PERMLANE_DOWN_B32_e64>},
  {"permute-groups", AMDGCN(permlane_xor),     B32, Unit::Either, permute<V_PERMLANE_XOR_B32_e64>},
  {"permute-groups", AMDGCN(permlane_idx_gen), B32, Unit::Either, permute<V_PERMLANE_IDX_GEN_B32_e64>},
  {"merge-masks",    intrinsicOp(MergeMasks), B1,  Unit::Either, mergeMasks},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::laneRules() { return Table; }
