// Emits a memory access whose address has been matched.

#ifndef WAVESEL_SELECTOR_RULES_MEMORY_ACCESS_H
#define WAVESEL_SELECTOR_RULES_MEMORY_ACCESS_H

#include "selector/rules/memory/Address.h"

namespace wavesel {

/// The forms of one scalar load, by what they add to the base.
struct ScalarLoadForms {
  uint16_t Offset, LongOffset, Index, Both;
};
#define SCALAR_LOAD(N, Suffix) {N##_IMM##Suffix, N##_IMM_ci, N##_SGPR##Suffix, N##_SGPR_IMM##Suffix}
/// Before gfx9 an address may have an index or an offset, not both.
MachineInstr &emitScalarLoad(Selector &S, const ScalarLoadForms &Forms, Register Result,
                             ScalarAddress A, int64_t CachePolicy = 0);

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
