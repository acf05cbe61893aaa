// Addressing modes: how a pointer is shared out among an access's registers and its offset field.

#ifndef WAVESEL_SELECTOR_RULES_MEMORY_ADDRESS_H
#define WAVESEL_SELECTOR_RULES_MEMORY_ADDRESS_H

#include "gisel/analysis/Sums.h"
#include "gisel/target/Memory.h"
#include "selector/core/Selector.h"

namespace wavesel {

/// Each is a column in the tables of memory opcodes.
enum Mode : uint8_t {
  Flat,
  FlatScalarBase,
  Global,
  GlobalScalarBase,
  GlobalBuffer,
  GlobalBufferFixed,
  Local,
  Scratch,
  ScratchScalar,
  ScratchBoth,
  PrivateBuffer,
  PrivateBufferFixed,
  NumModes
};

struct Address {
  Mode How = Flat;
  std::optional<Source> Vector, Scalar;
  int64_t Offset = 0;
  std::optional<Source> Kept = {}; ///< What a load of one half leaves in the other.
  std::optional<Source> Base = {}; ///< Of the descriptor that a `GlobalBuffer` mode makes up.
  bool IsScaled = false;           ///< The VGPR counts in the size of the access.
};

/// The offset field is left room for \p Reach more bytes. With the access's \p Size, the index may
/// count in that.
Address vectorAddress(Selector &S, Register Pointer, Space In, unsigned Reach = 0,
                      unsigned Size = 0);

/// A global one that leaves the offset field alone.
Address wholeAddress(Selector &S, Register Pointer);

/// Whether a global access of \p Size bytes has an index that the instruction itself scales.
bool hasScaledIndex(Selector &S, Register Pointer, unsigned Size);

/// For two LDS accesses of \p Size bytes each, whose offsets count in that unit.
Address pairedAddress(Selector &S, Register Pointer, unsigned Size);

/// For a load by the scalar unit.
struct ScalarAddress {
  Source Base;
  std::optional<Source> Index;
  int64_t Offset = 0;
  bool IsScaled = false;
};
ScalarAddress scalarAddress(Selector &S, Register Pointer, unsigned Reach, unsigned Size = 0);

/// Whether a result of matchSum is the same in more than 32 bits.
bool neverWraps(Selector &S, const MachineInstr &Sum);
/// For a buffer instruction's scalar offset: gfx12 takes no constant there.
inline Source scalarOffset(const Selector &S, const Source &Offset) {
  return Offset.is(0) && S.G.has(HasRestrictedSoffset) ? Source(Source::Scalar, Phys::SGPR_NULL, 32)
                                                       : Offset;
}

} // namespace wavesel

#endif
