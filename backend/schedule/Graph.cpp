// Stores and side effects keep their order. A load follows the last of those that may change what
// it reads, and comes before the next of any kind.

#include "backend/schedule/Graph.h"

#include "gisel/target/Encodings.h"

using namespace wavesel;
using namespace wavesel::backend;

Graph::Graph(Program &P, AAResults *Found) : P(P), NodeOf(P.Instrs.size()) {
  if (Found)
    Aliases.emplace(*Found);
  for (const auto &[Flag, Name] : P.G.TII.getSerializableMachineMemOperandTargetFlags())
    if (Name == StringRef("amdgpu-noclobber"))
      UnclobberedFlag = Flag;
  for (const Block &B : P.Blocks) {
    bool IsSccLive = false, IsVccLive = false;
    for (const InstrId Id : reverse(B.Order)) {
      Instr &I = P.Instrs[Id];
      if (IsSccLive || IsVccLive)
        I.Traits |= LeadsNext;
      IsSccLive = I.is(ReadsScc) || (IsSccLive && !I.is(WritesScc));
      // Half of VCC may be written at a time, so only a write of all that was read ends it.
      IsVccLive = I.is(ReadsVcc) || (IsVccLive && !I.is(WritesVcc));
      if (I.is(WritesVcc) && !I.MI->definesRegister(P.G.vcc(), &P.G.TRI))
        I.Traits |= IsBoundary;
    }
  }
}

void Graph::forEachRegion(Block &B, function_ref<void(MutableArrayRef<InstrId>)> Visit,
                          function_ref<void(InstrId)> Skip) {
  const MutableArrayRef<InstrId> All = B.Order;
  size_t Start = 0, NodeStart = 0;
  bool Stops = false;
  for (size_t At = 0; At < All.size(); ++At) {
    const Instr &I = P.Instrs[All[At]];
    Stops |= I.is(IsBoundary);
    if (I.is(LeadsNext))
      continue;
    if (std::exchange(Stops, false)) {
      if (Start != NodeStart)
        Visit(All.slice(Start, NodeStart - Start));
      for_each(All.slice(NodeStart, At + 1 - NodeStart), Skip);
      Start = At + 1;
    }
    NodeStart = At + 1;
  }
}

static Unit unitOf(const Instr &I) {
  using enum OpcodeFact;
  if (I.Kind != Instr::Machine)
    return Unit::Move;
  const unsigned Opcode = I.MI->getOpcode();
  if (opcodeHas(Opcode, IsVectorAlu))
    return opcodeHas(Opcode, IsTranscendental)  ? Unit::Transcendental
           : opcodeHas(Opcode, IsMatrixProduct) ? Unit::Matrix
                                                : Unit::Vector;
  constexpr std::pair<OpcodeFact, Unit> Loads[] = {{IsVectorMemory, Unit::VectorLoad},
                                                   {IsScalarLoad, Unit::ScalarLoad},
                                                   {IsLdsAccess, Unit::LdsLoad},
                                                   {IsParameterLoad, Unit::ParameterLoad}};
  for (const auto &[Fact, Runs] : Loads)
    if (I.NumDefs && opcodeHas(Opcode, Fact))
      return Runs;
  return I.is(ReadsExec) ? Unit::Vector : Unit::Scalar;
}

/// Whether its result in one lane depends on which others are on.
static bool seesOtherLanes(const Instr &I, const Gpu &G) {
  return I.Kind == Instr::Machine && I.is(ReadsExec) &&
         (I.MI->isConvergent() || I.MI->isCompare() || I.MI->isCopy() ||
          any_of(I.MI->explicit_uses(), [&](const MachineOperand &MO) {
            return MO.isReg() && G.TRI.regsOverlap(MO.getReg(), Phys::EXEC);
          }));
}

void Graph::build(ArrayRef<InstrId> Region) {
  FirstNode += Nodes.size();
  Order.assign(Region.begin(), Region.end());
  Nodes.clear();
  Edges.clear();
  Ordered.clear();
  LoadsSince.clear();
  ReadersOfM0.clear();
  WriterOfM0 = Absent;
  InQuads.clear();
  QuadsLeft =
      count_if(Region, [&](InstrId Id) { return P.Instrs[Id].is(NeedsQuads | LikesQuads); });
  Node Next{};
  for (const InstrId Id : Region) {
    const Instr &I = P.Instrs[Id];
    NodeOf[Id] = FirstNode + Nodes.size();
    ++Next.Count;
    Next.Traits |= I.Traits;
    Next.Runs = std::max(Next.Runs, unitOf(I));
    if (I.is(LeadsNext))
      continue;
    Nodes.push_back(Next);
    addEdges(Nodes.size() - 1);
    Next = {Next.First + Next.Count, 0, uint32_t(Edges.size()), 0, Unit::Move};
  }
  Nodes.push_back(Next);
}

void Graph::addEdges(NodeId N) {
  const uint32_t Traits = Nodes[N].Traits;
  for (const InstrId Id : instrsOf(N)) {
    const Instr &I = P.Instrs[Id];
    for (const Operand &Use : P.uses(I))
      for (const CellId C : Use.cells())
        if (const NodeId From = P.isDefined(C) ? NodeOf[P.Cells[C].Def] - FirstNode : N;
            From < N && (Edges.size() == Nodes[N].FirstEdge || Edges.back().From != From))
          Edges.push_back({From, true});
    if (I.is(IsLoad) && !(Traits & IsOrdered))
      orderLoad(*I.MI);
    // The helper lanes go off after the last that needs them, so a vote stays behind that.
    if (I.is(NeedsQuads | LikesQuads)) {
      InQuads.push_back(N);
      --QuadsLeft;
    } else if (!QuadsLeft && !InQuads.empty() && seesOtherLanes(I, P.G)) {
      for (const NodeId From : InQuads)
        if (From != N)
          Edges.push_back({From, false});
      // Behind many, the first vote stands for them all, or the edges would be quadratic.
      constexpr unsigned MostEdges = 32;
      if (InQuads.size() > MostEdges)
        InQuads.assign(1, N);
    }
  }
  auto After = [&](SmallVectorImpl<NodeId> &Earlier) {
    for (const NodeId From : Earlier)
      Edges.push_back({From, false});
    Earlier.clear();
  };
  if (Traits & IsOrdered) {
    if (!Ordered.empty())
      Edges.push_back({Ordered.back(), false});
    After(LoadsSince);
    Ordered.push_back(N);
  } else if (Traits & IsLoad) {
    LoadsSince.push_back(N);
  }
  if (Traits & (ReadsM0 | WritesM0) && WriterOfM0 != Absent)
    Edges.push_back({WriterOfM0, false});
  if (Traits & WritesM0) {
    After(ReadersOfM0);
    WriterOfM0 = N;
  } else if (Traits & ReadsM0) {
    ReadersOfM0.push_back(N);
  }
}

void Graph::orderLoad(const MachineInstr &Load) {
  constexpr unsigned MostStoresPassed = 16;
  for (const auto [Passed, Store] : enumerate(reverse(Ordered)))
    if (Passed == MostStoresPassed || mayOverwrite(Store, Load))
      return Edges.push_back({Store, false});
}

/// The memory that an access can reach, as a set of LDS, scratch and the rest.
static unsigned reachOf(const MachineInstr &MI) {
  enum : uint8_t { Lds = 1, Scratch = 2, Global = 4 };
  unsigned Reach = 0;
  for (const MachineMemOperand *MMO : MI.memoperands()) {
    using namespace AMDGPUAS;
    const unsigned Space = MMO->getAddrSpace();
    Reach |= Space == FLAT_ADDRESS                               ? Lds | Scratch | Global
             : Space == LOCAL_ADDRESS || Space == REGION_ADDRESS ? Lds
             : Space == PRIVATE_ADDRESS                          ? Scratch
                                                                 : Global;
  }
  return Reach;
}

bool Graph::mayOverwrite(NodeId Store, const MachineInstr &Load) {
  return any_of(instrsOf(Store), [&](InstrId Id) {
    if (!P.Instrs[Id].is(IsOrdered))
      return false;
    const MachineInstr &MI = *P.Instrs[Id].MI;
    if (opcodeHas(MI.getOpcode(), OpcodeFact::IsExport))
      return false;
    if (MI.hasUnmodeledSideEffects() || MI.hasOrderedMemoryRef())
      return true;
    return reachOf(MI) & reachOf(Load) &&
           !all_of(Load.memoperands(),
                   [&](auto *MMO) { return MMO->getFlags() & UnclobberedFlag; }) &&
           Load.mayAlias(Aliases ? &*Aliases : nullptr, MI, /*UseTBAA=*/true);
  });
}
