// Brings the operands of inline assembly into the few forms that the IRTranslator takes.

#include "legalizer/ir/assembly/InlineAsm.h"

#include "gisel/target/InlineConstants.h"
#include "legalizer/ir/Bfloat.h"
#include "legalizer/ir/assembly/AsmCall.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// The constant's bits, if it is a number or a pair of equal ones.
std::optional<APInt> numberIn(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V); C && V->getType()->isVectorTy())
    V = C->getSplatValue();
  if (const auto *Int = dyn_cast_or_null<ConstantInt>(V))
    return Int->getValue();
  if (const auto *Float = dyn_cast_or_null<ConstantFP>(V))
    return Float->getValueAPF().bitcastToAPInt();
  return std::nullopt;
}

bool isSmall(const APInt &V) { return isInlineInteger(V.getSExtValue()); }

bool isInline(const APInt &V) {
  return isSmall(V) || isInlineFloat(V.getZExtValue(), V.getBitWidth(), /*HasInverseTwoPi=*/true);
}

/// The target's constraints for immediates.
constexpr struct {
  StringLiteral Code;
  bool (*Accepts)(const APInt &);
} Immediates[] = {
    {"I", isSmall},
    {"J", [](const APInt &V) { return V.isSignedIntN(16); }},
    {"A", isInline},
    {"B", [](const APInt &V) { return V.isSignedIntN(32); }},
    {"C", [](const APInt &V) { return V.isIntN(32) || isSmall(V); }},
    {"^DA",
     [](const APInt &V) {
       return V.getBitWidth() == 64 ? isInline(V.trunc(32)) && isInline(V.extractBits(32, 32))
                                    : isInline(V);
     }},
    {"^DB", [](const APInt &) { return true; }},
};

/// Replaces each `$N` or `${N:modifier}` for which \p New gives some text.
std::string substitute(StringRef Text, function_ref<std::string(unsigned, StringRef)> New) {
  std::string Result;
  while (Text.contains('$')) {
    Result += Text.take_front(Text.find('$'));
    const StringRef Start = Text.substr(Text.find('$'));
    Text = Start.drop_front(Start.starts_with("$$") ? 2 : 1);
    StringRef Modifier;
    std::string Replacement;
    const bool IsBraced = Start.starts_with("${") && Text.consume_front("{");
    if (unsigned Index = 0; !Start.starts_with("$$") && !Text.consumeInteger(10, Index)) {
      if (IsBraced)
        std::tie(Modifier, Text) = Text.split('}');
      Replacement = New(Index, Modifier);
    }
    Result += Replacement.empty() ? Start.drop_back(Text.size()) : Replacement;
  }
  return Result += Text;
}

class Rewriter : AsmCall {
  /// A type of the same registers that every GPU knows. Before gfx8, a pair of halves is none.
  Type *carrierOf(Type *Ty) {
    if (!Ty->isSized() || Ty->isScalableTy())
      return Ty;
    const unsigned Bits = bitsOf(Ty), Each = bitsOf(Ty->getScalarType());
    if (Ty->isVectorTy() ? Bits > 32 && Each == 32
                         : !Ty->isAggregateType() && (Bits == 16 || Bits == 32 || Bits == 64))
      return Ty;
    if (Bits <= 32)
      return B.getInt32Ty();
    return FixedVectorType::get(B.getInt32Ty(), divideCeil(Bits, 32));
  }

  /// Checks an immediate against its constraint, which may offer several, then asks for a plain
  /// `i`.
  bool immediate(AsmOperand &O) {
    const std::optional<APInt> Value = numberIn(O.Argument);
    bool IsValid = false;
    for (StringRef Left = O.Code; !Left.empty();) {
      const auto *Kind =
          find_if(Immediates, [&](const auto &I) { return Left.consume_front(I.Code); });
      if (Kind == std::end(Immediates))
        return false;
      // A bfloat's inline constants are the high halves of a float's.
      if (Value && Kind->Accepts == isInline && isBfloat(O.Argument))
        IsValid |= isSmall(*Value) || isInline(Value->zext(32) << 16) || *Value == 0x3e22;
      else
        IsValid |= Value && Value->getBitWidth() <= 64 && Kind->Accepts(*Value);
    }
    if (!IsValid)
      Old.getContext().emitError(&Old, "invalid operand for inline asm constraint '" +
                                           StringRef(O.Code).ltrim('^') + "'");
    // A small number prints as itself, anything else as its bits.
    O.Argument = B.getInt64(!IsValid          ? 0
                            : isSmall(*Value) ? Value->getSExtValue()
                                              : Value->getZExtValue());
    change(O, "i");
    return true;
  }

  /// The same for the constraints that every target has.
  bool anyInteger(AsmOperand &O) {
    if (O.Code != "i" && O.Code != "n" && O.Code != "X")
      return false;
    auto *Number = dyn_cast<Constant>(O.Argument);
    if (Number && Number->getType()->isPointerTy())
      Number = ConstantFoldCastOperand(Instruction::PtrToInt, Number, B.getInt64Ty(), Layout);
    if (isa_and_present<ConstantInt>(Number) && (O.Code == "X" || Number != O.Argument)) {
      O.Argument = Number;
      change(O, "i");
    }
    return true;
  }

  /// SCC is no register to the IRTranslator, so the assembly moves it from or to one.
  void moveScc(unsigned Index) {
    Text = substitute(Text, [&](unsigned I, StringRef) { return I == Index ? "src_scc" : ""; });
    Text = Operands[Index].Result ? formatv("{0}\n\ts_cselect_b32 ${1}, 1, 0", Text, Index).str()
                                  : formatv("s_cmp_lg_u32 ${1}, 0\n\t{0}", Text, Index).str();
    change(Operands[Index], "s");
    Operands.push_back({"~", "{scc}"});
  }

  void inRegisters(AsmOperand &O) {
    Type *Ty = O.type(), *Carrier = carrierOf(Ty);
    // A named register holds a larger scalar's low word, as with the DAG. Anything else goes on
    // in the next ones.
    StringRef Name = StringRef(O.Code).drop_front().drop_back();
    if (unsigned First = 0; O.Code[0] == '{' && Ty->isSized() && bitsOf(Ty) > 32 && !Name.empty() &&
                            !Name.drop_front().getAsInteger(10, First)) {
      if (Ty->isVectorTy() || Ty->isAggregateType())
        change(O, formatv("{{{0}[{1}:{2}]}", Name[0], First, First + ((bitsOf(Ty) - 1) / 32)));
      else
        Carrier = B.getInt32Ty();
    }
    if (const AsmOperand *Output = tiedOutput(O); Output && Output->Result)
      Carrier = Output->Result;
    if (Carrier == Ty)
      return;
    Changed = true;
    O.Attributes = {};
    O.Result ? void(O.Result = Carrier) : void(O.Argument = convert(O.Argument, Carrier));
  }

  /// LLVM ties an input to a named register without putting it there. Returns whether that loses
  /// an early clobber.
  bool untie(AsmOperand &O) {
    AsmOperand *Output = tiedOutput(O);
    // Naming the same register ties it just as well.
    for (AsmOperand &Other : Operands)
      if (O.Argument && Other.Result && Other.has('&') && Other.Code == O.Code)
        Output = &Other;
    if (!Output || Output->Code[0] != '{')
      return false;
    const bool WasEarly = Output->has('&');
    erase(Output->Prefix, '&');
    change(O, Output->Code);
    return WasEarly;
  }

  /// No other input can share a register with a value that nothing is known to equal.
  void makeUnique(AsmOperand &O) {
    Type *Ty = O.Argument->getType();
    O.Argument = B.CreateCall(
        InlineAsm::get(FunctionType::get(Ty, Ty, false), "", "=" + O.Code + "," + O.Code, false),
        O.Argument);
  }

  void simplify(unsigned Index) {
    AsmOperand &O = Operands[Index];
    makeDirect(O);
    if (O.has('*'))
      return;
    if (O.Argument ? immediate(O) || anyInteger(O) : !O.Result)
      return;
    inRegisters(O);
    if (O.Code == "{scc}" && bitsOf(O.type()) == 32)
      moveScc(Index);
  }

public:
  using AsmCall::AsmCall;

  bool simplify() {
    const auto Early = map_to_vector(Operands, [&](AsmOperand &O) { return untie(O); });
    for (const auto [Index, IsEarly] : enumerate(Early)) {
      simplify(Index);
      if (IsEarly)
        makeUnique(Operands[Index]);
    }
    return finish();
  }

  /// Each label becomes one inside the assembly, where a last output is given its number.
  void branch(CallBrInst &Goto) {
    auto Find = [&](auto Test) { return unsigned(find_if(Operands, Test) - Operands.begin()); };
    const unsigned Way = Find([](const AsmOperand &O) { return !O.Prefix.starts_with('='); });
    auto IsLabel = [](const AsmOperand &O) { return O.Prefix == "!"; };
    auto Label = [](unsigned N) { return "${:private}goto${:uid}_" + utostr(N); };
    Text = substitute(Text, [&](unsigned I, StringRef Modifier) -> std::string {
      const unsigned Before = count_if(ArrayRef(Operands).take_front(I), IsLabel);
      return I < Operands.size() && IsLabel(Operands[I])
                 ? Label(Before + 1)
                 : ("${" + Twine(I < Way ? I : I + 1 - Before) + Modifier + "}").str();
    });
    for (unsigned N = 0; N <= Goto.getNumIndirectDests(); ++N)
      Text += formatv("{0}\n\ts_mov_b32 ${1}, {2}",
                      N ? "\n\ts_branch " + Label(0) + "\n" + Label(N) + ":" : "", Way, N);
    Text += "\n" + Label(0) + ":";
    erase_if(Operands, IsLabel);
    Operands.insert(Operands.begin() + Way, {"=", "s", nullptr, B.getInt32Ty()});
    // LLVM takes any of several results for divergent, if one of them is.
    Value *Taken = B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_readfirstlane, rebuild());
    SwitchInst *Switch = B.CreateSwitch(Taken, Goto.getDefaultDest());
    for (auto [Index, Target] : enumerate(Goto.getIndirectDests()))
      Switch->addCase(B.getInt32(Index + 1), Target);
  }
};

} // namespace

bool wavesel::simplifyAsm(CallInst &Call) { return Rewriter(Call).simplify(); }

void wavesel::expandAsmGoto(CallBrInst &Goto) {
  Rewriter(Goto).branch(Goto);
  Goto.eraseFromParent();
}
