// Statements that may become one instruction with three operands: dots, byte permutes, medians
// and carries. Some just miss the pattern.

#include "test/oracle/fuzz/write/Formula.h"

#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::Intrinsic;

namespace wavesel::oracle {

constexpr StringLiteral IntegerMedians[] = {
    "smin/2 smax/2 a -128|0|k 127|255|l",
    "smax/2 smin/2 a 127|255|l -128|0|k",
    "umin/2 umax/2 a 1|16|k 255|1000|l",
    "umax/2 umin/2 a 255|1000|l 1|16|k",
    "smax/2 smin/2 a b smin/2 smax/2 a b|d c",
    "smin/2 smax/2 a b smax/2 smin/2 a b|d c",
    "umax/2 umin/2 a b umin/2 umax/2 a b|d c",
    "umin/2 umax/2 a b umax/2|smax/2 umin/2 a b c",
    "u8|s8|u16 smin/2 smax/2 a -128|-1|0 127|255|256",
    "mul smax/2 smin/2 a 8388607|8388608 -8388608|-8388609|0 s24|u24 b",
};

constexpr StringLiteral FloatMedians[] = {
    "plus0 minnum/2 maxnum/2 settle a 0|-1|k 1|2|l",
    "plus0 maxnum/2 minnum/2 settle a 1|2|l 0|-1|k",
    "plus0 maxnum/2 minnum/2 guard fadd|fmul settle a settle b 1 0",
    "plus0 minnum/2 maxnum/2 guard fneg|fabs/1 settle a 0 1",
    "plus0 maxnum/2 minnum/2 settle a settle b minnum/2 maxnum/2 settle a settle b settle c",
    "minimum/2 maximum/2 a 0|-1|k 1|2|l",
};

void Writer::median() {
  if (R.percent(40))
    return formulas(R.percent(60) ? B.getFloatTy() : floatType(), FloatMedians);
  formulas(R.percent(70) ? B.getIntNTy(R.pick({16, 32, 32})) : integerType(), IntegerMedians);
}

/// One of a word's fields, extended in one of three ways.
Value *Writer::field(Value *Word, unsigned Bits, unsigned Index, bool Signed, unsigned Style) {
  Type *Narrow = B.getIntNTy(Bits);
  unsigned Start = Index * Bits;
  if (Style == 0) {
    Value *Fields = B.CreateBitCast(Word, FixedVectorType::get(Narrow, 32 / Bits));
    return B.CreateIntCast(B.CreateExtractElement(Fields, Index), Word->getType(), Signed);
  }
  if (Style == 1 && Signed)
    return B.CreateAShr(Start + Bits < 32 ? B.CreateShl(Word, 32 - Bits - Start) : Word, 32 - Bits);
  Value *Shifted = Start ? B.CreateLShr(Word, Start) : Word;
  if (Style == 1)
    return Start + Bits < 32 ? B.CreateAnd(Shifted, maskTrailingOnes<uint32_t>(Bits)) : Shifted;
  return B.CreateIntCast(B.CreateTrunc(Shifted, Narrow), Word->getType(), Signed);
}

/// Combines the terms in any order and grouping.
static Value *combine(IRBuilder<> &B, Random &R, Instruction::BinaryOps Opcode,
                      SmallVectorImpl<Value *> &Terms) {
  bool InOrder = R.percent(50);
  while (Terms.size() > 1) {
    if (!InOrder)
      std::swap(Terms.back(), Terms[R.below(Terms.size())]);
    Value *Last = Terms.pop_back_val();
    Terms.back() = B.CreateBinOp(Opcode, Last, Terms.back());
  }
  return Terms.front();
}

void Writer::sumOfProducts() {
  Type *Int = B.getInt32Ty();
  unsigned Bits = R.pick({8, 8, 16}), Count = 32 / Bits, Style = R.below(3);
  bool SignedX = R.percent(50), SignedY = SignedX != R.percent(15);
  Value *X = variableValue(Int), *Y = value(Int);
  SmallVector<Value *> Terms;
  if (R.percent(15)) {
    auto Widen = [&](Value *Word, bool Signed) {
      return B.CreateIntCast(B.CreateBitCast(Word, FixedVectorType::get(B.getIntNTy(Bits), Count)),
                             FixedVectorType::get(Int, Count), Signed);
    };
    Value *Wide = Widen(X, SignedX);
    Terms.push_back(B.CreateAddReduce(B.CreateMul(Wide, Widen(Y, SignedY))));
  } else {
    for (unsigned Index = 0; Index < Count; ++Index) {
      Value *P = field(X, Bits, R.percent(4) ? R.below(Count) : Index, SignedX, Style);
      Value *Other = R.percent(3) ? X : Y;
      Value *Q = field(Other, Bits, Index, SignedY != R.percent(3), Style);
      Terms.push_back(R.percent(80) ? B.CreateMul(P, Q) : B.CreateMul(Q, P));
    }
  }
  if (R.percent(75))
    Terms.push_back(value(Int));
  define(combine(B, R, Instruction::Add, Terms));
}

void Writer::dotIntrinsic() {
  static constexpr std::pair<ID, StringLiteral> Dots[] = {
      {amdgcn_sdot2, "+dot2-insts"},  {amdgcn_udot2, "+dot2-insts"}, {amdgcn_sdot4, "+dot1-insts"},
      {amdgcn_sdot8, "+dot1-insts"},  {amdgcn_udot4, "+dot7-insts"}, {amdgcn_udot8, "+dot7-insts"},
      {amdgcn_sudot4, "+dot8-insts"}, {amdgcn_sudot8, "+dot8-insts"}};
  auto [Id, Features] = R.pick(Dots);
  if (!T.Gpu->has(Features) || !seesLanes())
    return sumOfProducts();
  Function *Dot = getOrInsertDeclaration(F.getParent(), Id);
  SmallVector<Value *> Operands;
  for (Type *Ty : Dot->getFunctionType()->params())
    Operands.push_back(Ty->isIntegerTy(1) ? B.getInt1(R.percent(40)) : value(Ty));
  define(B.CreateCall(Dot, Operands));
}

void Writer::byteShuffle() {
  Type *Int = B.getInt32Ty();
  std::array Words{variableValue(Int), Formula(*this, Int, "id|id|u8|s16|u24|bswap/1 a").next()};
  Value *Result = nullptr;
  if (seesLanes() && R.percent(25) && T.Gpu->has("+gfx8-insts")) {
    Value *Picks = R.percent(80) ? B.getInt32(R.bits() & 0x0f0f'0f0f) : variableValue(Int);
    Result = B.CreateIntrinsic(amdgcn_perm, {Words[0], Words[1], Picks});
  } else if (R.percent(25)) {
    unsigned Count = R.pick({4, 4, 2});
    Type *Fields = FixedVectorType::get(B.getIntNTy(32 / Count), Count);
    SmallVector<int> Mask(Count);
    for (int &From : Mask)
      From = static_cast<int>(R.below(uint64_t{2} * Count));
    Value *First = B.CreateBitCast(Words[0], Fields);
    Result =
        B.CreateBitCast(B.CreateShuffleVector(First, B.CreateBitCast(Words[1], Fields), Mask), Int);
  } else {
    SmallVector<Value *> Terms;
    for (unsigned At = 0, Bits = 0; At < 32; At += Bits) {
      Bits = At % 16 == 0 && R.percent(25) ? 16 : 8;
      Value *Word = R.pick(Words);
      unsigned Index = R.below(32 / Bits), From = Index * Bits;
      uint32_t Place = maskTrailingOnes<uint32_t>(Bits) << At;
      if (R.percent(15)) {
        Terms.push_back(B.getInt32(Place & R.pick({0U, 0U, ~0U, 0x5555'5555U})));
      } else if (R.percent(50)) {
        bool Signed = R.percent(5);
        Terms.push_back(B.CreateShl(field(Word, Bits, Index, Signed, R.below(3)), At));
      } else {
        Value *Moved = From > At ? B.CreateLShr(Word, From - At) : B.CreateShl(Word, At - From);
        Terms.push_back(B.CreateAnd(Moved, R.percent(5) ? Place >> 1 : Place));
      }
    }
    using enum Instruction::BinaryOps;
    Result = combine(B, R, R.pick({Or, Or, Or, Or, Add, Xor}), Terms);
  }
  define(Formula(*this, Int, "id|id|id|bswap/1|u8|u16|s16|u24 a").with('a', Result).next());
}

/// Each limb is uniform or divergent by itself.
void Writer::carryChain() {
  bool Adds = R.percent(60);
  if (R.percent(20)) {
    static constexpr StringLiteral Wide[] = {"add add mul u64|id a u64 b u64 c u64|u32 d",
                                             "add u64 c mul u64|u32 a id|u64 b",
                                             "add|sub a b",
                                             "add|sub add|sub a b zext p",
                                             "uadd.with.overflow/2|usub.with.overflow/2 a b",
                                             "uadd.sat/2|usub.sat/2|sadd.sat/2|ssub.sat/2 a b"};
    return formulas(B.getIntNTy(R.pick({96, 128})), Wide);
  }
  Type *Limb = B.getIntNTy(R.pick({32, 32, 32, 64, 16}));
  bool Compares = R.percent(35), Mixed = R.percent(40), AllUniform = Uniform;
  auto Step = [&](Value *X, Value *Y) -> std::pair<Value *, Value *> {
    if (Compares) {
      Value *Result = Adds ? B.CreateAdd(X, Y) : B.CreateSub(X, Y);
      return {Result, Adds ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
    }
    Value *Pair = B.CreateIntrinsic(Adds ? uadd_with_overflow : usub_with_overflow, {Limb}, {X, Y});
    return {B.CreateExtractValue(Pair, 0), B.CreateExtractValue(Pair, 1)};
  };
  Value *Carry = R.percent(30) ? condition(Limb) : nullptr;
  for (int Left = R.between(2, 5); Left; --Left) {
    if (Mixed)
      Uniform = R.percent(50);
    Value *X = variableValue(Limb);
    // A complement makes a limb pass its carry on.
    auto [Result, Out] = Step(X, R.percent(20) ? (Adds ? B.CreateNot(X) : X) : value(Limb));
    if (Carry) {
      auto [Total, Again] = Step(Result, B.CreateZExt(Carry, Limb));
      Result = Total;
      // Only one step can carry, so every way but `and` joins the two.
      Out = B.CreateBinOp(R.percent(75)
                              ? Instruction::Or
                              : R.pick({Instruction::Xor, Instruction::Add, Instruction::And}),
                          Out, Again);
    }
    Carry = Out;
    Uniform = AllUniform &= Uniform;
    define(Result);
    observe(Result);
  }
  define(Carry);
}

} // namespace wavesel::oracle
