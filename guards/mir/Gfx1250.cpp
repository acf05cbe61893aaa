// Errata of gfx1250 and gfx1251, and faults of LLVM 22 there, that one instruction in the right
// place avoids. Each is a pass of its own, since each has its own place in the pipeline.

#include "gisel/target/CachePolicy.h"
#include "gisel/target/Encodings.h"
#include "gisel/target/InlineConstants.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

enum Side : uint8_t { Before, After };

MachineInstrBuilder put(unsigned Opcode, Side Where, MachineInstr &MI) {
  const MachineBasicBlock::iterator At(getBundleStart(MI.getIterator()));
  return BuildMI(*MI.getParent(), Where == After ? std::next(At) : At, MI.getDebugLoc(),
                 MI.getMF()->getSubtarget().getInstrInfo()->get(Opcode));
}

void forEachInstruction(MachineFunction &MF, function_ref<void(MachineInstr &)> Visit) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB.instrs()))
      Visit(MI);
}

/// Operations on the cache are not in order with the accesses round them, and few tensors may be in
/// flight. An access in assembly may be replayed, so its addresses must last until it cannot.
void addWaits(MachineFunction &MF) {
  constexpr int64_t MostTensors = 10;
  forEachInstruction(MF, [](MachineInstr &MI) {
    const unsigned Opcode = MI.getOpcode();
    const bool IsFar = (Opcode == GLOBAL_INV || Opcode == GLOBAL_WB) &&
                       (MI.getOperand(0).getImm() & ScopeBits) >= DeviceScope;
    if (IsFar)
      put(S_WAIT_LOADCNT, Opcode == GLOBAL_INV ? After : Before, MI).addImm(0);
    if (IsFar && Opcode == GLOBAL_WB)
      put(S_WAIT_STORECNT, Before, MI).addImm(0);
    if (is_contained({TENSOR_LOAD_TO_LDS, TENSOR_LOAD_TO_LDS_D2, TENSOR_STORE_FROM_LDS,
                      TENSOR_STORE_FROM_LDS_D2},
                     Opcode))
      put(S_WAIT_TENSORCNT, Before, MI).addImm(MostTensors);
    if (isAssemblyWith(MI, "_load|_store|_atomic"))
      put(S_WAIT_XCNT, After, MI).addImm(0);
  });
}

/// Beside an operation on doubles, the other half of a dual instruction misreads the wave's last
/// VGPR, which ends a granule. LLVM pairs only neighbours.
void keepFromPairing(MachineFunction &MF) {
  constexpr unsigned Granule = 16;
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto Misreads = [&](const MachineInstr &Wide, const MachineInstr &Other) {
    return opcodeHas(Wide.getOpcode(), OpcodeFact::GivesDouble) &&
           any_of(Other.explicit_uses(), [&](const MachineOperand &MO) {
             return MO.isReg() && TRI.getRegClass(Class::VGPR_32)->contains(MO.getReg()) &&
                    TRI.getEncodingValue(MO.getReg()) % Granule == Granule - 1;
           });
  };
  for (MachineBasicBlock &MBB : MF) {
    const MachineInstr *Last = nullptr;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      if (Last && (Misreads(*Last, MI) || Misreads(MI, *Last)))
        put(SCHED_BARRIER, Before, MI).addImm(0);
      Last = &MI;
    }
  }
}

/// A wave's first vector instruction must be a plain one, and its first access stand outside a
/// clause. A prefetch cannot fault.
void warmUp(MachineFunction &MF) {
  if (isCallableCC(MF.getFunction().getCallingConv()))
    return;
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  MachineBasicBlock &Entry = MF.front();
  LivePhysRegs Live(TRI);
  Live.addLiveInsNoPristines(Entry);
  // The hardware writes none of these when it starts a wave.
  const auto Pairs = TRI.getRegClass(Class::SGPR_64)->getRegisters().drop_front(32);
  const MCPhysReg Base = *find_if(
      Pairs.drop_back(), [&](MCPhysReg Pair) { return Live.available(MF.getRegInfo(), Pair); });
  const MachineBasicBlock::iterator First = Entry.begin();
  BuildMI(Entry, First, DebugLoc(), TII.get(S_MOV_B64), Base).addImm(0);
  BuildMI(Entry, First, DebugLoc(), TII.get(V_NOP_e32));
  BuildMI(Entry, First, DebugLoc(), TII.get(GLOBAL_PREFETCH_B8_SADDR))
      .addUse(Base)
      .addUse(TRI.getRegClass(Class::VGPR_32)->getRegister(0), RegState::Undef)
      .addImm(0)
      .addImm(EngineScope);
}

/// The mode register also holds the high bits of VGPRs' numbers. A write of it may change them, and
/// swallows an `s_set_vgpr_msb` that comes next.
void restoreHighBits(MachineFunction &MF) {
  constexpr int64_t RegisterField = 0x3f, Mode = 1;
  for (MachineBasicBlock &MBB : MF) {
    int64_t Current = 0;
    for (MachineInstr &MI : make_early_inc_range(MBB.instrs())) {
      const unsigned Opcode = MI.getOpcode();
      if (Opcode == S_SET_VGPR_MSB)
        Current = MI.getOperand(0).getImm() & 0xff;
      const bool IsFixed = Opcode == S_SETREG_IMM32_B32 || Opcode == S_SETREG_IMM32_B32_mode;
      if ((!IsFixed && Opcode != S_SETREG_B32 && Opcode != S_SETREG_B32_mode) ||
          (MI.getOperand(1).getImm() & RegisterField) != Mode)
        continue;
      // LLVM has put the bits into an immediate where it could.
      const auto Next = next_nodbg(MI.getIterator(), MBB.instr_end());
      if (!IsFixed || Current)
        put(S_SET_VGPR_MSB, After, MI).addImm(Current << 8 | Current);
      if (!IsFixed || Current || Next.isEnd() || Next->isMetaInstruction() ||
          Next->getOpcode() == S_SET_VGPR_MSB)
        put(S_NOP, After, MI).addImm(0);
    }
  }
}

/// An inline constant is a float, whose bfloat is its high half, but LLVM takes it for the low one.
void mendBfloatConstants(MachineFunction &MF) {
  constexpr int64_t Selects = 4 | 8, InverseTwoPi = 0x3e22;
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  forEachInstruction(MF, [&](MachineInstr &MI) {
    if (!opcodeHas(MI.getOpcode(), OpcodeFact::TakesBfloats))
      return;
    const bool IsPacked = opcodeHas(MI.getOpcode(), OpcodeFact::IsPacked);
    for (MachineOperand &MO : MI.explicit_uses()) {
      const MCOperandInfo &Info = MI.getDesc().operands()[MO.getOperandNo()];
      if (!MO.isImm() || Info.RegClass < 0)
        continue;
      const uint32_t Bits = IsPacked ? MO.getImm() : uint16_t(MO.getImm());
      if (Bits != InverseTwoPi && !(isUInt<16>(Bits) && isInlineFloat(Bits << 16, 32, false)))
        continue;
      if (IsPacked && Bits != InverseTwoPi) {
        MachineOperand &Modifiers = MI.getOperand(MO.getOperandNo() - 1);
        Modifiers.setImm(Modifiers.getImm() ^ Selects);
        continue;
      }
      // A move would be folded again.
      const Register Held = MF.getRegInfo().createVirtualRegister(TRI.getRegClass(Class::VGPR_32));
      put(V_OR_B32_e64, Before, MI).addDef(Held).addImm(Bits).addImm(0);
      const TargetRegisterClass &Wanted =
          *MF.getSubtarget().getInstrInfo()->getRegClass(MI.getDesc(), MO.getOperandNo());
      MO.ChangeToRegister(Held, /*isDef=*/false);
      if (TRI.getRegSizeInBits(Wanted) == 16)
        MO.setSubReg(lo16);
    }
  });
}

/// LLVM traps when it asks whether it may fold this register into a user of our classes.
void keepScratchBase(MachineFunction &MF) {
  forEachInstruction(MF, [&](MachineInstr &MI) {
    if (MI.getOpcode() == S_MOV_B32 && MI.readsRegister(Phys::SRC_FLAT_SCRATCH_BASE_HI, nullptr))
      MI.setDesc(MF.getSubtarget().getInstrInfo()->get(S_MOV_B32_sideeffects));
  });
}

template <void (*Mend)(MachineFunction &)> bool onGfx1250(MachineFunction &MF, const Gpu &G) {
  if (G.has(HasGfx1250Insts))
    Mend(MF);
  return G.has(HasGfx1250Insts);
}

template <void (*Mend)(MachineFunction &)>
using ErratumPass = GuardPass<onGfx1250<Mend>, Preserves::Cfg>;

RegisterPass<ErratumPass<addWaits>> Waits("wavesel-guard-cache-waits", "wavesel cache wait guard");
RegisterPass<ErratumPass<keepFromPairing>> Pairs("wavesel-guard-wide-pairs",
                                                 "wavesel wide pair guard");
RegisterPass<ErratumPass<warmUp>> Start("wavesel-guard-wave-start", "wavesel wave start guard");
RegisterPass<ErratumPass<restoreHighBits>> Bits("wavesel-guard-high-vgprs",
                                                "wavesel high VGPR guard");
RegisterPass<ErratumPass<mendBfloatConstants>> Constants("wavesel-guard-bfloat-constants",
                                                         "wavesel bfloat constant guard");
RegisterPass<ErratumPass<keepScratchBase>> Base("wavesel-guard-scratch-base",
                                                "wavesel scratch base guard");

} // namespace

Pass *wavesel::createGuardCacheWaitsPass() { return new ErratumPass<addWaits>; }
Pass *wavesel::createGuardWidePairsPass() { return new ErratumPass<keepFromPairing>; }
Pass *wavesel::createGuardWaveStartPass() { return new ErratumPass<warmUp>; }
Pass *wavesel::createGuardHighVgprsPass() { return new ErratumPass<restoreHighBits>; }
Pass *wavesel::createGuardBfloatConstantsPass() { return new ErratumPass<mendBfloatConstants>; }
Pass *wavesel::createGuardScratchBasePass() { return new ErratumPass<keepScratchBase>; }
