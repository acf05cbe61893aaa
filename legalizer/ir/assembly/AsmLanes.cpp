// The operands of inline assembly whose values differ between lanes: a boolean in SGPRs is a lane
// mask, and a divergent value goes into VGPRs if its constraint allows.

#include "gisel/Mir.h"
#include "gisel/analysis/Uniformity.h"
#include "legalizer/ir/assembly/AsmCall.h"
#include "legalizer/ir/assembly/InlineAsm.h"

#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// The size of the SGPRs that \p Code puts a boolean in; zero if it goes anywhere else.
unsigned scalarBits(StringRef Code, unsigned WaveSize) {
  if (!Code.consume_front("{")) {
    const StringRef First = Code.substr(Code.find_first_of("srvaV"), 1);
    return First == "s" || First == "r" ? WaveSize : 0;
  }
  const bool IsVector = Code.size() > 1 && is_contained({'v', 'a'}, Code[0]) && !isAlpha(Code[1]);
  if (IsVector || Code == "scc}")
    return 0;
  return Code.contains(':') || Code == "vcc}" || Code == "exec}" ? 64 : 32;
}

StringRef placeOf(AsmCall &Asm, const AsmOperand &O) {
  const AsmOperand *Tied = Asm.tiedOutput(O);
  return (Tied ? *Tied : O).Code;
}

bool passLaneMasks(CallInst &Call, unsigned WaveSize) {
  AsmCall Asm(Call);
  for (AsmOperand &O : Asm.Operands) {
    Type *Ty = O.has('*') && O.has('=') ? O.Attributes.getElementType() : O.type();
    const unsigned Bits = Ty && Ty->isIntegerTy(1) ? scalarBits(placeOf(Asm, O), WaveSize) : 0;
    // Half a mask's SGPRs hold one bit for the whole wave.
    if (Bits < WaveSize)
      continue;
    Asm.makeDirect(O);
    Asm.Changed = true;
    O.Attributes = {};
    O.IsLaneMask = true;
    Type *Mask = Asm.B.getIntNTy(Bits);
    if (O.Argument)
      O.Argument = Asm.B.CreateIntrinsic(Intrinsic::amdgcn_ballot, Mask, O.Argument);
    else
      O.Result = Mask;
  }
  return Asm.finish();
}

/// Reports the boolean inputs that have room for one bit and need a mask: those that may differ
/// between lanes, and those in a half of VCC or EXEC, where the hardware reads a bit for each lane.
void refuseNarrowMasks(ArrayRef<CallInst *> Calls, unsigned WaveSize, const TargetMachine &TM) {
  std::optional<Uniformity> Lanes;
  for (CallInst *Call : Calls) {
    AsmCall Asm(*Call);
    unsigned Arguments = 0;
    for (const AsmOperand &O : Asm.Operands) {
      if (!O.Argument)
        continue;
      const Use &Input = Call->getArgOperandUse(Arguments++);
      const StringRef Code = placeOf(Asm, O);
      const unsigned Bits = O.type()->isIntegerTy(1) ? scalarBits(Code, WaveSize) : 0;
      if (!Bits || Bits >= WaveSize)
        continue;
      if (!Lanes)
        Lanes.emplace(*Call->getFunction(), TM);
      if (Code.starts_with("{vcc") || Code.starts_with("{exec") || Lanes->isDivergent(Input))
        Call->getContext().emitError(Call, "an i1 operand of inline assembly is a lane mask, which "
                                           "does not fit the constraint '" +
                                               Code + "' in a wave of 64 lanes");
    }
  }
}

/// The constraint for VGPRs, or AGPRs, if \p Code leaves a choice between those and SGPRs.
std::optional<std::string> vectorForm(StringRef Code) {
  if (Code == "X")
    return "v";
  const bool Names = Code.contains('{'), IsScalar = Code.contains('s');
  const bool OffersVgprs =
      Code.contains('r') || (IsScalar && Code.find_first_of("vV") != Code.npos);
  if (Names || !(OffersVgprs || (IsScalar && Code.contains('a'))))
    return std::nullopt;
  // Each of several alternatives keeps its place.
  return join(SmallVector<StringRef>(Code.count('|') + 1, OffersVgprs ? "v" : "a"), "|");
}

/// A constraint that may be either, with the arguments whose divergence decides it.
struct Choice {
  unsigned Operand;
  std::string InVgprs;
  SmallVector<unsigned, 1> Deciders;
};

SmallVector<Choice, 2> choicesOf(AsmCall &Asm) {
  SmallVector<Choice, 2> Choices;
  for (auto [Index, O] : enumerate(Asm.Operands)) {
    const std::optional<std::string> Form = O.type() ? vectorForm(O.Code) : std::nullopt;
    if (!Form || (O.has('*') && !O.has('=')))
      continue;
    // An `r` output is in SGPRs unless it is tied, so that the assembly can read a lane into it.
    const bool FollowsAll = O.has('=') && !StringRef(O.Code).contains('r');
    Choice C{unsigned(Index), *Form, {}};
    unsigned Argument = 0;
    for (const AsmOperand &In : Asm.Operands) {
      if (In.Argument && !In.has('=') && (&In == &O || FollowsAll || Asm.tiedOutput(In) == &O))
        C.Deciders.push_back(Argument);
      Argument += In.Argument != nullptr;
    }
    if (!C.Deciders.empty())
      Choices.push_back(std::move(C));
  }
  return Choices;
}

/// LLVM takes a result in SGPRs for uniform. Makes the users of \p Call depend on \p Sources too,
/// and returns the last instruction of the chain that does so.
Instruction *showDependence(CallInst &Call, ArrayRef<Value *> Sources) {
  const auto Types = map_to_vector(Sources, [](Value *V) { return V->getType(); });
  const BasicBlock::iterator Below = std::next(Call.getIterator());
  Value *All = PoisonValue::get(StructType::get(Call.getContext(), Types));
  const SmallVector<Use *> Uses(make_pointer_range(Call.uses()));
  for (auto [Index, Source] : enumerate(Sources))
    All = InsertValueInst::Create(All, Source, Index, "", Below);
  Instruction *Result = ExtractValueInst::Create(All, 0, "", Below);
  for (Use *U : Uses)
    U->set(Result);
  return Result;
}

void hideDependence(CallInst &Call, Instruction *Last) {
  Last->replaceAllUsesWith(&Call);
  while (Last)
    std::exchange(Last, dyn_cast<Instruction>(Last->getOperand(0)))->eraseFromParent();
}

bool chooseFiles(ArrayRef<CallInst *> Calls, const TargetMachine &TM) {
  struct Open {
    CallInst *Call;
    SmallVector<Choice, 2> Choices;
    Instruction *Shown = nullptr;
  };
  SmallVector<Open> All;
  for (CallInst *Call : Calls) {
    AsmCall Asm(*Call);
    Open Own{Call, choicesOf(Asm)};
    SmallVector<Value *> Sources{Call};
    for (const Choice &C : Own.Choices)
      if (Asm.Operands[C.Operand].Result)
        for (const unsigned Argument : C.Deciders)
          Sources.push_back(Call->getArgOperand(Argument));
    if (Sources.size() > 1)
      Own.Shown = showDependence(*Call, Sources);
    if (!Own.Choices.empty())
      All.push_back(std::move(Own));
  }
  if (All.empty())
    return false;

  const Uniformity Lanes(*Calls[0]->getFunction(), TM);
  for (Open &Own : All)
    erase_if(Own.Choices, [&](const Choice &C) {
      return none_of(C.Deciders, [&](unsigned Argument) {
        return Lanes.isDivergent(Own.Call->getArgOperandUse(Argument));
      });
    });
  for (const Open &Own : All) {
    if (Own.Shown)
      hideDependence(*Own.Call, Own.Shown);
    AsmCall Asm(*Own.Call);
    for (const Choice &C : Own.Choices)
      Asm.change(Asm.Operands[C.Operand], C.InVgprs);
    Asm.finish();
  }
  return true;
}

SmallVector<CallInst *> asmCallsOf(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
      Calls.push_back(Call);
  return Calls;
}

} // namespace

bool wavesel::placeAsmOperands(Function &F, const TargetMachine &TM) {
  const unsigned WaveSize = TM.getSubtargetImpl(F)->hasFeature(HasWavefrontsize32) ? 32 : 64;
  const SmallVector<CallInst *> Calls = asmCallsOf(F);
  if (Calls.empty())
    return false;
  bool Changed = false;
  for (CallInst *Call : Calls)
    Changed |= passLaneMasks(*Call, WaveSize);
  Changed |= chooseFiles(asmCallsOf(F), TM);
  refuseNarrowMasks(asmCallsOf(F), WaveSize, TM);
  return Changed;
}
