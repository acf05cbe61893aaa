// The wavesel-guard-fat-pointers pass. LLVM lowers a buffer fat pointer to types of another size
// and alignment, which moves whatever lies beside it in memory. It also ignores the padding of
// arrays in a buffer, and mistranslates some accesses. This runs before it, and leaves it only
// offsets in bytes and accesses that it gets right.

#include "guards/ir/Layouts.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// LLVM reads an array in a buffer as a vector, whose elements have no padding.
bool isLikeVector(Type *Ty, const DataLayout &DL) {
  if (!Ty->isArrayTy() || Ty->isEmptyTy())
    return false;
  Type *Element = Ty->getArrayElementType();
  return (Element->isIntOrPtrTy() || Element->isFloatingPointTy()) &&
         DL.getTypeSizeInBits(Element) == DL.getTypeAllocSizeInBits(Element) &&
         has_single_bit(DL.getTypeSizeInBits(Element).getFixedValue());
}

/// LLVM makes a pointer an integer once, at its first store, which need not dominate the others.
/// And it casts a vector to words with the constant folder that `Bitcasts.cpp` avoids.
bool simplifyStoredValue(StoreInst &Store) {
  Value *V = Store.getValueOperand();
  const bool IsPointer = isFatPointer(V->getType());
  if (!IsPointer && !(isOddVector(V->getType()) && isFatPointer(Store.getPointerOperandType())))
    return false;
  IRBuilder<> B(&Store);
  Store.setOperand(0, IsPointer
                          ? B.CreatePtrToInt(V, Store.getDataLayout().getIntPtrType(V->getType()))
                          : asInteger(B, V));
  return true;
}

/// Splits a load or a store into one for each member.
class Splitter {
  Instruction &Access;
  const DataLayout &DL = Access.getDataLayout();
  IRBuilder<> B{&Access};
  SmallVector<unsigned> Path;
  /// What is stored, or what has been loaded so far.
  Value *Whole = isa<StoreInst>(Access) ? Access.getOperand(0) : PoisonValue::get(Access.getType());

  Instruction *accessAt(uint64_t Offset) {
    Instruction *Part = Access.clone();
    Part->dropUnknownNonDebugMetadata({LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                                       LLVMContext::MD_nontemporal,
                                       LLVMContext::MD_invariant_load});
    setLoadStoreAlignment(Part, commonAlignment(getLoadStoreAlignment(&Access), Offset));
    Use &Pointer = Part->getOperandUse(isa<StoreInst>(Part));
    if (Offset)
      Pointer = B.CreatePtrAdd(Pointer, B.getInt32(Offset), "", GEPNoWrapFlags::noUnsignedWrap());
    return B.Insert(Part);
  }

  void load(Type *Ty, uint64_t Offset) {
    Instruction *Part = accessAt(Offset);
    Part->mutateType(Ty);
    Whole = B.CreateInsertValue(Whole, Part, Path);
  }

  void store(uint64_t Offset) {
    Value *Member = B.CreateExtractValue(Whole, Path);
    Instruction *Part = accessAt(Offset);
    Part->setOperand(0, Member);
    simplifyStoredValue(*cast<StoreInst>(Part));
  }

  void visit(Type *Ty, uint64_t Offset) {
    if (!Ty->isAggregateType() || isLikeVector(Ty, DL))
      return isa<LoadInst>(Access) ? load(Ty, Offset) : store(Offset);
    auto *Struct = dyn_cast<StructType>(Ty);
    const uint64_t Count = Struct ? Struct->getNumElements() : Ty->getArrayNumElements();
    for (unsigned N = 0; N < Count; ++N) {
      Type *Member = Ty->getContainedType(Struct ? N : 0);
      Path.push_back(N);
      visit(Member, Offset + (Struct ? DL.getStructLayout(Struct)->getElementOffset(N)
                                     : N * DL.getTypeAllocSize(Member)));
      Path.pop_back();
    }
  }

public:
  explicit Splitter(Instruction &Access) : Access(Access) {}

  void run() {
    visit(Whole->getType(), 0);
    if (isa<LoadInst>(Access))
      Access.replaceAllUsesWith(Whole);
    Access.eraseFromParent();
  }
};

/// The buffer intrinsics have no scope, so only a volatile one gets past the caches.
template <typename Access> bool keepCoherent(Access &I) {
  if (!isStrongerThanUnordered(I.getOrdering()) || !isFatPointer(I.getPointerOperandType()))
    return false;
  const StringRef Scope = I.getContext().getSyncScopeName(I.getSyncScopeID()).value_or("");
  if (Scope.starts_with("wavefront") || Scope.starts_with("singlethread"))
    return false;
  I.setVolatile(true);
  return true;
}

bool guardAccess(Instruction &I) {
  Type *Ty = getLoadStoreType(&I);
  if (!Ty->isAggregateType()) {
    auto *Store = dyn_cast<StoreInst>(&I);
    return Store ? simplifyStoredValue(*Store) || keepCoherent(*Store)
                 : keepCoherent(cast<LoadInst>(I));
  }
  const bool IsInBuffer = getLoadStoreAddressSpace(&I) == AMDGPUAS::BUFFER_FAT_POINTER;
  if (IsInBuffer ? isLikeVector(Ty, I.getDataLayout()) : !holdsFatPointer(Ty))
    return false;
  Splitter(I).run();
  return true;
}

bool stepInBytes(GetElementPtrInst &Step) {
  if (!holdsFatPointer(Step.getSourceElementType()))
    return false;
  IRBuilder<> B(&Step);
  Value *Offset = emitGEPOffset(&B, Step.getDataLayout(), &Step);
  Step.replaceAllUsesWith(
      B.CreatePtrAdd(Step.getPointerOperand(), Offset, "", Step.getNoWrapFlags()));
  Step.eraseFromParent();
  return true;
}

bool stepsOverFatPointers(const Value *V) {
  const auto *Expression = dyn_cast<ConstantExpr>(V);
  if (!Expression)
    return false;
  const auto *Step = dyn_cast<GEPOperator>(V);
  return (Step && holdsFatPointer(Step->getSourceElementType())) ||
         stepsOverFatPointers(Expression->getOperand(0));
}

/// LLVM has a loop for a move of unknown or great length, and aborts on any other.
bool moveAtOnce(MemMoveInst &Move) {
  const auto *Length = dyn_cast<ConstantInt>(Move.getLength());
  if (!Length ||
      !(isFatPointer(Move.getRawDest()->getType()) || isFatPointer(Move.getRawSource()->getType())))
    return false;
  if (!Length->isZero()) {
    IRBuilder<> B(&Move);
    Value *Bytes = B.CreateAlignedLoad(FixedVectorType::get(B.getInt8Ty(), Length->getZExtValue()),
                                       Move.getRawSource(), Move.getSourceAlign().valueOrOne(),
                                       Move.isVolatile());
    B.CreateAlignedStore(Bytes, Move.getRawDest(), Move.getDestAlign().valueOrOne(),
                         Move.isVolatile());
  }
  Move.eraseFromParent();
  return true;
}

bool castsAddress(const Value *V) {
  const auto *Cast = dyn_cast<AddrSpaceCastInst>(V);
  return Cast && (isFatPointer(Cast->getSrcTy()) || isFatPointer(Cast->getDestTy())) &&
         !Cast->getType()->isVectorTy() &&
         AMDGPU::isFlatGlobalAddrSpace(
             std::min(Cast->getSrcAddressSpace(), Cast->getDestAddressSpace()));
}

/// A fat pointer has its offset in the low word, and its buffer's address in the next 48 bits.
Value *addressOf(IRBuilder<> &B, Value *Pointer) {
  if (castsAddress(Pointer))
    Pointer = cast<CastInst>(Pointer)->getOperand(0);
  if (!isFatPointer(Pointer->getType()))
    return B.CreatePtrToInt(Pointer, B.getInt64Ty());
  Value *Bits = B.CreatePtrToInt(Pointer, B.getIntNTy(32 + 48));
  Value *Base = B.CreateTrunc(B.CreateLShr(Bits, 32), B.getInt64Ty());
  return B.CreateAdd(Base, B.CreateZExt(B.CreateTrunc(Bits, B.getInt32Ty()), B.getInt64Ty()));
}

const Value *withoutSteps(const Value *Pointer) {
  while (const auto *Step = dyn_cast<GEPOperator>(Pointer))
    Pointer = Step->getPointerOperand();
  return Pointer;
}

/// The loop for a move between a buffer and other memory finds its direction by casting one pointer
/// to the other's type. LLVM cannot lower that cast, and between two buffers compares only offsets.
bool compareAddresses(ICmpInst &Compare) {
  const Value *X = Compare.getOperand(0), *Y = Compare.getOperand(1);
  const bool SpansBuffers = X->getType()->isPointerTy() && isFatPointer(X->getType()) &&
                            withoutSteps(X) != withoutSteps(Y);
  if (!Compare.isUnsigned() || !(SpansBuffers || castsAddress(X) || castsAddress(Y)))
    return false;
  IRBuilder<> B(&Compare);
  for (Use &Operand : Compare.operands()) {
    Value *Old = Operand;
    Operand = addressOf(B, Old);
    if (castsAddress(Old) && Old->use_empty())
      cast<Instruction>(Old)->eraseFromParent();
  }
  return true;
}

/// For a function or a call, keeps the size and alignment of what it passes in memory.
template <typename Owner> bool passAsBytes(Owner &O, const DataLayout &DL) {
  bool Changed = false;
  for (unsigned N = 0; N < O.arg_size(); ++N)
    for (const Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::ByRef}) {
      const Attribute Old = O.getAttributes().getParamAttr(N, Kind);
      if (!Old.isValid() || !holdsFatPointer(Old.getValueAsType()))
        continue;
      Type *Ty = Old.getValueAsType();
      if (!O.getParamAlign(N))
        O.addParamAttr(N, Attribute::getWithAlignment(O.getContext(), DL.getABITypeAlign(Ty)));
      O.addParamAttr(N, Attribute::get(O.getContext(), Kind, asBytes(Ty, DL)));
      Changed = true;
    }
  return Changed;
}

bool guard(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return guardAccess(I);
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I))
    return stepInBytes(*Step);
  if (auto *Move = dyn_cast<MemMoveInst>(&I))
    return moveAtOnce(*Move);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return compareAddresses(*Compare);
  if (auto *Call = dyn_cast<CallInst>(&I); Call && !Call->getIntrinsicID())
    return passAsBytes(*Call, I.getDataLayout());
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return allocateBytes(*Variable);
  // CodeGenPrepare makes such a cast of a step by zero, and LLVM would turn it into one of structs.
  if (isa<BitCastInst>(I) && isFatPointer(I.getType()) &&
      I.getType() == I.getOperand(0)->getType()) {
    I.replaceAllUsesWith(I.getOperand(0));
    I.eraseFromParent();
    return true;
  }
  // LLVM would not say whether a weak one stored.
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I);
      Swap && isFatPointer(Swap->getPointerOperand()->getType())) {
    Swap->setWeak(false);
    return true;
  }
  // LLVM shifts the offset out in the integer's own width, which may give poison.
  if (isa<IntToPtrInst>(I) && isFatPointer(I.getType())) {
    Type *Wide = I.getDataLayout().getIntPtrType(I.getType());
    I.setOperand(0, IRBuilder<>(&I).CreateZExtOrTrunc(I.getOperand(0), Wide));
    return true;
  }
  return false;
}

/// LLVM crashes on a variable that is computed from a fat pointer, which it cannot cut in two.
bool forgetComputedVariables(Instruction &I) {
  bool Changed = false;
  for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
    if (Record.getExpression()->isComplex() &&
        any_of(Record.location_ops(), [](const Value *V) { return isFatPointer(V->getType()); })) {
      Record.setKillLocation();
      Changed = true;
    }
  return Changed;
}

bool usesLaterPointer(const Function &F) {
  SmallPtrSet<const Value *, 16> Seen;
  for (const Instruction &I : instructions(F)) {
    if (!isa<PHINode>(I) && any_of(I.operands(), [&](const Value *V) {
          return isFatPointer(V->getType()) && isa<Instruction>(V) && !Seen.contains(V);
        }))
      return true;
    if (isFatPointer(I.getType()))
      Seen.insert(&I);
  }
  return false;
}

/// LLVM recurses to a pointer that it has not met yet, while it holds references into a growing
/// map. In unreachable code, where a pointer may step from itself, it never returns.
bool defineBeforeUse(Function &F) {
  if (!usesLaterPointer(F))
    return false;
  EliminateUnreachableBlocks(F);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (Block != &F.back())
      Block->moveAfter(&F.back());
  return true;
}

/// By now a kernel loads its arguments from where their types put them, but its metadata will
/// follow the lowered types. An argument that is passed by reference stays in its place.
void passByReference(Function &Kernel) {
  Type *Reference = PointerType::get(Kernel.getContext(), AMDGPUAS::CONSTANT_ADDRESS);
  SmallVector<Type *> Parameters(Kernel.getFunctionType()->params());
  std::ranges::replace_if(Parameters, holdsFatPointer, Reference);
  Function *New = Function::Create(FunctionType::get(Kernel.getReturnType(), Parameters, false),
                                   Kernel.getLinkage(), Kernel.getAddressSpace());
  Kernel.getParent()->getFunctionList().insert(Kernel.getIterator(), New);
  New->copyAttributesFrom(&Kernel);
  New->setComdat(Kernel.getComdat());
  New->copyMetadata(&Kernel, 0);
  New->takeName(&Kernel);
  New->splice(New->begin(), &Kernel);
  IRBuilder<> B(&*New->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (auto [Old, Now] : zip(Kernel.args(), New->args())) {
    Now.takeName(&Old);
    Value *Passed = &Now;
    if (Old.getType() != Now.getType()) {
      New->setAttributes(
          New->getAttributes().removeParamAttributes(B.getContext(), Now.getArgNo()));
      Now.addAttr(Attribute::getWithByRefType(B.getContext(), Old.getType()));
      Passed = B.CreateLoad(Old.getType(), Passed);
    }
    Old.replaceAllUsesWith(Passed);
  }
  Kernel.replaceAllUsesWith(New);
  Kernel.eraseFromParent();
}

struct GuardFatPointersPass : ModulePass {
  static char ID;
  GuardFatPointersPass() : ModulePass(ID) {}

  bool runOnModule(Module &M) override {
    bool Changed = false;
    for (Function &F : make_early_inc_range(M))
      if (F.hasKernelCallingConv() && !F.isDeclaration() &&
          any_of(F.getFunctionType()->params(), holdsFatPointer)) {
        passByReference(F);
        Changed = true;
      }
    for (Function &F : M) {
      Changed |= defineBeforeUse(F);
      Changed |= !F.isIntrinsic() && passAsBytes(F, M.getDataLayout());
      for (Instruction &I : make_early_inc_range(instructions(F))) {
        // The folder counts a constant's offset in bytes.
        for (Use &Operand : I.operands())
          if (stepsOverFatPointers(Operand)) {
            Operand = ConstantFoldConstant(cast<Constant>(Operand), M.getDataLayout());
            Changed = true;
          }
        Changed |= forgetComputedVariables(I);
        Changed |= guard(I);
      }
    }
    return Changed;
  }
};

char GuardFatPointersPass::ID;
RegisterPass<GuardFatPointersPass> Registration("wavesel-guard-fat-pointers",
                                                "wavesel fat pointer guard");

} // namespace

Pass *wavesel::createGuardFatPointersPass() { return new GuardFatPointersPass; }
