// Conversions between numbers, and bit casts between shapes.

#include "test/oracle/fuzz/write/Writer.h"

#include <cmath>

using namespace llvm;

namespace wavesel::oracle {

Value *Writer::floatToInteger(Value *X, Type *To) {
  bool Signed = R.percent(50);
  if (R.percent(40))
    return B.CreateIntrinsic(To, Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {X});
  Type *From = X->getType();
  double Limit = std::ldexp(1.0, static_cast<int>(To->getScalarSizeInBits()) - Signed);
  Value *Low = guard(B.CreateFCmpOGT(X, ConstantFP::get(From, Signed ? -Limit : -1)));
  Value *High = guard(B.CreateFCmpOLT(X, ConstantFP::get(From, Limit)));
  X = guard(B.CreateSelect(guard(B.CreateAnd(Low, High)), X, ConstantFP::getZero(From)));
  return Signed ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To);
}

/// The two types have the same number of elements.
Value *Writer::convert(Value *X, Type *To) {
  if (X->getType()->isFPOrFPVectorTy())
    return To->isFPOrFPVectorTy() ? B.CreateFPCast(X, To) : floatToInteger(X, To);
  bool Signed = R.percent(50);
  if (To->isFPOrFPVectorTy())
    return Signed ? B.CreateSIToFP(X, To) : B.CreateUIToFP(X, To);
  return B.CreateIntCast(X, To, Signed);
}

void Writer::conversion() {
  Type *From = anyType();
  Type *Other =
      R.pick<Type *>({B.getInt1Ty(), B.getInt8Ty(), B.getInt16Ty(), B.getInt32Ty(), B.getInt64Ty(),
                      B.getHalfTy(), B.getFloatTy(), B.getDoubleTy(), anyType()->getScalarType()});
  Type *To = From->getWithNewType(Other);
  if (R.percent(50))
    std::swap(From, To);
  define(convert(variableValue(From), To));
}

void Writer::reinterpretation() {
  Type *From = anyType();
  unsigned Bits = From->getPrimitiveSizeInBits();
  SmallVector<Type *> Shapes = {From};
  if (Bits <= 128)
    Shapes.push_back(B.getIntNTy(Bits));
  for (Type *Element : std::initializer_list<Type *>{B.getInt1Ty(), B.getInt8Ty(), B.getInt16Ty(),
                                                     B.getInt32Ty(), B.getInt64Ty(), B.getHalfTy(),
                                                     B.getFloatTy(), B.getDoubleTy()})
    if (unsigned Size = Element->getScalarSizeInBits(); Bits % Size == 0 && Bits / Size <= 18)
      Shapes.push_back(Bits == Size ? Element : FixedVectorType::get(Element, Bits / Size));
  Type *To = R.pick(Shapes);
  if (R.percent(50))
    std::swap(From, To);
  define(B.CreateBitCast(settleNaN(variableValue(From)), To));
}

} // namespace wavesel::oracle
