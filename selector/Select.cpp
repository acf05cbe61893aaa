// The wavesel-select pass: one walk, users before definitions, so that whatever was folded into
// its users is dead by the time it is reached.

#include "gisel/Stage.h"
#include "selector/Passes.h"
#include "selector/Rules.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace wavesel;

namespace {

/// The rules that a GPU has, by operation.
class RuleIndex {
  SmallVector<const Rule *, 0> Rules{nullptr};
  uint16_t First[NumOps] = {};

public:
  explicit RuleIndex(const Gpu &G) {
    SmallVector<std::pair<unsigned, const Rule *>, 0> Ranked;
    for (auto Family :
         {integerFolds, bitFolds, floatFolds, conditionFolds, ternaryFolds, moveRules, integerRules,
          floatRules, conditionRules, branchRules, laneRules, memoryRules, atomicRules})
      for (const Rule &R : Family())
        if (G.has(R.Needs))
          Ranked.emplace_back(R.Operation << 16 | Ranked.size(), &R);
    sort(Ranked, less_first());
    for (const Rule *R : make_second_range(Ranked)) {
      if (!First[R->Operation]) {
        Rules.push_back(nullptr);
        First[R->Operation] = Rules.size();
      }
      Rules.push_back(R);
    }
    Rules.push_back(nullptr);
  }

  /// A list that ends in null.
  const Rule *const *operator[](Op O) const { return &Rules[First[O]]; }
};

struct Tables {
  Layouts Forms;
  RuleIndex Rules;
  explicit Tables(const Gpu &G) : Forms(G), Rules(G) {}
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

bool select(Selector &S, const RuleIndex &Rules, MachineInstr &MI) {
  S.startOn(MI);
  const bool HasResult = numResults(MI) && regAt(MI, 0).isVirtual();
  const bool IsScalar = HasResult && S.isScalarUnit(regAt(MI, 0));
  const Width Result = HasResult ? widthOf(S.MRI.getType(regAt(MI, 0))) : Any;
  for (const Rule *const *R = Rules[opOf(MI)]; *R; ++R)
    if (((*R)->Result == Any || (*R)->Result == Result) &&
        (*R)->On != (IsScalar ? Unit::Vector : Unit::Scalar) && (*R)->Apply(S, MI))
      return true;
  const Row *R = S.G.find(MI, S.MRI);
  if (!R || (IsScalar && R->Scalar ? R->Scalar : R->Vector).Opcode == ByRule)
    return false;
  S.emitRow(MI, *R);
  return true;
}

/// A variable in a constant keeps its value although the constant has no register any more.
void describeConstant(MachineInstr &Constant, MachineRegisterInfo &MRI) {
  for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(regAt(Constant, 0))))
    Use.ChangeToImmediate(Constant.getOperand(1).getCImm()->getSExtValue());
}

struct SelectPass : Stage {
  static char ID;
  SmallDenseMap<const Gpu *, std::unique_ptr<Tables>, 2> ByGpu;
  SelectPass() : Stage(ID) {}

  void run(MachineFunction &MF, const Gpu &G) override {
    std::unique_ptr<Tables> &T = ByGpu[&G];
    if (!T)
      T = std::make_unique<Tables>(G);
    Selector S(MF, G, T->Forms);
    for (MachineBasicBlock *MBB : reverse(S.Flow.order()))
      for (MachineInstr &MI : make_early_inc_range(reverse(*MBB))) {
        if (isDead(S, MI)) {
          if (MI.getOpcode() == G_CONSTANT)
            describeConstant(MI, S.MRI);
          eraseDead(MI, S.MRI);
        } else if (MI.isPreISelOpcode() || S.isGenericCopy(MI)) {
          if (!select(S, T->Rules, MI))
            return reportUnselectable(MF, describe(MI), MI.getDebugLoc());
          if (MI.isPreISelOpcode() || MI.isCopy())
            MI.eraseFromParent();
        } else if (MI.isInlineAsm()) {
          MF.setHasInlineAsm(true);
          if (MI.isStackAligningInlineAsm())
            MF.getFrameInfo().setHasCalls(true);
        }
      }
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
