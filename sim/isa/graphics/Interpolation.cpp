// Interpolation. Each quad is a primitive whose parameters are digests of M0 and the attribute.
// They are fetched into latches, and an ordinary multiply-add does the rest.

#include "sim/isa/Digest.h"
#include "sim/isa/vector/VectorRow.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace llvm;

namespace wavesel::sim {
namespace {

/// In the order of the lanes that a parameter load puts them in.
enum Term : uint8_t { P0, P10, P20 };

/// A modest number, both as a float and as two halves.
U32 parameter(const Wave &W, Digest Attribute, unsigned Lane, unsigned Which) {
  U32 Bits = Attribute.add(W.Scalars[reg::M0]).add(Lane / 4).add(Which).word();
  return (Bits & 0x81ff8fff) | 0x3e003000;
}

Operand latch(unsigned Number, Operand Modifiers = {}) {
  Modifiers.Kind = Operand::Vector;
  Modifiers.Index = FirstLatch + Number;
  Modifiers.Words = 1;
  return Modifiers;
}

/// Before gfx11 the instruction names the attribute. The first step adds P0, and the second adds
/// its last operand or else its destination.
Action bindFromLds(const VectorRow &Row, Term Slope, Syntax &S, const Gpu &Target) {
  Operand Half;
  Half.HighHalf = S.flag("high");
  Operand Addend = S.operands().size() > 3 ? S.operand(3)
                   : Slope == P10          ? latch(1, Half)
                                           : S.operand(0);
  if (Row.Sources[2].Bits == 16)
    Addend.HighHalf = Half.HighHalf;
  S.setOperands({S.operand(0), latch(0, Half), S.operand(1), Addend});
  return [Slope, Attribute = Digest().addText(S.text(2)),
          Op = bindVectorOperation(Row, S, Target)](Wave &W) {
    W.forActiveLanes([&](unsigned Lane) {
      W.Vectors[FirstLatch][Lane] = parameter(W, Attribute, Lane, Slope);
      W.Vectors[FirstLatch + 1][Lane] = parameter(W, Attribute, Lane, P0);
    });
    execute(Op, W);
  };
}

/// From gfx11 on the parameters are in the lanes of the quad, active or not.
Action bindFromQuad(const VectorRow &Row, Term Slope, Syntax &S, const Gpu &Target) {
  S.take("wait_exp");
  unsigned Slopes = S.vectorRegister(1), Bases = S.vectorRegister(3);
  S.setOperands({S.operand(0), latch(0, S.operand(1)), S.operand(2), latch(1, S.operand(3))});
  return [Slope, Slopes, Bases, Op = bindVectorOperation(Row, S, Target)](Wave &W) {
    W.forActiveLanes([&](unsigned Lane) {
      unsigned Quad = Lane & ~3U;
      W.Vectors[FirstLatch][Lane] = W.Vectors[Slopes][Quad + Slope];
      W.Vectors[FirstLatch + 1][Lane] = W.Vectors[Bases][Slope == P10 ? Quad + P0 : Lane];
    });
    execute(Op, W);
  };
}

Action bindMove(Syntax &S, const Gpu &) {
  Term Which = S.text(1) == "p10" ? P10 : S.text(1) == "p20" ? P20 : P0;
  return [Which, To = S.vectorRegister(0), Attribute = Digest().addText(S.text(2))](Wave &W) {
    W.forActiveLanes(
        [&](unsigned Lane) { W.Vectors[To][Lane] = parameter(W, Attribute, Lane, Which); });
  };
}

/// These loads write every lane of a quad that has an active one.
template <typename Fn> Action bindQuadLoad(Syntax &S, Fn Value) {
  for (StringRef Wait : {"wait_vdst", "wait_va_vdst", "wait_vm_vsrc"})
    S.take(Wait);
  return [Value, To = S.vectorRegister(0)](Wave &W) {
    for (unsigned Lane = 0; Lane < W.Lanes; ++Lane)
      if (W.exec() >> (Lane & ~3U) & 15)
        W.Vectors[To][Lane] = Value(W, Lane);
  };
}

/// M0 holds the address, and above it the size and signedness.
U32 loadDirect(Wave &W, unsigned Lane) {
  U32 M0 = W.Scalars[reg::M0], Value = 0;
  unsigned Bytes = std::min(1U << (M0 >> 16 & 3), 4U);
  W.load(Space::Shared, M0 & 0xffff, Lane, &Value, Bytes);
  return M0 >> 18 & 1 ? SignExtend32(Value, Bytes * 8) : Value;
}

F32 towardZero(double Exact) {
  auto Nearest = static_cast<F32>(Exact);
  return std::abs(Nearest) > std::abs(Exact) ? std::nextafter(Nearest, 0.0F) : Nearest;
}

} // namespace

void addInterpolation(InstructionSet &Set) {
  const VectorRow Single = row([](F32 P, F32 I, F32 C) { return std::fma(P, I, C); });
  const VectorRow First = row([](F16 P, F32 I, F16 C) { return static_cast<F32>(P * I + C); });
  const VectorRow Second = row([](F16 P, F32 J, F32 C) -> F16 { return P * J + C; });
  auto Add = [&](StringRef Name, auto Bind, Term Slope, const VectorRow &Row) {
    Set.add("v_interp_" + Name, [=](Syntax &S, const Gpu &G) { return Bind(Row, Slope, S, G); });
  };
  Add("p1_f32", bindFromLds, P10, Single);
  Add("p1{ll,lv}_f16", bindFromLds, P10, First);
  Add("p2_f16", bindFromLds, P20, Second);
  Add("p2_legacy_f16", bindFromLds, P20, Second.with(ClearsOtherHalf));
  Add("p10_f32", bindFromQuad, P10, Single);
  Add("p10_f16_f32", bindFromQuad, P10, First);
  Add("p2_f16_f32", bindFromQuad, P20, Second);
  Add("p10_rtz_f16_f32", bindFromQuad, P10,
      row([](F16 P, F32 I, F16 C) { return towardZero(P * I + C); }));
  Add("p2_rtz_f16_f32", bindFromQuad, P20,
      row([](F16 P, F32 J, F32 C) { return Half::fromBits(Half(P * J + C).bits(FE_TOWARDZERO)); }));
  // Both generations have this name.
  Set.add("v_interp_p2_f32", [Single](Syntax &S, const Gpu &G) {
    return (S.text(2).starts_with("attr") ? bindFromLds : bindFromQuad)(Single, P20, S, G);
  });
  Set.add("v_interp_mov_f32", bindMove);
  Set.add("{lds,ds}_param_load", [](Syntax &S, const Gpu &) {
    return bindQuadLoad(S, [Attribute = Digest().addText(S.text(1))](Wave &W, unsigned Lane) {
      return parameter(W, Attribute, Lane, Lane % 4);
    });
  });
  Set.add("{lds,ds}_direct_load",
          [](Syntax &S, const Gpu &) { return bindQuadLoad(S, loadDirect); });
}

} // namespace wavesel::sim
