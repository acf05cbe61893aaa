// The kinds of memory, and when the scalar unit may read it.

#ifndef WAVESEL_GISEL_MEMORY_H
#define WAVESEL_GISEL_MEMORY_H

#include "gisel/Mir.h"

namespace wavesel {

/// Stands for the addition of two pairs of bfloats. LLVM expands every real subtraction.
constexpr Op BfloatAtomicAdd = G_ATOMICRMW_FSUB;

/// Address spaces, grouped by the instructions that reach them.
enum class Space : uint8_t { Flat, Global, Local, Private, Unsupported };

inline bool isConstantSpace(unsigned AS) {
  return AS == AMDGPUAS::CONSTANT_ADDRESS || AS == AMDGPUAS::CONSTANT_ADDRESS_32BIT;
}

inline Space spaceOf(const MachineMemOperand &MMO) {
  const unsigned AS = MMO.getAddrSpace();
  if (AS == AMDGPUAS::GLOBAL_ADDRESS || isConstantSpace(AS) || AS > AMDGPUAS::MAX_AMDGPU_ADDRESS)
    return Space::Global;
  return AS == AMDGPUAS::FLAT_ADDRESS                                      ? Space::Flat
         : AS == AMDGPUAS::LOCAL_ADDRESS || AS == AMDGPUAS::REGION_ADDRESS ? Space::Local
         : AS == AMDGPUAS::PRIVATE_ADDRESS                                 ? Space::Private
                                                                           : Space::Unsupported;
}

/// GDS is reached by the instructions for LDS, with a bit set.
inline bool isGds(const MachineMemOperand &MMO) {
  return MMO.getAddrSpace() == AMDGPUAS::REGION_ADDRESS;
}

inline const MachineMemOperand &memoryOf(const MachineInstr &MI) {
  return **MI.memoperands_begin();
}
inline unsigned bytesOf(const MachineMemOperand &MMO) { return MMO.getSize().getValue(); }

/// Whether a load from a uniform address may use the scalar cache, which does not see vector stores
/// and reads only aligned words.
inline bool isScalarSafe(const MachineMemOperand &MMO) {
  // LLVM prints this flag as "amdgpu-noclobber": nothing in the kernel has stored there before.
  constexpr auto NoClobber = MachineMemOperand::MOTargetFlag1;
  if (spaceOf(MMO) != Space::Global || MMO.isAtomic() || MMO.getAlign() < 4)
    return false;
  return isConstantSpace(MMO.getAddrSpace()) ||
         (!MMO.isVolatile() && (MMO.isInvariant() || (MMO.getFlags() & NoClobber)));
}

inline bool isAtomicUpdate(unsigned Opcode) {
  return Opcode >= G_ATOMIC_CMPXCHG && Opcode <= G_ATOMICRMW_USUB_SAT;
}

} // namespace wavesel

#endif
