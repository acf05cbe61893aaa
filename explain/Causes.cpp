// Banks and roots come from regbank's decisions. Between the roots a chain takes the author's own
// operands where they account for a value, and the recorded causes where they do not.

#include "explain/Causes.h"

#include "gisel/target/FloatMode.h"
#include "gisel/target/Memory.h"
#include "gisel/target/Resources.h"

#include <queue>

using namespace wavesel;

using Held = Explanation::Bank;

Causes::Causes(Snapshot &S, const Tracker &Track, const MachineFunction &MF, const Gpu &G,
               const ControlFlow &Flow, Divergence &Decisions)
    : S(S), Track(Track), MF(MF), G(G), Decisions(Decisions), MRI(MF.getRegInfo()), Flow(Flow),
      Verdicts(S.Facts.size()), Holders(MRI), Users(S.Facts.size()) {
  for (auto [Line, Own] : enumerate(S.Facts))
    for (const unsigned Operand : Own.Operands)
      Users[Operand].push_back(Line);
  readBanks();
  inferVanished();
  findBranches();
  findShortestChains();
}

static bool isLive(const MachineRegisterInfo &MRI, Register R) {
  return defOf(MRI, R) && !constantOf(MRI, R) && !isUndef(MRI, R);
}

void Causes::readBanks() {
  constexpr Held ByBank[] = {Held::Sgpr, Held::Vgpr, Held::LaneMask, Held::Agpr};
  constexpr unsigned Cost[] = {0, 1, 3, 2, 4};
  for (const Tracker::Holding &H : Track.Holdings) {
    Verdict &V = Verdicts[H.Line];
    V.Held = &H;
    for (const Register R : H.Registers) {
      if (!isLive(MRI, R))
        continue;
      Level At = Decisions[R].At;
      Held In = ByBank[unsigned(Decisions.bankOf(R))];
      if (At != Level::Divergent && !Decisions[R].IsExecMask &&
          Flow.outlivesLoop(*defOf(MRI, R)->getParent(), *H.Block)) {
        At = Level::Divergent;
        In = MRI.getType(R) == S1 ? Held::LaneMask : Held::Vgpr;
      } else if (!Holders[R]) {
        Holders[R] = H.Line;
        V.OwnsRegister |= At != Level::Scalar && defOf(MRI, R)->getOpcode() != G_MERGE_VALUES;
      }
      V.At = std::max(V.At, At);
      if (Cost[unsigned(In)] > Cost[unsigned(V.In)])
        V.In = In;
    }
  }
}

/// A line without a register, such as a branch or an address that LLVM recomputed, is as divergent
/// as its operands. One that turned out to be a constant is not.
void Causes::inferVanished() {
  auto HasVanished = [&](unsigned Line) {
    const Verdict &V = Verdicts[Line];
    const Fact &Own = S.Facts[Line];
    const Value *Now = Own.Replacement;
    if (V.In != Held::None || Own.Kind == Fact::Convergent ||
        (S.E.Lines[Line].Name.empty() && Own.Kind != Fact::Branch))
      return false;
    if (V.Held)
      return any_of(V.Held->Registers, [&](Register R) { return !defOf(MRI, R); });
    return !isa_and_nonnull<Constant>(Now) || isa<UndefValue>(Now);
  };
  SmallVector<unsigned> Work;
  for (const unsigned Line : seq(Verdicts.size())) {
    if (S.Facts[Line].Kind == Fact::WorkItemId && HasVanished(Line))
      Verdicts[Line].At = Level::Divergent;
    if (Verdicts[Line].At != Level::Scalar)
      Work.push_back(Line);
  }
  while (!Work.empty()) {
    const unsigned Line = Work.pop_back_val();
    for (const unsigned User : Users[Line])
      if (Verdicts[User].At < Verdicts[Line].At && HasVanished(User)) {
        Verdicts[User].At = Verdicts[Line].At;
        Work.push_back(User);
      }
  }
}

SmallVector<unsigned> Causes::replacedCounters() const {
  constexpr StringLiteral Steps[] = {"add", "sub", "getelementptr"};
  auto IsHalfOfCounter = [&](unsigned Line, unsigned OtherHalf) {
    const auto &Operands = S.Facts[Line].Operands;
    return Verdicts[Line].In == Held::None && is_contained(Operands, OtherHalf) &&
           all_of(Operands, [&](unsigned Operand) {
             return Operand == OtherHalf || Verdicts[Operand].In == Held::Sgpr;
           });
  };
  SmallVector<unsigned> Lines;
  for (const unsigned Phi : seq(Verdicts.size()))
    if (S.Facts[Phi].Kind == Fact::Phi && Verdicts[Phi].At == Level::Scalar)
      for (const unsigned Step : S.Facts[Phi].Operands)
        if (is_contained(Steps, S.Facts[Step].Operation) && IsHalfOfCounter(Step, Phi) &&
            IsHalfOfCounter(Phi, Step))
          Lines.append({Phi, Step});
  return Lines;
}

SmallVector<unsigned, 3> Causes::peersOf(unsigned Line) const {
  SmallVector<unsigned, 3> Peers;
  for (const unsigned Operand : S.Facts[Line].Operands)
    if (Verdicts[Operand].At == Verdicts[Line].At && (Peers.empty() || Peers.back() != Operand))
      Peers.push_back(Operand);
  return Peers;
}

bool Causes::outlivesLoop(unsigned Line, unsigned User) const {
  const Tracker::Holding *From = (*this)[Line].Held, *To = (*this)[User].Held;
  return From && To && Flow.outlivesLoop(*From->Block, *To->Block);
}

/// Follows the recorded causes to a register that another line holds, or that inherits nothing.
Register Causes::follow(Register R, Id Self, bool StopsAtLines) {
  for (;; R = Decisions[R].Cause) {
    const Id Holder = Holders[R];
    if (Decisions[R].Why != Reason::Operand || Decisions.isScalar(Decisions[R].Cause) ||
        (StopsAtLines && Holder && Holder != Self && Verdicts[*Holder].At == Decisions[R].At))
      return R;
  }
}

Motive Causes::sourceMotive(const MachineInstr &MI) const {
  if (MI.mayStore() && !MI.memoperands_empty())
    return Motive::Atomic;
  if (isIntrinsic(MI) || MI.memoperands_empty())
    return Motive::PerLane;
  return spaceOf(memoryOf(MI)) == Space::Flat ? Motive::FlatLoad : Motive::PrivateLoad;
}

Motive Causes::copyMotive(const MachineInstr &Copy) const {
  const Register From = regAt(Copy, 1);
  for (const MachineInstr *MI = Copy.getPrevNode(); MI; MI = MI->getPrevNode())
    if ((MI->isCall() || MI->isInlineAsm()) && MI->definesRegister(From, &G.TRI))
      return MI->isCall() ? Motive::Returned : Motive::PerLane;
  const Function &F = MF.getFunction();
  // A function gets the ids in the last of its argument registers.
  const bool IsId =
      F.hasKernelCallingConv() ||
      (!isShader(F.getCallingConv()) && From == G.regClass(Class::VGPR_32)->getRegister(31));
  return IsId ? Motive::HiddenWorkItemId : Motive::Argument;
}

static Motive loadMotive(const MachineInstr &MI) {
  if (isIntrinsic(MI))
    return opOf(MI) == AMDGCN(raw_buffer_load) || opOf(MI) == AMDGCN(raw_ptr_buffer_load)
               ? Motive::BufferLoad
               : Motive::VectorOnly;
  const MachineMemOperand &MMO = memoryOf(MI);
  return spaceOf(MMO) == Space::Local           ? Motive::LocalLoad
         : !MMO.isUnordered() || MMO.isAtomic() ? Motive::Ordered
         : MMO.getAlign() < 4                   ? Motive::Misaligned
                                                : Motive::MaybeWritten;
}

Link Causes::leaveLoop(Register Inside) {
  const MachineInstr &Def = *defOf(MRI, Inside);
  // Repair may have put its copy between the value and the user already.
  const bool IsKept = Def.isCopy() && !Holders[Inside] && regAt(Def, 1).isVirtual();
  const DivergentLoop *Loop = Flow.loopOf(*Def.getParent());
  return {Motive::LoopExit, Loop ? Branches.lookup(Loop->Latch) : Id(),
          Holders[IsKept ? regAt(Def, 1) : Inside], &Def};
}

/// For a register at which `follow` has stopped.
Link Causes::linkAt(Register R, Id Self) {
  const Decision D = Decisions[R];
  if (const Id Holder = Holders[R]; Holder && Holder != Self && Verdicts[*Holder].At == D.At)
    return {Motive::Operand, Holder};
  const MachineInstr &MI = *defOf(MRI, R);
  auto Root = [&](Motive Why) { return Link{.Why = Why, .By = &MI}; };
  switch (D.Why) {
  case Reason::DivergentSource:
    return Root(sourceMotive(MI));
  case Reason::CallingConvention:
    return Root(copyMotive(MI));
  case Reason::Operand: // It stayed behind when its operand moved to the scalar unit.
  case Reason::VectorOnly:
    return Root(Motive::VectorOnly);
  case Reason::VectorLoad:
    return Root(loadMotive(MI));
  case Reason::DivergentBranch:
    return {Motive::Join, Branches.lookup(Flow.forkOf(*MI.getParent())), {}, &MI};
  case Reason::DivergentLoopExit:
    for (const MachineOperand &Use : MI.all_uses())
      if (Use.getReg().isVirtual() && Decisions.isTemporal(Use))
        return leaveLoop(Use.getReg());
    return leaveLoop(R);
  case Reason::None:
    break;
  }
  return {};
}

Link Causes::explainOperand(Register R, unsigned User) {
  const Register Stop = follow(R, User);
  // The author's operand may be only a new name for the register, as a descriptor for its words.
  for (const unsigned Operand : S.Facts[User].Operands)
    if (const Verdict &V = Verdicts[Operand];
        V.At == Decisions[R].At && V.Held && is_contained(V.Held->Registers, Stop))
      return {Motive::Operand, Operand};
  return linkAt(Stop, User);
}

/// Empty for a line that has no register.
Link Causes::traceLine(unsigned Line, bool StopsAtLines) {
  const Verdict &V = Verdicts[Line];
  if (V.In == Held::None)
    return {};
  for (const Register R : V.Held->Registers)
    if (isLive(MRI, R) && Decisions[R].At == V.At) {
      const Register Stop = follow(R, Line, StopsAtLines);
      return linkAt(Stop, StopsAtLines ? Line : Holders[Stop]);
    }
  for (const Register R : V.Held->Registers)
    if (isLive(MRI, R) && Flow.outlivesLoop(*defOf(MRI, R)->getParent(), *V.Held->Block))
      return leaveLoop(R);
  return {};
}

/// LLVM copies comparisons to their branches, so the author's may be one step from \p Condition.
Id Causes::branchOn(Id Condition, const MachineBasicBlock &Fork) const {
  Id Ending = Track.terminatorOf(Fork);
  if (Ending && S.Facts[*Ending].Kind != Fact::Branch)
    Ending.reset();
  if (!Condition)
    return Ending;
  auto Tests = [&](unsigned Line) { return is_contained(S.Facts[Line].Operands, *Condition); };
  if (Ending && (Tests(*Ending) || any_of(S.Facts[*Ending].Operands, Tests)))
    return Ending;
  auto FirstOn = [&](unsigned Line) -> Id {
    for (const unsigned User : Users[Line])
      if (S.Facts[User].Kind == Fact::Branch)
        return User;
    return {};
  };
  if (const Id Direct = FirstOn(*Condition))
    return Direct;
  for (const unsigned User : Users[*Condition])
    if (const Id Near = Verdicts[User].In == Held::None ? FirstOn(User) : Id())
      return Near;
  return Ending && Verdicts[*Ending].At == Level::Divergent ? Ending : Condition;
}

void Causes::findBranches() {
  for (const MachineBasicBlock *Fork : Flow.order()) {
    const MachineInstr *Test = divergentBranchOf(*Fork);
    if (!Test)
      continue;
    if (opOf(*Test) == AMDGCN(else) || opOf(*Test) == AMDGCN(loop))
      Test = defOf(MRI, sourceAt(*Test, 0));
    if (opOf(*Test) != AMDGCN(if) && opOf(*Test) != AMDGCN(if_break))
      continue;
    if (const Id Origin = Track.originOf(*Test); Origin && S.Facts[*Origin].Machine) {
      Branches[Fork] = Origin;
      continue;
    }
    const Register Condition = sourceAt(*Test, 0);
    const Link L = Decisions.isDivergent(Condition) ? linkAt(follow(Condition, {}), {})
                                                    : Link{.Cause = Holders[Condition]};
    // The structurizer's own conditions say which way an earlier branch went.
    const bool IsEcho = L.Cause && S.Facts[*L.Cause].Kind == Fact::Branch;
    Branches[Fork] = IsEcho ? L.Cause : branchOn(L.Cause, *Test->getParent());
  }
}

void Causes::findShortestChains() {
  // A step that skips the author's operands is taken only where they explain nothing.
  constexpr uint64_t ViaControl = 1 << 7, ViaCode = 1 << 20;
  struct Edge {
    unsigned To;
    uint64_t Length;
    Link Step;
  };
  std::vector<Edge> Edges;
  std::vector<SmallVector<unsigned, 2>> From(Verdicts.size());
  using Entry = std::pair<uint64_t, unsigned>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> Queue;
  auto Add = [&](unsigned To, uint64_t Length, const Link &Step) {
    if (Step.Cause)
      From[*Step.Cause].push_back(Edges.size());
    else
      Queue.emplace(Length, Edges.size());
    Edges.push_back({To, Length, Step});
  };
  auto IsOpen = [&](unsigned Line) { return Verdicts[Line].Step.Why == Motive::None; };
  auto Settle = [&] {
    while (!Queue.empty()) {
      const auto [Distance, Index] = Queue.top();
      Queue.pop();
      if (const Edge &E = Edges[Index]; IsOpen(E.To)) {
        Verdicts[E.To].Step = E.Step;
        for (const unsigned Next : From[E.To])
          Queue.emplace(Distance + Edges[Next].Length, Next);
      }
    }
  };

  for (const auto &[Line, V] : enumerate(Verdicts)) {
    if (V.At == Level::Scalar)
      continue;
    const Fact &Own = S.Facts[Line];
    const Motive Given = Own.Kind == Fact::WorkItemId ? Motive::WorkItemId
                         : Own.Kind == Fact::Atomic   ? Motive::Atomic
                         : Own.Kind == Fact::Argument ? Motive::Argument
                                                      : Motive::None;
    if (Given != Motive::None && V.At == Level::Divergent) {
      Add(Line, 0, {Given});
      continue;
    }
    const Link Traced = traceLine(Line);
    const bool TakesOperands = Own.Kind != Fact::Rearrangement || Traced.Why == Motive::None;
    const auto Peers = TakesOperands ? peersOf(Line) : SmallVector<unsigned, 3>();
    for (const unsigned Peer : Peers)
      Add(Line, 1,
          {Own.Kind == Fact::Load     ? Motive::Address
           : Own.Kind == Fact::Branch ? Motive::Condition
                                      : Motive::Operand,
           Peer});
    const bool IsControl = Traced.Why == Motive::Join || Traced.Why == Motive::LoopExit;
    const bool IsOwnRoot = !IsControl && Traced.By && Track.originOf(*Traced.By) == Line;
    if (Traced.Why != Motive::None)
      Add(Line, IsOwnRoot ? 0 : Peers.empty() ? 1 : IsControl ? ViaControl : ViaCode, Traced);
  }
  Settle();

  // What is left hangs on a condition that only LLVM takes for divergent, or on itself.
  for (const unsigned Line : seq(Verdicts.size()))
    if (S.Facts[Line].Kind == Fact::Branch && IsOpen(Line) && !From[Line].empty()) {
      Add(Line, ViaCode, {Motive::Unproven});
      Settle();
    }
  for (const auto &[Line, V] : enumerate(Verdicts))
    if (V.At != Level::Scalar && V.In != Held::None && IsOpen(Line)) {
      Link Root = traceLine(Line, /*StopsAtLines=*/false);
      Root.Cause.reset();
      Add(Line, ViaCode, Root);
      Settle();
    }
}
