// What the validator knows of each value, from the instructions alone. Where it cannot tell, it
// takes a value for uniform: it may then miss a fault, but raises no false alarm.

#ifndef WAVESEL_REGBANK_VERIFY_VALIDATEFACTS_H
#define WAVESEL_REGBANK_VERIFY_VALIDATEFACTS_H

#include "gisel/target/Gpu.h"
#include "regbank/verify/ValidateRegions.h"

namespace wavesel::validator {

enum Property : uint8_t {
  Divergent = 1,
  LaneMask = 2, ///< After selection a ballot is a `COPY`, whose result is an integer again.
  ExecMask = 4, ///< Control flow's own bookkeeping.
  OneLane = 8,  ///< One lane's value, which regbank has put in place of a divergent one.
};

/// The lanes that are active in a block, after EXEC has been written there so many times.
struct ActiveLanes {
  const MachineBasicBlock *Block = nullptr;
  unsigned Writes = 0;
};

/// Whether EXEC is left alone on the way from \p From, which may be nowhere, to \p To.
bool hasSameLanes(ActiveLanes From, const MachineBasicBlock &To);

struct Fact {
  uint8_t Properties = 0;
  bool IsUndefined = false;
  const LaneLoop *ChangesIn =
      nullptr; ///< The innermost loop whose trips may each give another value.
  /// The same for a scalar that is this value, or that later passes may fold in its place.
  const LaneLoop *ScalarChangesIn = nullptr;
  ActiveLanes ZeroOutside; ///< Its bits are zero in the other lanes.
};

class Facts {
public:
  Facts(const MachineFunction &MF, const Gpu &G, const Regions &Flow);

  const Fact &operator[](Register R) const {
    return R.isVirtual() ? All[R.virtRegIndex()] : Unknown;
  }
  bool has(Register R, Property P) const { return (*this)[R].Properties & P; }
  bool isVector(Register R) const;
  bool isScalar(Register R) const { return !isVector(R) && !has(R, LaneMask); }

  /// Whether two registers are one, or are made by the same moves.
  bool areSame(Register A, Register B) const;
  /// Null unless \p Mask keeps older bits in the inactive lanes.
  const MachineInstr *mergeOf(Register Mask) const;
  /// Those of an intrinsic's row in the table.
  unsigned traitsOf(const MachineInstr &MI) const;
  /// Whether the generic \p MI gives one result for the wave, whatever its lanes hold.
  bool isPerWave(const MachineInstr &MI) const;
  const MachineInstr *definitionOf(Register R) const {
    return R.isVirtual() ? defOf(MRI, R) : nullptr;
  }

private:
  void describe(const MachineInstr &MI, Register Result, const LaneLoop *ChangesIn,
                ActiveLanes Active);
  const LaneLoop *changesIn(const MachineInstr &MI, const LaneLoop *SccChangesIn) const;
  ActiveLanes zeroOutside(const MachineInstr &MI, Register Result, ActiveLanes Active) const;
  unsigned ownProperties(const MachineInstr &MI, Register Result) const;
  unsigned ofPhi(const MachineInstr &Phi) const;
  unsigned ofTargetInstruction(const MachineInstr &MI, Register Result) const;
  unsigned passedOn(const MachineOperand &Use, Register Result) const;
  bool standsForAllLanes(const MachineInstr &Read) const;

  const MachineRegisterInfo &MRI;
  const Gpu &G;
  const Regions &Flow;
  std::vector<Fact> All;
  Fact Unknown;
};

} // namespace wavesel::validator

#endif
