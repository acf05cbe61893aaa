// The wavesel-guard-replay pass. With XNACK, a page fault runs a whole group of adjacent vector
// accesses, or of scalar loads, again, so none may overwrite what another reads. Up to gfx9 LLVM
// breaks such a group with s_nop, but looks back over only five accesses, and takes empty assembly
// for a break. Later it relies on si-form-memory-clauses, which gives up under pressure.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

static bool hasUnguardedReplay(const MachineFunction &MF) {
  const MCSubtargetInfo &ST = MF.getSubtarget();
  // gfx1250 has a counter for that instead.
  if (!ST.hasFeature(HasXnackSupport) || ST.hasFeature(HasWaitXcnt))
    return false;
  // Code that does not say must work either way. The feature's bit cannot tell that from off.
  return ST.hasFeature(HasXnack) || !ST.getFeatureString().contains("-xnack");
}

namespace {

class Group {
  LiveRegUnits Read, Written;
  bool IsEmpty = true, HasResults = false, OverwritesSource = false;

public:
  explicit Group(const TargetRegisterInfo &TRI) : Read(TRI), Written(TRI) {}

  void end() {
    if (std::exchange(IsEmpty, true))
      return;
    Read.clear();
    Written.clear();
    HasResults = OverwritesSource = false;
  }

  /// Returns whether the group can still be replayed. One instruction alone always can.
  bool add(const MachineInstr &MI) {
    // A load that is run again must not see a later store.
    const bool StoresAfterLoad = HasResults && MI.mayStore();
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg()) {
        Read.addReg(MO.getReg());
        OverwritesSource |= !Written.available(MO.getReg());
      }
    for (const MachineOperand &MO : MI.all_defs()) {
      Written.addReg(MO.getReg());
      OverwritesSource |= !Read.available(MO.getReg());
      HasResults = true;
    }
    return std::exchange(IsEmpty, false) || !(OverwritesSource || StoresAfterLoad);
  }
};

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!hasUnguardedReplay(MF))
    return false;
  const TargetInstrInfo &TII = G.TII;
  // The flag of the instructions that vmcnt counts has no public name.
  const uint64_t VectorMemory = TII.get(GLOBAL_LOAD_DWORD).TSFlags &
                                TII.get(BUFFER_LOAD_DWORD_OFFEN).TSFlags &
                                ~TII.get(DS_READ_B32).TSFlags;
  Group Current(G.TRI);
  bool Changed = false, WasScalar = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      // Assembly without a mnemonic parts nothing.
      if (MI.isMetaInstruction() || MI.isBundle() || (MI.isInlineAsm() && !isAssemblyWith(MI, "_")))
        continue;
      const bool IsScalar = opcodeHas(MI.getOpcode(), OpcodeFact::IsScalarLoad);
      if (std::exchange(WasScalar, IsScalar) != IsScalar)
        Current.end();
      if (!IsScalar && !(MI.getDesc().TSFlags & VectorMemory)) {
        Current.end();
      } else if (!Current.add(MI)) {
        BuildMI(MBB, MI, MI.getDebugLoc(), TII.get(S_NOP)).addImm(0);
        Current.end();
        Current.add(MI);
        Changed = true;
      }
    }
  return Changed;
}

using GuardReplayPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardReplayPass> Registration("wavesel-guard-replay", "wavesel XNACK replay guard");

} // namespace

Pass *wavesel::createGuardReplayPass() { return new GuardReplayPass; }
