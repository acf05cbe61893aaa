// Shows the IRTranslator floats in place of the halves and bfloats that cross a function's border.
// Signatures are left as they are: either type takes one register for each element.

#include "legalizer/ir/calls/Conventions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;
using namespace wavesel;

namespace {

Type *widened(Type *Ty) {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    const auto Members = map_to_vector(Struct->elements(), widened);
    return equal(Members, Struct->elements()) ? Ty : StructType::get(Ty->getContext(), Members);
  }
  if (Ty->isArrayTy())
    return ArrayType::get(widened(Ty->getArrayElementType()), Ty->getArrayNumElements());
  return Ty->getScalarType()->is16bitFPTy() ? Ty->getWithNewType(Type::getFloatTy(Ty->getContext()))
                                            : Ty;
}

class Widener {
  Disguises &Log;
  IRBuilder<NoFolder, IRBuilderCallbackInserter> B;
  /// A value that is handed on is not converted back and forth, which would spoil a tail call.
  DenseMap<Value *, Value *> WideOf;

  Value *convert(Value *V, Type *To) {
    Type *From = V->getType();
    if (From == To)
      return V;
    if (To->isAggregateType()) {
      Value *Whole = PoisonValue::get(To);
      const unsigned Count =
          To->isArrayTy() ? To->getArrayNumElements() : To->getNumContainedTypes();
      for (unsigned I = 0; I < Count; ++I)
        Whole = B.CreateInsertValue(
            Whole, convert(B.CreateExtractValue(V, I), ExtractValueInst::getIndexedType(To, I)), I);
      return Whole;
    }
    Type *Short = To->getWithNewType(B.getInt16Ty()), *Long = To->getWithNewType(B.getInt32Ty());
    if (From->getScalarType()->isBFloatTy())
      return B.CreateBitCast(B.CreateShl(B.CreateZExt(B.CreateBitCast(V, Short), Long), 16), To);
    if (To->getScalarType()->isBFloatTy())
      return B.CreateBitCast(B.CreateTrunc(B.CreateLShr(B.CreateBitCast(V, Long), 16), Short), To);
    return B.CreateFPCast(V, To);
  }

  void replace(Use &U, Value *New) {
    Log.Undo.emplace_back([&U, Old = U.get()] { U.set(Old); });
    U.set(New);
  }

public:
  Widener(LLVMContext &Context, Disguises &Log)
      : Log(Log), B(Context, NoFolder(), IRBuilderCallbackInserter([&Log](Instruction *New) {
                      Log.Undo.emplace_back([New] { New->eraseFromParent(); });
                    })) {}

  void receive(Value &V, BasicBlock::iterator Before) {
    Type *Real = V.getType();
    if (widened(Real) == Real)
      return;
    const SmallVector<Use *> Uses(make_pointer_range(V.uses()));
    Log.Undo.emplace_back([&V, Real] { V.mutateType(Real); });
    V.mutateType(widened(Real));
    // A pixel shader's input gets no register unless it is used.
    if (Uses.empty())
      return;
    B.SetInsertPoint(Before);
    Value *Narrow = convert(&V, Real);
    WideOf[Narrow] = &V;
    for (Use *U : Uses)
      replace(*U, Narrow);
  }

  void send(Use &U) {
    if (widened(U->getType()) == U->getType())
      return;
    B.SetInsertPoint(cast<Instruction>(U.getUser()));
    Value *Wide = WideOf.lookup(U);
    replace(U, Wide ? Wide : convert(U, widened(U->getType())));
  }
};

} // namespace

void wavesel::disguiseHalvesAsFloats(Function &F, ArrayRef<CallInst *> Calls,
                                     const TargetMachine &TM, Disguises &Log) {
  // What goes through memory keeps its type. A shader's result never does.
  auto IsInRegisters = [&](Type *Result, CallingConv::ID Convention) {
    return widened(Result) != Result &&
           (!isCallableCC(Convention) || resultRegisters(F, Result, TM) <= resultLimit(Convention));
  };
  Widener W(F.getContext(), Log);
  if (!F.hasKernelCallingConv())
    for (Argument &A : F.args())
      W.receive(A, F.getEntryBlock().begin());
  for (CallInst *Call : Calls)
    if (IsInRegisters(Call->getType(), Call->getCallingConv()))
      W.receive(*Call, std::next(Call->getIterator()));
  for (CallInst *Call : Calls)
    for (Use &U : Call->args())
      W.send(U);
  if (IsInRegisters(F.getReturnType(), F.getCallingConv()))
    for (BasicBlock &BB : F)
      if (isa<ReturnInst>(BB.getTerminator()))
        W.send(BB.getTerminator()->getOperandUse(0));
}
