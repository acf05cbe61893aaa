// What is known of the bits of legal values. Each value is worked out once, when first asked for.

#ifndef WAVESEL_GISEL_KNOWNBITS_H
#define WAVESEL_GISEL_KNOWNBITS_H

#include "gisel/Mir.h"

namespace wavesel {

/// Facts about a value of at most 64 bits. Zero and One have no bit set above Size.
struct Known {
  uint64_t Zero = 0, One = 0;
  uint8_t Size = 0;     ///< Zero until the value has been looked at.
  uint8_t SignBits = 1; ///< How many leading bits equal the sign, itself included.

  uint64_t max() const { return ~Zero & lowMask(Size); }
  unsigned activeBits() const { return bit_width(max()); }
  unsigned signedBits() const { return Size - SignBits + 1; }
  unsigned trailingZeros() const { return countr_one(Zero); }
  bool isNonNegative() const { return activeBits() < Size; }
  bool isConstant() const { return max() == One; }
};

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

private:
  void compute(Register Root);
  Known transfer(const MachineInstr &Def, Register R, unsigned Size);
  Known input(Register R);

  const MachineRegisterInfo &MRI;
  PerRegister<Known> Facts;
  SmallVector<Register, 32> Pending;
};

} // namespace wavesel

#endif
