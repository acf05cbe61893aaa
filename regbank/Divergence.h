// Decides the bank of every value, and records why.

#ifndef WAVESEL_REGBANK_DIVERGENCE_H
#define WAVESEL_REGBANK_DIVERGENCE_H

#include "gisel/analysis/ControlFlow.h"
#include "gisel/target/Gpu.h"

#include "llvm/ADT/SetVector.h"

namespace wavesel {

/// A value only ever moves up this list.
enum class Level : uint8_t {
  Scalar,    ///< Uniform, and computed by the scalar unit.
  Uniform,   ///< Uniform, but computed by the vector unit.
  Divergent, ///< May differ between lanes.
};

enum class Reason : uint8_t {
  None,
  Operand,           ///< Inherited from the cause.
  DivergentSource,   ///< The instruction itself gives each lane its own result.
  CallingConvention, ///< It arrives in a VGPR.
  DivergentBranch,   ///< A phi where the lanes that the cause parted meet again.
  DivergentLoopExit, ///< It uses a value from a loop that lanes leave, by the cause, one by one.
  VectorOnly,        ///< The scalar unit has no such instruction.
  VectorLoad,        ///< The scalar cache may not be used for this memory.
};

StringRef nameOf(Reason Why);

struct Decision {
  Level At = Level::Scalar;
  Reason Why = Reason::None;
  bool IsExecMask = false; ///< Control flow's own bookkeeping: one scalar for the whole wave.
  Register Cause = {};
  bool InAgprs = false;
};

class Divergence {
public:
  Divergence(MachineFunction &MF, const Gpu &G, const ControlFlow &Flow);

  Decision &operator[](Register R) { return Decisions[R]; }
  bool isScalar(Register R) { return Decisions[R].At == Level::Scalar; }
  bool isDivergent(Register R) { return Decisions[R].At == Level::Divergent; }
  Bank bankOf(Register R) {
    if (Decisions[R].InAgprs)
      return Bank::Accumulator;
    return isScalar(R) ? Bank::Scalar : MRI.getType(R) == S1 ? Bank::Mask : Bank::Vector;
  }

  /// Whether \p Use reads its value after a divergent loop has ended.
  bool isTemporal(const MachineOperand &Use);

  /// An instruction that the GPU's table lacks, if there was one.
  const MachineInstr *Unknown = nullptr;
  SmallSetVector<const MachineInstr *, 4> Matrices;

private:
  void markExecMasks(Register Mask);
  bool update(const MachineInstr &MI);
  Decision decide(const MachineInstr &MI);
  Decision decidePhi(const MachineInstr &Phi);
  Decision decideCopy(const MachineInstr &Copy);
  Decision withOperands(Decision D, const MachineInstr &MI);

  const MachineRegisterInfo &MRI;
  const Gpu &G;
  const ControlFlow &Flow;
  PerRegister<Decision> Decisions;
};

} // namespace wavesel

#endif
