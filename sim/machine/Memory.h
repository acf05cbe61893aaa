// The GPU's global memory: buffers with nothing between them or, once seeded, with every other
// address holding a function of itself.

#ifndef WAVESEL_SIM_MACHINE_MEMORY_H
#define WAVESEL_SIM_MACHINE_MEMORY_H

#include "sim/machine/Effect.h"

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

namespace wavesel::sim {

class Memory {
public:
  enum class Access : uint8_t { ReadOnly, ReadWrite };

  /// Gives the word at an address that is a multiple of four.
  using Contents = std::function<uint32_t(uint64_t Address)>;

  /// Makes a buffer and returns its address, which depends only on the earlier allocations. A
  /// buffer of 256 bytes or more straddles a 4 GiB boundary, so that a lost carry shows.
  uint64_t allocate(llvm::ArrayRef<uint8_t> Bytes);

  /// Makes a buffer at a given address, in place of any that starts there.
  void map(uint64_t Address, llvm::ArrayRef<uint8_t> Bytes, Access Allowed);

  /// The buffer that starts at an address; empty if none does.
  llvm::ArrayRef<uint8_t> buffer(uint64_t Address) const;

  /// Makes every address outside the buffers valid, holding \p Initial until it is written.
  void seed(Contents Initial) { Seeded = std::move(Initial); }

  /// The last value of each byte stored outside the buffers, by address.
  std::map<uint64_t, uint8_t> stores() const;

  void record(const Effect &Done) { Effects.push_back(Done); }
  /// Sorted by destination, and then by time.
  std::vector<Effect> effects() const;

  /// These return false for an access that a GPU would not be allowed.
  bool read(uint64_t Address, void *Bytes, unsigned Size);
  bool write(uint64_t Address, const void *Bytes, unsigned Size);

private:
  struct Buffer {
    uint64_t Address;
    std::vector<uint8_t> Bytes;
    Access Allowed;
  };

  static constexpr unsigned PageSize = 64;
  struct Page {
    std::array<uint8_t, PageSize> Bytes;
    std::bitset<PageSize> Stored;
  };

  Buffer *bufferAround(uint64_t Address);
  void readSeeded(uint64_t Address, uint8_t *Bytes, unsigned Size) const;
  bool writeSeeded(uint64_t Address, const uint8_t *Bytes, unsigned Size);

  std::vector<Buffer> Buffers; // sorted by address
  size_t LastUsed = 0;
  uint64_t NextBoundary = uint64_t{0x7f00} << 32;
  Contents Seeded;
  std::vector<Effect> Effects;
  std::unordered_map<uint64_t, Page> Pages;
};

} // namespace wavesel::sim

#endif
