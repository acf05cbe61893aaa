// The validator's rules, and the wavesel-verify pass.

#include "regbank/verify/Validator.h"

#include "gisel/pass/Stage.h"
#include "gisel/target/Memory.h"
#include "gisel/target/Resources.h"
#include "regbank/Passes.h"
#include "regbank/verify/ValidateFacts.h"

#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instruction.h"

using namespace wavesel;
using namespace wavesel::validator;

namespace {

constexpr StringLiteral DivergentInSgpr = "divergent-in-sgpr", VectorAsScalar = "vector-as-scalar",
                        MaskAsCondition = "mask-as-condition", AfterLoop = "temporal-divergence";

struct Violation {
  StringRef Rule;
  Register Value;
  StringRef Problem; ///< Goes on from the value's name.
};
using Verdict = std::optional<Violation>;

/// What an operand asks of its value.
enum class Need : uint8_t {
  Nothing,
  Promised, ///< An SGPR. The program promises that any lane's value will do.
  Uniform,  ///< An SGPR with the value of every lane.
};

/// LLVM's finding on the IR, or a front end's promise.
bool isMarkedUniform(const Value *V) {
  const auto *I = dyn_cast_or_null<Instruction>(V);
  return I && (I->getMetadata("amdgpu.uniform") || I->getMetadata("structurizecfg.uniform"));
}

/// The blocks of a reduction's loop have none of their own, and follow the one that they part.
const BasicBlock *irBlockOf(const MachineBasicBlock &MBB) {
  const MachineBasicBlock *First = &MBB;
  while (!First->getBasicBlock() && First->getPrevNode())
    First = First->getPrevNode();
  return First->getBasicBlock();
}

class Rules {
public:
  Rules(MachineFunction &MF, const Gpu &G) : G(G), Flow(MF), Known(MF, G, Flow) {}

  std::optional<std::pair<const MachineInstr *, Violation>> firstViolation() {
    for (const MachineBasicBlock *MBB : Flow.order()) {
      InVcc = {};
      for (const MachineInstr &MI : *MBB)
        if (const Verdict V = MI.isDebugInstr() ? Verdict() : check(MI))
          return std::pair(&MI, *V);
    }
    return std::nullopt;
  }

private:
  Verdict check(const MachineInstr &MI);
  Verdict checkAfterLoop(const MachineOperand &Use) const;
  Verdict checkCondition(const MachineOperand &Use) const;
  Verdict checkScalar(const MachineOperand &Use) const;
  Verdict checkJoin(const MachineInstr &Phi) const;
  Verdict checkBranch(const MachineInstr &Branch, Register Condition) const;
  Need needOf(const MachineOperand &Use) const;
  Need needOfIntrinsic(const MachineInstr &MI, unsigned Index) const;
  bool hasScalarResult(const MachineInstr &MI) const {
    return numResults(MI) && Known.isScalar(resultOf(MI));
  }

  const Gpu &G;
  const Regions Flow;
  const Facts Known;
  Register InVcc;
};

Verdict Rules::check(const MachineInstr &MI) {
  for (const MachineOperand &Use : MI.all_uses())
    for (auto Rule : {&Rules::checkAfterLoop, &Rules::checkCondition})
      if (const Verdict V = (this->*Rule)(Use))
        return V;
  for (const MachineOperand &Def : MI.all_defs())
    if (const Register R = Def.getReg();
        Known.isScalar(R) && Known.has(R, Divergent) && !Known.has(R, ExecMask))
      return Violation{DivergentInSgpr, R, "differs between lanes, but is in an SGPR"};
  for (const MachineOperand &Use : MI.all_uses())
    if (const Verdict V = checkScalar(Use))
      return V;

  if (MI.definesRegister(G.vcc(), nullptr))
    InVcc = MI.isCopy() ? inputOf(MI) : Register();
  if (MI.getOpcode() == G_BRCOND)
    return checkBranch(MI, sourceAt(MI, 0));
  if (is_contained({S_CBRANCH_VCCNZ, S_CBRANCH_VCCZ}, MI.getOpcode()))
    return checkBranch(MI, InVcc);
  return MI.isPHI() ? checkJoin(MI) : Verdict();
}

Verdict Rules::checkAfterLoop(const MachineOperand &Use) const {
  const Register R = Use.getReg();
  const LaneLoop *L = Known[R].ScalarChangesIn;
  if (!Flow.isAfter(L, Use) || Known.has(R, ExecMask))
    return {};
  if (Known.isVector(R))
    return Violation{AfterLoop, R,
                     "outlives a divergent loop as a plain copy of an SGPR, which may be folded"};
  if (const MachineInstr *Merge = Known.mergeOf(R);
      Merge && Merge->getParent() == L->Latch && !Flow.isAfter(L->Parent, Use)) {
    const MachineInstr *Kept =
        isIntrinsic(*Merge) ? Known.definitionOf(sourceAt(*Merge, 1)) : nullptr;
    if (!Kept || (Kept->isPHI() && Kept->getParent() == L->Header))
      return {};
  }
  return Violation{AfterLoop, R,
                   "is used after a divergent loop, but holds only the last trip's value"};
}

Verdict Rules::checkCondition(const MachineOperand &Use) const {
  const MachineInstr &MI = *Use.getParent();
  if (!Known.has(Use.getReg(), LaneMask))
    return {};
  // Once selected, a mask is an SGPR like any other, and only a test of it shows the fault.
  const bool IsCondition =
      MI.getMF()->getRegInfo().getRegBankOrNull(Use.getReg())
          ? needOf(Use) != Need::Nothing
          : (MI.isCompare() || MI.isCopy()) && MI.definesRegister(Phys::SCC, nullptr);
  if (IsCondition)
    return Violation{MaskAsCondition, Use.getReg(), "has a bit for each lane, but is read as one"};
  return {};
}

Verdict Rules::checkScalar(const MachineOperand &Use) const {
  const Register R = Use.getReg();
  if (Known.isVector(R) && needOf(Use) != Need::Nothing)
    return Violation{VectorAsScalar, R, "is in a vector register, but this operand must be scalar"};
  if (Known.has(R, OneLane) && needOf(Use) == Need::Uniform)
    return Violation{DivergentInSgpr, R,
                     "is one lane's value, and no waterfall loop serves the rest"};
  return {};
}

/// When any lane enters a branch, the wave arrives from inside it. So that input must serve the
/// lanes that skipped it too, which only a VGPR does by itself.
Verdict Rules::checkJoin(const MachineInstr &Phi) const {
  const Register Result = resultOf(Phi);
  const MachineOperand *Skipping = Flow.skippingInput(Phi);
  if (!Skipping || Known.isVector(Result) || Known.has(Result, ExecMask))
    return {};
  const Register Kept = Skipping->getReg();
  // The selector writes zero for some undefined inputs, and does not merge with zero.
  const MachineInstr *Def = Known.definitionOf(Kept);
  if (Known[Kept].IsUndefined ||
      (Def && Def->isMoveImmediate() && sourceOperand(*Def, 0).isImm() && !immediateAt(*Def, 0)))
    return {};
  for (const MachineOperand &Input : Phi.all_uses()) {
    if (!Flow.isFromInside(Input) || Known.areSame(Input.getReg(), Kept))
      continue;
    const MachineInstr *Merge = Known.mergeOf(Input.getReg());
    if (!Merge || Merge->getParent() != Regions::edgeOf(Input) ||
        (isIntrinsic(*Merge) && !Known.areSame(sourceAt(*Merge, 1), Kept)))
      return Violation{DivergentInSgpr, Result, "loses the value of the lanes that skip a branch"};
  }
  return {};
}

Verdict Rules::checkBranch(const MachineInstr &Branch, Register Condition) const {
  if (!Known.has(Condition, LaneMask))
    return {};
  // LLVM knows of some uniform values that the instructions do not show to be so.
  const BasicBlock *InIr = irBlockOf(*Branch.getParent());
  if (Known.has(Condition, Divergent) && !(InIr && isMarkedUniform(InIr->getTerminator())))
    return Violation{MaskAsCondition, Condition,
                     "differs between lanes, but steers the whole wave"};
  if (!Branch.isPreISelOpcode() && !hasSameLanes(Known[Condition].ZeroOutside, *Branch.getParent()))
    return Violation{MaskAsCondition, Condition, "steers the wave with the bits of inactive lanes"};
  return {};
}

Need Rules::needOf(const MachineOperand &Use) const {
  const MachineInstr &MI = *Use.getParent();
  const unsigned Index = Use.getOperandNo();
  if (Use.isImplicit() || MI.getOpcode() == G_AMDGPU_READANYLANE)
    return Need::Nothing;
  if (MI.getOpcode() == G_SI_CALL)
    return Need::Uniform;
  if (isIntrinsic(MI))
    return needOfIntrinsic(MI, Index);
  if (const TargetRegisterClass *RC = G.TII.getRegClass(MI.getDesc(), Index))
    return G.hasVgprs(*RC) || G.hasAgprs(*RC) ? Need::Nothing : Need::Uniform;
  if (!hasScalarResult(MI))
    return Need::Nothing;
  return MI.memoperands_empty() || isMarkedUniform(memoryOf(MI).getValue()) ? Need::Promised
                                                                            : Need::Uniform;
}

Need Rules::needOfIntrinsic(const MachineInstr &MI, unsigned Index) const {
  const auto IsRegister = [](const MachineOperand &MO) { return MO.isReg(); };
  const unsigned Later = count_if(drop_begin(MI.explicit_operands(), Index + 1), IsRegister);
  if (const Resource &R = resourceOf(opOf(MI))) {
    if (Later < R.scalarOperands() || hasScalarResult(MI))
      return Need::Uniform;
    const bool IsLdsBase = Later == R.scalarOperands() && loadsToLds(MI);
    return IsLdsBase ? Need::Promised : Need::Nothing;
  }
  constexpr Trait ByPosition[] = {ScalarFirst, ScalarSecond, ScalarThird};
  const unsigned Position = Index - firstSource(MI), Traits = Known.traitsOf(MI);
  const bool IsScalar = (Position < std::size(ByPosition) && (Traits & ByPosition[Position])) ||
                        (!Later && (Traits & ScalarLast)) ||
                        (hasScalarResult(MI) && !Known.isPerWave(MI));
  return IsScalar ? Need::Promised : Need::Nothing;
}

void report(MachineFunction &MF, const Twine &Text, const DebugLoc &Where = {}) {
  const Function &F = MF.getFunction();
  F.getContext().diagnose(DiagnosticInfoGenericWithLoc(
      "wavesel-verify: in function " + F.getName() + ": " + Text, F, Where));
  abandon(MF);
}

struct VerifyPass : MachineFunctionPass {
  static char ID;
  VerifyPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const MachineFunctionProperties &Is = MF.getProperties();
    if (!MF.getTarget().getTargetTriple().isAMDGCN() || Is.hasFailedISel() || MF.empty())
      return false;
    if (Error E = checkHostTables(MF.getTarget()))
      reportFatalUsageError(std::move(E));
    if (Is.hasIsSSA() && (Is.hasRegBankSelected() || Is.hasSelected()))
      return !validate(MF, Gpu(MF.getSubtarget()));
    report(MF, "the MIR must be in SSA form, and regBankSelected or selected");
    return true;
  }
};

char VerifyPass::ID;
RegisterPass<VerifyPass> Registration("wavesel-verify", "wavesel validator");

} // namespace

Pass *wavesel::createVerifyPass() { return new VerifyPass; }

bool wavesel::validate(MachineFunction &MF, const Gpu &G) {
  const auto Found = Rules(MF, G).firstViolation();
  if (!Found)
    return true;
  const auto &[MI, V] = *Found;
  std::string Text;
  raw_string_ostream OS(Text);
  OS << V.Rule << ": " << printReg(V.Value, &G.TRI) << ' ' << V.Problem << ", in "
     << printMBBReference(*MI->getParent()) << ": ";
  MI->print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false, /*SkipDebugLoc=*/true,
            /*AddNewLine=*/false);
  report(MF, Text, MI->getDebugLoc());
  return false;
}
