// The wavesel-guard-strict-operands pass. LLVM reserves registers for the VGPRs that a strict mode
// writes, since other lanes may keep values in any ordinary one. It overlooks those that may be
// AGPRs, and the source of `set.inactive`, which the allocator may reload with all lanes on.

#include "gisel/pass/GpuCache.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

constexpr unsigned ActiveAt = 2;

class Operands {
public:
  Operands(MachineFunction &MF, const Gpu &G, LiveIntervals &LIS)
      : MRI(MF.getRegInfo()), G(G), LIS(LIS) {}

  void scan(MachineBasicBlock &MBB) {
    MachineInstr *Enter = nullptr;
    for (MachineInstr &MI : MBB) {
      const unsigned Opcode = MI.getOpcode();
      if (Opcode == ENTER_STRICT_WWM || Opcode == ENTER_STRICT_WQM)
        Enter = &MI;
      else if (Opcode == EXIT_STRICT_WWM || Opcode == EXIT_STRICT_WQM)
        Enter = nullptr;
      if (!Enter)
        continue;
      for (const MachineOperand &Def : MI.defs())
        if (Def.getReg().isVirtual())
          noteWrite(Def.getReg());
      if (Opcode == V_SET_INACTIVE_B32)
        Choices.emplace_back(Enter, &MI);
    }
  }

  void reserveSources() {
    for (auto [Enter, Choice] : Choices)
      if (MachineOperand &Active = Choice->getOperand(ActiveAt);
          Active.isReg() && Active.getReg().isVirtual() && !Active.isUndef() &&
          !G.isScalar(*MRI.getRegClass(Active.getReg())) && !Written.contains(Active.getReg()))
        reserve(Active, *Enter);
  }

private:
  void noteWrite(Register R) {
    Written.insert(R);
    if (const TargetRegisterClass &RC = *MRI.getRegClass(R); G.hasAgprs(RC) && G.hasVgprs(RC))
      MRI.constrainRegClass(R, G.regClass(Bank::Vector, G.TRI.getRegSizeInBits(RC)));
  }

  /// A reserved register is lost to the whole function, so it holds only a short-lived word.
  void reserve(MachineOperand &Active, MachineInstr &Enter) {
    MachineBasicBlock &MBB = *Enter.getParent();
    const Register Old = Active.getReg();
    if (Active.getSubReg() || !MRI.hasOneDef(Old) || !MRI.hasOneNonDBGUse(Old) ||
        LIS.intervalIsInOneMBB(LIS.getInterval(Old)) != &MBB) {
      const Register New = MRI.createVirtualRegister(G.regClass(Class::VGPR_32));
      LIS.InsertMachineInstrInMaps(*BuildMI(MBB, Enter, Enter.getDebugLoc(), G.TII.get(COPY), New)
                                        .addReg(Old, {}, Active.getSubReg()));
      Active.setReg(New);
      Active.setSubReg(0);
    }
    // This only looks like a write in the strict mode.
    const Register Held = Active.getReg();
    LIS.InsertMachineInstrInMaps(
        *BuildMI(MBB, Active.getParent(), DebugLoc(), G.TII.get(KILL), Held).addReg(Held));
    LIS.removeInterval(Old);
    LIS.createAndComputeVirtRegInterval(Old);
    if (Held != Old)
      LIS.createAndComputeVirtRegInterval(Held);
  }

  MachineRegisterInfo &MRI;
  const Gpu &G;
  LiveIntervals &LIS;
  DenseSet<Register> Written;
  /// Each `set.inactive`, after the start of its mode.
  SmallVector<std::pair<MachineInstr *, MachineInstr *>> Choices;
};

struct GuardStrictOperandsPass : MachineFunctionPass {
  static inline char ID;
  GuardStrictOperandsPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Operands All(MF, getAnalysis<GpuCache>().of(MF),
                 getAnalysis<LiveIntervalsWrapperPass>().getLIS());
    for (MachineBasicBlock &MBB : MF)
      All.scan(MBB);
    All.reserveSources();
    return true;
  }
};

RegisterPass<GuardStrictOperandsPass> Registration("wavesel-guard-strict-operands",
                                                   "wavesel strict operand guard");

} // namespace

Pass *wavesel::createGuardStrictOperandsPass() { return new GuardStrictOperandsPass; }
