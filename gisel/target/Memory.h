// The kinds of memory, and when the scalar unit may read it.

#ifndef WAVESEL_GISEL_TARGET_MEMORY_H
#define WAVESEL_GISEL_TARGET_MEMORY_H

#include "gisel/target/Gpu.h"

namespace wavesel {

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

/// When a workgroup spans two compute units, gfx101x needs several words of LDS aligned as one.
inline bool needsWholeAlignment(const Gpu &G, const MachineMemOperand &MMO) {
  return G.has(HasLdsMisalignedBug) && !G.has(HasCumode) &&
         (spaceOf(MMO) == Space::Flat || spaceOf(MMO) == Space::Local);
}

/// Whether a load from a uniform address may use the scalar cache, which does not see vector stores
/// and reads only aligned words.
inline bool isScalarSafe(const Gpu &G, const MachineMemOperand &MMO) {
  // LLVM prints this flag as "amdgpu-noclobber": nothing in the kernel has stored there before.
  constexpr auto NoClobber = MachineMemOperand::MOTargetFlag1;
  if (spaceOf(MMO) != Space::Global || MMO.isAtomic() || MMO.getAlign() < 4)
    return false;
  return isConstantSpace(MMO.getAddrSpace()) ||
         (G.has(ScalarizesGlobalLoads) && !MMO.isVolatile() &&
          (MMO.isInvariant() || (MMO.getFlags() & NoClobber)));
}

inline bool isAtomicUpdate(unsigned Opcode) {
  return Opcode >= G_ATOMIC_CMPXCHG && Opcode <= G_ATOMICRMW_USUB_SAT;
}

} // namespace wavesel

#endif
