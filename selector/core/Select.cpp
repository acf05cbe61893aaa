// The wavesel-select pass: one walk, users before definitions, so that whatever was folded into
// its users is dead by the time it is reached.

#include "gisel/pass/DebugValues.h"
#include "gisel/pass/Settings.h"
#include "gisel/pass/Stage.h"
#include "gisel/target/Encodings.h"
#include "selector/Passes.h"
#include "selector/core/RuleBook.h"
#include "selector/core/SavedValues.h"
#include "selector/rules/Reduction.h"
#include "selector/rules/memory/Access.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace wavesel;

namespace {

/// The scheduler pulls the copy of a named output up to its assembly, past the instruction that it
/// has already marked as a tuple's first. It does not across a barrier.
void fenceNamedOutputs(const Selector &S, MachineInstr &Asm) {
  MachineBasicBlock &MBB = *Asm.getParent();
  const auto After = std::next(Asm.getIterator());
  for (const MachineInstr &MI : instructionsWithoutDebug(After, MBB.instr_end())) {
    if (!MI.isCopy())
      return;
    if (regAt(MI, 1).isPhysical() && Asm.definesRegister(regAt(MI, 1), nullptr))
      return void(BuildMI(MBB, After, Asm.getDebugLoc(), S.G.TII.get(SCHED_BARRIER)).addImm(0));
  }
}

/// Whether \p MI writes a lane mask that LLVM takes not to depend on EXEC: a carry, a float's
/// class, or a comparison that is masked anyway.
bool writesLooseMask(const Selector &S, const MachineInstr &MI) {
  const unsigned Results = MI.getDesc().getNumDefs();
  if (!Results || !opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorAlu))
    return false;
  const Register Mask = regAt(MI, Results - 1);
  if (!Mask.isVirtual() || !S.isScalar(Mask) || S.MRI.use_nodbg_empty(Mask))
    return false;
  if (Results == 2 || S.G.TII.getName(MI.getOpcode()).starts_with("V_CMP_CLASS"))
    return true;
  return MI.isCompare() &&
         any_of(S.MRI.use_nodbg_instructions(Mask), [&](const MachineInstr &User) {
           return User.getOpcode() == S.G.byWave(S_AND_B32, S_AND_B64) &&
                  User.readsRegister(S.G.exec(), nullptr);
         });
}

/// machine-cse would take such a mask from an equal one in a divergent loop before it, which has
/// only the last trip's lanes. An idle operand, another after each such loop, keeps the two apart.
void separateMasks(Selector &S) {
  Register Idle;
  bool FollowsLoop = false;
  for (MachineBasicBlock *MBB : S.Flow.order())
    for (MachineInstr &MI : *MBB) {
      if (MI.getOpcode() == SI_LOOP) {
        FollowsLoop = true;
        Idle = {};
      } else if (FollowsLoop && writesLooseMask(S, MI)) {
        if (!Idle)
          BuildMI(S.MF.front(), S.MF.front().begin(), DebugLoc(), S.G.TII.get(IMPLICIT_DEF),
                  Idle = S.newRegister(Bank::Vector, 32));
        MI.addOperand(MachineOperand::CreateReg(Idle, /*isDef=*/false, /*isImp=*/true));
      }
    }
}

/// Where floats are strict, a callee or assembly may change the rounding, so no operation on floats
/// may be shared or moved across one.
void noteModeChanges(Selector &S) {
  for (MachineBasicBlock &MBB : S.MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == SI_CALL || (MI.isInlineAsm() && MI.hasUnmodeledSideEffects()))
        MachineInstrBuilder(S.MF, MI).addDef(Phys::MODE, RegState::Implicit);
}

struct Tables {
  Layouts Forms;
  RuleBook Rules;
  Tables(const Gpu &G, const RuleFlags &Flags) : Forms(G), Rules(G, Flags) {}
};

bool isDead(const Selector &S, const MachineInstr &MI) {
  const unsigned Results = numResults(MI);
  for (unsigned I = 0; I < Results; ++I)
    if (!regAt(MI, I).isVirtual() || !S.MRI.use_nodbg_empty(regAt(MI, I)))
      return false;
  if (!Results || &MI == S.CarryProvider)
    return false;
  return (MI.isPreISelOpcode() && !MI.getDesc().hasUnmodeledSideEffects() &&
          MI.memoperands_empty()) ||
         MI.wouldBeTriviallyDead();
}

/// A clobber does not count: nothing reads it.
bool usesNamedAgpr(const Selector &S, const MachineInstr &Asm) {
  return any_of(Asm.operands(), [&](const MachineOperand &MO) {
    if (!MO.isReg() || !MO.getReg().isPhysical() || S.MRI.use_empty(MO.getReg()))
      return false;
    const TargetRegisterClass *RC = S.G.TRI.getPhysRegBaseClass(MO.getReg().asMCReg());
    return RC && S.G.isAccumulator(*RC);
  });
}

struct SelectPass : Stage {
  static char ID;
  SmallDenseMap<const Gpu *, std::unique_ptr<Tables>, 2> ByGpu;
  SelectPass() : Stage(ID) {}

  void run(MachineFunction &MF, const Gpu &G) override {
    std::unique_ptr<Tables> &T = ByGpu[&G];
    if (!T)
      T = std::make_unique<Tables>(G, Settings::of(*this).Rules);
    Selector S(MF, G, T->Forms);
    const bool HasVariables = MF.getFunction().getSubprogram();
    for (MachineBasicBlock *MBB : reverse(S.Flow.order()))
      for (MachineInstr &MI : make_early_inc_range(reverse(*MBB))) {
        if (isDead(S, MI)) {
          if (HasVariables)
            salvageVariables(MI);
          eraseDead(MI, S.MRI);
        } else if (MI.isPreISelOpcode() || S.isGenericCopy(MI)) {
          if (!T->Rules.apply(S, MI))
            return reportUnselectable(MF, describe(MI), MI.getDebugLoc());
          if (MI.isPreISelOpcode() || MI.isCopy())
            MI.eraseFromParent();
        } else if (MI.isInlineAsm()) {
          if (!G.has(HasMaiInsts) && usesNamedAgpr(S, MI))
            return reportUnselectable(MF, "an AGPR in inline assembly", MI.getDebugLoc());
          MF.setHasInlineAsm(true);
          fenceNamedOutputs(S, MI);
          if (MI.isStackAligningInlineAsm())
            MF.getFrameInfo().setHasCalls(true);
        }
      }
    pinSavedValues(S);
    if (MF.getFunction().hasFnAttribute(Attribute::StrictFP))
      noteModeChanges(S);
    if (MF.getTarget().getOptLevel() != CodeGenOptLevel::None)
      separateMasks(S);
    if (!G.has(HasGfx9Insts))
      shareLdsLimit(S);
    if (G.has(IsBeforeGfx8))
      expandReductions(MF, G);
    // finalize-isel does this slow step anyway, so it is only for those who look before that.
    // The verifier may, and refuses the stand-ins for the stack's registers.
    if (!Settings::of(*this).RunsToTheEnd || !S.MRI.reg_empty(Phys::PRIVATE_RSRC_REG) ||
        !S.MRI.reg_empty(Phys::SP_REG))
      G.ST.getTargetLowering()->finalizeLowering(MF);
    S.MRI.clearVirtRegTypes();
  }

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA().setLegalized().setRegBankSelected();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setSelected();
  }
};

char SelectPass::ID;
RegisterPass<SelectPass> Registration("wavesel-select", "wavesel selector");

} // namespace

char &wavesel::SelectPassID = SelectPass::ID;
