// What is known of the bits of legal values. Each value is worked out once, when first asked for.

#ifndef WAVESEL_GISEL_ANALYSIS_KNOWNBITS_H
#define WAVESEL_GISEL_ANALYSIS_KNOWNBITS_H

#include "gisel/analysis/Known.h"

namespace wavesel {

/// Whether \p Operation makes a function compute in lanes that its control flow has switched off.
bool isWholeWaveMarker(Op Operation);

/// A fact holds in the lanes that are active where the value is defined.
class KnownBitsCache {
public:
  explicit KnownBitsCache(const MachineRegisterInfo &MRI) : MRI(MRI), Facts(MRI) {}

  Known operator[](Register R) {
    if (!Facts[R].Size)
      compute(R);
    return Facts[R];
  }
  bool areDisjoint(Register A, Register B) { return !((*this)[A].max() & (*this)[B].max()); }
  /// For a register that is given a new meaning.
  void forget(Register R) { Facts[R] = {}; }
  /// For a register that may get garbage above its low \p Bits.
  void forgetAbove(Register R, unsigned Bits) {
    if (const Known K = (*this)[R]; !K.isConstant() || !constantOf(MRI, R))
      Facts[R] = known::onlyLow(K, Bits);
  }

private:
  struct Site;

  void compute(Register Root);
  bool enablesInactiveLanes(const MachineFunction &MF);
  Known input(Register R);

  const MachineRegisterInfo &MRI;
  PerRegister<Known> Facts;
  SmallVector<Register, 32> Pending;
  std::optional<bool> EnablesInactiveLanes;
};

} // namespace wavesel

#endif
