// Takes a call of inline assembly apart into its operands, rewrites those, and makes a new call.

#include "legalizer/InlineAsm.h"

#include "gisel/InlineConstants.h"
#include "legalizer/Bfloat.h"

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

struct AsmOperand {
  std::string Prefix, Code;
  Value *Argument = nullptr;
  Type *Result = nullptr;
  AttributeSet Attributes = {};
  Value *StoredTo = nullptr; ///< Where an output goes that was indirect.
};

class Rewriter {
  CallBase &Old;
  const InlineAsm &Asm = *cast<InlineAsm>(Old.getCalledOperand());
  const DataLayout &Layout = Old.getDataLayout();
  IRBuilder<> B{&Old};
  std::string Text = Asm.getAsmString().str();
  SmallVector<AsmOperand, 4> Operands;
  SmallVector<Type *, 4> Wanted; ///< The type of each output in the old call.
  bool Changed = false;

  unsigned bitsOf(Type *Ty) const { return Layout.getTypeSizeInBits(Ty); }

  /// A type of the same registers that every GPU knows. Before gfx8, a pair of halves is none.
  Type *carrierOf(Type *Ty) {
    if (!Ty->isSingleValueType() || Ty->isScalableTy())
      return Ty;
    const unsigned Bits = bitsOf(Ty), Each = bitsOf(Ty->getScalarType());
    if (Ty->isVectorTy() ? Bits > 32 && Each == 32 : Bits == 16 || Bits == 32 || Bits == 64)
      return Ty;
    if (Bits <= 32)
      return B.getInt32Ty();
    return FixedVectorType::get(B.getInt32Ty(), divideCeil(Bits, 32));
  }

  Value *convert(Value *V, Type *To) {
    if (V->getType() == To)
      return V;
    auto Plain = [&](Type *Ty) { return Ty->isPtrOrPtrVectorTy() ? Layout.getIntPtrType(Ty) : Ty; };
    V = B.CreateBitOrPointerCast(V, Plain(V->getType()));
    V = B.CreateBitCast(V, B.getIntNTy(bitsOf(V->getType())));
    V = B.CreateBitCast(B.CreateZExtOrTrunc(V, B.getIntNTy(bitsOf(To))), Plain(To));
    return B.CreateBitOrPointerCast(V, To);
  }

  void change(AsmOperand &O, std::string Code) {
    O.Code = std::move(Code);
    Changed = true;
  }

  /// Checks an immediate against its constraint, then asks for a plain `i`.
  bool immediate(AsmOperand &O) {
    const auto *Kind = find_if(Immediates, [&](const auto &I) { return I.Code == O.Code; });
    if (Kind == std::end(Immediates))
      return false;
    const std::optional<APInt> Value = numberIn(O.Argument);
    bool IsValid = Value && Value->getBitWidth() <= 64 && Kind->Accepts(*Value);
    // A bfloat's inline constants are the high halves of a float's.
    if (Value && Kind->Accepts == isInline && isBfloat(O.Argument))
      IsValid = isSmall(*Value) || isInline(Value->zext(32) << 16) || *Value == 0x3e22;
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
    Type *Ty = O.Result ? O.Result : O.Argument->getType(), *Carrier = carrierOf(Ty);
    // A named register holds a larger scalar's low word, as with the DAG. A vector goes on in the
    // next ones.
    StringRef Name = StringRef(O.Code).drop_front().drop_back();
    if (unsigned First = 0; O.Code[0] == '{' && Ty->isSingleValueType() && bitsOf(Ty) > 32 &&
                            !Name.empty() && !Name.drop_front().getAsInteger(10, First)) {
      if (Ty->isVectorTy())
        change(O, formatv("{{{0}[{1}:{2}]}", Name[0], First, First + ((bitsOf(Ty) - 1) / 32)));
      else
        Carrier = B.getInt32Ty();
    }
    if (Carrier == Ty)
      return;
    Changed = true;
    O.Attributes = {};
    O.Result ? void(O.Result = Carrier) : void(O.Argument = convert(O.Argument, Carrier));
  }

  /// LLVM ties an input to a named register without putting it there.
  void untie(AsmOperand &O) {
    unsigned To = 0;
    if (StringRef(O.Code).getAsInteger(10, To) || Operands[To].Code[0] != '{')
      return;
    erase(Operands[To].Prefix, '&');
    change(O, Operands[To].Code);
  }

  void simplify(unsigned Index) {
    AsmOperand &O = Operands[Index];
    if (StringRef(O.Prefix).contains('*')) {
      if (O.Prefix[0] != '=' || StringRef(O.Code).contains('m'))
        return;
      O = {StringRef(O.Prefix).contains('&') ? "=&" : "=",
           O.Code,
           nullptr,
           O.Attributes.getElementType(),
           {},
           O.Argument};
      Wanted[Index] = O.Result;
      Changed = true;
    }
    if (O.Argument ? immediate(O) || anyInteger(O) : !O.Result)
      return;
    inRegisters(O);
    if (O.Code == "{scc}" && bitsOf(O.Result ? O.Result : O.Argument->getType()) == 32)
      moveScc(Index);
  }

  /// Makes the new call, and gives the old one's users its results. Returns the last of those.
  Value *rebuild() {
    SmallVector<std::string> Codes;
    SmallVector<Type *> Results, Parameters;
    SmallVector<Value *> Arguments;
    SmallVector<AttributeSet> Attributes;
    for (const AsmOperand &O : Operands) {
      Codes.push_back(O.Prefix + O.Code);
      if (O.Result)
        Results.push_back(O.Result);
      if (O.Argument) {
        Arguments.push_back(O.Argument);
        Parameters.push_back(O.Argument->getType());
        Attributes.push_back(O.Attributes);
      }
    }
    Type *Returned = Results.empty()       ? B.getVoidTy()
                     : Results.size() == 1 ? Results[0]
                                           : StructType::get(B.getContext(), Results);
    SmallVector<OperandBundleDef> Bundles;
    Old.getOperandBundlesAsDefs(Bundles);
    CallInst *New =
        B.CreateCall(InlineAsm::get(FunctionType::get(Returned, Parameters, false), Text,
                                    join(Codes, ","), Asm.hasSideEffects() || isa<CallBrInst>(Old),
                                    Asm.isAlignStack(), Asm.getDialect(), Asm.canThrow()),
                     Arguments, Bundles);
    New->copyMetadata(Old, {LLVMContext::MD_dbg, B.getContext().getMDKindID("srcloc")});
    New->setAttributes(
        AttributeList::get(B.getContext(), Old.getAttributes().getFnAttrs(), {}, Attributes));

    Value *Whole = Old.getType()->isStructTy() ? PoisonValue::get(Old.getType()) : nullptr;
    Value *Last = nullptr;
    unsigned Taken = 0, Given = 0;
    for (auto [O, Ty] : zip(Operands, Wanted)) {
      if (!O.Result)
        continue;
      Last = Results.size() == 1 ? New : B.CreateExtractValue(New, Taken++);
      if (O.StoredTo)
        B.CreateStore(convert(Last, Ty), O.StoredTo);
      else if (Ty && Old.getType()->isStructTy())
        Whole = B.CreateInsertValue(Whole, convert(Last, Ty), Given++);
      else if (Ty)
        Whole = convert(Last, Ty);
    }
    if (Whole)
      Old.replaceAllUsesWith(Whole);
    return Last;
  }

public:
  explicit Rewriter(CallBase &Old) : Old(Old) {
    SmallVector<StringRef> Codes;
    Asm.getConstraintString().split(Codes, ',', -1, /*KeepEmpty=*/false);
    unsigned NumArguments = 0, NumResults = 0;
    for (const StringRef Whole : Codes) {
      const StringRef Code = Whole.ltrim("=~!&*%"), Prefix = Whole.drop_back(Code.size());
      AsmOperand &O = Operands.emplace_back(AsmOperand{Prefix.str(), Code.str()});
      if (Prefix.starts_with('=') && !Prefix.contains('*')) {
        Type *Ty = Old.getType();
        O.Result = Ty->isStructTy() ? Ty->getStructElementType(NumResults++) : Ty;
      } else if (Prefix != "~" && Prefix != "!") {
        O.Attributes = Old.getAttributes().getParamAttrs(NumArguments);
        O.Argument = Old.getArgOperand(NumArguments++);
      }
      Wanted.push_back(O.Result);
    }
  }

  bool simplify() {
    for (AsmOperand &O : Operands)
      untie(O);
    for (const unsigned Index : seq<unsigned>(Operands.size()))
      simplify(Index);
    if (Changed)
      rebuild();
    return Changed;
  }

  /// Each label becomes one inside the assembly, where a last output is given its number.
  void branch(CallBrInst &Goto) {
    auto Find = [&](auto Test) { return unsigned(find_if(Operands, Test) - Operands.begin()); };
    const unsigned Way = Find([](const AsmOperand &O) { return !O.Prefix.starts_with('='); });
    const unsigned First = Find([](const AsmOperand &O) { return O.Prefix == "!"; });
    auto Label = [](unsigned N) { return "${:private}goto${:uid}_" + utostr(N); };
    Text = substitute(Text, [&](unsigned I, StringRef Modifier) -> std::string {
      return I >= First ? Label(I - First + 1)
                        : ("${" + Twine(I < Way ? I : I + 1) + Modifier + "}").str();
    });
    for (unsigned N = 0; N <= Goto.getNumIndirectDests(); ++N)
      Text += formatv("{0}\n\ts_mov_b32 ${1}, {2}",
                      N ? "\n\ts_branch " + Label(0) + "\n" + Label(N) + ":" : "", Way, N);
    Text += "\n" + Label(0) + ":";
    erase_if(Operands, [](const AsmOperand &O) { return O.Prefix == "!"; });
    Operands.insert(Operands.begin() + Way, {"=", "s", nullptr, B.getInt32Ty()});
    Wanted.insert(Wanted.begin() + Way, nullptr);
    // LLVM takes any of several results for divergent, if one of them is.
    Value *Taken = B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_readfirstlane, rebuild());
    SwitchInst *Switch = B.CreateSwitch(Taken, Goto.getDefaultDest());
    for (auto [Index, Target] : enumerate(Goto.getIndirectDests()))
      Switch->addCase(B.getInt32(Index + 1), Target);
  }
};

} // namespace

bool wavesel::simplifyAsm(CallInst &Call) {
  const bool Changed = Rewriter(Call).simplify();
  if (Changed)
    Call.eraseFromParent();
  return Changed;
}

void wavesel::expandAsmGoto(CallBrInst &Goto) {
  Rewriter(Goto).branch(Goto);
  Goto.eraseFromParent();
}
