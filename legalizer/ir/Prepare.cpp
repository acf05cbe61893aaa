// The wavesel-prepare pass: rewrites IR that the IRTranslator refuses, into a form that a fallback
// to the DAG can still compile. Where no such form exists, wavesel-restore undoes the change.

#include "gisel/pass/GpuCache.h"
#include "legalizer/Passes.h"
#include "legalizer/ir/Bfloat.h"
#include "legalizer/ir/Constrained.h"
#include "legalizer/ir/GridSizes.h"
#include "legalizer/ir/Idioms.h"
#include "legalizer/ir/SgprBudget.h"
#include "legalizer/ir/assembly/InlineAsm.h"
#include "legalizer/ir/calls/CallDisguise.h"
#include "legalizer/ir/calls/Conventions.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsR600.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace wavesel;

namespace {

/// The IRTranslator drops an inline memset's alignment. Any of fixed length is inline here anyway.
bool plainMemset(CallInst &Call) {
  if (Call.getIntrinsicID() != Intrinsic::memset_inline)
    return false;
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Intrinsic::memset,
      {Call.getArgOperand(0)->getType(), Call.getArgOperand(2)->getType()}));
  return true;
}

/// LLVM makes this of an exchange of pointers in a buffer, then crashes on describing its memory.
void swapAsInteger(CallInst &Call) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments(Call.args());
  Arguments[0] = B.CreatePtrToInt(Arguments[0], Call.getDataLayout().getIntPtrType(Call.getType()));
  CallInst *New = B.CreateIntrinsic(Arguments[0]->getType(), Call.getIntrinsicID(), Arguments);
  New->setAttributes(Call.getAttributes());
  New->copyMetadata(Call);
  Call.replaceAllUsesWith(B.CreateIntToPtr(New, Call.getType()));
  Call.eraseFromParent();
}

/// amdgpu-late-codegenprepare casts between words and the nearest vector of elements such as `i3`.
bool mendCast(BitCastInst &Cast) {
  const uint64_t From = Cast.getSrcTy()->getPrimitiveSizeInBits().getKnownMinValue(),
                 To = Cast.getDestTy()->getPrimitiveSizeInBits().getKnownMinValue();
  if (From == To)
    return false;
  IRBuilder<> B(&Cast);
  Value *Bits = B.CreateBitCast(Cast.getOperand(0), B.getIntNTy(From));
  Cast.setOperand(0, B.CreateZExtOrTrunc(Bits, B.getIntNTy(To)));
  return true;
}

/// What a function's constants hold.
struct Constants {
  SmallPtrSet<Value *, 16> Seen;
  SmallVector<Constant *> BfloatCasts; ///< Only an instruction can be disguised.
  bool HasDynamicLds = false;

  void search(Value *V) {
    SmallVector<Constant *, 8> Work;
    auto Reach = [&](Value *Part) {
      if (const auto *Variable = dyn_cast<GlobalVariable>(Part))
        HasDynamicLds |= Variable->getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
                         Variable->hasExternalLinkage() && Variable->getValueType()->isEmptyTy();
      else if (isa<ConstantExpr, ConstantAggregate>(Part) && Seen.insert(Part).second)
        Work.push_back(cast<Constant>(Part));
    };
    for (Reach(V); !Work.empty();) {
      Constant *C = Work.pop_back_val();
      if (isa<ConstantExpr>(C) && (isBfloat(C) || isBfloat(C->getOperand(0))))
        BfloatCasts.push_back(C);
      for_each(C->operands(), Reach);
    }
  }
};

/// A kernel asks the runtime for the size of its dynamic LDS if a variable of this name exists when
/// its machine function is made. Only the DAG has another way to say so.
void announceDynamicLds(Function &Kernel, Disguises &Log) {
  Module &M = *Kernel.getParent();
  const std::string Name = ("llvm.amdgcn." + Kernel.getName() + ".dynlds").str();
  if (M.getNamedValue(Name))
    return;
  GlobalVariable *Sign = M.getOrInsertGlobal(Name, Type::getInt8Ty(M.getContext()));
  Log.Undo.emplace_back([Sign] { Sign->eraseFromParent(); });
}

/// LLVM lowers a divergent branch to one instruction fewer if it comes before its join.
bool placeJoinsAfterForks(Function &F) {
  SmallPtrSet<const BasicBlock *, 32> Above;
  const bool IsInOrder = all_of(F, [&](const BasicBlock &BB) {
    Above.insert(&BB);
    const auto *Join = dyn_cast<IntrinsicInst>(BB.getFirstNonPHIIt());
    const auto *Mask = Join && Join->getIntrinsicID() == Intrinsic::amdgcn_end_cf
                           ? dyn_cast<ExtractValueInst>(Join->getArgOperand(0))
                           : nullptr;
    return !Mask || Above.contains(Mask->getParent());
  });
  if (IsInOrder)
    return false;
  const auto Backwards = to_vector(post_order(&F));
  for (BasicBlock *BB : drop_end(Backwards))
    BB->moveAfter(&F.getEntryBlock());
  return true;
}

/// The optimizer says which ids a kernel does not read, if it has run. The first id then needs no
/// mask.
bool dropUnreadIds(Function &Kernel) {
  constexpr struct {
    StringLiteral Attribute;
    Intrinsic::ID Reads[2];
  } Ids[] = {
      {"amdgpu-no-workitem-id-y", {Intrinsic::amdgcn_workitem_id_y, Intrinsic::r600_read_tidig_y}},
      {"amdgpu-no-workitem-id-z", {Intrinsic::amdgcn_workitem_id_z, Intrinsic::r600_read_tidig_z}}};
  bool Changed = false;
  for (const auto &Id : Ids)
    if (!Kernel.hasFnAttribute(Id.Attribute) && none_of(instructions(Kernel), [&](Instruction &I) {
          return isa<CallBase>(I) && is_contained(Id.Reads, cast<CallBase>(I).getIntrinsicID());
        })) {
      Kernel.addFnAttr(Id.Attribute);
      Changed = true;
    }
  return Changed;
}

/// A value outside its range may be only poison. Its known bits would drop the masks that keep it
/// from spreading, as into the next element. The ranges of a launch's sizes always hold.
bool dropUnsureRange(LoadInst &Load) {
  if (!Load.hasMetadata(LLVMContext::MD_range) || Load.hasMetadata(LLVMContext::MD_noundef))
    return false;
  if (const auto *Base = dyn_cast<IntrinsicInst>(getUnderlyingObject(Load.getPointerOperand()));
      Base && is_contained({Intrinsic::amdgcn_dispatch_ptr, Intrinsic::amdgcn_implicitarg_ptr},
                           Base->getIntrinsicID()))
    return false;
  Load.setMetadata(LLVMContext::MD_range, nullptr);
  return true;
}

SmallVector<Instruction *> bfloatWork(Function &F) {
  return SmallVector<Instruction *>(
      make_pointer_range(make_filter_range(instructions(F), needsBfloatLowering)));
}

void clampAfterRoot(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  auto Largest = [&](bool Negative) {
    return ConstantFP::get(Call.getType(), APFloat::getLargest(APFloat::BFloat(), Negative));
  };
  Value *Root = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_rsq, Call.getArgOperand(0));
  Call.replaceAllUsesWith(B.CreateMaxNum(B.CreateMinNum(Root, Largest(false)), Largest(true)));
  Call.eraseFromParent();
}

/// The GPU's own arithmetic always keeps denormals, and rounds to the nearest.
void lowerBfloats(Function &F, const Gpu &G) {
  const bool Computes = G.has(HasBf16PkInsts) && !F.hasFnAttribute(Attribute::StrictFP) &&
                        F.getDenormalMode(APFloat::IEEEsingle()) == DenormalMode::getIEEE();
  if (G.has(HasBf16TransInsts))
    for (Instruction *I : bfloatWork(F))
      if (auto *Call = dyn_cast<IntrinsicInst>(I);
          Call && Call->getType()->isBFloatTy() &&
          Call->getIntrinsicID() == Intrinsic::amdgcn_rsq_clamp)
        clampAfterRoot(*Call);
  for (Instruction *I : bfloatWork(F)) {
    if (auto *Call = dyn_cast<IntrinsicInst>(I);
        Computes && Call && Call->getIntrinsicID() == Intrinsic::fmuladd)
      Call->setCalledFunction(
          Intrinsic::getOrInsertDeclaration(F.getParent(), Intrinsic::fma, Call->getType()));
    if (!Computes || !bfloatOperationOf(*I))
      lowerBfloat(*I, /*GpuRounds=*/G.has(HasBf16CvtInsts));
  }
}

struct PreparePass : FunctionPass {
  static char ID;
  /// Null when the pass runs alone, since nothing would restore the function then.
  std::shared_ptr<Disguises> Disguised;

  PreparePass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>().addRequired<GpuCache>();
    AU.setPreservesAll();
  }

  const TargetMachine &target() const {
    return getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  }

  void disguise(Function &F, const Gpu &G, ArrayRef<CallInst *> Calls, bool HasBfloats) const {
    const bool Widens = !G.has(Has16BitInsts);
    if (Widens)
      disguiseHalvesAsFloats(F, Calls, target(), *Disguised);
    disguiseCalls(Calls, target(), G, *Disguised);
    if (HasBfloats || Widens)
      for (Instruction *I : bfloatWork(F))
        disguiseBfloat(*I, *Disguised);
  }

  bool runOnFunction(Function &F) override {
    const Gpu &G = getAnalysis<GpuCache>().of(*target().getSubtargetImpl(F));
    bool Changed = placeJoinsAfterForks(F), HasBfloats = false;
    // The target takes the two for the same, except when it lowers arguments for GlobalISel.
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL) {
      F.setCallingConv(CallingConv::AMDGPU_KERNEL);
      Changed = true;
    }
    Changed |= mendSgprBudget(F, G);
    // These name registers that AMD GPUs do not set aside.
    for (const Attribute::AttrKind Kind :
         {Attribute::Nest, Attribute::SwiftSelf, Attribute::SwiftError})
      if (unsigned Index = 0; F.getAttributes().hasAttrSomewhere(Kind, &Index)) {
        F.removeAttributeAtIndex(Index, Kind);
        Changed = true;
      }
    if (F.hasFnAttribute(Attribute::StrictFP))
      Changed |= relaxConstrained(F);
    const bool Optimizes = target().getOptLevel() != CodeGenOptLevel::None && !F.hasOptNone();
    // An operation that the GPU lacks is no error if nothing needs its result.
    SmallVector<WeakTrackingVH> Unused;
    for (Instruction &I : instructions(F))
      if (I.use_empty() && isa<IntrinsicInst>(I) && !I.getType()->isVoidTy())
        Unused.emplace_back(&I);
    Changed |= RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
    if (Optimizes)
      for (BasicBlock &BB : F)
        Changed |= stepByStrides(BB);
    if (Optimizes && !F.hasFnAttribute(Attribute::StrictFP))
      for (Instruction &I : make_early_inc_range(instructions(F)))
        Changed |= simplifyIdiom(I) || simplifyAccess(I);
    SmallVector<CallInst *> Asms, Calls, Swaps;
    Constants Found;
    for (BasicBlock &BB : F)
      for (Instruction &I : make_early_inc_range(BB)) {
        if (auto *Call = dyn_cast<CallInst>(&I)) {
          if (loadGridSize(*Call)) {
            Changed = true;
            continue;
          }
          if (Call->isInlineAsm())
            Asms.push_back(Call);
          else if (isRealCall(*Call))
            Calls.push_back(Call);
          else if (Call->getType()->isPointerTy() &&
                   Call->getIntrinsicID() == Intrinsic::amdgcn_raw_ptr_buffer_atomic_swap)
            Swaps.push_back(Call);
          Changed |= plainMemset(*Call);
        } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
          Changed |= dropUnsureRange(*Load);
        } else if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
          Slot->setSwiftError(false);
        } else if (auto *Cast = dyn_cast<BitCastInst>(&I)) {
          Changed |= mendCast(*Cast);
        }
        HasBfloats |= needsBfloatLowering(I);
        for (Value *Operand : I.operands())
          Found.search(Operand);
      }
    if (Optimizes && F.hasKernelCallingConv() && Asms.empty() && Calls.empty())
      Changed |= dropUnreadIds(F);
    if (!Found.BfloatCasts.empty())
      HasBfloats |= convertUsersOfConstantsToInstructions(Found.BfloatCasts, &F,
                                                          /*RemoveDeadConstants=*/false,
                                                          /*IncludeSelf=*/true);
    for (CallInst *Call : Asms) {
      // An output through a pointer becomes a result.
      for (unsigned I = 0; I < Call->arg_size(); ++I)
        HasBfloats |= Call->getParamElementType(I) && containsBfloat(Call->getParamElementType(I));
      Changed |= simplifyAsm(*Call);
    }
    for (CallInst *Call : Swaps)
      swapAsInteger(*Call);
    if (HasBfloats)
      lowerBfloats(F, G);
    if (Disguised && Found.HasDynamicLds && F.hasKernelCallingConv())
      announceDynamicLds(F, *Disguised);
    if (Disguised)
      disguise(F, G, Calls, HasBfloats);
    return Changed || HasBfloats || !Swaps.empty() || (Disguised && !Disguised->Undo.empty());
  }
};

struct RestorePass : FunctionPass {
  static char ID;
  std::shared_ptr<Disguises> Disguised = std::make_shared<Disguises>();

  RestorePass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesAll(); }
  bool runOnFunction(Function &) override { return Disguised->restore(); }
};

char PreparePass::ID;
char RestorePass::ID;
RegisterPass<PreparePass> PrepareRegistration("wavesel-prepare", "wavesel IR preparation");
RegisterPass<RestorePass> RestoreRegistration("wavesel-restore", "wavesel IR restoration");

} // namespace

std::pair<Pass *, Pass *> wavesel::createPreparePasses() {
  auto *Prepare = new PreparePass;
  auto *Restore = new RestorePass;
  Prepare->Disguised = Restore->Disguised;
  return {Prepare, Restore};
}
