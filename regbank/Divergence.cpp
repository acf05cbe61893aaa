// One walk decides every value from its operands. Only what a loop's phi changes is revisited,
// and a value can change at most twice.

#include "regbank/Divergence.h"

#include "gisel/Views.h"
#include "gisel/target/Matrix.h"
#include "gisel/target/Memory.h"
#include "gisel/target/Resources.h"

using namespace wavesel;

StringRef wavesel::nameOf(Reason Why) {
  static constexpr StringLiteral Names[] = {"none",
                                            "operand",
                                            "divergent-source",
                                            "calling-convention",
                                            "divergent-branch",
                                            "divergent-loop-exit",
                                            "vector-only",
                                            "vector-load"};
  return Names[unsigned(Why)];
}

static Decision decided(Level At, Reason Why, Register Cause = {}) {
  return {At, Why, false, Cause};
}

/// A front end's promise, or LLVM's finding, that all lanes use one address.
static bool isMarkedUniform(const MachineMemOperand &MMO) {
  const auto *Address = dyn_cast_or_null<Instruction>(MMO.getValue());
  return Address && Address->getMetadata("amdgpu.uniform");
}

Divergence::Divergence(MachineFunction &MF, const Gpu &G, const ControlFlow &Flow)
    : MRI(MF.getRegInfo()), G(G), Flow(Flow), Decisions(MRI) {
  for (const MachineBasicBlock *MBB : Flow.order())
    if (const MachineInstr *Branch = divergentBranchOf(*MBB))
      markExecMasks(opOf(*Branch) == AMDGCN(loop) ? sourceAt(*Branch, 0) : resultOf(*Branch, 1));

  SmallVector<const MachineInstr *, 32> Work;
  for (const MachineBasicBlock *MBB : Flow.order()) {
    const bool IsHeader = Flow.isHeader(*MBB);
    for (const MachineInstr &MI : *MBB) {
      update(MI);
      if (IsHeader && MI.isPHI())
        Work.push_back(&MI);
    }
  }
  while (!Work.empty())
    if (const MachineInstr &MI = *Work.pop_back_val(); update(MI))
      for (unsigned I = 0, E = numResults(MI); I < E; ++I)
        if (resultOf(MI, I).isVirtual())
          append_range(Work, make_pointer_range(MRI.use_nodbg_instructions(resultOf(MI, I))));
}

/// A mask of broken lanes goes round its loop through phis and `if.break`.
void Divergence::markExecMasks(Register Mask) {
  SmallVector<Register, 8> Work{Mask};
  while (!Work.empty()) {
    const Register R = Work.pop_back_val();
    const MachineInstr &Def = *defOf(MRI, R);
    if (std::exchange(Decisions[R].IsExecMask, true))
      continue;
    if (opOf(Def) == AMDGCN(if_break))
      Work.push_back(sourceAt(Def, 1));
    if (Def.isPHI())
      for (const auto Input : inputsOf(Def))
        Work.push_back(Input.value());
  }
}

bool Divergence::update(const MachineInstr &MI) {
  if (MI.isInlineAsm() || !(MI.isPreISelOpcode() || MI.isCopy())) {
    for (const MachineOperand &Def : MI.all_defs())
      if (Def.getReg().isVirtual() && !G.isScalar(*MRI.getRegClass(Def.getReg())))
        Decisions[Def.getReg()] = decided(Level::Divergent, Reason::DivergentSource);
    return false;
  }
  const unsigned Results = numResults(MI);
  if (!Results || !resultOf(MI).isVirtual() || Decisions[resultOf(MI)].IsExecMask)
    return false;
  const Decision New = decide(MI);
  if (New.At <= Decisions[resultOf(MI)].At)
    return false;
  for (unsigned I = 0; I < Results; ++I)
    Decisions[resultOf(MI, I)] = New;
  return true;
}

bool Divergence::isTemporal(const MachineOperand &Use) {
  if (!Flow.hasDivergentLoops() || Decisions[Use.getReg()].IsExecMask)
    return false;
  const MachineBasicBlock &From = *defOf(MRI, Use.getReg())->getParent();
  const MachineInstr &User = *Use.getParent();
  return Flow.outlivesLoop(From, *User.getParent()) ||
         (User.isPHI() && Flow.outlivesLoop(From, *(&Use + 1)->getMBB()));
}

Decision Divergence::withOperands(Decision D, const MachineInstr &MI) {
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || MO.isDef() || !MO.getReg().isVirtual())
      continue;
    const Register R = MO.getReg();
    if (const Level At = Decisions[R].At; At > D.At)
      D = decided(At, Reason::Operand, R);
    if (D.At == Level::Divergent)
      break;
    if (isTemporal(MO))
      return decided(Level::Divergent, Reason::DivergentLoopExit,
                     Flow.loopOf(*defOf(MRI, R)->getParent())->ExitCondition);
  }
  return D;
}

Decision Divergence::decidePhi(const MachineInstr &Phi) {
  const Decision D = withOperands({}, Phi);
  const MachineBasicBlock *Fork = Flow.forkOf(*Phi.getParent());
  if (!Fork || D.At == Level::Divergent)
    return D;
  // One scalar and undef: the scalar serves every lane. A VGPR would hold it only in some.
  Register Only;
  bool IsOneValue = D.At == Level::Scalar;
  for (const auto Input : inputsOf(Phi))
    if (const Register R = Input.value(); IsOneValue && !isUndef(MRI, R))
      IsOneValue = !Only || Only == R, Only = R;
  if (IsOneValue)
    return D;
  return decided(Level::Divergent, Reason::DivergentBranch, sourceAt(*divergentBranchOf(*Fork), 0));
}

Decision Divergence::decideCopy(const MachineInstr &Copy) {
  const Register From = inputOf(Copy);
  const TargetRegisterClass *RC = MRI.getRegClassOrNull(resultOf(Copy));
  if (RC ? G.isScalar(*RC) : From.isPhysical() && G.isScalar(From.asMCReg()))
    return {};
  if (From.isPhysical())
    return decided(Level::Divergent, Reason::CallingConvention);
  return withOperands(RC ? decided(Level::Uniform, Reason::VectorOnly) : Decision(), Copy);
}

Decision Divergence::decide(const MachineInstr &MI) {
  const Decision VectorOnly = decided(Level::Uniform, Reason::VectorOnly);
  const Decision Source = decided(Level::Divergent, Reason::DivergentSource);
  switch (opOf(MI)) {
  case G_PHI:
    return decidePhi(MI);
  case COPY:
    return decideCopy(MI);
  case G_CONSTANT:
  case G_IMPLICIT_DEF:
  case G_FRAME_INDEX:
  case G_GLOBAL_VALUE:
    return {};
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
  case G_BUILD_VECTOR:
  case G_BITCAST:
  case G_INTTOPTR:
  case G_TRUNC:
  case G_ANYEXT:
  case G_FREEZE:
  case G_ASSERT_ZEXT:
  case G_ASSERT_SEXT:
    return withOperands({}, MI);
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
    return withOperands(VectorOnly, MI);
  case G_LOAD:
  case G_ZEXTLOAD:
  case G_SEXTLOAD:
    // Each lane has its own private memory, and a flat address may point there.
    if (const Space S = spaceOf(memoryOf(MI)); S == Space::Private || S == Space::Flat)
      return Source;
    if (!isScalarSafe(G, memoryOf(MI)))
      return withOperands(decided(Level::Uniform, Reason::VectorLoad), MI);
    if (const Decision D = withOperands({}, MI);
        D.At != Level::Scalar && !isMarkedUniform(memoryOf(MI)))
      return D;
    return {};
  case AMDGCN(if):
  case AMDGCN(else):
  case AMDGCN(loop):
  case AMDGCN(if_break):
    // Their boolean exists only to feed the branch.
    return {};
  default:
    break;
  }
  if (isAtomicUpdate(MI.getOpcode()))
    return Source;
  if (const Resource &R = resourceOf(opOf(MI))) {
    if (R.Family == Resource::ScalarBuffer) {
      const Decision D = withOperands({}, MI);
      return D.At == Level::Divergent ? D : Decision();
    }
    const bool IsAtomic = !MI.memoperands_empty() && memoryOf(MI).isStore();
    return IsAtomic ? Source : withOperands(decided(Level::Uniform, Reason::VectorLoad), MI);
  }
  const Row *R = G.find(MI, MRI);
  if (!R && matrixOf(opOf(MI))) {
    Matrices.insert(&MI);
    return Source;
  }
  if (!R)
    Unknown = &MI;
  if (!R || (R->Traits & PerWave))
    return {};
  if (R->Traits & PerLane)
    return Source;
  return withOperands(R->Scalar ? Decision() : VectorOnly, MI);
}
