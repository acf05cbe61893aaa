// Compares the divergence analysis with LLVM's uniformity analysis on random control flow. LLVM
// judges the structurized IR and wavesel the legal MIR; the stores that both see link the two.

#include "regbank/Divergence.h"
#include "legalizer/Passes.h"
#include "test/unit/RandomControlFlow.h"
#include "test/unit/TestTarget.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"

#include <gtest/gtest.h>

using namespace wavesel;

namespace {

/// What the kernels exercised, so that agreement means something.
struct Coverage {
  unsigned Kernels = 0, Uniform = 0, Joins = 0, LoopExits = 0, Irreducible = 0, SeveralExits = 0;

  void countCycles(Function &F) {
    CycleInfo Cycles;
    Cycles.compute(F);
    for (const Cycle *C : Cycles.toplevel_cycles()) {
      SmallVector<BasicBlock *> Exiting;
      C->getExitingBlocks(Exiting);
      Irreducible += !C->isReducible();
      SeveralExits += Exiting.size() > 1;
    }
  }
};

/// The value from which \p R inherits its divergence.
Register originOf(Divergence &Ours, Register R) {
  while (Ours[R].Why == Reason::Operand)
    R = Ours[R].Cause;
  return R;
}

/// The one kind of value that only wavesel calls divergent: a join of undef with a uniform value
/// that the vector unit computed. The lanes that skipped the computation hold garbage.
bool isPartlyWritten(Divergence &Ours, const MachineRegisterInfo &MRI, Register R) {
  if (Ours[R].Why != Reason::DivergentBranch)
    return false;
  SmallDenseSet<Register> Inputs;
  for (const MachineOperand &Use : defOf(MRI, R)->all_uses())
    if (!isUndef(MRI, Use.getReg()))
      Inputs.insert(Use.getReg());
  return Inputs.size() == 1 && !Ours.isScalar(*Inputs.begin());
}

/// LLVM is no judge where a divergent loop shares its header with a loop around it. It sees one
/// cycle, whose lanes meet at the header; in fact they meet where the inner loop ends.
bool hasSharedHeader(const ControlFlow &Flow) {
  return any_of(Flow.order(), [&](const MachineBasicBlock *MBB) {
    const DivergentLoop *Loop = Flow.loopOf(*MBB);
    return Loop && any_of(Loop->Header->predecessors(), [&](const MachineBasicBlock *Pred) {
             return !Flow.contains(*Loop, *Pred) &&
                    Flow.position(*Pred) > Flow.position(*Loop->Header);
           });
  });
}

struct ComparePass : MachineFunctionPass {
  static char ID;
  Coverage &Seen;
  explicit ComparePass(Coverage &Seen) : MachineFunctionPass(ID), Seen(Seen) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<UniformityInfoWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!testing::Test::HasFailure())
      compare(MF, getAnalysis<UniformityInfoWrapperPass>().getUniformityInfo());
    return false;
  }

  void compare(MachineFunction &MF, const UniformityInfo &Theirs) {
    ASSERT_FALSE(MF.getProperties().hasFailedISel()) << MF.getName().str();
    DenseMap<const Value *, bool> IsDivergentAt;
    for (const Instruction &I : instructions(MF.getFunction()))
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        IsDivergentAt[Store->getPointerOperand()] = Theirs.isDivergentUse(Store->getOperandUse(0));

    const Gpu G(MF.getSubtarget());
    const ControlFlow Flow(MF);
    if (hasSharedHeader(Flow))
      return;
    ++Seen.Kernels;
    Divergence Ours(MF, G, Flow);
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB) {
        if (MI.getOpcode() != G_STORE)
          continue;
        const Value *Address = MI.memoperands().front()->getValue();
        ASSERT_TRUE(IsDivergentAt.contains(Address));
        const Register R = regAt(MI, 0);
        const bool IsTemporal = Ours.isTemporal(MI.getOperand(0));
        const bool IsDivergent = IsTemporal || Ours.isDivergent(R);
        const Register Origin = originOf(Ours, R);
        const Reason Why = IsTemporal ? Reason::DivergentLoopExit : Ours[Origin].Why;
        if (isPartlyWritten(Ours, MF.getRegInfo(), Origin))
          continue;
        ASSERT_EQ(IsDivergent, IsDivergentAt[Address]) << nameOf(Why).str() << report(MI);
        Seen.Uniform += !IsDivergent;
        Seen.Joins += Why == Reason::DivergentBranch;
        Seen.LoopExits += Why == Reason::DivergentLoopExit;
      }
  }

  static std::string report(const MachineInstr &Store) {
    std::string Text;
    raw_string_ostream OS(Text);
    OS << " at " << Store << Store.getMF()->getFunction();
    Store.getMF()->print(OS);
    return Text;
  }
};

char ComparePass::ID;

/// Takes the target's pipeline as far as the IRTranslator.
struct Prefix : legacy::PassManager {
  bool IsComplete = false;
  void add(Pass *P) override {
    if (IsComplete)
      return delete P;
    IsComplete = P->getPassID() == &IRTranslator::ID;
    legacy::PassManager::add(P);
  }
};

void compareOn(StringRef Processor, CodeGenOptLevel Level, unsigned FirstSeed) {
  const std::unique_ptr<TargetMachine> TM = createTarget(Processor);
  TM->setOptLevel(Level);
  LLVMContext Context;
  Module M("random", Context);
  M.setTargetTriple(TM->getTargetTriple());
  M.setDataLayout(TM->createDataLayout());
  Coverage Seen;
  for (unsigned Seed = FirstSeed; Seed < FirstSeed + 500; ++Seed)
    Seen.countCycles(addRandomKernel(M, Seed));

  Prefix PM;
  PM.add(new TargetLibraryInfoWrapperPass(TM->getTargetTriple()));
  PM.add(new RuntimeLibraryInfoWrapper(TM->getTargetTriple()));
  TargetPassConfig *Config = TM->createPassConfig(PM);
  PM.add(Config);
  PM.add(new MachineModuleInfoWrapperPass(TM.get()));
  ASSERT_FALSE(Config->addISelPasses());
  Config->setInitialized();
  PM.legacy::PassManager::add(Pass::createPass(&LegalizePassID));
  PM.legacy::PassManager::add(new ComparePass(Seen));
  PM.run(M);

  EXPECT_GT(Seen.Kernels, 400U);
  EXPECT_GT(Seen.Uniform, 1000U);
  EXPECT_GT(Seen.Joins, 100U);
  EXPECT_GT(Seen.LoopExits, 100U);
  EXPECT_GT(Seen.Irreducible, 25U);
  EXPECT_GT(Seen.SeveralExits, 25U);
}

TEST(Divergence, AgreesWithLLVMInWave64) { compareOn("gfx942", CodeGenOptLevel::Default, 0); }
TEST(Divergence, AgreesWithLLVMInWave32) { compareOn("gfx1100", CodeGenOptLevel::Default, 1000); }
TEST(Divergence, AgreesWithLLVMUnoptimized) { compareOn("gfx942", CodeGenOptLevel::None, 2000); }

} // namespace
