// The operations that only the target can expand, and why.

#include "gisel/target/TargetState.h"

#include "gisel/target/Gpu.h"

#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace wavesel;

/// An aperture is in a register, a hidden argument or the queue, by GPU and code object version.
static bool readsAperture(Op Operation) {
  return is_contained(
      {Op(G_ADDRSPACE_CAST), AMDGCN(addrspacecast_nonnull), AMDGCN(is_shared), AMDGCN(is_private)},
      Operation);
}

/// The target knows the shape of a cluster, if that is fixed.
bool wavesel::readsCluster(Op Operation) {
  switch (Operation) {
  case AMDGCN(cluster_id_x):
  case AMDGCN(cluster_id_y):
  case AMDGCN(cluster_id_z):
  case AMDGCN(cluster_workgroup_id_x):
  case AMDGCN(cluster_workgroup_id_y):
  case AMDGCN(cluster_workgroup_id_z):
  case AMDGCN(cluster_workgroup_flat_id):
  case AMDGCN(cluster_workgroup_max_id_x):
  case AMDGCN(cluster_workgroup_max_id_y):
  case AMDGCN(cluster_workgroup_max_id_z):
  case AMDGCN(cluster_workgroup_max_flat_id):
    return true;
  default:
    return false;
  }
}

bool wavesel::needsTargetState(Op Operation, const Gpu &G) {
  switch (Operation) {
  // Which register holds each preloaded value is recorded in the target's function info.
  case AMDGCN(workitem_id_x):
  case AMDGCN(workitem_id_y):
  case AMDGCN(workitem_id_z):
  case AMDGCN(workgroup_id_x):
  case AMDGCN(workgroup_id_y):
  case AMDGCN(workgroup_id_z):
  case AMDGCN(kernarg_segment_ptr):
  case AMDGCN(implicitarg_ptr):
  case AMDGCN(implicit_buffer_ptr):
  case AMDGCN(dispatch_ptr):
  case AMDGCN(dispatch_id):
  case AMDGCN(queue_ptr):
  case AMDGCN(lds_kernel_id):
  // The target allocates LDS as addresses are taken, and knows which relocation a symbol needs.
  case G_GLOBAL_VALUE:
  // How a wave traps depends on the runtime's trap handler.
  case G_TRAP:
  case G_DEBUGTRAP:
    return true;
  default:
    return readsAperture(Operation) || (G.has(HasClusters) && readsCluster(Operation));
  }
}

bool wavesel::trapLoadsQueue(const MachineFunction &MF) {
  const TargetSubtargetInfo &Target = MF.getSubtarget();
  return Target.hasFeature(HasTrapHandler) && !Target.hasFeature(HasGfx9Insts) &&
         Target.getTargetTriple().getOS() == Triple::AMDHSA;
}

/// The target bounds an id by the launch size only where it has a register to itself.
static void assertLaunchBound(MachineIRBuilder &B, MachineInstr &MI) {
  static_assert(AMDGCN(workitem_id_z) == AMDGCN(workitem_id_x) + 2);
  const unsigned Dimension = opOf(MI) - AMDGCN(workitem_id_x);
  if (Dimension > 2)
    return;
  const Function &F = B.getMF().getFunction();
  const StringRef Flat = F.getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
  unsigned Size = 0;
  if (const MDNode *Sizes = F.getMetadata("reqd_work_group_size");
      Sizes && Sizes->getNumOperands() == 3)
    Size = mdconst::extract<ConstantInt>(Sizes->getOperand(Dimension))->getZExtValue();
  else
    Flat.split(',').second.trim().getAsInteger(0, Size);
  // A size of one makes the id a constant, and its field has ten bits anyway.
  if (Size < 2 || Size > 512)
    return;
  const Register Id = regAt(MI, 0), Unbounded = B.getMRI()->cloneVirtualRegister(Id);
  MI.getOperand(0).setReg(Unbounded);
  B.setInsertPt(B.getMBB(), std::next(MI.getIterator()));
  B.buildAssertZExt(Id, Unbounded, bit_width(Size - 1));
  B.setInstr(MI);
}

/// Before gfx9, the target looks for an aperture or the queue among the hidden arguments by way of
/// the kernel's own, which are null in a callee. Points it at the hidden ones.
static void findHiddenArguments(MachineIRBuilder &B,
                                iterator_range<MachineBasicBlock::iterator> Made) {
  constexpr LLT Arguments = pointerType(AMDGPUAS::CONSTANT_ADDRESS, 64);
  for (MachineInstr &MI : make_early_inc_range(Made))
    if (MI.getOpcode() == G_CONSTANT && B.getMRI()->getType(regAt(MI, 0)) == Arguments) {
      B.setInstr(MI);
      B.buildIntrinsic(Intrinsic::amdgcn_implicitarg_ptr, ArrayRef(regAt(MI, 0)));
      MI.eraseFromParent();
    }
}

/// The register that holds a cluster's shape and the workgroup's place in it, with zeros in its
/// stead outside a cluster. The function's start works that out once, from \p Status.
static Register shapeOrZeros(Register Shape, MachineInstr &Status) {
  const MachineRegisterInfo &MRI = Status.getMF()->getRegInfo();
  for (const MachineInstr &User : MRI.use_nodbg_instructions(Shape))
    if (User.getOpcode() == G_SELECT)
      return regAt(User, 0);
  MachineInstr &Input = *MRI.getVRegDef(Shape);
  MachineIRBuilder Start(*Input.getParent(), std::next(Input.getIterator()));
  const Register Cluster = Start.getMRI()->cloneVirtualRegister(regAt(Status, 0));
  Start.buildInstr(Status.getOpcode()).addDef(Cluster).add(Status.getOperand(1));
  const auto Zero = Start.buildConstant(S32, 0);
  const auto IsAlone = Start.buildICmp(CmpInst::ICMP_EQ, S1, Cluster, Zero);
  return Start.buildSelect(S32, IsAlone, Zero, Shape).getReg(0);
}

/// The target works a workgroup's id out as if in a cluster, and then asks whether it is in one.
/// With a shape of zeros that id is right anyway, so the dimensions can share the question.
static void shareClusterTest(iterator_range<MachineBasicBlock::iterator> Made) {
  const auto Status =
      find_if(Made, [](const MachineInstr &MI) { return MI.getOpcode() == S_GETREG_B32_const; });
  if (Status == Made.end())
    return;
  MachineInstr &Choice = *std::prev(Made.end());
  assert(Choice.getOpcode() == G_SELECT && "the target's expansion has changed");
  const Register Shape = Choice.getMF()->getRegInfo().getLiveInVirtReg(Phys::TTMP6);
  // A graphics shader has none.
  if (!Shape)
    return;
  const Register Zeroed = shapeOrZeros(Shape, *Status);
  for (MachineInstr &MI : Made)
    for (MachineOperand &Use : MI.all_uses())
      if (Use.getReg() == Shape)
        Use.setReg(Zeroed);
  constexpr unsigned Outside = 2, Inside = 3;
  Choice.getOperand(Outside).setReg(regAt(Choice, Inside));
}

/// With long literals the target takes an absolute address whole. LLVM would fold that into vector
/// instructions, where its assembler accepts no long symbol.
static void splitAbsoluteAddress(MachineIRBuilder &B,
                                 iterator_range<MachineBasicBlock::iterator> Made) {
  for (MachineInstr &MI : make_early_inc_range(Made)) {
    if (MI.getOpcode() != S_MOV_B64 || !MI.getOperand(1).isGlobal())
      continue;
    B.setInstr(MI);
    auto Word = [&](unsigned Relocation) {
      const Register R = B.getMRI()->createGenericVirtualRegister(S32);
      const TargetRegisterInfo &TRI = *B.getMRI()->getTargetRegisterInfo();
      B.getMRI()->setRegClass(R, TRI.getRegClass(Class::SReg_32));
      B.buildInstr(S_MOV_B32).addDef(R).addGlobalAddress(MI.getOperand(1).getGlobal(),
                                                         MI.getOperand(1).getOffset(), Relocation);
      return R;
    };
    B.buildMergeValues(regAt(MI, 0), {Word(AbsoluteLowWord), Word(AbsoluteHighWord)});
    MI.eraseFromParent();
  }
}

static bool askTarget(LegalizerHelper &Helper, MachineInstr &MI) {
  const LegalizerInfo &Target = *MI.getMF()->getSubtarget().getLegalizerInfo();
  if (isIntrinsic(MI))
    return Target.legalizeIntrinsic(Helper, MI);
  LostDebugLocObserver Locations("wavesel");
  return Target.legalizeCustom(Helper, MI, Locations);
}

bool wavesel::expandWithTargetState(LegalizerHelper &Helper, MachineInstr &MI) {
  assertLaunchBound(Helper.MIRBuilder, MI);
  const MachineFunction &MF = *MI.getMF();
  const bool ReadsHidden =
      MI.getOpcode() == G_TRAP
          ? trapLoadsQueue(MF)
          : readsAperture(opOf(MI)) && !MF.getSubtarget().hasFeature(HasApertureRegs);
  const bool IsGroupId = is_contained(
      {AMDGCN(workgroup_id_x), AMDGCN(workgroup_id_y), AMDGCN(workgroup_id_z)}, opOf(MI));
  const bool IsSymbol = MI.getOpcode() == G_GLOBAL_VALUE;
  // The caller has put a marker above the instruction.
  const MachineBasicBlock::iterator Above = std::prev(MI.getIterator()),
                                    Below = std::next(MI.getIterator());
  const bool Expanded = askTarget(Helper, MI);
  if (ReadsHidden && isCallableCC(MF.getFunction().getCallingConv()))
    findHiddenArguments(Helper.MIRBuilder, {std::next(Above), Below});
  if (IsGroupId)
    shareClusterTest({std::next(Above), Below});
  if (IsSymbol)
    splitAbsoluteAddress(Helper.MIRBuilder, {std::next(Above), Below});
  return Expanded;
}
