// Finds or makes the operands of a statement, and stores the results that nothing else has used.

#include "test/oracle/fuzz/write/EdgeCases.h"
#include "test/oracle/fuzz/write/Writer.h"

using namespace llvm;

namespace wavesel::oracle {

Type *Writer::integerType() {
  Type *Ty = anyType();
  return Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
}

Type *Writer::floatType() {
  Type *Ty = anyType();
  unsigned Bits = Ty->getScalarSizeInBits();
  return Ty->getWithNewType(Bits == 16   ? B.getHalfTy()
                            : Bits == 64 ? B.getDoubleTy()
                                         : B.getFloatTy());
}

Constant *Writer::constant(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty); Vector && R.percent(50)) {
    SmallVector<Constant *> Elements(Vector->getNumElements());
    for (Constant *&Element : Elements)
      Element = constant(Vector->getElementType());
    return ConstantVector::get(Elements);
  }
  if (Ty->isFPOrFPVectorTy())
    return ConstantFP::get(Ty, edgeFloat(R, Ty->getScalarType()->getFltSemantics()));
  return ConstantInt::get(Ty, edgeInteger(R, Ty->getScalarSizeInBits()));
}

Value *Writer::input(Type *Ty) {
  if (!fillsBytes(Ty))
    return B.CreateTrunc(input(Ty->getWithNewBitWidth(NextPowerOf2(Ty->getScalarSizeInBits() | 7))),
                         Ty);
  Align Aligned(std::clamp<unsigned>(PowerOf2Ceil(bytes(Ty)), 4, 16));
  Value *Pointer = F.getArg(R.between(1, 2));
  if (!Uniform)
    Pointer = B.CreateInBoundsPtrAdd(Pointer, guard(B.CreateShl(ItemId, Log2(Aligned))));
  Pointer = B.CreateInBoundsPtrAdd(Pointer, B.getInt64(R.below(512) * Aligned.value()));
  return B.CreateAlignedLoad(Ty, Pointer, Aligned);
}

/// A constant that the builder does not fold. Nor do LLVM's passes see through the choice.
Value *Writer::lateConstant(Type *Ty) {
  if (R.percent(20))
    return B.CreateFreeze(constant(Ty));
  Value *Words = B.CreateBitCast(B.CreateZExt(Ids[0], B.getInt64Ty()),
                                 FixedVectorType::get(B.getInt32Ty(), 2));
  Value *Always = B.CreateIsNull(B.CreateExtractElement(Words, 1));
  Value *Never = input(Ty);
  return B.CreateSelect(Always, constant(Ty), Never);
}

Value *Writer::variableValue(Type *Ty) {
  auto Fits = [&](const Known &K) { return K.Uniform || !Uniform; };
  // Recent values come first, so that statements form chains.
  for (const Known &K : reverse(Pool))
    if (K.V->getType() == Ty && Fits(K) && R.percent(K.V->use_empty() ? 75 : 30))
      return K.V;
  for (const Known &K : reverse(Pool))
    if (K.V->use_empty() && K.V->getType() != Ty && Fits(K) &&
        K.V->getType()->getWithNewType(Ty->getScalarType()) == Ty && R.percent(30))
      return convert(K.V, Ty);

  // A divergent statement often has a uniform operand.
  bool Outer = std::exchange(Uniform, Uniform || R.percent(25));
  Value *Fresh = nullptr;
  if (T.percent(Topic::Constants, 85))
    Fresh = lateConstant(Ty);
  else if (Ty->isIntegerTy(32) && R.percent(15))
    Fresh = Uniform ? GroupId : LocalId;
  else
    Fresh = input(Ty);
  Pool.push_back({Fresh, Uniform});
  Uniform = Outer;
  return Fresh;
}

Value *Writer::value(Type *Ty) {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    Value *Result = PoisonValue::get(Ty);
    for (unsigned Index = 0; Index < Struct->getNumElements(); ++Index)
      Result = guard(B.CreateInsertValue(Result, value(Struct->getElementType(Index)), Index));
    return Result;
  }
  return R.percent(18) ? constant(Ty) : variableValue(Ty);
}

Value *Writer::compare(Value *X, Value *Y) {
  auto [First, Last] = X->getType()->isFPOrFPVectorTy()
                           ? std::pair(CmpInst::FIRST_FCMP_PREDICATE, CmpInst::LAST_FCMP_PREDICATE)
                           : std::pair(CmpInst::FIRST_ICMP_PREDICATE, CmpInst::LAST_ICMP_PREDICATE);
  return B.CreateCmp(static_cast<CmpInst::Predicate>(R.between(First, Last)), X, Y);
}

/// A boolean for each element of \p Shape.
Value *Writer::condition(Type *Shape) {
  if (R.percent(35))
    return variableValue(Shape->getWithNewType(B.getInt1Ty()));
  Type *Ty = Shape->getWithNewType(R.percent(30) ? B.getInt32Ty() : anyType()->getScalarType());
  Value *X = variableValue(Ty);
  return compare(X, value(Ty));
}

/// Brings an integer into [0, Limit).
Value *Writer::below(Value *X, unsigned Limit) {
  Type *Ty = X->getType();
  if (!isUIntN(Ty->getScalarSizeInBits(), Limit))
    return X;
  if (isa<Constant>(X))
    return B.CreateURem(X, ConstantInt::get(Ty, Limit));
  Value *Masked = guard(B.CreateAnd(X, ConstantInt::get(Ty, PowerOf2Ceil(Limit) - 1)));
  if (isPowerOf2_32(Limit))
    return Masked;
  return guard(B.CreateBinaryIntrinsic(Intrinsic::umin, Masked, ConstantInt::get(Ty, Limit - 1)));
}

/// The IR leaves a NaN's sign and payload open, so they must not be seen.
Value *Writer::settleNaN(Value *X) {
  if (!X->getType()->isFPOrFPVectorTy())
    return X;
  return guard(B.CreateSelect(guard(B.CreateFCmpUNO(X, X)), ConstantFP::getQNaN(X->getType()), X));
}

void Writer::define(Value *V) {
  if (auto *Struct = dyn_cast<StructType>(V->getType()))
    for (unsigned Index = 0; Index < Struct->getNumElements(); ++Index)
      define(B.CreateExtractValue(V, Index));
  else if (isa<Instruction>(V) && !V->getType()->isVoidTy())
    Pool.push_back({V, Uniform});
}

void Writer::observe(Value *V) {
  Type *Ty = V->getType();
  if (!fillsBytes(Ty))
    V = B.CreateIntCast(V, Ty->getWithNewBitWidth(NextPowerOf2(Ty->getScalarSizeInBits() | 7)),
                        R.percent(50));
  unsigned Size = alignTo(bytes(V->getType()), 16);
  if (T.NextResult + Size > T.ResultsEnd)
    T.NextResult = ResultsStart;
  B.CreateAlignedStore(
      settleNaN(V), B.CreateInBoundsPtrAdd(Regions[Global], B.getInt64(T.NextResult)), Align(16));
  T.NextResult += Size;
}

/// Forgets the values from \p Start on, which will not dominate what follows.
void Writer::closeScope(size_t Start) {
  for (const Known &K : drop_begin(Pool, Start))
    if (K.V->use_empty() ? isa<Instruction>(K.V) : R.percent(5))
      observe(K.V);
  Pool.truncate(Start);
}

} // namespace wavesel::oracle
