// One row for each family of GPUs.

#include "test/sim/machine/Gpu.h"

namespace wavesel::sim {

constexpr unsigned Gcn = ClearsHighHalf | ShortTrigRange;
constexpr unsigned Cdna2 = Gcn | D16LoadClears | PackedItemIds | UnifiedRegisters;
constexpr unsigned Rdna3 = SelectableRangeCheck | ArchitectedScratch | PackedItemIds | True16;

// The first row whose prefix matches wins.
constexpr Gpu Gpus[] = {
    {"gfx90a", Cdna2},
    {"gfx90", Gcn},
    {"gfx942", Cdna2 | ArchitectedScratch},
    {"gfx950", Cdna2 | ArchitectedScratch},
    {"gfx10", SelectableRangeCheck | PermutesInHalves},
    {"gfx11", Rdna3 | PermutesInHalves},
    {"gfx120", Rdna3 | GroupIdsInTrapTemps | SignedScratchBase | NoIeeeMode},
};

const Gpu *findGpu(llvm::StringRef Name) {
  for (const Gpu &Row : Gpus)
    if (Name.starts_with(Row.Prefix))
      return &Row;
  return nullptr;
}

} // namespace wavesel::sim
