// Retargets a kernel to the host, compiles it without optimization, and calls it for each item.

#include "test/oracle/fuzz/host/Host.h"

#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace wavesel::oracle {

constexpr StringLiteral EntryName = "wavesel.item";
using EntryPoint = void(uint8_t *Output, const uint8_t *Input);

Host::Host(const WaveTarget &Gpu) : Waves(Gpu) {}
Host::~Host() = default;

Expected<std::unique_ptr<Host>> Host::create(const WaveTarget &Gpu) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Machine = orc::JITTargetMachineBuilder::detectHost();
  if (!Machine)
    return Machine.takeError();
  Machine->setCodeGenOptLevel(CodeGenOptLevel::None).setRelocationModel(Reloc::PIC_);
  Machine->setCodeModel(CodeModel::Small);
  // With these, LLVM gets ldexp and saturating conversions of halves wrong, and flushes bfloats.
  if (Machine->getTargetTriple().isX86())
    Machine->addFeatures({"-avx512f", "-avxneconvert"});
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

static bool hasPartialBytes(Type *Ty) { return Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8; }

/// Does a bit cast by way of one integer, with shifts.
static Value *repack(IRBuilder<> &B, Value *X, Type *To) {
  Type *Whole = B.getIntNTy(To->getPrimitiveSizeInBits());
  auto Length = [](Type *Ty) { return cast<FixedVectorType>(Ty)->getNumElements(); };
  Value *Bits = Constant::getNullValue(Whole);
  if (Type *From = X->getType(); hasPartialBytes(From))
    for (uint64_t I = 0; I < Length(From); ++I)
      Bits = B.CreateOr(Bits, B.CreateShl(B.CreateZExt(B.CreateExtractElement(X, I), Whole),
                                          I * From->getScalarSizeInBits()));
  else
    Bits = B.CreateBitCast(X, Whole);
  if (!hasPartialBytes(To))
    return B.CreateBitCast(Bits, To);
  Value *Result = PoisonValue::get(To);
  for (uint64_t I = 0; I < Length(To); ++I)
    Result = B.CreateInsertElement(
        Result,
        B.CreateTrunc(B.CreateLShr(Bits, I * To->getScalarSizeInBits()), To->getScalarType()), I);
  return Result;
}

/// Rewrites what the host's code generator lacks or gets wrong.
static void simplifyForHost(Instruction &I) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    lowerAtomicRMWInst(Update);
  } else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I)) {
    lowerAtomicCmpXchgInst(Exchange);
  } else if (isa<BitCastInst>(I) &&
             (hasPartialBytes(I.getType()) || hasPartialBytes(I.getOperand(0)->getType()))) {
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(repack(B, I.getOperand(0), I.getType()));
    I.eraseFromParent();
  } else if (auto *Call = dyn_cast<IntrinsicInst>(&I);
             Call && Call->getIntrinsicID() == Intrinsic::fma &&
             Call->getType()->getScalarType()->isHalfTy()) {
    // By way of float the result would be rounded twice; a double is wide enough.
    IRBuilder<> B(Call);
    Type *Wide = Call->getType()->getWithNewType(B.getDoubleTy());
    auto Operand = [&](unsigned N) { return B.CreateFPExt(Call->getArgOperand(N), Wide); };
    Value *Sum = B.CreateFAdd(B.CreateFMul(Operand(0), Operand(1)), Operand(2));
    Call->replaceAllUsesWith(B.CreateFPTrunc(Sum, Call->getType()));
    Call->eraseFromParent();
  } else if (Call &&
             is_contained({Intrinsic::minimum, Intrinsic::maximum}, Call->getIntrinsicID())) {
    // For some processors the host's code loses a NaN.
    IRBuilder<> B(Call);
    Value *Unordered = B.CreateFCmpUNO(Call->getArgOperand(0), Call->getArgOperand(1));
    Value *Ordered = B.Insert(Call->clone());
    Call->replaceAllUsesWith(
        B.CreateSelect(Unordered, ConstantFP::getQNaN(Call->getType()), Ordered));
    Call->eraseFromParent();
  }
}

Expected<Bytes> Host::run(const Module &Program, const Buffers &Initial) {
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> M = CloneModule(Program, Copies);
  Expected<Function &> Kernel = findKernel(*M);
  if (!Kernel)
    return Kernel.takeError();
  M->setTargetTriple(TM->getTargetTriple());
  M->setDataLayout(TM->createDataLayout());
  Waves.rewrite(*Program.getFunction(Kernel->getName()), *Kernel, Copies);
  if (Error Failure = addEntryPoint(*Kernel))
    return Failure;
  for (Function &F : *M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      simplifyForHost(I);
  // The host's code generator is much more reliable on scalars than on odd vectors.
  legacy::PassManager Passes;
  Passes.add(createScalarizerPass());
  Passes.run(*M);

  auto Object = orc::SimpleCompiler(*TM)(*M);
  if (!Object)
    return Object.takeError();
  orc::ResourceTrackerSP Loaded = Jit->getMainJITDylib().createResourceTracker();
  if (Error Failure = Jit->addObjectFile(Loaded, std::move(*Object)))
    return Failure;
  Expected<orc::ExecutorAddr> Entry = Jit->lookup(EntryName);
  if (!Entry)
    return joinErrors(Entry.takeError(), Loaded->remove());
  Bytes Output = Initial.Output;
  Waves.run([&] { Entry->toPtr<EntryPoint>()(Output.data(), Initial.Input.data()); });
  if (Error Failure = Loaded->remove())
    return Failure;
  return Output;
}

} // namespace wavesel::oracle
