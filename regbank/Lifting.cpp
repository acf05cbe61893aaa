// A region is a connected set of uniform instructions that have scalar forms, and are on the vector
// unit only because an input is. It moves as a whole, if that saves more vector instructions than
// reading its inputs and copying its results back cost.

#include "regbank/Lifting.h"

#include "gisel/target/Encodings.h"

#include "llvm/ADT/SetVector.h"

using namespace wavesel;

namespace {

/// A read makes the scalar unit wait for the vector unit, so it must buy this many instructions.
constexpr int CostOfRead = 3;

class Lifter {
  MachineRegisterInfo &MRI;
  const Gpu &G;
  Divergence &Decisions;
  PerRegister<bool> Seen;
  SmallVector<MachineInstr *, 32> Region;
  SmallSetVector<Register, 8> Inputs;

  bool isLiftable(const MachineInstr &MI) {
    const Register R = numResults(MI) ? resultOf(MI) : Register();
    return R.isVirtual() && Decisions[R].At == Level::Uniform &&
           Decisions[R].Why == Reason::Operand && !MI.isCopy() && !MI.isConvergent();
  }
  int wordsOf(Register R) const { return int(divideCeil(bitsOf(MRI.getType(R)), 32)); }
  void add(MachineInstr &MI) {
    if (!std::exchange(Seen[resultOf(MI)], true))
      Region.push_back(&MI);
  }

  /// The vector instructions that \p MI is; boolean logic is the scalar unit's anyway.
  int workOf(const MachineInstr &MI) const {
    if (MI.mayLoad())
      return CostOfRead;
    const bool IsLogic =
        MRI.getType(resultOf(MI)) == S1 && MI.getOpcode() != G_ICMP && MI.getOpcode() != G_FCMP;
    const bool IsModifier = MI.getOpcode() == G_FNEG || MI.getOpcode() == G_FABS;
    const Row *Forms = IsLogic || IsModifier ? nullptr : G.find(MI, MRI);
    // The scalar form of a transcendental runs on the vector unit too.
    if (!Forms || (Forms->Scalar.Opcode != ByRule &&
                   opcodeHas(Forms->Scalar.Opcode, OpcodeFact::IsVectorAlu)))
      return 0;
    return numResults(MI) > 1 ? 1 : wordsOf(resultOf(MI));
  }

  /// Collects the region of \p First, and returns what moving it gains.
  int collect(MachineInstr &First) {
    Region.clear();
    Inputs.clear();
    add(First);
    int Gain = 0;
    for (size_t Next = 0; Next < Region.size(); ++Next) {
      const MachineInstr &MI = *Region[Next];
      Gain += workOf(MI);
      for (const MachineOperand &Use : MI.all_uses()) {
        const Register R = Use.getReg();
        if (Decisions.isScalar(R))
          continue;
        if (MachineInstr &Def = *defOf(MRI, R); isLiftable(Def))
          add(Def);
        else if (Inputs.insert(R))
          Gain -= CostOfRead * wordsOf(R);
      }
      for (const MachineOperand &Def : MI.all_defs()) {
        bool IsCopiedBack = false;
        for (MachineInstr &User : MRI.use_nodbg_instructions(Def.getReg()))
          if (isLiftable(User))
            add(User);
          else
            IsCopiedBack |= User.getOpcode() != G_BRCOND && !G.find(User, MRI);
        Gain -= IsCopiedBack * wordsOf(Def.getReg());
      }
    }
    return Gain;
  }

  Register read(Register R) {
    MachineInstr &Def = *defOf(MRI, R);
    MachineBasicBlock &MBB = *Def.getParent();
    const auto At = MBB.SkipPHIsAndLabels(std::next(MachineBasicBlock::iterator(Def)));
    auto Build = [&](unsigned Opcode, LLT Ty) {
      return BuildMI(MBB, At, Def.getDebugLoc(), G.TII.get(Opcode),
                     MRI.createGenericVirtualRegister(Ty));
    };
    const LLT Ty = MRI.getType(R);
    if (Ty == S1) {
      const Register Votes = Build(G_INTRINSIC_CONVERGENT, G.maskType())
                                 .addIntrinsicID(Intrinsic::amdgcn_ballot)
                                 .addUse(R)
                                 .getReg(0);
      const Register Zero = Moves.constant({MBB, At, Def.getDebugLoc()}, G.maskType(), 0);
      return Build(G_ICMP, S1).addPredicate(CmpInst::ICMP_NE).addUse(Votes).addUse(Zero).getReg(0);
    }
    return Moves.readWhole({MBB, At, Def.getDebugLoc()}, R);
  }

  void lift() {
    SmallDenseMap<Register, Register, 8> Scalars;
    for (Register R : Inputs)
      Scalars[R] = read(R);
    for (MachineInstr *MI : Region)
      for (MachineOperand &MO : MI->operands())
        if (MO.isReg() && MO.isDef())
          Decisions[MO.getReg()] = {};
        else if (const Register Scalar = MO.isReg() ? Scalars.lookup(MO.getReg()) : Register())
          MO.setReg(Scalar);
  }

  Repair &Moves;

public:
  Lifter(MachineRegisterInfo &MRI, const Gpu &G, Divergence &Decisions, Repair &Moves)
      : MRI(MRI), G(G), Decisions(Decisions), Seen(MRI), Moves(Moves) {}

  void run() {
    for (unsigned Index = 0, End = MRI.getNumVirtRegs(); Index < End; ++Index)
      if (const Register R = Register::index2VirtReg(Index);
          Decisions[R].At == Level::Uniform && !Seen[R])
        if (MachineInstr &MI = *defOf(MRI, R); isLiftable(MI) && collect(MI) > 0)
          lift();
  }
};

} // namespace

void wavesel::liftToScalarUnit(MachineFunction &MF, const Gpu &G, Divergence &Decisions,
                               Repair &Moves) {
  Lifter(MF.getRegInfo(), G, Decisions, Moves).run();
}
