// Cooperative atomics, copies between memory and LDS, and prefetches.

#include "legalizer/memory/Transfers.h"

#include "gisel/target/CachePolicy.h"
#include "gisel/target/Memory.h"

using namespace wavesel;

/// A plain atomic load or store. Its memory operand says that the lanes make it together.
Outcome wavesel::cooperativeAtomic(Legalizer &L, MachineInstr &MI) {
  if (!L.B.G.has(HasGfx1250Insts))
    return Outcome::Unsupported;
  const bool Loads = numResults(MI);
  const Register Data = Loads ? resultOf(MI) : sourceAt(MI, 1), Pointer = sourceAt(MI, 0);
  while (MI.getNumOperands())
    MI.removeOperand(MI.getNumOperands() - 1);
  MI.setDesc(L.B.G.TII.get(Loads ? G_LOAD : G_STORE));
  MachineInstrBuilder(L.B.MF, MI).addReg(Data, getDefRegState(Loads)).addUse(Pointer);
  return L.access(MI);
}

/// LLVM describes only a copy's destination, and without its offset. So the copy could pass a store
/// to its source.
static void describeCopy(MachineInstr &MI) {
  MachineFunction &MF = *MI.getMF();
  const MachineMemOperand &To = memoryOf(MI);
  const MachinePointerInfo From(spaceOf(To) == Space::Local ? AMDGPUAS::GLOBAL_ADDRESS
                                                            : AMDGPUAS::LOCAL_ADDRESS);
  constexpr LocationSize Anywhere = LocationSize::beforeOrAfterPointer();
  MI.setMemRefs(MF, {MF.getMachineMemOperand(To.getPointerInfo(), To.getFlags(), Anywhere, Align(1),
                                             To.getAAInfo()),
                     MF.getMachineMemOperand(From, MachineMemOperand::MOLoad, Anywhere, Align(1))});
}

/// An offset that is too large for its field is added to both pointers.
Outcome wavesel::copyWithOffset(Legalizer &L, MachineInstr &MI, unsigned OffsetAt) {
  Builder &B = L.B;
  if (MachineOperand &Offset = sourceOperand(MI, OffsetAt);
      !isIntN(B.G.flatOffsetBits(), Offset.getImm())) {
    for (MachineOperand &Pointer : MutableArrayRef(&sourceOperand(MI, 0), 2)) {
      const Register Moved = B.add(L.V.only(Pointer.getReg()), Offset.getImm());
      L.V.define(Moved, B.typeOf(Moved), Moved);
      Pointer.setReg(Moved);
    }
    Offset.setImm(0);
  }
  return L.keep(MI);
}

Outcome wavesel::asynchronousCopy(Legalizer &L, MachineInstr &MI) {
  describeCopy(MI);
  return copyWithOffset(L, MI, 2);
}

/// Only a hint. None goes to the compute unit's own cache, where a bad address could fault.
Outcome wavesel::prefetch(Legalizer &L, MachineInstr &MI) {
  constexpr int64_t ByLocality[] = {SystemScope, DeviceScope, EngineScope, EngineScope};
  const Space In = spaceOf(memoryOf(MI));
  const Register Pointer = L.V.only(sourceAt(MI, 0));
  const bool IsData = immediateAt(MI, 3);
  if (L.B.G.has(HasVmemPrefInsts) && IsData && In <= Space::Global && L.B.sizeOf(Pointer) == 64)
    L.B.instruction(G_INTRINSIC_W_SIDE_EFFECTS)
        .addIntrinsicID(In == Space::Flat ? Intrinsic::amdgcn_flat_prefetch
                                          : Intrinsic::amdgcn_global_prefetch)
        .addUse(Pointer)
        .addImm(ByLocality[immediateAt(MI, 2)])
        .cloneMemRefs(MI);
  return Outcome::Done;
}
