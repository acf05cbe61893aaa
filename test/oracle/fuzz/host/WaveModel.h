// What the GPU's intrinsics compute, lane by lane. It shares no code with the simulator.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_HOST_WAVEMODEL_H
#define WAVESEL_TEST_ORACLE_FUZZ_HOST_WAVEMODEL_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"
#include "llvm/MC/MCSubtargetInfo.h"

#include <vector>

namespace wavesel::oracle {

struct WaveTarget {
  explicit WaveTarget(const llvm::MCSubtargetInfo &Subtarget)
      : Subtarget(Subtarget), Lanes(has("+wavefrontsize64") ? 64 : 32) {}

  /// For example "+gfx10-insts,-gfx12-insts".
  bool has(llvm::StringRef Features) const { return Subtarget.checkFeatures(Features); }

  const llvm::MCSubtargetInfo &Subtarget;
  unsigned Lanes;
};

/// The bits of a value in each lane.
using LaneValues = std::vector<llvm::APInt>;
using WaveValues = llvm::DenseMap<const llvm::Value *, LaneValues>;

bool isModelled(const llvm::CallInst &Call);

/// The values that the active lanes supply: the operands or, for whole-wave mode, the leaves of
/// the expression that every lane computes.
llvm::SmallVector<const llvm::Value *> modelInputs(const llvm::CallInst &Call);

/// \p Known holds at least the inputs.
LaneValues evaluate(const llvm::CallInst &Call, WaveValues &Known, uint64_t Active,
                    const WaveTarget &Gpu);

} // namespace wavesel::oracle

#endif
