// The wavesel-guard-bitcasts pass. LLVM's constant folder gets a cast between vectors wrong if
// neither element size divides the other. Any pass may find an operand constant, so this makes all
// such casts go by way of one integer, and keeps later passes from making new ones out of loads.

#include "guards/ir/Layouts.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace wavesel;

namespace {

bool isUnevenCast(const Value &V) {
  const auto *Cast = dyn_cast<BitCastOperator>(&V);
  if (!Cast || !Cast->getSrcTy()->isVectorTy() || !Cast->getDestTy()->isVectorTy())
    return false;
  const unsigned From = Cast->getSrcTy()->getScalarSizeInBits(),
                 To = Cast->getDestTy()->getScalarSizeInBits();
  return From != To && From % To && To % From;
}

/// Finds the uneven casts in constants, inner ones first.
struct CastSearch {
  SmallPtrSet<Value *, 16> Seen;
  SmallVector<Constant *> Casts;

  void visit(Value *Root) {
    if (!isa<ConstantExpr, ConstantAggregate>(Root))
      return;
    // The flag says that the operands are done.
    for (SmallVector<std::pair<Value *, bool>> Work{{Root, false}}; !Work.empty();) {
      const auto [V, IsDone] = Work.pop_back_val();
      if (IsDone) {
        Casts.push_back(cast<Constant>(V));
      } else if (isa<ConstantExpr, ConstantAggregate>(V) && Seen.insert(V).second) {
        if (isUnevenCast(*V))
          Work.emplace_back(V, true);
        for (Value *Operand : cast<Constant>(V)->operands())
          Work.emplace_back(Operand, false);
      }
    }
  }
};

bool foldInitializer(GlobalVariable &Variable) {
  CastSearch Search;
  Search.visit(Variable.getInitializer());
  if (Search.Casts.empty())
    return false;
  const DataLayout &DL = Variable.getDataLayout();
  ValueToValueMapTy Folded;
  for (Constant *Cast : Search.Casts) {
    Type *Whole = Type::getIntNTy(Cast->getContext(), Cast->getType()->getPrimitiveSizeInBits());
    Constant *Bits = MapValue(cast<Constant>(Cast->getOperand(0)), Folded);
    for (Type *Step : {Whole, Cast->getType()})
      Bits = ConstantFoldCastOperand(Instruction::BitCast, Bits, Step, DL);
    Folded[Cast] = Bits;
  }
  Variable.setInitializer(MapValue(Variable.getInitializer(), Folded));
  return true;
}

bool holds(const Type *Ty, bool (*IsWanted)(const Type *)) {
  return IsWanted(Ty) ||
         any_of(Ty->subtypes(), [&](const Type *Part) { return holds(Part, IsWanted); });
}

/// A load from a constant is folded to a cast of its initializer, unless that may be replaced.
bool hideInitializers(Module &M, bool (*IsAtRisk)(const Type *)) {
  bool Changed = false;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.isConstant() && Variable.hasDefinitiveInitializer() &&
        holds(Variable.getValueType(), IsAtRisk)) {
      Variable.setExternallyInitialized(true);
      Changed = true;
    }
  return Changed;
}

/// amdgpu-promote-alloca turns an access to the stack into a cast.
bool isOddStackAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && isOddVector(getLoadStoreType(&I)) &&
         getLoadStoreAddressSpace(&I) == AMDGPUAS::PRIVATE_ADDRESS;
}

void goThroughInteger(Instruction &I) {
  IRBuilder<> B(&I);
  if (!isa<LoadInst>(I))
    return I.setOperand(0, asInteger(B, I.getOperand(0)));
  Instruction *Bits = I.clone();
  Bits->mutateType(B.getIntNTy(I.getType()->getPrimitiveSizeInBits()));
  Bits->dropUnknownNonDebugMetadata();
  I.replaceAllUsesWith(B.CreateBitCast(B.Insert(Bits), I.getType()));
  I.eraseFromParent();
}

struct GuardBitcastsPass : FunctionPass {
  static char ID;
  GuardBitcastsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesCFG(); }

  bool doInitialization(Module &M) override {
    bool Changed = hideInitializers(M, isOddVector);
    for (GlobalVariable &Variable : M.globals())
      Changed |= Variable.hasInitializer() && foldInitializer(Variable);
    return Changed;
  }

  bool runOnFunction(Function &F) override {
    CastSearch Search;
    bool HasOddVectors = false, LoadsOne = false;
    for (Instruction &I : instructions(F)) {
      LoadsOne |= isOddVector(I.getType()) && I.mayReadFromMemory();
      HasOddVectors |= isOddVector(I.getType());
      if (isa<BitCastInst, StoreInst>(I))
        HasOddVectors |= isOddVector(I.getOperand(0)->getType());
      for (Value *Operand : I.operands())
        Search.visit(Operand);
    }
    if (!HasOddVectors && Search.Casts.empty())
      return false;
    if (LoadsOne)
      hideInitializers(*F.getParent(), [](const Type *Ty) { return Ty->isVectorTy(); });
    convertUsersOfConstantsToInstructions(Search.Casts, &F, /*RemoveDeadConstants=*/false,
                                          /*IncludeSelf=*/true);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isUnevenCast(I) || isOddStackAccess(I))
        goThroughInteger(I);
    return true;
  }
};

char GuardBitcastsPass::ID;
RegisterPass<GuardBitcastsPass> Registration("wavesel-guard-bitcasts", "wavesel bitcast guard");

} // namespace

Pass *wavesel::createGuardBitcastsPass() { return new GuardBitcastsPass; }
