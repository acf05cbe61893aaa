// Keeps each subtarget's Gpu for as long as the pipeline, so that all its passes share one.

#ifndef WAVESEL_GISEL_PASS_GPUCACHE_H
#define WAVESEL_GISEL_PASS_GPUCACHE_H

#include "gisel/target/Gpu.h"

#include "llvm/Pass.h"

namespace wavesel {

struct GpuCache : ImmutablePass {
  static char ID;
  GpuCache() : ImmutablePass(ID) {}

  const Gpu &of(const MachineFunction &MF) { return of(MF.getSubtarget()); }
  const Gpu &of(const TargetSubtargetInfo &ST) {
    std::unique_ptr<Gpu> &G = Gpus[&ST];
    if (!G)
      G = std::make_unique<Gpu>(ST);
    return *G;
  }

private:
  SmallDenseMap<const TargetSubtargetInfo *, std::unique_ptr<Gpu>, 2> Gpus;
};

} // namespace wavesel

#endif
