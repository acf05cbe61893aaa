// The transfer functions for known bits and sign bits.
//
// The arithmetic is on plain 64-bit words: legal values are no wider, and APInt would cost more
// than the folds that ask.

#include "gisel/analysis/KnownBits.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/KnownBits.h"

using namespace wavesel;
using namespace wavesel::known;

namespace {

Known inverted(Known A) { return {A.One, A.Zero, A.Size, A.SignBits}; }

Known sum(Known A, Known B, bool Carry) {
  // A carry is known where the smallest and the largest possible sums agree on it.
  const uint64_t Largest = ~A.Zero + ~B.Zero + Carry, Smallest = A.One + B.One + Carry;
  const uint64_t CarryKnown = ~(Largest ^ A.Zero ^ B.Zero) | (Smallest ^ A.One ^ B.One);
  const uint64_t Sure = (A.Zero | A.One) & (B.Zero | B.One) & CarryKnown;
  return make(A.Size, ~Largest & Sure, Smallest & Sure, std::min(A.SignBits, B.SignBits) - 1);
}

Known product(unsigned Size, Known A, Known B) {
  bool Overflows = false;
  const unsigned Active = bit_width(SaturatingMultiply(A.max(), B.max(), &Overflows));
  const unsigned Trailing = std::min(A.trailingZeros() + B.trailingZeros(), Size);
  return make(Size, ~lowMask(std::min(Active, Size)) | lowMask(Trailing), 0,
              int(Size) + 1 - int(A.signedBits() + B.signedBits()));
}

Known zeroExtended(Known A, unsigned From, unsigned Size) {
  return make(Size, A.Zero | ~lowMask(From), A.One & lowMask(From));
}

Known signExtended(Known A, unsigned From, unsigned Size) {
  return make(Size, SignExtend64(A.Zero, From), SignExtend64(A.One, From),
              int(Size) + 1 - int(std::min(From, A.signedBits())));
}

Known shifted(Op Shift, Known A, Known Amount) {
  const unsigned Size = A.Size;
  if (!Amount.isConstant()) {
    if (Shift == G_SHL)
      return make(Size, lowMask(A.trailingZeros()), 0);
    return Shift == G_LSHR || A.isNonNegative() ? fitting(Size, A.activeBits())
                                                : make(Size, 0, 0, A.SignBits);
  }
  const int N = int(Amount.One & (Size - 1));
  if (Shift == G_SHL)
    return make(Size, (A.Zero << N) | lowMask(N), A.One << N, A.SignBits - N);
  if (Shift == G_LSHR)
    return make(Size, ~(A.max() >> N), A.One >> N);
  return make(Size, SignExtend64(A.Zero, Size) >> N, SignExtend64(A.One, Size) >> N,
              A.SignBits + N);
}

Known highWord(Known A) { return make(32, A.Zero >> 32, A.One >> 32, A.SignBits); }

Known wideProduct(Known A, Known B, unsigned Bits, bool Signed) {
  const auto Extended = Signed ? signExtended : zeroExtended;
  return product(64, Extended(A, Bits, 64), Extended(B, Bits, 64));
}

Known joined(Known Hi, Known Lo) {
  return make(64, (Hi.Zero << 32) | Lo.Zero, (Hi.One << 32) | Lo.One, Hi.SignBits);
}

/// Each byte of \p Picks names a byte of \p Both, the sign of one of its 16-bit parts, or a
/// constant.
Known permuted(Known Both, uint32_t Picks) {
  auto Gather = [&](uint64_t Bits, bool OfOnes) {
    uint64_t Result = 0;
    for (unsigned At = 0; At < 32; At += 8) {
      const unsigned Pick = (Picks >> At) & 0xff;
      const bool Fills = Pick < 8    ? false
                         : Pick < 12 ? (Bits >> ((Pick - 8) * 16 + 15)) & 1
                                     : (Pick > 12) == OfOnes;
      Result |= (Pick < 8 ? (Bits >> (Pick * 8)) & 0xff : Fills * 0xffULL) << At;
    }
    return Result;
  };
  return make(32, Gather(Both.Zero, false), Gather(Both.One, true));
}

Known loaded(const MachineInstr &Load, unsigned Size) {
  const MachineMemOperand &MMO = **Load.memoperands_begin();
  const unsigned Read = MMO.getSizeInBits().getValue();
  Known Value = unknown(Read);
  if (const MDNode *Ranges = MMO.getRanges())
    if (const ConstantRange Range = getConstantRangeFromMetadata(*Ranges);
        Range.getBitWidth() == Read) {
      const KnownBits Bits = Range.toKnownBits();
      Value = make(Read, Bits.Zero.getZExtValue(), Bits.One.getZExtValue(),
                   int(Read + 1 - Range.getMinSignedBits()));
    }
  if (Read == Size)
    return Value;
  return (Load.getOpcode() == G_SEXTLOAD ? signExtended : zeroExtended)(Value, Read, Size);
}

Op opposite(Op MinMax) {
  return MinMax == G_SMIN ? G_SMAX : MinMax == G_SMAX ? G_SMIN : MinMax == G_UMIN ? G_UMAX : G_UMIN;
}

} // namespace

/// A source's facts, if they are ready. If not, it is queued and the caller's result is discarded.
Known KnownBitsCache::input(Register R) {
  if (Facts[R].Size)
    return Facts[R];
  Pending.push_back(R);
  return unknown(bitsOf(MRI.getType(R)));
}

void KnownBitsCache::compute(Register Root) {
  // An explicit stack, as chains of definitions can be as long as the function. A value counts as
  // unknown while it waits for its sources, which is what ends a cycle of phis.
  Pending.push_back(Root);
  while (!Pending.empty()) {
    const Register R = Pending.back();
    const size_t Depth = Pending.size();
    const unsigned Size = bitsOf(MRI.getType(R));
    Facts[R] = unknown(Size);
    const MachineInstr *Def = defOf(MRI, R);
    const Known Result = Def ? transfer(*Def, R, Size) : unknown(Size);
    if (Pending.size() == Depth) {
      Facts[R] = Result;
      Pending.pop_back();
    }
  }
}

Known KnownBitsCache::transfer(const MachineInstr &Def, Register R, unsigned Size) {
  const Op O = opOf(Def);
  auto In = [&](unsigned I) { return input(sourceAt(Def, I)); };
  switch (O) {
  case G_CONSTANT:
    return exactly(Size, Def.getOperand(1).getCImm()->getZExtValue());
  case COPY: {
    // regbank's copies between banks. One from a lane mask to a condition changes the meaning.
    const MachineOperand &From = Def.getOperand(1);
    if (Size > 1 && From.getReg().isVirtual() && !From.getSubReg() &&
        MRI.getType(From.getReg()) == MRI.getType(R))
      return In(0);
    break;
  }
  case G_AND:
  case G_OR:
  case G_XOR: {
    const Known A = In(0), B = In(1);
    const int Sign = std::min(A.SignBits, B.SignBits);
    if (O == G_AND)
      return make(Size, A.Zero | B.Zero, A.One & B.One, Sign);
    if (O == G_OR)
      return make(Size, A.Zero & B.Zero, A.One | B.One, Sign);
    return make(Size, (A.Zero & B.Zero) | (A.One & B.One), (A.Zero & B.One) | (A.One & B.Zero),
                Sign);
  }
  case G_ADD:
    return sum(In(0), In(1), false);
  case G_SUB:
    return sum(In(0), inverted(In(1)), true);
  case G_MUL:
    return product(Size, In(0), In(1));
  case AMDGCN(mul_u24):
    return product(Size, zeroExtended(In(0), 24, 32), zeroExtended(In(1), 24, 32));
  case AMDGCN(mul_i24):
    return product(Size, signExtended(In(0), 24, 32), signExtended(In(1), 24, 32));
  case AMDGCN(mulhi_u24):
  case AMDGCN(mulhi_i24):
    return highWord(wideProduct(In(0), In(1), 24, O == AMDGCN(mulhi_i24)));
  case G_UMULH:
  case G_SMULH:
    return highWord(wideProduct(In(0), In(1), 32, O == G_SMULH));
  case G_AMDGPU_MAD_U64_U32:
  case G_AMDGPU_MAD_I64_I32:
    if (Size != 64)
      break;
    return sum(wideProduct(In(0), In(1), 32, O == G_AMDGPU_MAD_I64_I32), In(2), false);
  case G_ABS:
    return fitting(Size, In(0).signedBits());
  case AMDGCN(ubfe):
    return fitting(32, std::min<unsigned>(In(0).activeBits(), In(2).max() & 31));
  case AMDGCN(sbfe):
    return make(32, 0, 0, 33 - int(In(2).max() & 31));
  case AMDGCN(perm):
    if (const std::optional<uint64_t> Picks = constantOf(MRI, sourceAt(Def, 2)))
      return permuted(joined(In(0), In(1)), *Picks);
    break;
  case G_FSHR:
    if (const std::optional<uint64_t> Amount = constantOf(MRI, sourceAt(Def, 2))) {
      const Known Both = joined(In(0), In(1));
      return make(32, Both.Zero >> (*Amount & 31), Both.One >> (*Amount & 31));
    }
    break;
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return shifted(O, In(0), In(1));
  case G_SEXT_INREG:
  case G_ASSERT_SEXT:
    return signExtended(In(0), Def.getOperand(2).getImm(), Size);
  case G_ASSERT_ZEXT:
    return zeroExtended(In(0), Def.getOperand(2).getImm(), Size);
  case G_SELECT:
    return either(In(1), In(2));
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX: {
    const Known A = In(0), B = In(1);
    Known Both = either(A, B);
    // A clamp, which becomes med3, lies between its bounds, so it has as many sign bits. Unsigned
    // bounds of different signs would enclose the ends of the signed range.
    if (const MachineInstr *Inner = defOf(MRI, sourceAt(Def, 0), opposite(O))) {
      const Known Bounds = either(input(sourceAt(*Inner, 1)), B);
      if (Bounds.isNonNegative())
        Both = zeroExtended(Both, Bounds.activeBits(), Size);
      else if (O == G_SMIN || O == G_SMAX)
        Both.SignBits = std::max(Both.SignBits, Bounds.SignBits);
    }
    unsigned Active = Size;
    if (O == G_UMIN || (O == G_SMIN && Both.isNonNegative()))
      Active = std::min(A.activeBits(), B.activeBits());
    else if (O == G_SMAX && (A.isNonNegative() || B.isNonNegative()))
      Active = Size - Both.SignBits;
    return Active < Size ? zeroExtended(Both, Active, Size) : Both;
  }
  case G_FRAME_INDEX: {
    // No GPU gives a lane more than 2^26 bytes of scratch.
    const Align A = Def.getMF()->getFrameInfo().getObjectAlign(Def.getOperand(1).getIndex());
    return make(Size, ~lowMask(26) | (A.value() - 1), 0);
  }
  case G_CTPOP:
    return fitting(Size, bit_width(bitsOf(MRI.getType(regAt(Def, 1)))));
  case G_MERGE_VALUES: {
    if (Size != 64)
      break;
    const Known Lo = In(0), Hi = In(1);
    const MachineInstr *Sign = defOf(MRI, regAt(Def, 2), G_ASHR);
    if (Sign && regAt(*Sign, 1) == regAt(Def, 1) && constantOf(MRI, regAt(*Sign, 2)) == 31U)
      return signExtended(Lo, 32, 64);
    return joined(Hi, Lo);
  }
  case G_UNMERGE_VALUES: {
    if (MRI.getType(sourceAt(Def, 0)) != S64)
      break;
    const Known Whole = In(0);
    if (R == regAt(Def, 0))
      return make(32, Whole.Zero, Whole.One, Whole.SignBits - 32);
    return highWord(Whole);
  }
  case G_ZEXTLOAD:
  case G_SEXTLOAD:
  case G_LOAD:
    return loaded(Def, Size);
  case G_PHI: {
    // The legalizer leaves a loop's phi without inputs until it has seen them all.
    if (Def.getNumOperands() < 3)
      break;
    Known All = input(regAt(Def, 1));
    for (unsigned I = 3; I < Def.getNumOperands(); I += 2)
      All = either(All, input(regAt(Def, I)));
    return All;
  }
  default:
    if (isIntrinsic(Def) && Size > 1)
      return acrossLanes(Def, Size);
    break;
  }
  return unknown(Size);
}
