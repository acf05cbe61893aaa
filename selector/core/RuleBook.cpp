// Tries an instruction's rules in order, and then its row in the table.

#include "selector/core/RuleBook.h"

#include "gisel/target/Matrix.h"
#include "gisel/target/Resources.h"
#include "selector/folds/Crossing.h"
#include "selector/folds/LaneCounts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/CommandLine.h"

using namespace wavesel;

namespace {

cl::opt<bool> Trace("wavesel-trace", cl::desc("Print which selection rule made each instruction"));
cl::opt<bool> List("wavesel-list-rules", cl::desc("Print the GPU's selection rules"));
cl::list<std::string> Disabled("wavesel-disable-rule", cl::CommaSeparated, cl::value_desc("name"),
                               cl::desc("Turn an optional selection rule off"));

constexpr struct {
  ArrayRef<Rule> (*Rules)();
  RuleBook::Kind Is;
} Families[] = {
    {operandFolds, RuleBook::OperandFold},
    {laneCountFolds, RuleBook::Fold},
    {dotFolds, RuleBook::Fold},
    {packingFolds, RuleBook::Fold},
    {compoundFolds, RuleBook::Fold},
    {byteFolds, RuleBook::Fold},
    {medianFolds, RuleBook::Fold},
    {halfFolds, RuleBook::Fold},
    {integerFolds, RuleBook::Fold},
    {bitFolds, RuleBook::Fold},
    {pairFolds, RuleBook::Fold},
    {multiplyAddFolds, RuleBook::Fold},
    {floatFolds, RuleBook::Fold},
    {conditionFolds, RuleBook::Fold},
    {ternaryFolds, RuleBook::Fold},
    {regroupingFolds, RuleBook::Fold},
    {crossingFolds, RuleBook::Fold},
    {moveRules, RuleBook::Required},
    {integerRules, RuleBook::Required},
    {floatRules, RuleBook::Required},
    {conditionRules, RuleBook::Required},
    {branchRules, RuleBook::Required},
    {laneRules, RuleBook::Required},
    {reductionRules, RuleBook::Required},
    {matrixRules, RuleBook::Required},
    {memoryRules, RuleBook::Required},
    {atomicRules, RuleBook::Required},
    {bufferRules, RuleBook::Required},
    {imageFolds, RuleBook::Fold},
    {imageRules, RuleBook::Required},
    {graphicsRules, RuleBook::Required},
    {smallFloatRules, RuleBook::Required},
    {cooperativeRules, RuleBook::Required},
    {waveRules, RuleBook::Required},
};

void checkDisabled(StringRef Name) {
  for (const auto &Family : Families)
    if (any_of(Family.Rules(), [&](const Rule &R) { return R.Name == Name; })) {
      if (Family.Is == RuleBook::Required)
        reportFatalUsageError("-wavesel-disable-rule: '" + Name + "' is not optional");
      return;
    }
  reportFatalUsageError("-wavesel-disable-rule: there is no rule '" + Name +
                        "'; -wavesel-list-rules prints them");
}

Op familyOf(Op O) {
  if (O < FirstIntrinsicOp)
    return O;
  const Op ByResource[] = {
      matrixOf(O) ? AnyMatrix : O, AnyBuffer, AnyBuffer, O, AnyImage, AnyImage};
  return ByResource[resourceOf(O).Family];
}

/// Prints what a rule put between \p Above and \p MI, and \p MI itself if that is what it changed.
void trace(const Twine &Name, const MachineInstr *Above, const MachineInstr &MI,
           bool ChangedInPlace) {
  auto Print = [&](const MachineInstr &Made) {
    errs() << "rule " << Name << ": ";
    Made.print(errs(), /*IsStandalone=*/false, /*SkipOpers=*/false, /*SkipDebugLoc=*/true);
    errs() << '\n';
  };
  const MachineInstr *First = Above ? Above->getNextNode() : &MI.getParent()->front();
  for (const MachineInstr *Made = First; Made != &MI; Made = Made->getNextNode())
    Print(*Made);
  if (ChangedInPlace || First == &MI)
    Print(MI);
}

} // namespace

RuleBook::RuleBook(const Gpu &G) {
  for_each(Disabled, checkDisabled);
  auto ForEachRule = [&](auto Visit) {
    for (const auto &Family : Families)
      for (const Rule &R : Family.Rules())
        if (G.has(R.Needs) && !(Family.Is == Required && G.lacksRuleFor(R.Operation)) &&
            (Disabled.empty() || !is_contained(Disabled, R.Name)))
          Visit(R, Family.Is);
  };
  ForEachRule([&](const Rule &R, Kind) { ++ByOperation[R.Operation].Count; });
  Entries.resize(1);
  ForEachRule([&](const Rule &R, Kind Is) {
    auto &Range = ByOperation[R.Operation];
    if (!Range.First) {
      Range.First = Entries.size();
      Entries.resize(Entries.size() + std::exchange(Range.Count, 0));
    }
    Entries[Range.First + Range.Count++] = {&R, Is};
  });
  if (List)
    list(G);
}

void RuleBook::list(const Gpu &G) const {
  SetVector<StringRef> Names[2], Opcodes;
  for (const Entry &E : drop_begin(Entries))
    Names[E.Is == Required].insert(E.R->Name);
  for (const Row &R : G.rows())
    for (Form F : {R.Scalar, R.Vector})
      if (F && F.Opcode != ByRule)
        Opcodes.insert(G.TII.getName(F.Opcode));
  for (StringRef Name : Names[0])
    errs() << "optional " << Name << '\n';
  for (StringRef Name : Names[1])
    errs() << "required " << Name << '\n';
  for (StringRef Name : Opcodes)
    errs() << "required " << Name << '\n';
}

bool RuleBook::apply(Selector &S, MachineInstr &MI) const {
  S.startOn(MI);
  const MachineInstr *Above = MI.getPrevNode();
  const bool HasResult = numResults(MI) && regAt(MI, 0).isVirtual();
  const bool IsScalar = HasResult && S.isScalarUnit(regAt(MI, 0));
  const Width Result = HasResult ? widthOf(S.MRI.getType(regAt(MI, 0))) : Any;
  const auto Range = ByOperation[familyOf(opOf(MI))];
  for (auto [R, Is] : ArrayRef(Entries).slice(Range.First, Range.Count)) {
    if ((R->Result != Any && R->Result != Result) ||
        R->On == (IsScalar ? Unit::Vector : Unit::Scalar) || !R->Apply(S, MI))
      continue;
    if (Trace)
      trace(R->Name, Above, MI, Is == OperandFold || !(MI.isPreISelOpcode() || MI.isCopy()));
    if (Is != OperandFold)
      return true;
  }

  const Row *R = S.G.find(MI, S.MRI);
  const bool IsVector = R && (!R->Scalar || (HasResult && !IsScalar));
  const Form Chosen = !R ? None : IsVector ? R->Vector : R->Scalar;
  if (!Chosen || Chosen.Opcode == ByRule)
    return false;
  if (R->Traits & (ReadsPart | WritesHalf | WritesByte))
    emitPicking(S, MI, Chosen.Opcode, R->Traits);
  else
    S.emitRow(MI, Chosen.Opcode, IsVector, R->Traits);
  if (Trace)
    trace(S.G.TII.getName(Chosen.Opcode), Above, MI, false);
  return true;
}
