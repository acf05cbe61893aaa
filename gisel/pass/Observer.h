// How the stages tell an onlooker what they do. A pipeline has one only when it explains.

#ifndef WAVESEL_GISEL_PASS_OBSERVER_H
#define WAVESEL_GISEL_PASS_OBSERVER_H

#include "gisel/analysis/ControlFlow.h"
#include "gisel/target/Gpu.h"

namespace wavesel {

class Divergence;

class Observer {
public:
  virtual ~Observer() = default;

  using PartsOfValue = function_ref<ArrayRef<Register>(Register)>;
  /// Every value of the input has its legal parts, and dead code is not yet gone.
  virtual void legalized(const MachineRegisterInfo &MRI, PartsOfValue PartsOf) = 0;

  /// Every value has its bank, and nothing is repaired yet. The arguments outlast the calls below.
  virtual void decided(MachineFunction &MF, const Gpu &G, const ControlFlow &Flow,
                       Divergence &Decisions) = 0;
  virtual void readsFirstLane(const MachineOperand &Use, unsigned Words) = 0;
  /// At least one of an instruction's scalar-only operands is divergent.
  virtual void needsWaterfall(ArrayRef<MachineOperand> ScalarOnly) = 0;
  virtual void sharesWaterfall(const MachineInstr &First, const MachineInstr &Next) = 0;
  virtual void repaired(MachineFunction &MF) = 0;
};

} // namespace wavesel

#endif
