// The wavesel-guard-tuple-reads pass. LLVM's allocators place a whole tuple for an instruction that
// names a part of it, and fail if its tuples do not fit together. The one of -O0 also fails if the
// instruction's other registers lie in the way. A plain copy has no others, so it reads the part.

#include "gisel/target/Encodings.h"
#include "guards/mir/IntervalPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// An instruction's tuples of this size fit the smallest budget wherever they lie.
constexpr unsigned ShortTupleWords = 4;
/// Room for alignment, and for the registers that are reserved later.
constexpr unsigned SpareWords = 8;
/// The registers that hold a call's arguments while the last of them is read.
constexpr unsigned ArgumentWords = 32;

/// The allocator of -O0 may also place a tuple over such a register, if it is not the tuple's
/// first.
bool fillsArgument(const MachineInstr &MI) {
  return (MI.isCopy() || MI.isImplicitDef() || MI.isMoveImmediate()) && regAt(MI, 0).isPhysical() &&
         !is_contained<unsigned>(
             {Phys::M0, Phys::SCC, Phys::VCC, Phys::VCC_LO, Phys::EXEC, Phys::EXEC_LO},
             regAt(MI, 0).id());
}

bool mayBeCopied(const MachineOperand &Part) {
  const MachineInstr &MI = *Part.getParent();
  // A copy would leave out the lanes that are off.
  const bool ReadsOtherLanes =
      opcodeHas(MI.getOpcode(), OpcodeFact::TakesDerivatives) ||
      (MI.isConvergent() && !opcodeHas(MI.getOpcode(), OpcodeFact::IsMatrixProduct));
  // An indexed move names the part that it counts from, and the tuple as an implicit operand.
  auto NeedsTuple = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() == Part.getReg() && (MO.isDef() || MO.isImplicit());
  };
  return Part.getSubReg() && !Part.isUndef() && !ReadsOtherLanes && !MI.isBundled() &&
         !MI.isTerminator() && none_of(MI.operands(), NeedsTuple);
}

class Reads {
public:
  Reads(MachineFunction &MF, const Gpu &G, LiveIntervals &LIS)
      : MRI(MF.getRegInfo()), G(G), LIS(LIS),
        IsFast(MF.getTarget().getOptLevel() == CodeGenOptLevel::None) {}

  void mend(Register Tuple) {
    if (MRI.reg_nodbg_empty(Tuple) || wordsIn(Tuple) <= ShortTupleWords)
      return;
    bool Changed = false;
    for (MachineOperand *Part : to_vector(make_pointer_range(MRI.use_nodbg_operands(Tuple))))
      if (mayBeCopied(*Part) && isCrowded(*Part->getParent(), fileOf(Tuple))) {
        copy(*Part->getParent(), Tuple, Part->getSubReg());
        Changed = true;
      }
    if (Changed) {
      LIS.removeInterval(Tuple);
      LIS.createAndComputeVirtRegInterval(Tuple);
    }
  }

private:
  unsigned wordsIn(Register R) const { return G.TRI.getRegSizeInBits(*MRI.getRegClass(R)) / 32; }
  Class::ID fileOf(Register R) const {
    const TargetRegisterClass &RC = *MRI.getRegClass(R);
    return G.isScalar(RC) ? Class::SGPR_32 : G.isAccumulator(RC) ? Class::AGPR_32 : Class::VGPR_32;
  }

  bool isCrowded(const MachineInstr &MI, Class::ID File) {
    const bool Passes = fillsArgument(MI);
    if (MI.isCopy() && !MI.getOperand(0).getSubReg() && !Passes)
      return false;
    if (IsFast)
      return true;
    SmallVector<Register, 4> Named;
    unsigned Words = Passes ? ArgumentWords : 0;
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isVirtual() && fileOf(MO.getReg()) == File &&
          !is_contained(Named, MO.getReg()))
        Words += wordsIn(Named.emplace_back(MO.getReg()));
    unsigned &Budget = Budgets[File];
    if (!Budget)
      Budget = G.countAllocatable(File, MRI.getReservedRegs());
    return (Passes || Named.size() > 1) && Words + SpareWords > Budget;
  }

  /// Arguments are all read before the first takes its register.
  MachineBasicBlock::iterator placeFor(MachineInstr &MI, Register Tuple) const {
    MachineBasicBlock::iterator Place(MI);
    if (!fillsArgument(MI))
      return Place;
    for (MachineInstr &Earlier :
         make_range(std::next(Place.getReverse()), MI.getParent()->rend())) {
      if (Earlier.isCall() || Earlier.isInlineAsm() || G.TII.isFrameInstr(Earlier) ||
          Earlier.modifiesRegister(Tuple, &G.TRI) || Earlier.modifiesRegister(G.exec(), &G.TRI))
        break;
      if (fillsArgument(Earlier))
        Place = Earlier;
    }
    return Place;
  }

  void copy(MachineInstr &MI, Register Tuple, unsigned Sub) {
    const Register Part =
        MRI.createVirtualRegister(G.TRI.getSubRegisterClass(MRI.getRegClass(Tuple), Sub));
    LIS.InsertMachineInstrInMaps(
        *BuildMI(*MI.getParent(), placeFor(MI, Tuple), MI.getDebugLoc(), G.TII.get(COPY), Part)
             .addReg(Tuple, {}, Sub));
    // All of its reads, since a second SGPR might not fit the constant bus.
    for (MachineOperand &MO : MI.all_uses())
      if (MO.getReg() == Tuple && MO.getSubReg() == Sub) {
        MO.setReg(Part);
        MO.setSubReg(0);
      }
    LIS.createAndComputeVirtRegInterval(Part);
  }

  MachineRegisterInfo &MRI;
  const Gpu &G;
  LiveIntervals &LIS;
  const bool IsFast;
  SmallDenseMap<unsigned, unsigned> Budgets;
};

bool mend(MachineFunction &MF, const Gpu &G, LiveIntervals &LIS) {
  Reads All(MF, G, LIS);
  for (const unsigned Index : seq(MF.getRegInfo().getNumVirtRegs()))
    All.mend(Register::index2VirtReg(Index));
  return true;
}

using GuardTupleReadsPass = IntervalPass<mend>;
RegisterPass<GuardTupleReadsPass> Registration("wavesel-guard-tuple-reads",
                                               "wavesel tuple read guard");

} // namespace

Pass *wavesel::createGuardTupleReadsPass() { return new GuardTupleReadsPass; }
