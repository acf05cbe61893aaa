// The wavesel-guard-images pass. LLVM takes an access to a buffer, and a scalar load, to be apart
// from every image, although they may reach one memory. Where a function writes by one of the two
// ways and uses the other, this gives its images' accesses an order that costs no waits.

#include "gisel/target/Encodings.h"
#include "gisel/target/Memory.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace wavesel;

namespace {

bool isPlainAccess(const MachineInstr &MI) {
  return opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory) && MI.mayLoadOrStore() &&
         !MI.hasOrderedMemoryRef() && !memoryOf(MI).isInvariant();
}

/// Nothing has written its memory yet, but a later store may.
bool isScalarGlobalLoad(const MachineInstr &MI) {
  return opcodeHas(MI.getOpcode(), OpcodeFact::IsScalarLoad) && !MI.memoperands_empty() &&
         !memoryOf(MI).isInvariant() && !isConstantSpace(memoryOf(MI).getAddrSpace());
}

void order(MachineInstr &Access) {
  MachineFunction &MF = *Access.getMF();
  const MachineMemOperand &Old = memoryOf(Access);
  Access.setMemRefs(MF, MF.getMachineMemOperand(Old.getPointerInfo(), Old.getFlags(),
                                                Old.getMemoryType(), Old.getBaseAlign(),
                                                Old.getAAInfo(), nullptr, SyncScope::SingleThread,
                                                AtomicOrdering::Monotonic));
}

/// Before gfx8, buffer instructions reach global memory too.
bool goesThroughBuffer(const MachineInstr &MI, const Gpu &G) {
  const unsigned Space = memoryOf(MI).getAddrSpace();
  return Space == AMDGPUAS::BUFFER_FAT_POINTER || Space == AMDGPUAS::BUFFER_RESOURCE ||
         (Space == AMDGPUAS::GLOBAL_ADDRESS && G.has(IsBeforeGfx8));
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool ReadsBuffer = false, WritesBuffer = false;
  SmallVector<MachineInstr *> Images;
  for (MachineBasicBlock &MBB : MF) {
    ReadsBuffer |= any_of(MBB, isScalarGlobalLoad);
    for (MachineInstr &MI : make_filter_range(MBB, isPlainAccess))
      if (opcodeHas(MI.getOpcode(), OpcodeFact::IsImageAccess))
        Images.push_back(&MI);
      else if (goesThroughBuffer(MI, G))
        (MI.mayStore() ? WritesBuffer : ReadsBuffer) = true;
  }
  erase_if(Images,
           [&](MachineInstr *MI) { return !WritesBuffer && !(ReadsBuffer && MI->mayStore()); });
  for (MachineInstr *Access : Images)
    order(*Access);
  return !Images.empty();
}

using GuardImagesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardImagesPass> Registration("wavesel-guard-images", "wavesel image guard");

} // namespace

Pass *wavesel::createGuardImagesPass() { return new GuardImagesPass; }
