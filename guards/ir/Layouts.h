// The types whose layout in memory LLVM's IR passes get wrong, and their plain equivalents.

#ifndef WAVESEL_GUARDS_IR_LAYOUTS_H
#define WAVESEL_GUARDS_IR_LAYOUTS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace wavesel {

inline bool isFatPointer(const llvm::Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() &&
         Ty->getPointerAddressSpace() == llvm::AMDGPUAS::BUFFER_FAT_POINTER;
}

inline bool holdsFatPointer(const llvm::Type *Ty) {
  return Ty->isAggregateType() ? llvm::any_of(Ty->subtypes(), holdsFatPointer) : isFatPointer(Ty);
}

/// Whether \p Ty is a vector of numbers whose size is no power of two.
inline bool isOddVector(const llvm::Type *Ty) {
  return llvm::isa<llvm::FixedVectorType>(Ty) && !Ty->isPtrOrPtrVectorTy() &&
         !llvm::isPowerOf2_32(Ty->getScalarSizeInBits());
}

/// The bits of a vector as one integer. A poison element must not spoil the others.
inline llvm::Value *asInteger(llvm::IRBuilderBase &B, llvm::Value *Vector) {
  return B.CreateBitCast(B.CreateFreeze(Vector),
                         B.getIntNTy(Vector->getType()->getPrimitiveSizeInBits()));
}

/// As many bytes as a variable of the type takes.
inline llvm::Type *asBytes(llvm::Type *Ty, const llvm::DataLayout &DL) {
  return llvm::ArrayType::get(llvm::Type::getInt8Ty(Ty->getContext()), DL.getTypeAllocSize(Ty));
}

/// Makes a variable that holds fat pointers one of bytes.
inline bool allocateBytes(llvm::AllocaInst &Variable) {
  if (!holdsFatPointer(Variable.getAllocatedType()))
    return false;
  Variable.setAllocatedType(asBytes(Variable.getAllocatedType(), Variable.getDataLayout()));
  return true;
}

} // namespace wavesel

#endif
