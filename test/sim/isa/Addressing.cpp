// Address arithmetic, apertures and buffer range checks.

#include "test/sim/isa/Addressing.h"

#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace wavesel::sim {

/// A range check passes or fails each dword by itself.
static unsigned bytesInRange(const Location &Where, unsigned Size) {
  return Size <= Where.InRange ? Size : alignDown(Where.InRange, 4);
}

void Location::load(Wave &W, unsigned Lane, void *Bytes, unsigned Size) const {
  unsigned Valid = bytesInRange(*this, Size);
  if (Valid < Size)
    std::memset(Bytes, 0, Size);
  if (Valid)
    W.load(In, Address, Lane, Bytes, Valid);
}

void Location::store(Wave &W, unsigned Lane, const void *Bytes, unsigned Size) const {
  if (unsigned Valid = bytesInRange(*this, Size))
    W.store(In, Address, Lane, Bytes, Valid);
}

BufferDescriptor::BufferDescriptor(const Wave &W, unsigned First)
    : Base(W.scalar(First, 64) & maskTrailingOnes<U64>(48)),
      Stride(W.Scalars[First + 1] >> 16 & 0x3fff), Records(W.Scalars[First + 2]),
      Swizzled(W.Scalars[First + 1] >> 31), AddsLaneId(W.Scalars[First + 3] >> 23 & 1),
      RangeCheck(W.Scalars[First + 3] >> 28 & 3) {}

void ignoreCachePolicy(Syntax &S) {
  for (StringRef Name : {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "nv", "th", "scope"})
    S.take(Name);
}

Addressing::Addressing(Family Kind, Syntax &S, size_t Position)
    : Kind(Kind), Offset(S.number("offset").value_or(0)) {
  size_t Last = S.operands().size() - 1;
  unsigned VectorWords = 1;
  if (Kind == Family::Buffer) {
    Scalar = S.scalarRegister(Last - 1, 4);
    BufferOffset = ScalarSource(S, Last);
    HasIndex = S.flag("idxen");
    HasOffset = S.flag("offen");
    VectorWords = HasIndex + HasOffset;
  } else if ((Kind == Family::Global || Kind == Family::Scratch) &&
             S.operand(Last).Kind != Operand::Off) {
    Scalar = S.scalarRegister(Last);
  } else if (Kind == Family::Global || Kind == Family::Flat) {
    VectorWords = 2;
  }
  if (S.operand(Position).Kind != Operand::Off)
    Vector = S.vectorRegister(Position, VectorWords);
  ignoreCachePolicy(S);
}

static Location inScratch(Wave &W, U64 Offset) {
  if (W.scalar(reg::FlatScratch, 64) != ScratchAddress)
    W.fault("the flat scratch base was not set up");
  return {Space::Private, Offset};
}

/// The register alone picks the aperture, before the offset is added.
Location Addressing::locateFlat(Wave &W, U64 Pointer) const {
  U64 Within = Lo_32(Pointer) + Offset;
  if (Hi_32(Pointer) == SharedAperture)
    return {Space::Shared, Within};
  if (Hi_32(Pointer) == PrivateAperture)
    return inScratch(W, Within);
  return {Space::Global, Pointer + Offset};
}

Location Addressing::locateScratch(Wave &W, U32 LaneOffset) const {
  U64 Sum = U64{LaneOffset} + (Scalar ? W.Scalars[*Scalar] : 0) + Offset;
  return inScratch(W, W.Target->has(SignedScratchBase) ? Lo_32(Sum) : Sum);
}

static U64 bytesInRange(const BufferDescriptor &Buffer, unsigned Check, U64 Index, U64 Offset) {
  auto Below = [&](U64 End) { return End - std::min(End, Offset); };
  switch (Check) {
  case 0:
    return Index < Buffer.Records ? Below(Buffer.Stride) : 0;
  case 1:
    return Index < Buffer.Records ? UINT64_MAX : 0;
  case 2:
    return Buffer.Records ? UINT64_MAX : 0;
  default:
    return Below(Buffer.Records);
  }
}

Location Addressing::locateInBuffer(Wave &W, unsigned Lane) const {
  BufferDescriptor Buffer(W, Scalar.value_or(0));
  unsigned First = Vector.value_or(0);
  U64 Index = HasIndex ? W.Vectors[First][Lane] : 0;
  U32 Within = (HasOffset ? W.Vectors[First + HasIndex][Lane] : 0) + Offset;
  U64 Base = Buffer.Base + BufferOffset.read(W);
  // Scratch interleaves the lanes' dwords, so its scalar offset counts bytes of the whole wave.
  if (Buffer.Swizzled && Buffer.AddsLaneId && !HasIndex)
    return {Space::Private, (Base - ScratchAddress) / W.Lanes + Within};
  if (Buffer.Swizzled || Buffer.AddsLaneId)
    W.fault("unsupported swizzled buffer");

  unsigned Check = W.Target->has(SelectableRangeCheck) ? Buffer.RangeCheck
                   : HasIndex && Buffer.Stride         ? 1
                                                       : 3;
  return {Space::Global, Base + Index * Buffer.Stride + Within,
          bytesInRange(Buffer, Check, Index, Within)};
}

Location Addressing::locate(Wave &W, unsigned Lane) const {
  auto Register = [&](unsigned Bits) { return Vector ? W.vector(*Vector, Bits, Lane) : 0; };
  switch (Kind) {
  case Family::Flat:
    return locateFlat(W, Register(64));
  case Family::Global:
    return {Space::Global, (Scalar ? W.scalar(*Scalar, 64) + Register(32) : Register(64)) + Offset};
  case Family::Scratch:
    return locateScratch(W, Register(32));
  case Family::Buffer:
    return locateInBuffer(W, Lane);
  case Family::Lds:
    return {Space::Shared, Lo_32(Register(32) + Offset)};
  }
  llvm_unreachable("every family is handled");
}

} // namespace wavesel::sim
