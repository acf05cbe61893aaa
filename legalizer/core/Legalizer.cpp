// The wavesel-legalize pass: one walk, definitions before users, that leaves only the types and
// operations in the GPU's table.

#include "legalizer/core/Legalizer.h"

#include "gisel/Views.h"
#include "gisel/analysis/ControlFlow.h"
#include "gisel/analysis/Nans.h"
#include "gisel/pass/DebugValues.h"
#include "gisel/pass/Observer.h"
#include "gisel/pass/Settings.h"
#include "gisel/pass/Stage.h"
#include "gisel/target/Bfloats.h"
#include "gisel/target/Memory.h"
#include "gisel/target/TargetState.h"
#include "legalizer/Passes.h"
#include "legalizer/ir/GuardSize.h"
#include "legalizer/memory/Transfers.h"
#include "legalizer/simplify/Simplifications.h"
#include "legalizer/wave/WaveState.h"

#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace wavesel;

Outcome Legalizer::keep(MachineInstr &MI) {
  auto IsTyped = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() && V.typeOf(MO.getReg()).isValid();
  };
  for (const MachineOperand &MO : MI.operands())
    if (IsTyped(MO) && !isTupleSize(divideCeil(bitsOf(V.typeOf(MO.getReg())), 32)))
      return Outcome::Unsupported;
  for (MachineOperand &MO : MI.all_uses())
    if (IsTyped(MO))
      MO.setReg(V.whole(MO.getReg()));
  B.keepCurrent();
  for (const MachineOperand &MO : MI.all_defs())
    if (IsTyped(MO))
      V.adopt(MO.getReg());
  return Outcome::Done;
}

namespace {

/// LLVM's helper asks what is legal to pick among expansions. With nothing legal it picks the
/// plainest, and the target's own rules play no part.
struct NoRules : LegalizerInfo {
  NoRules() { getLegacyLegalizerInfo().computeTables(); }
};

class Walk : Legalizer {
  const Stage &Pass;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  SmallVector<MachineBasicBlock *, 0> Order;
  BitVector Visited;
  SmallVector<MachineInstr *> Traps;

  /// A loop's phi, whose parts get their inputs when the walk is over. The original stays until
  /// then, so that its inputs are seen to have a user.
  struct OpenPhi {
    Register Original;
    Register Whole = {}; ///< The one phi for all the parts, if it is not split.
  };
  SmallVector<OpenPhi, 0> OpenPhis;
  /// This block's phis that stay whole. They are taken apart below the last phi.
  SmallVector<RegisterPair> WholePhis;

  void removeUnreachableBlocks() {
    for (MachineBasicBlock *MBB : Order)
      Visited.set(MBB->getNumber());
    SmallVector<MachineBasicBlock *> Dead;
    for (MachineBasicBlock &MBB : MF)
      if (!Visited[MBB.getNumber()])
        for (Dead.push_back(&MBB); !MBB.succ_empty(); MBB.removeSuccessor(MBB.succ_begin()))
          (*MBB.succ_begin())->removePHIsIncomingValuesForPredecessor(MBB);
    for (MachineBasicBlock *MBB : Dead)
      MBB->eraseFromParent();
    Visited.reset();
  }

  Outcome phi(MachineInstr &MI) {
    const Register Result = resultOf(MI);
    const Shape S(B.typeOf(Result));
    const auto Inputs = inputsOf(MI);
    const bool IsWhole = carriesAccumulator(MI);
    const bool IsOpen =
        IsWhole || any_of(Inputs, [&](auto Input) { return !Visited[Input.from().getNumber()]; });
    if (IsOpen) {
      OpenPhis.push_back({Result});
      B.keepCurrent();
    }
    if (IsWhole) {
      const Register Whole = OpenPhis.back().Whole = B.newRegister(wordsType(S.totalBits() / 32));
      B.instruction(G_PHI).addDef(Whole);
      WholePhis.emplace_back(Result, Whole);
      return Outcome::Done;
    }

    Words Results;
    for (unsigned Part = 0; Part < S.numParts(); ++Part) {
      auto From = [&](auto Input) { return V.partsOf(Input.value())[Part]; };
      if (!IsOpen &&
          all_of(Inputs, [&](auto Input) { return From(Input) == From(*Inputs.begin()); })) {
        Results.push_back(From(*Inputs.begin()));
      } else if (!IsOpen && B.typeOf(Result) == S.partType()) {
        for (const auto Input : Inputs)
          Input.setValue(From(Input));
        B.keepCurrent();
        Results.push_back(Result);
      } else {
        const auto New =
            B.instruction(G_PHI).addDef(Results.emplace_back(B.newRegister(S.partType())));
        if (!IsOpen)
          for (const auto Input : Inputs)
            New.addUse(From(Input)).addMBB(&Input.from());
      }
    }
    return define(MI, Results);
  }

  void splitWholePhis() {
    for (auto [Original, Whole] : WholePhis)
      V.defineWords(Original, B.typeOf(Original), B.untuple(Whole));
    WholePhis.clear();
  }

  void closePhis() {
    auto AddInput = [&](Register Phi, Register Input, MachineBasicBlock *Pred) {
      MachineInstrBuilder(MF, defOf(MRI, Phi)).addUse(Input).addMBB(Pred);
    };
    for (const OpenPhi &Open : OpenPhis) {
      MachineInstr &Original = *defOf(MRI, Open.Original);
      for (const auto Input : inputsOf(Original)) {
        MachineBasicBlock *Pred = &Input.from();
        if (Open.Whole) {
          B.startAtEndOf(*Pred);
          AddInput(Open.Whole, V.whole(Input.value()), Pred);
          continue;
        }
        for (auto [Phi, Part] : zip(V.partsOf(Open.Original), V.partsOf(Input.value())))
          AddInput(Phi, Part, Pred);
      }
      Original.eraseFromParent();
    }
  }

  /// Only now can a loop's phi be seen to be canonical already.
  void dropCanonicalizations() {
    for (const OpenPhi &Open : OpenPhis)
      for (Register Phi : V.partsOf(Open.Original)) {
        SmallVector<Register, 2> Needless;
        for (const MachineInstr &User : MRI.use_nodbg_instructions(Phi))
          if (User.getOpcode() == G_FCANONICALIZE &&
              isNeverSignalling(B.G, MRI, Phi, B.sizeOf(Phi)))
            Needless.push_back(resultOf(User));
        for (Register R : Needless)
          for (MachineOperand &Use : make_early_inc_range(MRI.use_operands(R)))
            Use.setReg(Phi);
      }
  }

  Outcome constant(MachineInstr &MI) {
    const MachineOperand &MO = sourceOperand(MI, 0);
    const APInt Value =
        MO.isCImm() ? MO.getCImm()->getValue() : MO.getFPImm()->getValueAPF().bitcastToAPInt();
    const unsigned Bits = Value.getBitWidth();
    if (Bits <= 64) {
      // A small negative number is an inline constant only if it is sign-extended.
      const uint64_t Extended = MO.isCImm() ? Value.getSExtValue() : Value.getZExtValue();
      return define(MI, B.constant(Shape(B.typeOf(resultOf(MI))).partType(), Extended));
    }
    Words W;
    for (unsigned At = 0; At < Bits; At += 32)
      W.push_back(B.word(Value.extractBitsAsZExtValue(std::min(32U, Bits - At), At)));
    return define(MI, W);
  }

  Outcome freeze(MachineInstr &MI) {
    const LLT Ty = B.typeOf(resultOf(MI));
    const Register Result = resultOf(MI);
    Words Frozen(V.partsOf(inputOf(MI)));
    auto Defined = [&](Register R) { return isUndef(MRI, R) ? B.constant(B.typeOf(R), 0) : R; };
    for (Register &Part : Frozen) {
      if (const MachineInstr *Merge = B.match(Part, G_MERGE_VALUES))
        Part = B.merge(Defined(partAt(*Merge, 0)), Defined(partAt(*Merge, 1)));
      if (Part = Defined(Part); !B.valueOf(Part) && !B.match(Part, G_FREEZE))
        Part = B.op(G_FREEZE, Part);
    }
    V.define(Result, Ty, Frozen);
    return Outcome::Done;
  }

  Outcome copy(MachineInstr &MI) {
    const Register To = resultOf(MI), From = inputOf(MI);
    if (!To.isVirtual() || !From.isVirtual() || !B.typeOf(To).isValid() ||
        !V.typeOf(From).isValid())
      return keep(MI);
    return define(MI, V.partsOf(From));
  }

  /// Leaves a branch on a plain condition, followed by one to the other successor.
  Outcome branch(MachineInstr &MI) {
    MachineBasicBlock &MBB = *MI.getParent();
    Register Cond = V.only(sourceAt(MI, 0));
    if (B.typeOf(Cond) != S1)
      Cond = B.toBool(B.lo(Cond));
    B.keepCurrent();
    if (&MBB.back() == &MI)
      B.instruction(G_BR).addMBB(MBB.getNextNode());
    if (const MachineInstr *Not = B.match(Cond, G_XOR); Not && B.valueOf(rhsOf(*Not)) == 1U) {
      Cond = lhsOf(*Not);
      MachineBasicBlock *Taken = sourceOperand(MI, 1).getMBB();
      sourceOperand(MI, 1).setMBB(sourceOperand(MBB.back(), 0).getMBB());
      sourceOperand(MBB.back(), 0).setMBB(Taken);
    }
    sourceOperand(MI, 0).setReg(Cond);
    return Outcome::Done;
  }

  Outcome symbol(MachineInstr &MI) {
    // LLVM has given LDS that functions use a fixed address. A kernel must still allocate it.
    const GlobalValue &Symbol = *sourceOperand(MI, 0).getGlobal();
    const CallingConv::ID CC = MF.getFunction().getCallingConv();
    if (Symbol.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS && CC != CallingConv::AMDGPU_KERNEL &&
        CC != CallingConv::SPIR_KERNEL && !isShader(CC))
      if (const std::optional<ConstantRange> Range = Symbol.getAbsoluteSymbolRange();
          Range && Range->isSingleElement())
        return define(MI, B.word(Range->getLower().getZExtValue()));
    // With a relocation named, the target has been asked already.
    if (!sourceOperand(MI, 0).getTargetFlags())
      return Outcome::Expand;
    // Drivers align a symbol to the size of LDS to say that it starts at zero.
    const bool IsFirst = Symbol.getPointerAlignment(MF.getDataLayout()) >= 0x10000 &&
                         B.G.has(HasAddressablelocalmemorysize65536);
    return IsFirst ? define(MI, B.word(0)) : keep(MI);
  }

  /// A variable in several parts becomes a fragment for each.
  bool describeParts(MachineInstr &MI) {
    const Register Whole = MI.isNonListDebugValue() ? sourceAt(MI, 0) : Register();
    if (!Whole || V.partsOf(Whole).size() == 1)
      return false;
    const Shape S = V.shapeOf(Whole);
    const unsigned Each = S.Packed || S.Bits > 64 ? 32 : S.Bits;
    return S.Bits % 8 == 0 && (S.Bits <= 64 || S.Bits % 32 == 0) &&
           describeFragments(MI, V.partsOf(Whole), Each);
  }

  Outcome debugValue(MachineInstr &MI) {
    for (MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isVirtual() && V.typeOf(MO.getReg()).isValid()) {
        if (V.isDefined(MO.getReg()) && describeParts(MI))
          return Outcome::Done;
        const bool IsOnePart = V.isDefined(MO.getReg()) && V.partsOf(MO.getReg()).size() == 1;
        MO.setReg(IsOnePart ? V.only(MO.getReg()) : Register());
      }
    B.keepCurrent();
    return Outcome::Done;
  }

  /// The structurizer has settled which lanes run together, and no later pass asks.
  Outcome dropToken(MachineInstr &MI) {
    while (!MRI.use_empty(resultOf(MI))) {
      MachineOperand &Use = *MRI.use_begin(resultOf(MI));
      Use.getParent()->removeOperand(Use.getOperandNo());
    }
    return Outcome::Done;
  }

  Outcome legalize(MachineInstr &MI) {
    const unsigned Opcode = MI.getOpcode();
    switch (Opcode) {
    case G_PHI:
      return phi(MI);
    case G_CONSTANT:
    case G_FCONSTANT:
      return constant(MI);
    case G_IMPLICIT_DEF: {
      const Shape S(B.typeOf(resultOf(MI)));
      return define(MI, Words(S.numParts(), B.undef(S.partType())));
    }
    case G_FREEZE:
      return freeze(MI);
    case COPY:
      return copy(MI);
    case G_ASSERT_ALIGN:
    case G_CONSTANT_FOLD_BARRIER:
      return define(MI, V.partsOf(inputOf(MI)));
    case G_BRCOND:
      return branch(MI);
    case G_TRAP:
      if (trapLoadsQueue(MF))
        return Outcome::Expand;
      [[fallthrough]];
    case G_DEBUGTRAP:
      Traps.push_back(&MI);
      [[fallthrough]];
    case G_BR:
    case G_FENCE:
    case G_FRAME_INDEX:
    case G_AMDGPU_WAVE_ADDRESS:
      return keep(MI);
    case G_SI_CALL:
      dropDummyArgument(MI, B.G);
      return keep(MI);
    case G_PREFETCH:
      return prefetch(*this, MI);
    case G_DYN_STACKALLOC:
    case G_STACKSAVE:
    case G_STACKRESTORE:
      return stackOperation(*this, MI);
    case CONVERGENCECTRL_ENTRY:
    case CONVERGENCECTRL_ANCHOR:
    case CONVERGENCECTRL_LOOP:
      return dropToken(MI);
    case FAKE_USE:
      for (const MachineOperand &Used : MI.operands())
        for (const Register Part : V.partsOf(Used.getReg())) {
          const Register Kept = B.typeOf(Part) == S1 ? B.toWord(Part) : Part;
          B.instruction(FAKE_USE).addUse(Kept);
        }
      return Outcome::Done;
    case G_AMDGPU_WHOLE_WAVE_FUNC_SETUP:
      return enterWholeWave(*this, MI);
    case G_GET_ROUNDING:
    case G_SET_ROUNDING:
    case G_GET_FPMODE:
    case G_SET_FPMODE:
    case G_GET_FPENV:
    case G_SET_FPENV:
      return floatEnvironment(*this, MI);
    case G_READ_REGISTER:
    case G_WRITE_REGISTER:
      return namedRegister(*this, MI);
    case G_GLOBAL_VALUE:
      return symbol(MI);
    case G_ADDRSPACE_CAST:
      return B.typeOf(resultOf(MI)).isVector() ? Outcome::Scalarize : Outcome::Expand;
    case G_READCYCLECOUNTER:
    case G_READSTEADYCOUNTER:
      return counter(MI);
    case G_EXTRACT_VECTOR_ELT:
    case G_INSERT_VECTOR_ELT:
    case G_SHUFFLE_VECTOR:
    case G_BUILD_VECTOR:
    case G_CONCAT_VECTORS:
    case G_INSERT_SUBVECTOR:
    case G_EXTRACT_SUBVECTOR:
    case G_BITCAST:
    case G_MERGE_VALUES:
    case G_UNMERGE_VALUES:
      return rearrange(MI);
    case G_EXTRACT:
      return immediateAt(MI, 1) % 32 ? Outcome::Expand : rearrange(MI);
    case G_INSERT:
      return Outcome::Expand;
    default:
      break;
    }
    if (!MI.isPreISelOpcode())
      return MI.isDebugInstr() ? debugValue(MI) : keep(MI);
    if (const LLT Ty = numResults(MI) ? B.typeOf(resultOf(MI)) : LLT();
        Ty.isVector() && Ty.getScalarSizeInBits() == 8 && bfloatFormOf(opOf(MI)))
      return bfloats(MI);
    if (isIntrinsic(MI))
      return needsTargetState(opOf(MI), B.G) ? Outcome::Expand : intrinsic(MI);
    if (!MI.memoperands_empty())
      return access(MI);
    if (Opcode >= G_VECREDUCE_SEQ_FADD && Opcode <= G_VECREDUCE_UMIN)
      return reduction(MI);
    return arithmetic(MI);
  }

  bool runHelper(MachineInstr &MI, Outcome How) {
    MachineIRBuilder Generic(MI);
    GISelObserverWrapper Unobserved;
    if (How == Outcome::Expand && needsTargetState(opOf(MI), B.G)) {
      LegalizerHelper Helper(MF, Unobserved, Generic);
      return expandWithTargetState(Helper, MI);
    }
    static const NoRules Rules;
    LegalizerHelper Helper(MF, Rules, Unobserved, Generic);
    if (How == Outcome::Expand)
      return Helper.lower(MI, 0, LLT()) == LegalizerHelper::Legalized;
    // A reduction's vector is its second type.
    const LLT Result = B.typeOf(resultOf(MI));
    return Helper.fewerElementsVector(MI, !Result.isVector(), Result.getScalarType()) ==
           LegalizerHelper::Legalized;
  }

  /// Has LLVM rewrite \p MI, and points \p Next at the first instruction that it made.
  bool expand(MachineInstr &MI, Outcome How, MachineBasicBlock::iterator &Next) {
    // LLVM looks at the sources' types and definitions, which are gone: give it opaque stand-ins.
    SmallVector<MachineInstr *, 4> StandIns;
    for (MachineOperand &MO : MI.all_uses()) {
      const LLT Ty = V.typeOf(MO.getReg());
      const Register StandIn = B.newRegister(Ty);
      V.define(StandIn, Ty, V.partsOf(MO.getReg()));
      StandIns.push_back(B.instruction(G_FREEZE).addDef(StandIn).addUse(StandIn));
      MO.setReg(StandIn);
    }
    StandIns.push_back(B.instruction(KILL));
    const bool Expanded = runHelper(MI, How);
    Next = std::next(MachineBasicBlock::iterator(StandIns.back()));
    for (MachineInstr *StandIn : StandIns)
      StandIn->eraseFromParent();
    return Expanded;
  }

  bool fail(const MachineInstr &MI) {
    Pass.reportUnselectable(MF,
                            Refusal.empty() ? describe(MI, [&](Register R) { return V.typeOf(R); })
                                            : nameOf(MI) + " with " + Refusal,
                            MI.getDebugLoc());
    return false;
  }

public:
  Walk(const Stage &Pass, MachineFunction &MF, const Gpu &G)
      : Legalizer(MF, G, Settings::of(Pass).Rules), Pass(Pass), MF(MF), MRI(MF.getRegInfo()),
        Order(reversePostOrder(MF)), Visited(MF.getNumBlockIDs()) {}

  bool run() {
    if (Order.size() != MF.size())
      removeUnreachableBlocks();
    if (MF.getFrameInfo().hasTailCall())
      for (MachineBasicBlock &MBB : MF)
        if (!MBB.empty() && MBB.back().isCall() && MBB.back().isReturn() &&
            !prepareTailCall(MBB.back(), B.G))
          return fail(MBB.back());
    for (MachineBasicBlock *MBB : Order) {
      for (auto Next = MBB->begin(); Next != MBB->end();) {
        MachineInstr &MI = *Next++;
        B.startOn(MI);
        if (!WholePhis.empty() && !MI.isPHI())
          splitWholePhis();
        const Outcome Result = legalize(MI);
        if (Result == Outcome::Unsupported ||
            (Result != Outcome::Done && !expand(MI, Result, Next)))
          return fail(MI);
        if (Result == Outcome::Done && !B.keptCurrent())
          MI.eraseFromParent();
      }
      if (!WholePhis.empty()) {
        B.startAtEndOf(*MBB);
        splitWholePhis();
      }
      Visited.set(MBB->getNumber());
    }
    closePhis();
    dropCanonicalizations();
    joinAccumulatorPhis(B, Products);
    if (Observer *Watcher = Settings::of(Pass).Watcher.get())
      Watcher->legalized(MRI, [&](Register R) { return V.isDefined(R) ? V.partsOf(R) : Parts(); });
    sweepDeadCode(MRI, Order);
    // These traps may split their blocks, so they come after the walk. Last first moves least.
    return all_of(reverse(Traps), [&](MachineInstr *Trap) {
      return runHelper(*Trap, Outcome::Expand) || fail(*Trap);
    });
  }
};

struct LegalizePass : Stage {
  static char ID;
  bool HasRun = false;

  LegalizePass() : Stage(ID) {}
  void run(MachineFunction &MF, const Gpu &G) override {
    if (!std::exchange(HasRun, true))
      introduceSimplifications(Settings::of(*this).Rules);
    // Otherwise wavesel-guard-size has looked already.
    if (fallsBack(*this, MF.getTarget()))
      if (const auto [What, Where] = findOversized(MF.getFunction()); !What.empty())
        return reportUnselectable(MF, What, Where);
    preloadArguments(MF, G);
    Walk(*this, MF, G).run();
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties().setLegalized();
  }
};

char LegalizePass::ID;
RegisterPass<LegalizePass> Registration("wavesel-legalize", "wavesel legalizer");

} // namespace

char &wavesel::LegalizePassID = LegalizePass::ID;
