// Addressing modes: how a pointer is shared out among an access's registers and its offset field.

#ifndef WAVESEL_SELECTOR_ADDRESS_H
#define WAVESEL_SELECTOR_ADDRESS_H

#include "gisel/Memory.h"
#include "selector/Selector.h"

namespace wavesel {

/// Each is a column in the tables of memory opcodes.
enum Mode : uint8_t {
  Flat,
  Global,
  GlobalScalarBase,
  Scratch,
  ScratchScalar,
  ScratchBoth,
  Local,
  NumModes
};

struct Address {
  Mode How = Flat;
  std::optional<Source> Vector, Scalar;
  int64_t Offset = 0;
};

/// The offset field is left room for \p Reach more bytes.
Address vectorAddress(Selector &S, Register Pointer, Space In, unsigned Reach = 0);

/// For two LDS accesses of \p Size bytes each, whose offsets count in that unit.
Address pairedAddress(Selector &S, Register Pointer, unsigned Size);

/// For a load by the scalar unit.
struct ScalarAddress {
  Source Base;
  std::optional<Source> Index;
  int64_t Offset = 0;
};
ScalarAddress scalarAddress(Selector &S, Register Pointer, unsigned Reach);

/// Emits an access with the operands in its family's order.
MachineInstr &emitAccess(Selector &S, unsigned Opcode, Register Result, const Address &A,
                         Sources Data, int64_t CachePolicy = 0);

} // namespace wavesel

#endif
