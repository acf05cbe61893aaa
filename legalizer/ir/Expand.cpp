// The wavesel-expand pass: rewrites what must be plain IR before LLVM expands wide divisions and
// conversions, and before it structurizes.

#include "gisel/pass/HostFlags.h"
#include "gisel/target/Gpu.h"
#include "legalizer/Passes.h"
#include "legalizer/ir/Bfloat.h"
#include "legalizer/ir/GenericIntrinsics.h"
#include "legalizer/ir/Screen.h"
#include "legalizer/ir/assembly/InlineAsm.h"

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// Lanes may go different ways, so a block's address is only a number to switch on.
bool numberBlocks(Function &F) {
  SmallDenseMap<BasicBlock *, ConstantInt *> Numbers;
  SmallVector<IndirectBrInst *> Branches;
  for (BasicBlock &BB : F) {
    if (auto *Branch = dyn_cast<IndirectBrInst>(BB.getTerminator()))
      Branches.push_back(Branch);
    if (BlockAddress *Address = BB.hasAddressTaken() ? BlockAddress::lookup(&BB) : nullptr) {
      ConstantInt *Number = ConstantInt::get(Type::getInt32Ty(F.getContext()), Numbers.size() + 1);
      Numbers[&BB] = Number;
      Address->replaceAllUsesWith(ConstantExpr::getIntToPtr(Number, Address->getType()));
      Address->destroyConstant();
    }
  }
  for (IndirectBrInst *Branch : Branches) {
    IRBuilder<> B(Branch);
    SwitchInst *Switch = nullptr;
    SmallPtrSet<BasicBlock *, 8> Seen;
    for (BasicBlock *Target : Branch->successors())
      if (!Numbers.contains(Target) || !Seen.insert(Target).second)
        Target->removePredecessor(Branch->getParent(), /*KeepOneInputPHIs=*/true);
      else if (Switch)
        Switch->addCase(Numbers[Target], Target);
      else
        Switch = B.CreateSwitch(B.CreatePtrToInt(Branch->getAddress(), B.getInt32Ty()), Target);
    if (!Switch)
      B.CreateUnreachable();
    Branch->eraseFromParent();
  }
  return !Numbers.empty() || !Branches.empty();
}

/// The IRTranslator knows neither constant, and in code each is just the function's address.
bool unwrapAddresses(Module &M) {
  bool Changed = false;
  for (Function &F : M)
    for (User *U : F.users())
      if (isa<DSOLocalEquivalent, NoCFIValue>(U))
        for (Use &Place : make_early_inc_range(U->uses()))
          if (isa<Instruction>(Place.getUser())) {
            Place.set(&F);
            Changed = true;
          }
  return Changed;
}

/// LLVM lets the exponent of a huge integer run into the sign. The bound here rounds to infinity.
bool boundInteger(Instruction &Conversion) {
  const bool Signed = isa<SIToFPInst>(Conversion);
  const fltSemantics &Format = Conversion.getType()->getScalarType()->getFltSemantics();
  // Halves are made from floats.
  const unsigned Most = std::max(128, APFloat::semanticsMaxExponent(Format) + 1);
  Value *X = Conversion.getOperand(0);
  const unsigned Bits = X->getType()->getScalarSizeInBits();
  if (Bits - Signed <= Most)
    return false;
  IRBuilder<> B(&Conversion);
  const APInt Bound = APInt::getLowBitsSet(Bits, Most);
  X = B.CreateBinaryIntrinsic(Signed ? Intrinsic::smin : Intrinsic::umin, X,
                              ConstantInt::get(X->getType(), Bound));
  if (Signed)
    X = B.CreateBinaryIntrinsic(Intrinsic::smax, X, ConstantInt::get(X->getType(), -Bound));
  Conversion.setOperand(0, X);
  return true;
}

bool expand(Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(*Call);
  if (auto *Goto = dyn_cast<CallBrInst>(&I); Goto && Goto->isInlineAsm()) {
    expandAsmGoto(*Goto);
    return true;
  }
  // LLVM would make it a buffer intrinsic of no type, and crash on that.
  if (isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isEmptyTy() &&
      getLoadStoreAddressSpace(&I) == AMDGPUAS::BUFFER_FAT_POINTER) {
    if (!I.use_empty())
      I.replaceAllUsesWith(PoisonValue::get(I.getType()));
    I.eraseFromParent();
    return true;
  }
  // LLVM makes these an addition too, but then forgets to widen it to a word.
  if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I);
      Atomic && Atomic->getType()->getScalarSizeInBits() < 32 &&
      is_contained({AtomicRMWInst::Sub, AtomicRMWInst::Or, AtomicRMWInst::Xor},
                   Atomic->getOperation()) &&
      PatternMatch::match(Atomic->getValOperand(), PatternMatch::m_Zero())) {
    Atomic->setOperation(AtomicRMWInst::Add);
    return true;
  }
  // LLVM would convert by way of float, which rounds twice, and expands only a float's remainder.
  const bool IsWide =
      isa<SIToFPInst, UIToFPInst>(I) && I.getOperand(0)->getType()->getScalarSizeInBits() > 64;
  const bool IsBounded = IsWide && boundInteger(I);
  if ((IsWide || I.getOpcode() == Instruction::FRem) && isBfloat(&I)) {
    lowerBfloat(I, /*GpuRounds=*/true);
    return true;
  }
  return IsBounded;
}

/// What `-amdgpu-kernarg-preload-count` asks for, as far as the GPU has SGPRs for it.
bool markPreloaded(Function &F, const TargetMachine &TM) {
  constexpr uint64_t MostBytes = 56;
  if (F.getCallingConv() != CallingConv::AMDGPU_KERNEL || TM.getOptLevel() == CodeGenOptLevel::None)
    return false;
  const unsigned Count = hostFlag<unsigned>("amdgpu-kernarg-preload-count").value_or(0);
  if (!Count || !TM.getSubtargetImpl(F)->hasFeature(HasKernargPreload))
    return false;
  const DataLayout &DL = F.getDataLayout();
  uint64_t End = 0;
  for (Argument &A : F.args()) {
    End = alignTo(End, DL.getABITypeAlign(A.getType())) + DL.getTypeAllocSize(A.getType());
    if (A.getArgNo() >= Count || End > MostBytes || A.hasByRefAttr() || A.hasNestAttr() ||
        A.getType()->isAggregateType())
      break;
    A.addAttr(Attribute::InReg);
  }
  return true;
}

/// An operation that the GPU lacks is no error behind a branch that is never taken. The lean
/// pipeline has no other pass that would remove it.
bool dropUntakenBranches(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    if (const Instruction *End = BB.getTerminator();
        isa<BranchInst, SwitchInst>(End) && isa<ConstantInt>(End->getOperand(0)))
      Changed |= ConstantFoldTerminator(&BB);
  if (Changed)
    EliminateUnreachableBlocks(F);
  return Changed;
}

struct ExpandPass : FunctionPass {
  static char ID;
  ExpandPass() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.addRequired<TargetPassConfig>(); }

  bool doInitialization(Module &M) override {
    const bool Screened = screenIntrinsics(M);
    return unwrapAddresses(M) || Screened;
  }
  bool runOnFunction(Function &F) override {
    bool Changed = false, HasAddresses = false, HasAsm = false;
    for (BasicBlock &BB : F) {
      HasAddresses |= BB.hasAddressTaken() || isa<IndirectBrInst>(BB.getTerminator());
      for (Instruction &I : make_early_inc_range(BB)) {
        HasAsm |= isa<CallBase>(I) && cast<CallBase>(I).isInlineAsm();
        Changed |= expand(I);
      }
    }
    Changed |= HasAddresses && numberBlocks(F);
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    Changed |= markPreloaded(F, TM);
    if (TM.getOptLevel() != CodeGenOptLevel::None && !F.hasOptNone())
      Changed |= dropUntakenBranches(F);
    return (HasAsm && placeAsmOperands(F, TM)) || Changed;
  }
};

char ExpandPass::ID;
RegisterPass<ExpandPass> Registration("wavesel-expand", "wavesel IR expansion");

} // namespace

Pass *wavesel::createExpandPass() { return new ExpandPass; }
