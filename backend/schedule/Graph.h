// The dependences within a region, which is a stretch of a block between two boundaries.

#ifndef WAVESEL_BACKEND_SCHEDULE_GRAPH_H
#define WAVESEL_BACKEND_SCHEDULE_GRAPH_H

#include "backend/liveness/Liveness.h"

#include "llvm/Analysis/AliasAnalysis.h"

namespace wavesel::backend {

using NodeId = uint32_t;

/// The loads come last, in the order in which they get to move up.
enum class Unit : uint8_t {
  Move,
  Scalar,
  Vector,
  Transcendental,
  Matrix,
  VectorLoad,
  ScalarLoad,
  ParameterLoad,
  LdsLoad,
};
constexpr unsigned NumUnits = unsigned(Unit::LdsLoad) + 1;

class Graph {
public:
  /// Instructions that stay together: mostly one, but all of those through which SCC or VCC lives.
  struct Node {
    uint32_t First, Count, FirstEdge, Traits;
    Unit Runs;
    bool isLoad() const { return Runs >= Unit::VectorLoad; }
  };
  struct Edge {
    NodeId From;
    bool CarriesValue;
  };

  /// \p Aliases may be null.
  Graph(Program &P, AAResults *Aliases);

  /// Calls \p Visit with each region of the block, and \p Skip with each instruction between them.
  void forEachRegion(Block &B, function_ref<void(MutableArrayRef<InstrId>)> Visit,
                     function_ref<void(InstrId)> Skip);
  /// Numbers the nodes in the region's present order.
  void build(ArrayRef<InstrId> Region);

  size_t size() const { return Nodes.size() - 1; }
  const Node &operator[](NodeId N) const { return Nodes[N]; }
  ArrayRef<InstrId> instrsOf(NodeId N) const {
    return ArrayRef(Order).slice(Nodes[N].First, Nodes[N].Count);
  }
  ArrayRef<Edge> edgesInto(NodeId N) const {
    return ArrayRef(Edges).slice(Nodes[N].FirstEdge, Nodes[N + 1].FirstEdge - Nodes[N].FirstEdge);
  }

  /// Returns the highest demand within the node.
  Demand pass(NodeId N, DemandTracker &Tracker) const {
    Demand Peak{};
    for (const InstrId Id : instrsOf(N))
      Peak.raiseTo(Tracker.pass(Id));
    return Peak;
  }
  void undo(NodeId N, DemandTracker &Tracker) const {
    for (const InstrId Id : reverse(instrsOf(N)))
      Tracker.undo(Id);
  }

private:
  void addEdges(NodeId N);
  void orderLoad(const MachineInstr &Load);
  bool mayOverwrite(NodeId Store, const MachineInstr &Load);

  Program &P;
  std::optional<BatchAAResults> Aliases;
  SmallVector<InstrId, 0> Order;
  SmallVector<Node, 0> Nodes; ///< With one more, for the end of the edges.
  SmallVector<Edge, 0> Edges;
  /// By instruction. Nodes are counted on through all regions, so an older one's number is lower.
  std::vector<uint32_t> NodeOf;
  uint32_t FirstNode = 1;
  SmallVector<NodeId> Ordered, LoadsSince, ReadersOfM0, InQuads;
  unsigned QuadsLeft = 0; ///< The instructions that need helper lanes and have no node yet.
  NodeId WriterOfM0 = Absent;
  uint64_t UnclobberedFlag = 0;
};

} // namespace wavesel::backend

#endif
