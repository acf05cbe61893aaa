// Identities, constant folding, and the 64-bit operations that are cheaper in halves.
//
// No rule here looks at how many users a value has: those counts are exact only in the selector.

#include "legalizer/core/Builder.h"

#include "llvm/IR/Instructions.h"

using namespace wavesel;

namespace {

using Constant = std::optional<uint64_t>;

struct Simplifier {
  Builder &B;
  Expr &E;
  Register X = E.Src[0], Y = E.Src[1];
  unsigned Size = bitsOf(E.Ty);
  uint64_t Ones = lowMask(std::min(Size, 64U));
  Constant C = std::nullopt; ///< Y's value.

  Register constant(uint64_t Value) const { return B.constant(E.Ty, Value); }

  /// Matches X against `O(Inner, Value)`.
  bool isOver(Op O, Register &Inner, uint64_t &Value) const {
    const MachineInstr *Def = B.match(X, O);
    const Constant Second = Def ? B.valueOf(regAt(*Def, 2)) : std::nullopt;
    if (Second) {
      Inner = regAt(*Def, 1);
      Value = *Second;
    }
    return Second.has_value();
  }

  uint64_t fold(uint64_t L, uint64_t R) const {
    const int64_t SL = SignExtend64(L, Size), SR = SignExtend64(R, Size);
    const unsigned N = R & (Size - 1);
    // clang-format off
    switch (E.Operation) {
    case G_ADD:   return L + R;
    case G_SUB:   return L - R;
    case G_MUL:   return L * R;
    case G_AND:   return L & R;
    case G_OR:    return L | R;
    case G_XOR:   return L ^ R;
    case G_SHL:   return L << N;
    case G_LSHR:  return L >> N;
    case G_ASHR:  return SL >> N;
    case G_SMIN:  return std::min(SL, SR);
    case G_SMAX:  return std::max(SL, SR);
    case G_UMIN:  return std::min(L, R);
    case G_UMAX:  return std::max(L, R);
    case G_UMULH: return (L * R) >> 32;
    default:      return (SL * SR) >> 32;
    }
    // clang-format on
  }

  Register binary(Register (Simplifier::*Rules)()) {
    Constant First = B.valueOf(X);
    C = B.valueOf(Y);
    if (First && C)
      return constant(fold(*First, *C));
    if (First && B.G.TII.get(E.Operation).isCommutable()) {
      std::swap(E.Src[0], E.Src[1]);
      std::swap(X, Y);
      C = First;
      // That flag speaks of the first source, the pointer.
      E.Flags &= ~MachineInstr::InBounds;
    }
    return (this->*Rules)();
  }

  Register inHalves() const {
    auto [XLo, XHi] = B.split(X);
    auto [YLo, YHi] = B.split(Y);
    const Register Lo = B.binary(E.Operation, XLo, YLo, E.Flags);
    return B.merge(Lo, B.binary(E.Operation, XHi, YHi, E.Flags));
  }

  Register add() {
    if (C == 0U)
      return X;
    Register Inner;
    if (uint64_t Earlier = 0; C && isOver(G_ADD, Inner, Earlier)) {
      // CodeGenPrepare splits a large offset on purpose, so that the rest fits an instruction.
      // That leaves chains of any length, which a large step must not follow.
      const MachineInstr *Third = B.match(Inner, G_ADD);
      if (isInt<12>(SignExtend64(Earlier, Size)) ||
          (!isInt<13>(SignExtend64(*C, Size)) && !(Third && B.valueOf(regAt(*Third, 2))))) {
        constexpr uint32_t Kept = MachineInstr::NoUWrap | MachineInstr::InBounds;
        return B.binary(G_ADD, Inner, Earlier + *C, E.Flags & defOf(B.MRI, X)->getFlags() & Kept);
      }
    }
    if (Size == 64 && B.isSplit(X) && B.isSplit(Y) &&
        isUInt<32>(SaturatingAdd(B.Facts[B.lo(X)].max(), B.Facts[B.lo(Y)].max()))) {
      E.Flags = 0;
      return inHalves();
    }
    return {};
  }

  Register sub() {
    if (X == Y)
      return constant(0);
    // A step of a remainder, as in selectOfCompared.
    const MachineInstr *Choice = Size == 32 ? B.match(Y, G_SELECT) : nullptr;
    if (const MachineInstr *Test = Choice ? B.match(regAt(*Choice, 1), G_ICMP) : nullptr) {
      const bool IsLess = predicateOf(*Test) == CmpInst::ICMP_ULT;
      const Register Divisor = regAt(*Test, 3);
      if ((IsLess || predicateOf(*Test) == CmpInst::ICMP_UGE) && regAt(*Test, 2) == X &&
          regAt(*Choice, 2 + IsLess) == Divisor && B.valueOf(regAt(*Choice, 3 - IsLess)) == 0U)
        return B.binary(G_UMIN, X, B.sub(X, Divisor));
    }
    return C ? B.add(X, -*C) : Register();
  }

  Register mul() {
    if (C == 0U)
      return Y;
    if (C == Ones)
      return B.neg(X);
    if (C && isPowerOf2_64(*C))
      return B.shift(G_SHL, X, Log2_64(*C), E.Flags & MachineInstr::NoUWrap);
    if (Size == 32)
      return {};
    auto [XLo, XHi] = B.split(X);
    auto [YLo, YHi] = B.split(Y);
    const Known KX = B.Facts[X], KY = B.Facts[Y];
    if (KX.activeBits() + KY.activeBits() <= 32)
      return B.to64(B.mul(XLo, YLo), false);
    if (KX.activeBits() <= 32 && KY.activeBits() <= 32)
      return B.wideMul(XLo, YLo, 0);
    if (KX.signedBits() <= 32 && KY.signedBits() <= 32)
      return B.wideMul(XLo, YLo, 0, G_AMDGPU_MAD_I64_I32);
    auto [Lo, Hi] = B.split(B.wideMul(XLo, YLo, 0));
    Hi = B.add(Hi, B.mul(XLo, YHi));
    return B.merge(Lo, B.add(Hi, B.mul(XHi, YLo)));
  }

  Register mulHigh() { return C == 0U ? Y : Register(); }

  Register logic() {
    const Op O = E.Operation;
    if (X == Y)
      return O == G_XOR ? constant(0) : X;
    if (C == (O == G_AND ? Ones : 0))
      return X;
    if (O != G_XOR && C == (O == G_AND ? 0 : Ones))
      return Y;
    Register Inner;
    if (uint64_t Earlier = 0; C && isOver(O, Inner, Earlier))
      return B.binary(O, Inner, fold(Earlier, *C));
    if (O == G_AND && C && Size > 1) {
      const Known K = B.Facts[X];
      if (!(K.max() & ~*C))
        return X;
      if ((K.max() & *C) == (K.One & *C))
        return constant(K.One & *C);
    }
    return Size == 64 && (B.isSplit(X) || (B.isSplit(Y) && C != Ones)) ? inHalves() : Register();
  }

  Register shift() {
    if (B.valueOf(X) == 0U)
      return X;
    if (!C)
      return {};
    const Op O = E.Operation;
    const unsigned N = *C & (Size - 1);
    if (N == 0)
      return X;
    Register Inner;
    uint64_t Earlier = 0;
    if (isOver(O, Inner, Earlier) && Earlier < Size) {
      if (Earlier + N < Size)
        return B.shift(O, Inner, Earlier + N);
      return O == G_ASHR ? B.signOf(Inner) : constant(0);
    }
    if (O != G_SHL && isOver(G_SHL, Inner, Earlier) && Earlier == N)
      return B.extend(Inner, Size - N, O == G_ASHR);
    if (O == G_SHL && Size == 32 && isOver(G_LSHR, Inner, Earlier) && Earlier == N)
      return B.bitAnd(Inner, Ones << N & Ones);
    if (O == G_SHL && isOver(G_AND, Inner, Earlier) && !(~Earlier & (Ones >> N)))
      return B.shl(Inner, N);
    return Size == 64 ? shift64(N) : Register();
  }

  Register shift64(unsigned N) const {
    if (E.Operation == G_SHL) {
      if (N >= 32)
        return B.merge(B.word(0), B.shl(B.lo(X), N - 32));
      if (B.Facts[X].activeBits() + N <= 32)
        return B.to64(B.shl(B.lo(X), N), false);
      return {};
    }
    const bool Signed = E.Operation == G_ASHR;
    if (N >= 32) {
      const Register Hi = B.hi(X);
      const Register Lo = B.shift(E.Operation, Hi, N - 32);
      return Signed ? B.to64(Lo, true) : B.merge(Lo, B.word(0));
    }
    if ((Signed ? B.Facts[X].signedBits() : B.Facts[X].activeBits()) <= 32)
      return B.to64(B.shift(E.Operation, B.lo(X), N), Signed);
    return {};
  }

  Register minMax() {
    if (X == Y)
      return X;
    if (Size == 64)
      return B.select(B.compare(minMaxPredicate(), X, Y), X, Y);
    if (!C)
      return {};
    // With X in [One, max] as a signed number too, a bound outside that range decides.
    const Known K = B.Facts[X];
    if (K.isNonNegative() && fold(K.One, *C) == K.One && fold(K.max(), *C) == K.max())
      return X;
    return {};
  }

  CmpInst::Predicate minMaxPredicate() const {
    const Op O = E.Operation;
    return O == G_SMIN   ? CmpInst::ICMP_SLT
           : O == G_SMAX ? CmpInst::ICMP_SGT
           : O == G_UMIN ? CmpInst::ICMP_ULT
                         : CmpInst::ICMP_UGT;
  }

  Register compare() {
    auto P = CmpInst::Predicate(E.Imm.value_or(0));
    if (P == CmpInst::FCMP_TRUE || P == CmpInst::FCMP_FALSE)
      return B.boolean(P == CmpInst::FCMP_TRUE);
    if (B.valueOf(X) && !B.valueOf(Y))
      return B.compare(CmpInst::getSwappedPredicate(P), Y, X, E.Flags);
    if (E.Operation == G_FCMP)
      return {};
    if (X == Y)
      return B.boolean(CmpInst::isTrueWhenEqual(P));
    const unsigned Bits = B.sizeOf(X);
    C = B.valueOf(Y);
    auto Holds = [&](uint64_t L) {
      return ICmpInst::compare(APInt(Bits, L), APInt(Bits, C.value_or(0)), P);
    };
    if (Constant First = B.valueOf(X))
      return B.boolean(Holds(*First));
    if (const MachineInstr *Choice = B.match(X, G_SELECT); Choice && C)
      if (Constant T = B.valueOf(regAt(*Choice, 2)), F = B.valueOf(regAt(*Choice, 3)); T && F)
        return B.select(regAt(*Choice, 1), B.boolean(Holds(*T)), B.boolean(Holds(*F)));
    if (Bits == 64) {
      const Known KX = B.Facts[X], KY = B.Facts[Y];
      const bool Unsigned = KX.activeBits() <= 32 && KY.activeBits() <= 32;
      if (Unsigned || (KX.signedBits() <= 32 && KY.signedBits() <= 32)) {
        const Register Lo = B.lo(X);
        return B.compare(Unsigned ? ICmpInst::getUnsignedPredicate(P) : P, Lo, B.lo(Y));
      }
      if ((P == CmpInst::ICMP_SLT && C == 0U) || (P == CmpInst::ICMP_SGT && C == ~0ULL))
        return B.compare(P, B.hi(X), B.hi(Y));
    }
    return {};
  }

  /// `ffbl(Word)`, alone or with more bits set; either is -1 for zero.
  bool isLowestBitOf(Register R, Register Word) const {
    const MachineInstr *Or = B.match(R, G_OR);
    const MachineInstr *Search = B.match(Or ? regAt(*Or, 1) : R, G_AMDGPU_FFBL_B32);
    return Search && regAt(*Search, 1) == Word;
  }

  /// A select between values made from the ones that its condition compares.
  Register selectOfCompared() const {
    const MachineInstr *Test = B.match(X, G_ICMP);
    if (!Test)
      return {};
    CmpInst::Predicate P = predicateOf(*Test);
    const Register L = regAt(*Test, 2), R = regAt(*Test, 3);
    Register True = Y, False = E.Src[2];
    if (P == CmpInst::ICMP_NE || P == CmpInst::ICMP_ULT) {
      P = CmpInst::getInversePredicate(P);
      std::swap(True, False);
    }
    // A step of a remainder: the difference is the larger only if it has wrapped.
    if (const MachineInstr *Less = P == CmpInst::ICMP_UGE ? B.match(True, G_SUB) : nullptr)
      if (False == L && regAt(*Less, 1) == L && regAt(*Less, 2) == R)
        return B.binary(G_UMIN, L, B.sub(L, R));
    if (P != CmpInst::ICMP_EQ || B.valueOf(R) != 0U || !isLowestBitOf(False, L))
      return {};
    if (B.valueOf(True) == Ones)
      return False;
    // The search goes on in the next word.
    if (B.sizeOf(L) == 32 && B.match(False, G_AMDGPU_FFBL_B32) && B.Facts[True].One >= 32)
      return B.binary(G_UMIN, False, True);
    return {};
  }

  Register select() {
    const Register Cond = X, True = Y, False = E.Src[2];
    if (Constant Fixed = B.valueOf(Cond))
      return *Fixed ? True : False;
    if (True == False || isUndef(B.MRI, False))
      return True;
    if (isUndef(B.MRI, True))
      return False;
    Register Inner;
    if (uint64_t One = 0; isOver(G_XOR, Inner, One))
      return B.select(Inner, False, True);
    if (Size == 1) {
      if (Constant T = B.valueOf(True))
        return *T ? B.bitOr(Cond, False) : B.bitAnd(B.bitNot(Cond), False);
      if (Constant F = B.valueOf(False))
        return *F ? B.bitOr(B.bitNot(Cond), True) : B.bitAnd(Cond, True);
      const Register Taken = B.bitAnd(Cond, True);
      return B.bitOr(Taken, B.bitAnd(B.bitNot(Cond), False));
    }
    if (const Register Simpler = Size == 32 ? selectOfCompared() : Register())
      return Simpler;
    // A bit that was tested only to be made a word again.
    if (const MachineInstr *Test = B.valueOf(True) == 1U ? B.match(Cond, G_ICMP) : nullptr;
        Test && B.valueOf(False) == 0U && Test->getOperand(1).getPredicate() == CmpInst::ICMP_NE &&
        B.valueOf(regAt(*Test, 3)) == 0U && B.typeOf(regAt(*Test, 2)) == E.Ty &&
        B.Facts[regAt(*Test, 2)].activeBits() <= 1)
      return regAt(*Test, 2);
    if (Size == 64 && B.isSplit(True) && B.isSplit(False)) {
      auto [TrueLo, TrueHi] = B.split(True);
      auto [FalseLo, FalseHi] = B.split(False);
      const Register Lo = B.select(Cond, TrueLo, FalseLo);
      return B.merge(Lo, B.select(Cond, TrueHi, FalseHi));
    }
    return {};
  }

  Register funnel() {
    C = B.valueOf(E.Src[2]);
    if (!C)
      return {};
    const unsigned N = *C & 31;
    if (N == 0 || (X == Y && B.Facts[X].SignBits == 32))
      return Y;
    if (B.valueOf(X) == 0U || B.valueOf(Y) == 0U || (B.valueOf(X) && B.valueOf(Y))) {
      const Register Upper = B.shl(X, 32 - N);
      return B.bitOr(Upper, B.lshr(Y, N));
    }
    return {};
  }

  Register merge() {
    if (Constant Lo = B.valueOf(X), Hi = B.valueOf(Y); Lo && Hi && E.Ty == S64)
      return constant(*Hi << 32 | *Lo);
    if (isUndef(B.MRI, X) && isUndef(B.MRI, Y))
      return B.undef(E.Ty);
    const MachineInstr *Split = B.match(X, G_UNMERGE_VALUES);
    if (Split && regAt(*Split, 0) == X && regAt(*Split, 1) == Y &&
        B.typeOf(regAt(*Split, 2)) == E.Ty)
      return regAt(*Split, 2);
    return {};
  }

  /// A change of type that \p Inverse undoes.
  Register retype(Op Inverse) const {
    if (Constant Value = B.valueOf(X); Value && E.Ty.isScalar())
      return constant(*Value);
    if (isUndef(B.MRI, X))
      return B.undef(E.Ty);
    const MachineInstr *Def = B.match(X, Inverse);
    return Def && B.typeOf(regAt(*Def, 1)) == E.Ty ? regAt(*Def, 1) : Register();
  }

  Register sign() const {
    const uint64_t SignBit = 1ULL << (Size - 1);
    if (Constant Value = B.valueOf(X))
      return constant(E.Operation == G_FNEG ? *Value ^ SignBit : *Value & ~SignBit);
    if (const MachineInstr *Negated = B.match(X, G_FNEG))
      return E.Operation == G_FNEG ? regAt(*Negated, 1) : B.fabs(regAt(*Negated, 1));
    return E.Operation == G_FABS && B.match(X, G_FABS) ? X : Register();
  }

  /// Left to LLVM, a constant that came to light in an `or` would be folded wrongly.
  Register signsOfHalves() const {
    constexpr uint64_t Signs = 0x8000'8000;
    const MachineInstr *Cast = B.match(X, G_BITCAST);
    const Constant Value = Cast ? B.valueOf(regAt(*Cast, 1)) : std::nullopt;
    if (!Value)
      return {};
    return B.cast(V2S16, B.word(E.Operation == G_FNEG ? *Value ^ Signs : *Value & ~Signs));
  }

  Register fsub() const {
    if (const Register Folded = foldFloats(B, E))
      return Folded;
    if (B.has(G_FSUB, E.Ty))
      return {};
    const Register Negated =
        E.Ty == V2S32 ? B.tuple({B.fneg(B.split(Y).first), B.fneg(B.hi(Y))}) : B.fneg(Y);
    return B.build({G_FADD, E.Ty, {X, Negated}, E.Flags});
  }

  Register run() {
    const Op O = E.Operation;
    if (E.Ty == V2S16 && (O == G_FNEG || O == G_FABS))
      return signsOfHalves();
    if (E.Ty.isVector() && O != G_BUILD_VECTOR && O != G_BITCAST && O != G_FSUB)
      return {};
    // clang-format off
    switch (O) {
    case G_ADD:                                         return binary(&Simplifier::add);
    case G_SUB:                                         return binary(&Simplifier::sub);
    case G_MUL:                                         return binary(&Simplifier::mul);
    case G_UMULH: case G_SMULH:                         return binary(&Simplifier::mulHigh);
    case G_AND: case G_OR: case G_XOR:                  return binary(&Simplifier::logic);
    case G_SHL: case G_LSHR: case G_ASHR:               return binary(&Simplifier::shift);
    case G_SMIN: case G_SMAX: case G_UMIN: case G_UMAX: return binary(&Simplifier::minMax);
    case G_ICMP: case G_FCMP:                           return compare();
    case G_SELECT:                                      return select();
    case G_FSHR:                                        return funnel();
    case G_MERGE_VALUES: case G_BUILD_VECTOR:           return merge();
    case G_TRUNC:                                       return retype(G_ANYEXT);
    case G_ANYEXT:                                      return retype(G_TRUNC);
    case G_BITCAST:                                     return retype(G_BITCAST);
    case G_FNEG: case G_FABS:                           return sign();
    case G_FSUB:                                        return fsub();
    case G_FADD: case G_FMUL: case G_FMA: case G_FLDEXP: case G_FCANONICALIZE:
    case G_FMINNUM_IEEE: case G_FMAXNUM_IEEE: case G_FPEXT: case G_FPTRUNC:
    case G_SITOFP: case G_UITOFP: case G_FPTOSI_SAT: case G_FPTOUI_SAT:
    case G_FFLOOR: case G_FCEIL: case G_INTRINSIC_TRUNC: case G_INTRINSIC_ROUNDEVEN:
    case AMDGCN(rcp): case G_AMDGPU_RCP_IFLAG: case AMDGCN(frexp_mant): case AMDGCN(frexp_exp):
                                                        return foldFloats(B, E);
    // clang-format on
    case G_SEXT_INREG:
      C = B.valueOf(X);
      return C ? constant(SignExtend64(*C, E.Imm.value_or(Size))) : Register();
    default:
      return {};
    }
  }
};

} // namespace

Register wavesel::simplify(Builder &B, Expr &E) { return Simplifier{B, E}.run(); }
