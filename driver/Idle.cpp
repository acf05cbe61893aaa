// Skipping a pass saves little. The gain is in the analyses that only it needs, so each stretch
// takes in the neighbours that share them.

#include "driver/Idle.h"

#include "gisel/Mir.h"
#include "gisel/target/Encodings.h"
#include "gisel/target/Gpu.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace wavesel;

namespace {

bool hasBranches(const Function &F) { return &F.front() != &F.back(); }

/// Every cycle has an edge that does not lead further down.
bool mayLoop(const Function &F) {
  SmallPtrSet<const BasicBlock *, 32> Above;
  return any_of(F, [&](const BasicBlock &BB) {
    Above.insert(&BB);
    return any_of(successors(&BB), [&](const BasicBlock *Next) { return Above.contains(Next); });
  });
}

/// A loop that never ends counts as an exit.
bool mayHaveTwoExits(const Function &F) {
  return count_if(F, [](const BasicBlock &BB) { return succ_empty(&BB); }) > 1 || mayLoop(F);
}

bool hasSwitch(const Function &F) {
  return any_of(F, [](const BasicBlock &BB) { return isa<SwitchInst>(BB.getTerminator()); });
}

bool hasLds(const Module &M) {
  return any_of(M.globals(), [](const GlobalVariable &G) {
    return G.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
  });
}

bool hasAtomics(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return isa<AtomicRMWInst>(I) ||
           (Call && Call->getCalledFunction()->getName().contains("atomic"));
  });
}

/// Narrow loads of constants are widened, and vectors of narrow elements packed between blocks.
bool hasNarrowValues(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const Type *Ty = I.getType();
    return (isa<LoadInst>(I) || Ty->isVectorTy()) && Ty->getScalarSizeInBits() % 32;
  });
}

bool hasBlocks(const Pass &, const MachineFunction &MF) {
  return &MF.front() != &MF.back() || !MF.front().succ_empty();
}

bool mayHaveCycle(const Pass &, const MachineFunction &MF) {
  return any_of(MF, [](const MachineBasicBlock &MBB) {
    return any_of(MBB.successors(), [&](const MachineBasicBlock *Next) {
      return Next->getNumber() <= MBB.getNumber();
    });
  });
}

bool hasStack(const Pass &, const MachineFunction &MF) {
  return MF.getFrameInfo().hasStackObjects();
}

bool hasWholeWaveValues(const Pass &, const MachineFunction &MF) {
  return MF.getFunction().hasFnAttribute("amdgpu-prealloc-sgpr-spill-vgprs") ||
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return any_of(MBB, [](const MachineInstr &MI) {
             return is_contained({ENTER_STRICT_WWM, ENTER_STRICT_WQM, SI_SPILL_S32_TO_VGPR,
                                  SI_RESTORE_S32_FROM_VGPR},
                                 MI.getOpcode());
           });
         });
}

/// Spills, calls and the tuples of matrix products are what makes the allocator leave code behind.
bool isHardToAllocate(const Pass &P, const MachineFunction &MF) {
  return hasStack(P, MF) || MF.getFrameInfo().hasCalls() ||
         !MF.getFunction().hasKernelCallingConv() || any_of(MF, [](const MachineBasicBlock &MBB) {
           return any_of(MBB.instrs(), [](const MachineInstr &MI) {
             return opcodeHas(MI.getOpcode(), OpcodeFact::IsMatrixProduct) ||
                    is_contained({IGLP_OPT, SCHED_GROUP_BARRIER}, MI.getOpcode());
           });
         });
}

/// RDNA has no wait states to fill, so the first schedule stands unless allocation has spoilt it.
bool needsSecondSchedule(const Pass &P, const MachineFunction &MF) {
  const TargetSubtargetInfo &ST = MF.getSubtarget();
  return !ST.hasFeature(HasGfx10Insts) || ST.hasFeature(HasGfx1250Insts) || isHardToAllocate(P, MF);
}

/// The pass also numbers the blocks in order, and gfx1250's guards stand beside it.
bool mayBranchFar(const Pass &, const MachineFunction &MF) {
  constexpr uint64_t Reach = 1 << 17, LongestInstruction = 32;
  uint64_t Bytes = 0;
  for (const auto [Place, MBB] : enumerate(MF)) {
    if (MBB.getNumber() != int(Place))
      return true;
    Bytes += MBB.getAlignment().value() + MBB.size() * LongestInstruction;
  }
  return Bytes >= Reach || MF.hasInlineAsm() || MF.getSubtarget().hasFeature(HasGfx1250Insts);
}

} // namespace

/// One of the two tests is given. A stretch with no last pass has only its first.
struct IdleGates::Stretch {
  StringLiteral First, Last;
  Gate::Test HasWork;
  Gate::MachineTest MachineHasWork = nullptr;
};

// clang-format off
static constexpr IdleGates::Stretch Stretches[] = {
  {"amdgpu-atomic-optimizer",           "",               hasAtomics},
  {"licm",                              "",               mayLoop},
  {"canon-freeze",                      "loop-reduce",    mayLoop},
  {"lowerswitch",                       "",               hasSwitch},
  {"flattencfg",                        "sink",           hasBranches},
  {"amdgpu-late-codegenprepare",        "",               hasNarrowValues},
  {"amdgpu-unify-divergent-exit-nodes", "",               mayHaveTwoExits},
  {"fix-irreducible",                   "unify-loop-exits", mayLoop},
  {"structurizecfg",                    "",               hasBranches},
  {"si-annotate-control-flow",          "lcssa",          hasBranches},
  {"stack-coloring",                    "",               nullptr, hasStack},
  {"early-machinelicm",                 "",               nullptr, mayHaveCycle},
  {"machine-sink",                      "",               nullptr, hasBlocks},
  {"si-opt-vgpr-liverange",             "",               nullptr, hasBlocks},
  {"si-pre-allocate-wwm-regs",          "virtregrewriter", nullptr, hasWholeWaveValues},
  {"machinelicm",                       "",               nullptr, isHardToAllocate},
  {"branch-folder",                     "",               nullptr, hasBlocks},
  {"machine-cp",                        "",               nullptr, isHardToAllocate},
  {"postmisched",                       "",               nullptr, needsSecondSchedule},
  {"block-placement",                   "",               nullptr, hasBlocks},
  {"branch-relaxation",                 "",               nullptr, mayBranchFar},
};
// clang-format on

void IdleGates::before(StringRef Name, bool IsAdded) {
  if (!Current)
    if (const auto *Found = find_if(Stretches, [&](const Stretch &S) { return S.First == Name; });
        Found != std::end(Stretches) && (IsAdded || !Found->Last.empty()))
      Current = Found;
  if (!Current || Open || !IsAdded)
    return;
  if (Current->HasWork)
    Open.emplace(PM, Current->HasWork);
  else
    Open.emplace(PM, Current->MachineHasWork);
}

void IdleGates::after(StringRef Name) {
  if (Current && (Current->Last.empty() || Current->Last == Name))
    close();
}

void IdleGates::close() {
  Open.reset();
  Current = nullptr;
}

Pass *wavesel::gateModulePass(StringRef Name, Pass *P) {
  constexpr StringLiteral ForLds[] = {"amdgpu-lower-exec-sync", "amdgpu-sw-lower-lds",
                                      "amdgpu-lower-module-lds"};
  return is_contained(ForLds, Name) ? Gate::around(static_cast<ModulePass *>(P), hasLds) : P;
}
