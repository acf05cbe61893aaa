// Retargets a kernel to the host, compiles it without optimization, and calls it for each item.

#include "test/oracle/fuzz/host/Host.h"

#include "test/oracle/fuzz/host/Lowering.h"

#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

#include <cmath>

using namespace llvm;

namespace wavesel::oracle {

constexpr StringLiteral EntryName = "wavesel.item";
using EntryPoint = void(uint8_t *Output, const uint8_t *Input);

Host::Host(const WaveTarget &Gpu) : Waves(Gpu) {}
Host::~Host() = default;

/// x86 lowers no copy of its flags in a block that selection found unreachable, and then stops on
/// it.
static void dropUnreachableBlocks(TargetMachine &TM, PassManagerBase &, TargetPassConfig *Config) {
  if (TM.getTargetTriple().isX86())
    Config->insertPass(&FinalizeISelID, &UnreachableMachineBlockElimID);
}

Expected<std::unique_ptr<Host>> Host::create(const WaveTarget &Gpu) {
  static const RegisterTargetPassConfigCallback Cleaner(dropUnreachableBlocks);
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Machine = orc::JITTargetMachineBuilder::detectHost();
  if (!Machine)
    return Machine.takeError();
  Machine->setCodeGenOptLevel(CodeGenOptLevel::None).setRelocationModel(Reloc::PIC_);
  Machine->setCodeModel(CodeModel::Small);
  // With this, LLVM gets ldexp and saturating conversions of halves wrong.
  if (Machine->getTargetTriple().isX86())
    Machine->addFeatures({"-avx512f"});
  std::unique_ptr<Host> Result(new Host(Gpu));
  if (Error Failure = Machine->createTargetMachine().moveInto(Result->TM))
    return Failure;
  // The routines for half and i128 come from the compiler's runtime, which LLVM has loaded.
  if (Error Failure =
          orc::LLJITBuilder().setJITTargetMachineBuilder(*Machine).create().moveInto(Result->Jit))
    return Failure;
  return Result;
}

static Error addEntryPoint(Function &Kernel) {
  Module &M = *Kernel.getParent();
  IRBuilder<> B(M.getContext());
  auto *Signature = FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getPtrTy()}, false);
  Function *Entry = Function::Create(Signature, Function::ExternalLinkage, EntryName, M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Entry));

  for (Function &F : M)
    if (F.isTargetIntrinsic() && !F.use_empty())
      return createStringError("the host cannot run " + F.getName());

  SmallVector<Value *> Arguments;
  for (Argument &A : Kernel.args()) {
    Value *Buffer = Entry->getArg(A.getArgNo() != 0);
    if (A.getType()->isPointerTy())
      Arguments.push_back(B.CreateAddrSpaceCast(Buffer, A.getType()));
    else
      Arguments.push_back(B.CreateAlignedLoad(
          A.getType(), B.CreatePtrAdd(Buffer, B.getInt32(parameterOffset(A.getArgNo()))), Align()));
  }
  Kernel.setCallingConv(CallingConv::C);
  B.CreateCall(&Kernel, Arguments);
  B.CreateRetVoid();
  return Error::success();
}

/// Does a bit cast by way of one integer, with shifts.
static Value *repack(IRBuilder<> &B, Value *X, Type *To) {
  Type *Whole = B.getIntNTy(To->getPrimitiveSizeInBits());
  auto Length = [](Type *Ty) { return cast<FixedVectorType>(Ty)->getNumElements(); };
  Value *Bits = Constant::getNullValue(Whole);
  if (Type *From = X->getType(); hasOddElements(From))
    for (uint64_t I = 0; I < Length(From); ++I)
      Bits = B.CreateOr(Bits, B.CreateShl(B.CreateZExt(B.CreateExtractElement(X, I), Whole),
                                          I * From->getScalarSizeInBits()));
  else
    Bits = B.CreateBitCast(X, Whole);
  if (!hasOddElements(To))
    return B.CreateBitCast(Bits, To);
  Value *Result = PoisonValue::get(To);
  for (uint64_t I = 0; I < Length(To); ++I)
    Result = B.CreateInsertElement(
        Result,
        B.CreateTrunc(B.CreateLShr(Bits, I * To->getScalarSizeInBits()), To->getScalarType()), I);
  return Result;
}

/// The host has no routine for more than 128 bits, but expands a plain conversion.
static Value *saturate(IRBuilder<> &B, Value *X, Type *To, bool Signed) {
  const unsigned Width = To->getScalarSizeInBits();
  X = B.CreateFPExt(X, X->getType()->getWithNewType(B.getDoubleTy()));
  const double Limit = std::ldexp(1.0, static_cast<int>(Width) - Signed);
  const APInt Largest = APInt::getLowBitsSet(Width, Width - Signed);
  Value *IsHigh = B.CreateFCmpOGE(X, ConstantFP::get(X->getType(), Limit));
  Value *IsLow = B.CreateFCmpOLE(X, ConstantFP::get(X->getType(), Signed ? -Limit : 0));
  Value *Result = B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(To),
                                 Signed ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To));
  return B.CreateSelect(IsHigh, ConstantInt::get(To, Largest),
                        B.CreateSelect(IsLow, ConstantInt::get(To, ~Largest), Result));
}

/// The host's expansion lets the exponent of an integer that no float holds run into the sign.
static Value *overflowToInfinity(IRBuilder<> &B, Instruction &Conversion) {
  Value *X = Conversion.getOperand(0), *Magnitude = X;
  Type *To = Conversion.getType();
  Value *Infinity = ConstantFP::getInfinity(To);
  if (isa<SIToFPInst>(Conversion)) {
    Magnitude = B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
    Infinity = B.CreateSelect(B.CreateIsNeg(X), ConstantFP::getInfinity(To, true), Infinity);
  }
  Value *Fits = B.CreateIsNull(B.CreateLShr(Magnitude, 128));
  return B.CreateSelect(Fits, B.Insert(Conversion.clone()), Infinity);
}

/// The host has no routine for the remainder in a funnel shift.
static Value *funnel(IRBuilder<> &B, IntrinsicInst &Call) {
  Type *Wide = Call.getType()->getExtendedType();
  auto Operand = [&](unsigned N) { return B.CreateZExt(Call.getArgOperand(N), Wide); };
  Constant *Width = ConstantInt::get(Wide, Call.getType()->getScalarSizeInBits());
  Value *Amount = B.CreateURem(Operand(2), Width);
  if (Call.getIntrinsicID() == Intrinsic::fshl)
    Amount = B.CreateSub(Width, Amount);
  return B.CreateTrunc(B.CreateLShr(B.CreateOr(B.CreateShl(Operand(0), Width), Operand(1)), Amount),
                       Call.getType());
}

/// Returns null if the host does the intrinsic well.
static Value *expand(IRBuilder<> &B, IntrinsicInst &Call) {
  Type *Ty = Call.getType();
  const bool IsHuge = Ty->getScalarSizeInBits() > 128;
  switch (const Intrinsic::ID Id = Call.getIntrinsicID()) {
  case Intrinsic::fma: {
    if (!Ty->getScalarType()->isHalfTy())
      return nullptr;
    // By way of float the result would be rounded twice; a double is wide enough.
    Type *Wide = Ty->getWithNewType(B.getDoubleTy());
    auto Operand = [&](unsigned N) { return B.CreateFPExt(Call.getArgOperand(N), Wide); };
    return B.CreateFPTrunc(B.CreateFAdd(B.CreateFMul(Operand(0), Operand(1)), Operand(2)), Ty);
  }
  case Intrinsic::minimum:
  case Intrinsic::maximum: {
    // For some processors the host's code loses a NaN.
    Value *Unordered = B.CreateFCmpUNO(Call.getArgOperand(0), Call.getArgOperand(1));
    return B.CreateSelect(Unordered, ConstantFP::getQNaN(Ty), B.Insert(Call.clone()));
  }
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return IsHuge ? saturate(B, Call.getArgOperand(0), Ty, Id == Intrinsic::fptosi_sat) : nullptr;
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return IsHuge ? funnel(B, Call) : nullptr;
  default:
    return nullptr;
  }
}

/// The host splits a long vector in memory where no byte ends.
static Value *accessAsInteger(IRBuilder<> &B, Instruction &Access) {
  Type *Ty = getLoadStoreType(&Access), *Whole = B.getIntNTy(Ty->getPrimitiveSizeInBits());
  Value *Pointer = getLoadStorePointerOperand(&Access);
  if (isa<LoadInst>(Access))
    return repack(B, B.CreateAlignedLoad(Whole, Pointer, Align()), Ty);
  return B.CreateAlignedStore(repack(B, Access.getOperand(0), Whole), Pointer, Align());
}

/// Rewrites what the host's code generator lacks or gets wrong.
static void simplifyForHost(Instruction &I) {
  IRBuilder<> B(&I);
  Value *New = nullptr;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    lowerAtomicRMWInst(Update);
  else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    lowerAtomicCmpXchgInst(Exchange);
  else if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    New = expand(B, *Call);
  else if (isa<SIToFPInst, UIToFPInst>(I) && I.getType()->getScalarSizeInBits() <= 32 &&
           I.getOperand(0)->getType()->getScalarSizeInBits() > 128)
    New = overflowToInfinity(B, I);
  else if (isa<BitCastInst>(I) &&
           (hasOddElements(I.getType()) || hasOddElements(I.getOperand(0)->getType())))
    New = repack(B, I.getOperand(0), I.getType());
  else if (isa<LoadInst, StoreInst>(I) && hasOddElements(getLoadStoreType(&I)))
    New = accessAsInteger(B, I);
  // It takes the stack pointer for aligned to any vector argument, even after a dynamic array.
  else if (auto *Array = dyn_cast<AllocaInst>(&I); Array && !Array->isStaticAlloca())
    Array->setAlignment(std::max(Array->getAlign(), Align(64)));

  if (New) {
    I.replaceAllUsesWith(New);
    I.eraseFromParent();
  }
}

/// The host's code generator goes wrong mostly where it combines operations. It cannot combine
/// those whose results pass through a volatile slot.
static void isolateOperations(Function &F) {
  DenseMap<Type *, Value *> Slots;
  const SmallVector<Instruction *> All(make_pointer_range(instructions(F)));
  for (Instruction *I : All) {
    Type *Ty = I->getType();
    const auto *Call = dyn_cast<CallInst>(I);
    if (isa<PHINode>(I) || (Call && Call->isMustTailCall()) ||
        !(Ty->isIntegerTy() || Ty->isFloatingPointTy()))
      continue;
    Value *&Slot = Slots[Ty];
    if (!Slot)
      Slot = IRBuilder<>(&F.front().front()).CreateAlloca(Ty);
    IRBuilder<> B(I->getNextNode());
    Instruction *Load = B.CreateLoad(Ty, Slot, /*isVolatile=*/true);
    I->replaceAllUsesWith(Load);
    IRBuilder<>(Load).CreateStore(I, Slot, /*isVolatile=*/true);
  }
}

Expected<Bytes> Host::run(const Module &Program, const Buffers &Initial,
                          MutableArrayRef<PromiseSet> Broken,
                          function_ref<void(bool)> NoteCompiling) {
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> M = CloneModule(Program, Copies);
  Expected<Function &> Kernel = findKernel(*M);
  if (!Kernel)
    return Kernel.takeError();
  watchPromises(*M, Broken);
  for (Function &F : *M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      lowerLayout(I);
  M->setTargetTriple(TM->getTargetTriple());
  M->setDataLayout(TM->createDataLayout());
  Waves.rewrite(*Program.getFunction(Kernel->getName()), *Kernel, Copies);
  for (Function &F : *M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && !Call->isInlineAsm())
        lowerBuffer(*Call);
      else if (Error Failure = Call ? lowerAssembly(*Call) : Error::success())
        return Failure;
  if (Error Failure = addEntryPoint(*Kernel))
    return Failure;
  for (Function &F : *M) {
    lowerBfloats(F);
    lowerOddResults(F);
    for_each(make_early_inc_range(instructions(F)), simplifyForHost);
  }
  // The host's code generator is much more reliable on scalars than on odd vectors.
  legacy::PassManager Passes;
  Passes.add(createScalarizerPass());
  Passes.run(*M);
  // It may load a part of a vector again, after a later store has changed it.
  for (Function &F : *M)
    for (Instruction &I : instructions(F))
      if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->getType()->isVectorTy())
        Load->setVolatile(true);
  for_each(*M, isolateOperations);

  if (NoteCompiling)
    NoteCompiling(true);
  auto Object = orc::SimpleCompiler(*TM)(*M);
  if (NoteCompiling)
    NoteCompiling(false);
  if (!Object)
    return Object.takeError();
  orc::ResourceTrackerSP Loaded = Jit->getMainJITDylib().createResourceTracker();
  if (Error Failure = Jit->addObjectFile(Loaded, std::move(*Object)))
    return Failure;
  Expected<orc::ExecutorAddr> Entry = Jit->lookup(EntryName);
  if (!Entry)
    return joinErrors(Entry.takeError(), Loaded->remove());
  Bytes Output = Initial.Output;
  Waves.run(groupShape(Program),
            [&] { Entry->toPtr<EntryPoint>()(Output.data(), Initial.Input.data()); });
  if (Error Failure = Loaded->remove())
    return Failure;
  return Output;
}

} // namespace wavesel::oracle
