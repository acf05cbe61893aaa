// Finds the buffer or the seeded page behind a global address.

#include "sim/machine/Memory.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cstring>
#include <numeric>

using namespace llvm;

namespace wavesel::sim {

constexpr uint64_t BufferAlignment = 128;
// A compiler may widen an aligned load past the end of its object. So the rest of a buffer's last
// block, which is as large as the widest load, reads as garbage.
constexpr uint64_t ReadableBlock = 64;
// Keeps a runaway kernel from exhausting the host's memory.
constexpr size_t MaxPages = size_t{1} << 22;

uint64_t Memory::allocate(ArrayRef<uint8_t> Bytes) {
  uint64_t Address = NextBoundary - alignDown(Bytes.size() / 2, BufferAlignment);
  NextBoundary += uint64_t{4} << 32;
  map(Address, Bytes, Access::ReadWrite);
  return Address;
}

void Memory::map(uint64_t Address, ArrayRef<uint8_t> Bytes, Access Allowed) {
  auto Place = std::ranges::lower_bound(Buffers, Address, {}, &Buffer::Address);
  if (Place == Buffers.end() || Place->Address != Address)
    Place = Buffers.emplace(Place);
  *Place = {Address, Bytes.vec(), Allowed};
}

ArrayRef<uint8_t> Memory::buffer(uint64_t Address) const {
  auto Found = std::ranges::find(Buffers, Address, &Buffer::Address);
  return Found == Buffers.end() ? ArrayRef<uint8_t>() : ArrayRef(Found->Bytes);
}

std::map<uint64_t, uint8_t> Memory::stores() const {
  std::map<uint64_t, uint8_t> Result;
  for (const auto &[Number, Written] : Pages)
    for (unsigned I = 0; I < PageSize; ++I)
      if (Written.Stored[I])
        Result[Number * PageSize + I] = Written.Bytes[I];
  return Result;
}

std::vector<Effect> Memory::effects() const {
  std::vector<size_t> Times(Effects.size());
  std::iota(Times.begin(), Times.end(), 0);
  std::ranges::sort(Times, {}, [&](size_t T) { return std::pair(Effects[T].destination(), T); });
  std::vector<Effect> Sorted(Effects.size());
  std::ranges::transform(Times, Sorted.begin(), [&](size_t T) { return Effects[T]; });
  return Sorted;
}

Memory::Buffer *Memory::bufferAround(uint64_t Address) {
  auto Holds = [&](size_t I) {
    return I < Buffers.size() && Address - Buffers[I].Address < Buffers[I].Bytes.size();
  };
  if (!Holds(LastUsed)) {
    auto After = std::ranges::upper_bound(Buffers, Address, {}, &Buffer::Address);
    LastUsed = After - Buffers.begin() - 1;
    if (!Holds(LastUsed))
      return nullptr;
  }
  return &Buffers[LastUsed];
}

bool Memory::read(uint64_t Address, void *Bytes, unsigned Size) {
  const Buffer *Found = bufferAround(Address);
  if (!Found && Seeded) {
    readSeeded(Address, static_cast<uint8_t *>(Bytes), Size);
    return true;
  }
  if (!Found)
    Found = bufferAround(alignDown(Address, ReadableBlock));
  if (!Found)
    return false;
  uint64_t End = Found->Address + Found->Bytes.size();
  if (Address + Size > End) {
    if (Address + Size > alignTo(End, ReadableBlock))
      return false;
    std::memset(Bytes, 0xa5, Size);
    if (Address >= End)
      return true;
    Size = End - Address;
  }
  std::memcpy(Bytes, &Found->Bytes[Address - Found->Address], Size);
  return true;
}

bool Memory::write(uint64_t Address, const void *Bytes, unsigned Size) {
  Buffer *Found = bufferAround(Address);
  if (!Found)
    return Seeded && writeSeeded(Address, static_cast<const uint8_t *>(Bytes), Size);
  uint64_t Offset = Address - Found->Address;
  if (Found->Allowed == Access::ReadOnly || Offset + Size > Found->Bytes.size())
    return false;
  std::memcpy(&Found->Bytes[Offset], Bytes, Size);
  return true;
}

void Memory::readSeeded(uint64_t Address, uint8_t *Bytes, unsigned Size) const {
  while (Size) {
    uint32_t Word = Seeded(alignDown(Address, 4));
    auto Written = Pages.find(Address / PageSize);
    do {
      unsigned Offset = Address % PageSize;
      bool Stored = Written != Pages.end() && Written->second.Stored[Offset];
      *Bytes++ = Stored ? Written->second.Bytes[Offset] : Word >> (Address % 4 * 8);
    } while (--Size && ++Address % 4);
  }
}

bool Memory::writeSeeded(uint64_t Address, const uint8_t *Bytes, unsigned Size) {
  while (Size) {
    Page &Written = Pages[Address / PageSize];
    do {
      Written.Bytes[Address % PageSize] = *Bytes++;
      Written.Stored.set(Address % PageSize);
    } while (--Size && ++Address % PageSize);
  }
  return Pages.size() <= MaxPages;
}

} // namespace wavesel::sim
