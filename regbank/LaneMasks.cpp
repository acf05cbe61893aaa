// Values that lanes bring along different paths, or from different trips of a loop.
//
// A VGPR keeps an inactive lane's value by itself. An SGPR does not, so a scalar is copied to a
// VGPR inside its loop, and a lane mask is merged by hand.

#include "gisel/StandIns.h"
#include "gisel/Views.h"
#include "regbank/Repair.h"

using namespace wavesel;

Register Repair::asMask(const Place &At, Register Bool) {
  WAVESEL_ASSERT(MRI.getType(Bool) == S1, "a lane mask is made of a boolean");
  if (!Decisions.isScalar(Bool) || constantOf(MRI, Bool) || isUndef(MRI, Bool))
    return Bool;
  const Register Mask = newValue(S1, {Level::Uniform, Reason::Operand, false, Bool});
  build(At, COPY).addDef(Mask).addUse(Bool);
  return Mask;
}

Register Repair::mergeMasks(MachineBasicBlock &MBB, Register Active, Register Inactive,
                            Decision D) {
  if (isUndef(MRI, Inactive) || Active == Inactive)
    return Active;
  if (isUndef(MRI, Active))
    return Inactive;
  return intrinsic(Place::endOf(MBB), MergeMasks, S1, D).addUse(Active).addUse(Inactive).getReg(0);
}

/// The wave takes the edge from the fork only if no lane entered. Otherwise it arrives from
/// inside, and must bring the skipping lanes' bits with it. A scalar phi has only one value and
/// undef, so there that value takes the place of undef.
void Repair::mergeAtJoin(MachineInstr &Phi) {
  const MachineBasicBlock &Join = *Phi.getParent();
  Register Skipped;
  for (const auto Input : inputsOf(Phi))
    if (&Input.from() == Flow.forkOf(Join))
      Skipped = Input.value();
  for (const auto Input : inputsOf(Phi))
    if (Flow.isInsideFork(Input.from(), Join))
      Input.setValue(mergeMasks(Input.from(), Input.value(), Skipped, Decisions[resultOf(Phi)]));
}

/// Whether a later trip of a loop may write a value in the lanes that have left.
bool Repair::hasStrictModes() {
  if (!HasStrictModes)
    HasStrictModes = any_of(MF, [](const MachineBasicBlock &MBB) {
      return any_of(MBB, [](const MachineInstr &MI) {
        return is_contained({AMDGCN(wwm), AMDGCN(strict_wwm), AMDGCN(strict_wqm)}, opOf(MI));
      });
    });
  return *HasStrictModes;
}

Register Repair::afterLoops(const MachineOperand &Use) {
  const MachineInstr &User = *Use.getParent();
  auto IsLeft = [&](const DivergentLoop &Loop) {
    return !Flow.contains(Loop, *User.getParent()) ||
           (User.isPHI() && !Flow.contains(Loop, *(&Use + 1)->getMBB()));
  };
  Register R = Use.getReg();
  // An accumulator is never a copy of a scalar, and a copy of it would be real work in the loop.
  const MachineInstr *Split = defOf(MRI, R, G_UNMERGE_VALUES);
  if (Decisions.Matrices.contains(defOf(MRI, Split ? sourceAt(*Split, 0) : R)) && !hasStrictModes())
    return R;
  auto LoopOf = [&](Register Value) { return Flow.loopOf(*defOf(MRI, Value)->getParent()); };
  const DivergentLoop *Loop = LoopOf(R);
  // A mask is merged in each loop that it leaves. Go on from where its previous use got to.
  const decltype(Saved)::key_type Previous{R, nullptr};
  if (const Register Merged = Saved.lookup(Previous); Merged && IsLeft(*LoopOf(Merged))) {
    R = Merged;
    Loop = LoopOf(Merged)->Parent;
  }
  for (; Loop && IsLeft(*Loop); Loop = Loop->Parent) {
    Register &Kept = Saved[{R, Loop}];
    const Decision D{Level::Divergent, Reason::DivergentLoopExit, false, Loop->ExitCondition};
    if (!Kept && MRI.getType(R) == S1) {
      Kept = accumulate(R, *Loop, D);
    } else if (!Kept) {
      // A VGPR is copied too: it may be a mere copy of an SGPR, which later passes would fold into
      // the user. The use of EXEC tells the selector to protect this one.
      Kept = newValue(MRI.getType(R), D);
      build(Place::endOf(*Loop->Latch), COPY)
          .addDef(Kept)
          .addUse(R)
          .addUse(Phys::EXEC, RegState::Implicit);
    }
    R = Kept;
    if (MRI.getType(R) != S1)
      break;
    Saved[Previous] = R;
  }
  return R;
}

/// Each trip overwrites the bits of the lanes that are still in the loop.
Register Repair::accumulate(Register Bool, const DivergentLoop &Loop, Decision D) {
  const Register Earlier = newValue(S1, D), Nothing = newValue(S1, {});
  build({MF.front(), MF.front().begin(), {}}, G_IMPLICIT_DEF).addDef(Nothing);
  const auto Phi = build({*Loop.Header, Loop.Header->begin(), {}}, G_PHI).addDef(Earlier);
  const Register Merged =
      mergeMasks(*Loop.Latch, asMask(Place::endOf(*Loop.Latch), Bool), Earlier, D);
  for (MachineBasicBlock *Pred : Loop.Header->predecessors())
    Phi.addUse(Pred == Loop.Latch           ? Merged
               : Flow.contains(Loop, *Pred) ? Earlier
                                            : Nothing)
        .addMBB(Pred);
  return Merged;
}
