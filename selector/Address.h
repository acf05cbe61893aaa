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

/// The forms of one scalar load, by what they add to the base.
struct ScalarLoadForms {
  uint16_t Offset, LongOffset, Index, Both;
};
#define SCALAR_LOAD(N, Suffix) {N##_IMM##Suffix, N##_IMM_ci, N##_SGPR##Suffix, N##_SGPR_IMM##Suffix}
/// Before gfx9 an address may have an index or an offset, not both.
MachineInstr &emitScalarLoad(Selector &S, const ScalarLoadForms &Forms, Register Result,
                             ScalarAddress A, int64_t CachePolicy = 0);

/// An addition, or an `or` that amounts to one.
const MachineInstr *matchSum(Selector &S, Register R);
/// Whether such a sum is the same in more than 32 bits.
bool neverWraps(Selector &S, const MachineInstr &Sum);
/// For a buffer instruction's scalar offset: gfx12 takes no constant there.
inline Source scalarOffset(const Selector &S, const Source &Offset) {
  return Offset.is(0) && S.G.has(HasRestrictedSoffset) ? Source(Source::Scalar, Phys::SGPR_NULL, 32)
                                                       : Offset;
}

/// Sets M0 if an access to LDS or GDS reads it, as all do before gfx9, and returns this GPU's form
/// of \p Opcode.
unsigned prepareLocal(Selector &S, unsigned Opcode, const MachineMemOperand &MMO);

/// If nothing else writes M0, sets it once for all of the function's accesses to LDS.
void shareLdsLimit(Selector &S);

/// Emits an access with the operands in its family's order.
void emitAccess(Selector &S, unsigned Opcode, MachineMemOperand *MMO, Register Result,
                const Address &A, Sources Data, int64_t CachePolicy = 0);

} // namespace wavesel

#endif
