// Writes a case: loads or makes the operands, calls, and stores the results.

#include "test/walk/Case.h"

#include "sim/trials/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace wavesel::walk {
namespace {

enum class Source : uint8_t {
  Divergent,
  Uniform,
  Constant,
  Moved,
  UniformInVgpr,
  Undefined,
  Repeated
};

constexpr unsigned SlotBytes = 256;

class CaseWriter {
public:
  CaseWriter(const Case &What, Function &Kernel, oracle::Random &R)
      : What(What), Kernel(Kernel), R(R), B(BasicBlock::Create(Kernel.getContext(), "", &Kernel)),
        Item(B.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_x, {})) {}

  void write();

private:
  Value *slot(Value *Base, bool PerItem);
  Value *load(Type *Ty, Source From);
  Constant *constant(Type *Ty);
  Value *immediate(const Argument &Parameter, StringRef Choices);
  Value *operand(Type *Ty, ArrayRef<Value *> Earlier);
  void store(Value *V);

  const Case &What;
  Function &Kernel;
  oracle::Random &R;
  IRBuilder<> B;
  Value *Item;
  uint64_t Slots = 0;
};

Value *CaseWriter::slot(Value *Base, bool PerItem) {
  if (PerItem)
    Base = B.CreatePtrAdd(Base, B.CreateShl(Item, 12));
  return B.CreatePtrAdd(Base, B.getInt64(SlotBytes * Slots++));
}

Value *CaseWriter::load(Type *Ty, Source From) {
  if (Ty->isIntOrIntVectorTy(1))
    return B.CreateIsNull(load(Ty->getWithNewBitWidth(32), From));
  // Only the vector unit reads LDS.
  Value *Base = Kernel.getArg(From == Source::UniformInVgpr ? 2 : 1);
  return B.CreateAlignedLoad(Ty, slot(Base, From == Source::Divergent), Align(16));
}

/// Zero, an inline constant or a literal.
Constant *CaseWriter::constant(Type *Ty) {
  if (Ty->isFPOrFPVectorTy())
    return ConstantFP::get(Ty, R.pick({0.0, 1.0, -4.0, 1234.5}));
  if (!Ty->isIntOrIntVectorTy())
    return Constant::getNullValue(Ty);
  APInt Bits(64, R.pick<uint64_t>({0, 1, 17, ~uint64_t{0}, 0x12345, 0x1234'5678'9abc'def1}));
  return ConstantInt::get(Ty, Bits.sextOrTrunc(Ty->getScalarSizeInBits()));
}

Value *CaseWriter::immediate(const Argument &Parameter, StringRef Choices) {
  Type *Ty = Parameter.getType();
  if (!Ty->isIntegerTy())
    return constant(Ty);
  uint64_t N = R.below(Ty->isIntegerTy(1) ? 2 : 4);
  if (!Choices.empty())
    to_integer(R.pick(to_vector(split(Choices, '|'))), N);
  else if (std::optional<ConstantRange> Range = Parameter.getRange())
    return B.getInt(Range->getLower() +
                    R.below((Range->getUpper() - Range->getLower()).getLimitedValue()));
  else if (What.Round == 0)
    N = 0;
  return ConstantInt::get(Ty, N);
}

Value *CaseWriter::operand(Type *Ty, ArrayRef<Value *> Earlier) {
  using enum Source;
  Source From = What.Round < 4 ? static_cast<Source>(What.Round)
                               : R.pick({Divergent, Divergent, Uniform, Uniform, Constant, Constant,
                                         UniformInVgpr, Undefined, Repeated, Moved});
  if (From == Constant)
    return constant(Ty);
  if (From == Undefined)
    return R.percent(50) ? UndefValue::get(Ty) : PoisonValue::get(Ty);
  if (From == Repeated)
    for (Value *V : reverse(Earlier))
      if (V->getType() == Ty)
        return V;
  if (From != Moved)
    return load(Ty, From);
  // LLVM folds a DPP move into its user, perhaps where the GPU has no such form.
  Value *Loaded = load(Ty, Divergent);
  const uint64_t Bits = Ty->getPrimitiveSizeInBits();
  if (Bits != 16 && Bits != 32 && Bits != 64)
    return Loaded;
  Type *Int = B.getIntNTy(Bits);
  return B.CreateBitCast(
      B.CreateIntrinsic(Int, Intrinsic::amdgcn_update_dpp,
                        {PoisonValue::get(Int), B.CreateBitCast(Loaded, Int), B.getInt32(1),
                         B.getInt32(15), B.getInt32(15), B.getTrue()}),
      Ty);
}

void CaseWriter::store(Value *V) {
  Type *Ty = V->getType();
  if (Ty->isStructTy())
    for (unsigned Index = 0; Index < Ty->getStructNumElements(); ++Index)
      store(B.CreateExtractValue(V, Index));
  else if (Ty->isIntOrIntVectorTy(1))
    store(B.CreateZExt(V, Ty->getWithNewBitWidth(32)));
  else if (!Ty->isVoidTy())
    B.CreateAlignedStore(V, slot(Kernel.getArg(0), /*PerItem=*/true), Align(16));
}

void CaseWriter::write() {
  Function *Callee = What.Callee->declare(*Kernel.getParent());
  StringRef Immediates = What.Callee->Hints->Immediates;
  SmallVector<Value *> Operands;
  for (const Argument &Parameter : Callee->args()) {
    // The flag of vp.abs and its like must be a constant, though their signatures do not say so.
    const bool IsFlag =
        Callee->getName().starts_with("llvm.vp.") && Parameter.getType()->isIntegerTy(1);
    if (!Parameter.hasAttribute(Attribute::ImmArg) && !IsFlag) {
      Value *V = operand(Parameter.getType(), Operands);
      Operands.push_back(What.Opaque && isa<Constant>(V) ? load(V->getType(), Source::Uniform) : V);
      continue;
    }
    StringRef Choices;
    std::tie(Choices, Immediates) = Immediates.split(' ');
    Operands.push_back(immediate(Parameter, Choices));
  }
  Value *Result = B.CreateCall(Callee, Operands);
  // Only whole-wave mode can see what it does.
  if (What.Callee->Id == Intrinsic::amdgcn_set_inactive && R.percent(75))
    Result = B.CreateUnaryIntrinsic(Intrinsic::amdgcn_strict_wwm, Result);
  store(Result);
  B.CreateRetVoid();
}

} // namespace

std::string Case::name() const {
  return Callee->name() + "/" + utostr(Round) + (WithoutAgprs ? "v" : "");
}

bool Case::write(Module &M, uint64_t Seed) const {
  LLVMContext &C = M.getContext();
  auto *Type = FunctionType::get(
      Type::getVoidTy(C), {PointerType::get(C, 1), PointerType::get(C, 4), PointerType::get(C, 3)},
      /*isVarArg=*/false);
  oracle::Random R(xxh3_64bits(name()) + Seed);
  // The verifier knows which immediates go with which types.
  for (int Attempt = 0; Attempt < 50; ++Attempt) {
    Function *Kernel = Function::Create(Type, Function::ExternalLinkage, "walk", M);
    Kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
    // Room for the largest accumulators.
    Kernel->addFnAttr("amdgpu-flat-work-group-size", "1,256");
    if (WithoutAgprs)
      Kernel->addFnAttr("amdgpu-agpr-alloc", "0");
    CaseWriter(*this, *Kernel, R).write();
    if (!verifyModule(M))
      return true;
    Kernel->eraseFromParent();
  }
  return false;
}

} // namespace wavesel::walk
