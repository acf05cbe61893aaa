// Integer operations of up to 64 bits, but for division.

#include "legalizer/arithmetic/Lowering.h"

using namespace wavesel;

namespace {

/// Wrap flags speak of the input's width, which the register may exceed.
uint32_t flagsOf(Builder &B, const Element &E) {
  return E.Bits == B.sizeOf(E.Src[0]) ? E.Flags : 0;
}

/// For operations whose low bits depend on no higher ones.
Register modular(Builder &B, Element &E) {
  return B.binary(E.Opcode == G_PTR_ADD ? unsigned(G_ADD) : E.Opcode, E.Src[0], E.Src[1],
                  flagsOf(B, E));
}

/// A difference that cannot wrap is no larger than its first term.
Register difference(Builder &B, Element &E) {
  const bool IsLong = E.Bits == 64 && E.has(MachineInstr::NoUWrap);
  const unsigned Bits = IsLong ? B.Facts[E.Src[0]].activeBits() : 0;
  if (!Bits || Bits > 32)
    return modular(B, E);
  const Register First = B.lo(E.Src[0]), Word = B.sub(First, B.lo(E.Src[1]));
  // A mask and not a promise: a poison element must not spill into its neighbours.
  return B.to64(B.zeroExtend(Word, Bits), false);
}

/// Two carries may be one.
Register joining(Builder &B, Element &E) {
  const auto Join = E.Bits == 1 && B.typeOf(E.Src[0]) == S1 ? joinCarries : sumOfCarries;
  const Register Joined = Join(B, E.Src[0], E.Src[1]);
  return Joined ? Joined : modular(B, E);
}

Register ptrMask(Builder &B, Element &E) { return B.bitAnd(E.Src[0], E.Src[1]); }

Register shift(Builder &B, Element &E) {
  const Register Amount = E.SrcBits[1] >= 32 ? B.lo(E.Src[1]) : E.clean(B, 1, false);
  const Register X = E.Opcode == G_SHL ? E.Src[0] : E.clean(B, 0, E.Opcode == G_ASHR);
  return B.shift(E.Opcode, X, Amount, flagsOf(B, E));
}

Register funnelOfAnyWidth(Builder &B, Element &E, Register Hi, Register Lo, Register Amount) {
  Amount = B.zeroExtend(Amount, E.Bits);
  if (!isPowerOf2_32(E.Bits))
    Amount = divideUnsigned(B, Amount, B.constant(B.typeOf(Amount), E.Bits)).second;
  const Register N = B.bitAnd(B.lo(Amount), PowerOf2Ceil(E.Bits) - 1);
  const bool Left = E.Opcode == G_FSHL, Rotates = Hi == Lo && isPowerOf2_32(E.Bits);
  Lo = B.zeroExtend(Lo, E.Bits);
  if (E.Bits <= 8) {
    const Register Both = B.bitOr(Lo, B.shl(Hi, E.Bits));
    return Left ? B.lshr(B.shl(Both, N), E.Bits) : B.lshr(Both, N);
  }
  if (Rotates) {
    const Register Back = B.bitAnd(B.neg(B.lo(E.Src[2])), E.Bits - 1);
    const Register Upper = B.shl(Hi, Left ? N : Back);
    return B.bitOr(Upper, B.lshr(Lo, Left ? Back : N));
  }
  // Shifting by one first keeps the other amount below the width when N is 0.
  const Register Rest = B.sub(B.word(E.Bits - 1), N);
  const Register Upper = Left ? B.shl(Hi, N) : B.shl(B.shl(Hi, 1), Rest);
  return B.bitOr(Upper, Left ? B.lshr(B.lshr(Lo, 1), Rest) : B.lshr(Lo, N));
}

Register funnel(Builder &B, Element &E) {
  const auto [Hi, Lo, Amount] = E.Src;
  const bool Left = E.Opcode == G_FSHL;
  const std::optional<uint64_t> Fixed = B.valueOf(Amount);
  if (Fixed && (E.Bits == 32 || E.Bits == 64)) {
    unsigned N = *Fixed % E.Bits;
    if (N == 0)
      return Left ? Hi : Lo;
    N = Left ? E.Bits - N : N;
    if (E.Bits == 32)
      return B.funnel(Hi, Lo, N);
    auto [W0, W1] = B.split(Lo);
    auto [W2, W3] = B.split(Hi);
    const Register W[] = {W0, W1, W2, W3}, *From = W + (N / 32);
    const Register First = B.funnel(From[1], From[0], N % 32);
    return B.merge(First, B.funnel(From[2], From[1], N % 32));
  }
  if (E.Bits != 32)
    return funnelOfAnyWidth(B, E, Hi, Lo, Amount);
  if (!Left)
    return B.funnel(Hi, Lo, Amount);
  if (Hi == Lo)
    return B.funnel(Hi, Lo, B.neg(Amount));
  const Register Upper = B.lshr(Hi, 1), Lower = B.funnel(Hi, Lo, 1);
  return B.funnel(Upper, Lower, B.bitNot(Amount));
}

Register minMax(Builder &B, Element &E) {
  const bool Signed = E.Opcode == G_SMIN || E.Opcode == G_SMAX;
  const Register X = E.clean(B, 0, Signed);
  return B.binary(E.Opcode, X, E.clean(B, 1, Signed));
}

Register absolute(Builder &B, Element &E) {
  const Register X = E.clean(B, 0, true);
  if (E.Bits <= 32)
    return B.op(G_ABS, X);
  const Register Sign = B.signOf(X);
  return B.sub(B.bitXor(X, Sign), Sign);
}

Register compare(Builder &B, Element &E) {
  const auto P = CmpInst::Predicate(E.Imm);
  const Register X = E.clean(B, 0, CmpInst::isSigned(P));
  return B.compare(P, X, E.clean(B, 1, CmpInst::isSigned(P)));
}

Register threeWayCompare(Builder &B, Element &E) {
  const bool Signed = E.Opcode == G_SCMP;
  const Register X = E.clean(B, 0, Signed), Y = E.clean(B, 1, Signed);
  const Register Above = B.toWord(B.compare(Signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT, X, Y));
  const Register Below = B.compare(Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, X, Y);
  const Register Order = B.select(Below, B.word(-1), Above);
  return E.Bits > 32 ? B.to64(Order, true) : Order;
}

Register select(Builder &B, Element &E) { return B.select(E.Src[0], E.Src[1], E.Src[2]); }

Register resize(Builder &B, Element &E) {
  const bool Signed = E.Opcode == G_SEXT;
  Register X = E.Src[0];
  if (E.Bits <= E.SrcBits[0])
    return E.Bits <= 32 ? B.lo(X) : X;
  if (E.SrcBits[0] == 1)
    X = B.select(X, B.word(Signed ? -1 : 1), 0);
  else if (E.Opcode != G_ANYEXT)
    X = E.clean(B, 0, Signed);
  return E.Bits > 32 ? B.to64(X, Signed) : X;
}

Register signExtendInPlace(Builder &B, Element &E) { return B.signExtend(E.Src[0], E.Imm); }

Register assertion(Builder &B, Element &E) {
  // Garbage above a narrow value would make the claim false.
  if (E.Bits != B.sizeOf(E.Src[0]))
    return E.Src[0];
  // The IRTranslator claims it for an argument on the stack too, but loads only the low bytes.
  if (E.Opcode == G_ASSERT_SEXT && !defOf(B.MRI, E.Src[0], COPY))
    return E.Src[0];
  return B.build({E.Opcode, B.typeOf(E.Src[0]), {E.Src[0]}, 0, E.Imm});
}

Register overflowing(Builder &B, Element &E) {
  const bool Adds = E.Opcode == G_UADDO || E.Opcode == G_SADDO;
  const bool Signed = E.Opcode == G_SADDO || E.Opcode == G_SSUBO;
  const Register X = E.clean(B, 0, Signed), Y = E.clean(B, 1, Signed);
  if (E.Bits == B.sizeOf(X) && !Signed) {
    Words Sum = B.untuple(X);
    E.Second = addWords(B, Adds, Sum, B.untuple(Y));
    return E.Bits == 32 ? Sum[0] : B.merge(Sum[0], Sum[1]);
  }
  const Register Result = Adds ? B.add(X, Y) : B.sub(X, Y);
  if (E.Bits != B.sizeOf(X)) {
    E.Second = B.compare(CmpInst::ICMP_NE, Result, B.extend(Result, E.Bits, Signed));
  } else if (const Op Clamped = Adds ? G_SADDSAT : G_SSUBSAT; B.has(Clamped, B.typeOf(X))) {
    E.Second = B.compare(CmpInst::ICMP_NE, Result, B.binary(Clamped, X, Y));
  } else if (E.Bits == 64) {
    // The result's sign is that of neither term. Only the high words are needed for that.
    const Register Changed = B.bitXor(B.hi(Result), B.hi(X));
    const Register Other = B.bitXor(B.hi(Y), B.hi(Adds ? Result : X));
    E.Second = B.compare(CmpInst::ICMP_SLT, B.bitAnd(Changed, Other), 0);
  } else {
    const Register Fell = B.compare(CmpInst::ICMP_SLT, Result, X);
    E.Second = B.bitXor(Fell, B.compare(Adds ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT, Y, 0));
  }
  return Result;
}

Register saturating(Builder &B, Element &E) {
  const bool Adds = E.Opcode == G_UADDSAT || E.Opcode == G_SADDSAT;
  const bool Signed = E.Opcode == G_SADDSAT || E.Opcode == G_SSUBSAT;
  if (E.Bits == 32 && B.has(E.Opcode, S32))
    return B.binary(E.Opcode, E.Src[0], E.Src[1]);
  if (E.Bits < 32 && E.Bits != 16 && E.Opcode == G_USUBSAT && B.has(G_USUBSAT, S32)) {
    const Register X = E.clean(B, 0, false);
    return B.binary(G_USUBSAT, X, E.clean(B, 1, false));
  }
  // The upper half is garbage, and saturates on its own.
  if (E.Bits == 16 && B.has(E.Opcode, V2S16)) {
    const Register X = B.cast(V2S16, E.Src[0]);
    return B.cast(S32, B.op(E.Opcode, X, B.cast(V2S16, E.Src[1])));
  }
  Element Wrapping = E;
  Wrapping.Opcode = Signed ? (Adds ? G_SADDO : G_SSUBO) : (Adds ? G_UADDO : G_USUBO);
  const Register Result = overflowing(B, Wrapping);
  // A sum of 31 bits may reach the word's sign.
  if (E.Bits < 32 && Adds && !Signed)
    return B.binary(G_UMIN, Result, lowMask(E.Bits));
  if (E.Bits < 32) {
    const Register Floor = B.binary(G_SMAX, Result, Signed ? minIntN(E.Bits) : 0);
    return B.binary(G_SMIN, Floor, lowMask(E.Bits - Signed));
  }
  // After a signed overflow the result has the wrong sign.
  const Register Limit = Signed ? B.bitXor(B.signOf(B.signExtend(Result, E.Bits)), minIntN(E.Bits))
                                : B.constant(B.typeOf(Result), Adds ? -1 : 0);
  return B.select(Wrapping.Second, Limit, Result);
}

Register multiplyWithOverflow(Builder &B, Element &E) {
  const bool Signed = E.Opcode == G_SMULO;
  const Register X = E.clean(B, 0, Signed), Y = E.clean(B, 1, Signed), Product = B.mul(X, Y);
  E.Second = B.compare(CmpInst::ICMP_NE, Product, B.extend(Product, E.Bits, Signed));
  if (E.Bits == B.sizeOf(X))
    E.Second = B.boolean(false);
  if (2 * E.Bits > B.sizeOf(X)) {
    const Register High = multiplyHigh(B, X, Y, Signed);
    const Operand Expected = Signed ? Operand(B.signOf(Product)) : Operand(0);
    E.Second = B.bitOr(E.Second, B.compare(CmpInst::ICMP_NE, High, Expected));
  }
  return Product;
}

/// Widens a count to the result's register.
Register counted(Builder &B, const Element &E, Register Count) {
  return E.Bits > 32 ? B.to64(Count, false) : Count;
}

Register countOnes(Builder &B, Element &E) {
  return counted(B, E, B.convert(G_CTPOP, S32, E.clean(B, 0, false)));
}

Register countZeros(Builder &B, Element &E) {
  const unsigned Bits = E.SrcBits[0];
  const bool Leading = E.Opcode == G_CTLZ || E.Opcode == G_CTLZ_ZERO_UNDEF;
  const Register X = Leading ? B.shl(E.Src[0], B.sizeOf(E.Src[0]) - Bits) : E.Src[0];
  // The hardware answers -1 for zero.
  const Register Count = B.convert(Leading ? G_AMDGPU_FFBH_U32 : G_AMDGPU_FFBL_B32, S32, X);
  const bool MayBeZero = E.Opcode == G_CTLZ || E.Opcode == G_CTTZ;
  return counted(B, E, MayBeZero ? B.binary(G_UMIN, Count, Bits) : Count);
}

Register reverse(Builder &B, Element &E) {
  const bool Bytes = E.Opcode == G_BSWAP;
  auto Permute = [&](Register W, uint32_t Order) {
    return B.op(AMDGCN(perm), B.word(0), W, B.word(Order));
  };
  auto Reversed = [&](Register W) {
    return Bytes ? Permute(W, 0x00010203) : B.op(G_BITREVERSE, W);
  };
  if (Bytes && E.Bits == 16 && B.has(AMDGCN(perm), S32))
    return Permute(E.Src[0], 0x0c0c0001);
  if (E.Bits <= 32)
    return B.lshr(Reversed(E.Src[0]), 32 - E.Bits);
  auto [Lo, Hi] = B.split(E.Src[0]);
  Hi = Reversed(Hi);
  return B.lshr(B.merge(Hi, Reversed(Lo)), 64 - E.Bits);
}

// clang-format off
constexpr Lowering Table[] = {
  {G_ADD,             Takes::Integers, joining},
  {G_SUB,             Takes::Integers, difference},
  {G_MUL,             Takes::Integers, modular},
  {G_PTR_ADD,         Takes::Integers, modular},
  {G_PTRMASK,         Takes::Integers, ptrMask},
  {G_AND,             Takes::Anything, modular},
  {G_OR,              Takes::Anything, joining},
  {G_XOR,             Takes::Anything, joining},
  {G_SHL,             Takes::Integers, shift},
  {G_LSHR,            Takes::Integers, shift},
  {G_ASHR,            Takes::Integers, shift},
  {G_FSHL,            Takes::Integers, funnel},
  {G_FSHR,            Takes::Integers, funnel},
  {G_SMIN,            Takes::Integers, minMax},
  {G_SMAX,            Takes::Integers, minMax},
  {G_UMIN,            Takes::Integers, minMax},
  {G_UMAX,            Takes::Integers, minMax},
  {G_ABS,             Takes::Integers, absolute},
  {G_ICMP,            Takes::Integers, compare},
  {G_SCMP,            Takes::Integers, threeWayCompare},
  {G_UCMP,            Takes::Integers, threeWayCompare},
  {G_SELECT,          Takes::Anything, select},
  {G_TRUNC,           Takes::Anything, resize},
  {G_ANYEXT,          Takes::Anything, resize},
  {G_ZEXT,            Takes::Anything, resize},
  {G_SEXT,            Takes::Anything, resize},
  {G_PTRTOINT,        Takes::Anything, resize},
  {G_INTTOPTR,        Takes::Anything, resize},
  {G_SEXT_INREG,      Takes::Integers, signExtendInPlace},
  {G_ASSERT_ZEXT,     Takes::Integers, assertion},
  {G_ASSERT_SEXT,     Takes::Integers, assertion},
  {G_UADDO,           Takes::Integers, overflowing},
  {G_USUBO,           Takes::Integers, overflowing},
  {G_SADDO,           Takes::Integers, overflowing},
  {G_SSUBO,           Takes::Integers, overflowing},
  {G_UADDSAT,         Takes::Integers, saturating},
  {G_USUBSAT,         Takes::Integers, saturating},
  {G_SADDSAT,         Takes::Integers, saturating},
  {G_SSUBSAT,         Takes::Integers, saturating},
  {G_UMULO,           Takes::Integers, multiplyWithOverflow},
  {G_SMULO,           Takes::Integers, multiplyWithOverflow},
  {G_CTPOP,           Takes::Integers, countOnes},
  {G_CTLZ,            Takes::Integers, countZeros},
  {G_CTLZ_ZERO_UNDEF, Takes::Integers, countZeros},
  {G_CTTZ,            Takes::Integers, countZeros},
  {G_CTTZ_ZERO_UNDEF, Takes::Integers, countZeros},
  {G_BSWAP,           Takes::Integers, reverse},
  {G_BITREVERSE,      Takes::Integers, reverse},
};
// clang-format on

} // namespace

ArrayRef<Lowering> wavesel::integerLowerings() { return Table; }

Register wavesel::multiplyHigh(Builder &B, Register X, Register Y, bool Signed) {
  if (B.typeOf(X) == S32)
    return B.binary(Signed ? G_SMULH : G_UMULH, X, Y);
  // Schoolbook. A product of two words plus one more word cannot overflow 64 bits.
  auto [X0, X1] = B.split(X);
  auto [Y0, Y1] = B.split(Y);
  auto Widened = [&](Register W) { return B.to64(W, false); };
  auto [MidLo, MidHi] = B.split(B.wideMul(X1, Y0, Widened(B.binary(G_UMULH, X0, Y0))));
  const Register Carry = B.hi(B.wideMul(X0, Y1, Widened(MidLo)));
  Register High = B.wideMul(X1, Y1, Widened(MidHi));
  High = B.add(High, Widened(Carry));
  if (!Signed)
    return High;
  High = B.sub(High, B.bitAnd(B.signOf(X), Y));
  return B.sub(High, B.bitAnd(B.signOf(Y), X));
}
