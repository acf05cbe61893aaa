// Makes a program's input data, and reads the marks that it carries.

#include "test/oracle/fuzz/Program.h"

#include "sim/trials/Random.h"
#include "test/oracle/fuzz/write/EdgeCases.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace wavesel::oracle {

constexpr StringLiteral SeedFlag = "data-seed";
constexpr StringLiteral GuardMark = "guard";

void setDataSeed(Module &M, uint64_t Seed) {
  M.addModuleFlag(Module::Error, SeedFlag, static_cast<uint32_t>(Seed));
}

static APInt datum(Random &R) {
  if (R.percent(50))
    return edgeInteger(R, R.pick({8, 16, 32, 32, 64}));
  return edgeFloat(R, *R.pick({&APFloat::IEEEhalf(), &APFloat::IEEEsingle(), &APFloat::IEEEsingle(),
                               &APFloat::IEEEdouble()}))
      .bitcastToAPInt();
}

Buffers initialBuffers(const Module &M) {
  auto *Seed = mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(SeedFlag));
  Random R(Seed ? Seed->getLimitedValue() : 0);
  Buffers Result{Bytes(InputBytes), Bytes(OutputBytes)};
  for (unsigned At = 0; At < InputBytes;) {
    APInt Datum = datum(R);
    unsigned Size = Datum.getBitWidth() / 8;
    // A narrow datum is repeated up to a word, or the wide ones would seldom be aligned.
    if (At % Size == 0)
      do
        StoreIntToMemory(Datum, &Result.Input[At], Size);
      while ((At += Size) % 4 && R.percent(50));
  }
  for (size_t At = 0; At < OutputBytes; At += SliceBytes)
    std::copy_n(&Result.Input[size_t{8} * R.below((InputBytes - SliceBytes) / 8)], SliceBytes,
                &Result.Output[At]);
  return Result;
}

Expected<Function &> findKernel(Module &M) {
  auto IsKernel = [](const Function &F) {
    return F.getCallingConv() == CallingConv::AMDGPU_KERNEL && !F.isDeclaration();
  };
  if (count_if(M, IsKernel) != 1)
    return createStringError("the program must have exactly one kernel");
  Function &Kernel = *find_if(M, IsKernel);
  if (Kernel.arg_empty() || !Kernel.getArg(0)->getType()->isPointerTy())
    return createStringError("the kernel's first parameter must point to the output");
  for (const Argument &A : Kernel.args())
    if (M.getDataLayout().getTypeAllocSize(A.getType()) > parameterOffset(1))
      return createStringError("a parameter of the kernel is larger than 256 bytes");
  return Kernel;
}

Value *guard(Value *V) {
  if (auto *I = dyn_cast<Instruction>(V))
    I->setMetadata(GuardMark, MDNode::get(I->getContext(), {}));
  return V;
}

bool isGuard(const Instruction &I) { return I.getMetadata(GuardMark); }

} // namespace wavesel::oracle
