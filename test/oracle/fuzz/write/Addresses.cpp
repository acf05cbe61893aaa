// Pointers that stay inside a work-item's own memory, in the shapes that addressing modes fold.

#include "test/oracle/fuzz/write/Writer.h"

using namespace llvm;

namespace wavesel::oracle {

constexpr unsigned RegionAlignment = 16;
// Around the limits of the instructions' offset fields.
constexpr int Displacements[] = {16,   240,   256,   1024,  2032,    2048,    4080,
                                 4096, 8192,  65520, 65536, 1 << 20, 1 << 23, 1 << 24,
                                 -16,  -2048, -2064, -4096, -4112,   -65536,  -(1 << 20)};

Align Writer::alignment() { return Align(R.pick({1, 1, 2, 4, 4, 4, 8, 16})); }

/// Uninitialized LDS or private memory for each work-item.
Value *Writer::allocate(Space S, unsigned Size) {
  Size = alignTo(Size, RegionAlignment);
  if (S == Private) {
    AllocaInst *Slot =
        Entry.CreateAlloca(ArrayType::get(B.getInt32Ty(), Size / 4), nullptr, "private");
    Slot->setAlignment(Align(RegionAlignment));
    return Slot;
  }
  Type *Ty = ArrayType::get(B.getInt8Ty(), uint64_t{Size} * GroupSize);
  auto *All =
      new GlobalVariable(*F.getParent(), Ty, false, GlobalValue::InternalLinkage,
                         PoisonValue::get(Ty), "lds", nullptr, GlobalValue::NotThreadLocal, Lds);
  All->setAlignment(Align(RegionAlignment));
  return Entry.CreateInBoundsPtrAdd(All, guard(Entry.CreateMul(LocalId, B.getInt32(Size))));
}

Value *Writer::region(Space S) {
  if (Regions[S])
    return Regions[S];
  if (S == Flat)
    return Regions[S] =
               Entry.CreateAddrSpaceCast(region(R.pick({Global, Lds, Private})), B.getPtrTy());
  return Regions[S] = S == Fat ? fatRegion() : fill(allocate(S, T.RegionBytes));
}

Value *Writer::fill(Value *Region) {
  Value *Source = Entry.CreateInBoundsPtrAdd(F.getArg(1), guard(Entry.CreateShl(ItemId, 4)));
  Align Aligned(RegionAlignment);
  Type *Words = FixedVectorType::get(B.getInt32Ty(), T.RegionBytes / 4);
  guard(Entry.CreateAlignedStore(Entry.CreateAlignedLoad(Words, Source, Aligned), Region, Aligned));
  return Region;
}

/// Adds up to \p Slack bytes.
Value *Writer::offsetInto(Value *Base, unsigned Slack, Align Aligned) {
  unsigned Step = Aligned.value();
  auto Flags = R.pick({GEPNoWrapFlags::none(), GEPNoWrapFlags::inBounds(),
                       GEPNoWrapFlags::inBounds() | GEPNoWrapFlags::noUnsignedWrap()});
  if (T.percent(Topic::Promises, 40))
    Flags = R.pick({GEPNoWrapFlags::noUnsignedSignedWrap(), GEPNoWrapFlags::noUnsignedWrap()});
  int Displacement = 0;
  if (Slack >= Step && R.percent(60)) {
    unsigned Choices = bit_floor(1 + R.below(Slack / Step) + 1);
    Slack -= (Choices - 1) * Step;
    Value *Index = below(variableValue(B.getIntNTy(R.pick({32, 32, 64}))), Choices);
    if (R.percent(25)) {
      // The pointer leaves its object, and the constant brings it back.
      Displacement = R.pick(Displacements);
      Flags = GEPNoWrapFlags::none();
      Index = guard(B.CreateSub(
          Index, ConstantInt::getSigned(Index->getType(), Displacement / static_cast<int>(Step))));
      Index = guard(B.CreateFreeze(Index));
    } else if (R.percent(50)) {
      Index = guard(B.CreateZExt(Index, B.getInt64Ty()));
    }
    Base = B.CreateGEP(ArrayType::get(B.getInt8Ty(), Step), Base, Index, "", Flags);
  }
  Displacement += static_cast<int>(R.below(Slack / Step + 1) * Step);
  if (!Displacement)
    return Base;
  return B.CreatePtrAdd(Base, ConstantInt::getSigned(B.getInt32Ty(), Displacement), "", Flags);
}

Value *Writer::address(Space S, unsigned Size, Align Aligned) {
  unsigned Slack = T.RegionBytes - Size;
  switch (R.below(14)) {
  case 0: {
    Value *Which = condition(B.getInt1Ty());
    Value *Then = address(S, Size, Aligned);
    return B.CreateSelect(Which, Then, address(S, Size, Aligned));
  }
  case 1: {
    Type *Indices = FixedVectorType::get(B.getInt32Ty(), R.between(2, 3));
    Value *Index = below(variableValue(Indices), bit_floor(Slack / Aligned.value() + 1));
    Value *Pointers = B.CreateGEP(ArrayType::get(B.getInt8Ty(), Aligned.value()), region(S), Index);
    return B.CreateExtractElement(Pointers, below(value(B.getInt32Ty()), 2));
  }
  case 2: {
    Value *Pointer = address(S, Size, Aligned);
    if (S == Fat)
      return B.CreateIntToPtr(guard(B.CreatePtrToInt(Pointer, B.getIntNTy(160))), B.getPtrTy(S));
    if (S != Flat && R.percent(50))
      return B.CreateAddrSpaceCast(B.CreateAddrSpaceCast(Pointer, B.getPtrTy()), B.getPtrTy(S));
    return B.CreateIntToPtr(guard(B.CreatePtrToInt(Pointer, B.getInt64Ty())), B.getPtrTy(S));
  }
  case 3:
  case 4:
  case 5:
  case 6:
    if (Cursors[S] && Slack >= CursorReach)
      return offsetInto(B.CreateLoad(B.getPtrTy(S), Cursors[S]), Slack - CursorReach, Aligned);
    if (S == Flat)
      return B.CreateAddrSpaceCast(address(R.pick({Global, Lds, Private}), Size, Aligned),
                                   B.getPtrTy());
    [[fallthrough]];
  default:
    return offsetInto(region(S), Slack, Aligned);
  }
}

Value *Writer::inputAddress(unsigned Size, Align Aligned) {
  Value *Base = F.getArg(R.between(1, 2));
  if (R.percent(10)) {
    // A table in the code object.
    SmallVector<uint32_t> Words(T.RegionBytes / 4);
    for (uint32_t &Word : Words)
      Word = R.bits();
    Constant *Data = ConstantDataArray::get(B.getContext(), Words);
    auto *Table = new GlobalVariable(*F.getParent(), Data->getType(), true,
                                     GlobalValue::InternalLinkage, Data, "table", nullptr,
                                     GlobalValue::NotThreadLocal, R.pick({Global, ReadOnly}));
    Table->setAlignment(Align(RegionAlignment));
    return offsetInto(Table, T.RegionBytes - Size, Aligned);
  }
  if (R.percent(10) && T.MayAccessFlat)
    Base = B.CreateAddrSpaceCast(Base, B.getPtrTy());
  return offsetInto(Base, R.pick({64U, 1024U, InputBytes - Size}), Aligned);
}

/// Bytes whose indices are the high words of sums with one value, which are used whole too.
void Writer::loadsByHalfOfSum() {
  Value *High = guard(B.CreateZExt(below(variableValue(B.getInt32Ty()), 64), B.getInt64Ty()));
  Value *Low = guard(B.CreateZExt(variableValue(B.getInt32Ty()), B.getInt64Ty()));
  Value *Base = guard(B.CreateOr(guard(B.CreateShl(High, 32)), Low));
  for (unsigned Count = R.between(2, 3); Count--;) {
    Value *Sum = guard(B.CreateAdd(Base, B.getInt64(R.between(1, 4000))));
    Value *Byte = B.CreatePtrAdd(F.getArg(1), guard(B.CreateLShr(Sum, 32)));
    observe(B.CreateLoad(B.getInt8Ty(), Byte));
    observe(Sum);
  }
}

/// Bytes whose indices are sums with one value, which may wrap round before they are extended.
void Writer::loadsByNarrowIndex() {
  constexpr unsigned Reach = 256;
  Type *Narrow = B.getIntNTy(R.pick({4, 7, 8, 8}));
  Type *Computed = R.pick<Type *>({Narrow, Narrow, B.getInt16Ty(), B.getInt32Ty(), B.getInt64Ty()});
  Value *Middle = guard(B.CreateInBoundsPtrAdd(F.getArg(1), B.getInt32(Reach)));
  Value *X = variableValue(Computed);
  for (unsigned Count = R.between(1, 3); Count--;) {
    Value *Index = X;
    for (unsigned Terms = R.between(1, 2); Terms--;) {
      Value *Term = R.percent(60) ? B.getIntN(Computed->getIntegerBitWidth(), R.between(1, 7))
                                  : constant(Computed);
      Index = B.CreateBinOp(
          R.pick({Instruction::Add, Instruction::Add, Instruction::Sub, Instruction::Or}), Index,
          Term);
    }
    if (Computed != Narrow)
      Index = guard(B.CreateTrunc(Index, Narrow));
    if (R.percent(80))
      Index = guard(B.CreateIntCast(Index, B.getIntNTy(R.pick({32, 64})), R.percent(60)));
    Value *Byte = B.CreatePtrAdd(Middle, Index, "",
                                 R.pick({GEPNoWrapFlags::none(), GEPNoWrapFlags::inBounds()}));
    observe(B.CreateLoad(B.getInt8Ty(), Byte));
  }
}

/// Addresses differ between the machines; their order and distance within an object do not.
void Writer::pointerOperation() {
  Space S = R.pick(T.Spaces);
  Value *Base = region(S);
  if (R.percent(40)) {
    if (!Cursors[S])
      Cursors[S] = variable(Base);
    B.CreateStore(offsetInto(Base, CursorReach, Align(CursorReach)), Cursors[S]);
    return;
  }
  Value *X = offsetInto(Base, T.RegionBytes - 1, Align(1));
  Value *Y = offsetInto(Base, T.RegionBytes - 1, Align(1));
  Uniform = false;
  switch (R.below(3)) {
  case 0:
    return define(B.CreateICmp(
        R.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE, CmpInst::ICMP_ULT, CmpInst::ICMP_UGE}), X, Y));
  case 1: {
    Type *Int = B.getIntNTy(R.pick({32, 64}));
    X = guard(B.CreatePtrToInt(X, Int));
    return define(guard(B.CreateSub(X, guard(B.CreatePtrToInt(Y, Int)))));
  }
  default:
    // Only a fat pointer's offset is compared, so the start of a buffer equals null.
    X = S == Fat ? guard(B.CreatePtrAdd(X, B.getInt32(1))) : B.CreateAddrSpaceCast(X, B.getPtrTy());
    return define(B.CreateIsNull(
        guard(B.CreateSelect(condition(B.getInt1Ty()), X, Constant::getNullValue(X->getType())))));
  }
}

} // namespace wavesel::oracle
