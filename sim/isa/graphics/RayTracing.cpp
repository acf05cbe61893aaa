// BVH intersection and its stack. There is no tree: each result is a digest of the operands.

#include "sim/isa/Digest.h"
#include "sim/isa/memory/Addressing.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace wavesel::sim {
namespace {

struct Query {
  void operator()(Wave &W) const {
    Digest Common = Operation;
    if (Resource)
      Common.add(ArrayRef(W.Scalars).slice(*Resource, 4));
    W.forActiveLanes([&](unsigned Lane) {
      Digest Asked = Common;
      for (auto [Position, Register] : enumerate(Sources))
        Asked.add(W.Vectors[Register][Lane] & (Position == ByteSource ? 0xff : UINT32_MAX));
      for (unsigned Register : Results)
        W.Vectors[Register][Lane] = Asked.add(0).word();
    });
  }

  Digest Operation;
  SmallVector<unsigned> Results, Sources;
  std::optional<unsigned> Resource = std::nullopt;
  /// The source of which only the low byte counts.
  std::optional<size_t> ByteSource = std::nullopt;
};

Query bindIntersection(Syntax &S, const Gpu &) {
  takeCachePolicy(S);
  return {Digest().addText(S.mnemonic()).add(S.flag("a16")), S.vectorRegisters(0),
          S.vectorRegisters(1), S.scalarRegister(2, 4)};
}

/// These have an instance mask, and write the ray's origin and direction back.
Query bindInstanceIntersection(Syntax &S, const Gpu &Target) {
  constexpr size_t InstanceMask = 3, RayWords = 6;
  Query Q = bindIntersection(S, Target);
  Q.ByteSource = InstanceMask;
  if (Q.Sources.size() > InstanceMask + RayWords)
    append_range(Q.Results, ArrayRef(Q.Sources).slice(InstanceMask + 1, RayWords));
  return Q;
}

Query bindStack(Syntax &S, const Gpu &) {
  Query Q{
      Digest().addText(S.mnemonic()).add(S.number("offset").value_or(0)), S.vectorRegisters(0), {}};
  Q.Results.push_back(S.vectorRegister(1));
  for (size_t Position : {1, 2, 3})
    append_range(Q.Sources, S.vectorRegisters(Position));
  return Q;
}

} // namespace

void addRayTracing(InstructionSet &Set) {
  Set.add("image_bvh{,64}_intersect_ray", bindIntersection);
  Set.add("image_bvh{_dual,8}_intersect_ray", bindInstanceIntersection);
  Set.add("ds_bvh_stack{,_push4_pop1,_push8_pop1}_rtn_b32 ds_bvh_stack_push8_pop2_rtn_b64",
          bindStack);
}

} // namespace wavesel::sim
