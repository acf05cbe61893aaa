// Integer division, which the hardware lacks: by a constant's magic number, or by a reciprocal
// that starts as a float estimate.

#include "legalizer/arithmetic/Lowering.h"

#include "llvm/Support/DivisionByConstantInfo.h"

using namespace wavesel;

namespace {

Register quotientByConstant(Builder &B, Register X, uint64_t Divisor) {
  const unsigned Size = B.sizeOf(X), Active = B.Facts[X].activeBits();
  if (isPowerOf2_64(Divisor))
    return B.lshr(X, Log2_64(Divisor));
  if (Divisor > B.Facts[X].max())
    return B.constant(B.typeOf(X), 0);
  const auto Magic = UnsignedDivisionByConstantInfo::get(APInt(Size, Divisor), Size - Active);
  const Register Factor = B.constant(B.typeOf(X), Magic.Magic.getZExtValue());
  Register Q = multiplyHigh(B, B.lshr(X, Magic.PreShift), Factor, false);
  if (Magic.IsAdd)
    Q = B.add(B.lshr(B.sub(X, Q), 1), Q);
  return B.lshr(Q, Magic.PostShift);
}

Register signedQuotientByConstant(Builder &B, Register X, const APInt &Divisor) {
  const unsigned Size = B.sizeOf(X);
  if (Divisor.abs().isPowerOf2()) {
    // A shift rounds down, so a negative dividend is raised first.
    const unsigned N = Divisor.countr_zero();
    const Register Q = N ? B.ashr(B.add(X, B.lshr(B.signOf(X), Size - N)), N) : X;
    return Divisor.isNegative() ? B.neg(Q) : Q;
  }
  const auto Magic = SignedDivisionByConstantInfo::get(Divisor);
  Register Q = multiplyHigh(B, X, B.constant(B.typeOf(X), Magic.Magic.getZExtValue()), true);
  if (Divisor.isNegative() != Magic.Magic.isNegative())
    Q = Divisor.isNegative() ? B.sub(Q, X) : B.add(Q, X);
  Q = B.ashr(Q, Magic.ShiftAmount);
  return B.add(Q, B.lshr(Q, Size - 1));
}

/// An estimate of 2^Size / Y. The scale is a few float ulps short, so that it is never too large.
Register estimateReciprocal(Builder &B, Register Y) {
  auto ToFloat = [&](Register W) { return B.convert(G_UITOFP, S32, W); };
  auto ToWord = [&](Register F) { return B.convert(G_FPTOUI_SAT, S32, F); };
  if (B.typeOf(Y) == S32)
    return ToWord(B.fmul(B.op(G_AMDGPU_RCP_IFLAG, ToFloat(Y)), 0x1.fffffcp31));
  auto [Lo, Hi] = B.split(Y);
  Lo = ToFloat(Lo);
  Hi = ToFloat(Hi);
  const Register Whole = B.fma(Hi, B.real(S32, 0x1p32), Lo);
  const Register Scaled = B.fmul(B.op(G_AMDGPU_RCP_IFLAG, Whole), 0x1.fffff8p63);
  const Register Upper = B.op(G_INTRINSIC_TRUNC, B.fmul(Scaled, 0x1p-32));
  const Register Lower = ToWord(B.fma(Upper, B.real(S32, -0x1p32), Scaled));
  return B.merge(Lower, ToWord(Upper));
}

RegisterPair divideSigned(Builder &B, Register X, Register Y) {
  if (B.Facts[X].isNonNegative() && B.Facts[Y].isNonNegative())
    return divideUnsigned(B, X, Y);
  if (std::optional<uint64_t> Divisor = B.valueOf(Y); Divisor && *Divisor) {
    const Register Q = signedQuotientByConstant(B, X, APInt(B.sizeOf(X), *Divisor));
    return {Q, B.sub(X, B.mul(Q, Y))};
  }
  // Not 32 bits: the most negative word divided by -1 does not fit one.
  if (B.typeOf(X) == S64 && B.Facts[X].signedBits() < 32 && B.Facts[Y].signedBits() <= 32) {
    const Register Lo = B.lo(X);
    auto [Q, R] = divideSigned(B, Lo, B.lo(Y));
    return {B.to64(Q, true), B.to64(R, true)};
  }
  auto WithSign = [&](Register V, Register Sign) { return B.sub(B.bitXor(V, Sign), Sign); };
  const Register XSign = B.signOf(X), YSign = B.signOf(Y), Dividend = WithSign(X, XSign);
  auto [Q, R] = divideUnsigned(B, Dividend, WithSign(Y, YSign));
  return {WithSign(Q, B.bitXor(XSign, YSign)), WithSign(R, XSign)};
}

/// Builds both results; the sweep removes the one that is not wanted.
Register divide(Builder &B, Element &E) {
  const bool Signed = E.Opcode == G_SDIV || E.Opcode == G_SREM;
  const Register X = E.clean(B, 0, Signed), Y = E.clean(B, 1, Signed);
  auto [Q, R] = Signed ? divideSigned(B, X, Y) : divideUnsigned(B, X, Y);
  return E.Opcode == G_SDIV || E.Opcode == G_UDIV ? Q : R;
}

constexpr Lowering Table[] = {
    {G_SDIV, Takes::Integers, divide},
    {G_UDIV, Takes::Integers, divide},
    {G_SREM, Takes::Integers, divide},
    {G_UREM, Takes::Integers, divide},
};

} // namespace

ArrayRef<Lowering> wavesel::divisionLowerings() { return Table; }

RegisterPair wavesel::divideUnsigned(Builder &B, Register X, Register Y) {
  const bool Is64 = B.typeOf(X) == S64;
  if (Is64 && B.Facts[X].activeBits() <= 32 && B.Facts[Y].activeBits() <= 32) {
    const Register Lo = B.lo(X);
    auto [Q, R] = divideUnsigned(B, Lo, B.lo(Y));
    return {B.to64(Q, false), B.to64(R, false)};
  }
  if (std::optional<uint64_t> Divisor = B.valueOf(Y); Divisor && *Divisor) {
    const Register Q = quotientByConstant(B, X, *Divisor);
    return {Q, isPowerOf2_64(*Divisor) ? B.bitAnd(X, *Divisor - 1) : B.sub(X, B.mul(Q, Y))};
  }

  // Each Newton step doubles the estimate's 22 good bits. The quotient is then at most two short.
  Register Inverse = estimateReciprocal(B, Y);
  const Register MinusY = B.neg(Y);
  for (int Step = Is64 ? 2 : 1; Step; --Step)
    Inverse = B.add(Inverse, multiplyHigh(B, Inverse, B.mul(MinusY, Inverse), false));
  Register Q = multiplyHigh(B, X, Inverse, false), R = B.sub(X, B.mul(Q, Y));
  for (int Step = 2; Step; --Step) {
    const Register Short = B.compare(CmpInst::ICMP_UGE, R, Y);
    Q = B.select(Short, B.add(Q, 1), Q);
    R = B.select(Short, B.sub(R, Y), R);
  }
  return {Q, R};
}
