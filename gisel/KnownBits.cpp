// The transfer functions for known bits and sign bits.
//
// The arithmetic is on plain 64-bit words: legal values are no wider, and APInt would cost more
// than the folds that ask.

#include "gisel/KnownBits.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/ConstantRange.h"

using namespace wavesel;

namespace {

Known unknown(unsigned Size) { return {0, 0, uint8_t(Size), 1}; }

Known make(unsigned Size, uint64_t Zero, uint64_t One, int SignBits = 1) {
  Zero &= lowMask(Size);
  One &= lowMask(Size);
  SignBits =
      std::max({SignBits, 1, countl_one(Zero << (64 - Size)), countl_one(One << (64 - Size))});
  return {Zero, One, uint8_t(Size), uint8_t(std::min<int>(SignBits, int(Size)))};
}

Known fitting(unsigned Size, unsigned ActiveBits) {
  return make(Size, ~lowMask(std::min(ActiveBits, Size)), 0);
}

Known either(Known A, Known B) {
  return make(A.Size, A.Zero & B.Zero, A.One & B.One, std::min(A.SignBits, B.SignBits));
}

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

Known loaded(const MachineInstr &Load, unsigned Size) {
  const MachineMemOperand &MMO = **Load.memoperands_begin();
  const unsigned Read = MMO.getSizeInBits().getValue();
  if (Load.getOpcode() == G_SEXTLOAD)
    return signExtended(unknown(Size), Read, Size);
  if (const MDNode *Ranges = MMO.getRanges())
    return fitting(Size, getConstantRangeFromMetadata(*Ranges).getActiveBits());
  return fitting(Size, Read);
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
  case G_CONSTANT: {
    const uint64_t Value = Def.getOperand(1).getCImm()->getZExtValue();
    return make(Size, ~Value, Value);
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
  case G_AMDGPU_MAD_U64_U32:
    if (Size != 64)
      break;
    return sum(product(64, zeroExtended(In(0), 32, 64), zeroExtended(In(1), 32, 64)), In(2), false);
  case G_UMULH:
    return fitting(Size, bit_width((In(0).max() * In(1).max()) >> 32));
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
    const Known A = In(0), B = In(1), Both = either(A, B);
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
  case AMDGCN(mbcnt_lo):
  case AMDGCN(mbcnt_hi):
    return fitting(Size, bit_width(In(1).max() + 32));
  case G_MERGE_VALUES: {
    if (Size != 64)
      break;
    const Known Lo = In(0), Hi = In(1);
    const MachineInstr *Sign = defOf(MRI, regAt(Def, 2), G_ASHR);
    if (Sign && regAt(*Sign, 1) == regAt(Def, 1) && constantOf(MRI, regAt(*Sign, 2)) == 31U)
      return signExtended(Lo, 32, 64);
    return make(64, (Hi.Zero << 32) | Lo.Zero, (Hi.One << 32) | Lo.One, Hi.SignBits);
  }
  case G_UNMERGE_VALUES: {
    if (MRI.getType(sourceAt(Def, 0)) != S64)
      break;
    const Known Whole = In(0);
    if (R == regAt(Def, 0))
      return make(32, Whole.Zero, Whole.One, Whole.SignBits - 32);
    return make(32, Whole.Zero >> 32, Whole.One >> 32, Whole.SignBits);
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
    break;
  }
  return unknown(Size);
}
