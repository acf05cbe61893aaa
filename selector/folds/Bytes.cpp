// Traces bytes, and makes one v_perm_b32 of any shuffle out of two words.

#include "selector/folds/Bytes.h"

#include "selector/core/Rules.h"

using namespace wavesel;

Byte ByteTracer::trace(Register R, unsigned Index, unsigned Depth, bool IsOnlyUse) {
  const MachineInstr &Def = *defOf(S.MRI, R);
  if (Def.getOpcode() == G_IMPLICIT_DEF)
    return {};
  if (Depth < 8 && (Def.getOpcode() == G_CONSTANT || S.match(R, opOf(Def)))) {
    // One instruction may read a value twice, as when it repeats a half.
    IsOnlyUse = IsOnlyUse && (!Depth || (Def.getParent() == Home && S.MRI.hasOneNonDBGUser(R)));
    Home = Depth ? Home : Def.getParent();
    const size_t Before = Bypassed.size();
    if (const std::optional<Byte> Found = step(Def, Index, Depth + 1, IsOnlyUse)) {
      const bool IsWork = Def.getOpcode() != G_CONSTANT && Def.getOpcode() != G_BITCAST;
      if (IsOnlyUse && IsWork && !S.isScalar(R) && !bypasses(R))
        Bypassed.push_back(R);
      return *Found;
    }
    Bypassed.truncate(Before);
  }
  const bool IsZeros = S.MRI.getType(R) == S32 && !(S.Facts[R].max() >> (8 * Index) & 0xff);
  return IsZeros ? Byte() : Byte{R, uint8_t(Index)};
}

std::optional<Byte> ByteTracer::step(const MachineInstr &Def, unsigned Index, unsigned Depth,
                                     bool IsOnlyUse) {
  auto From = [&](unsigned I, unsigned At) {
    return trace(sourceAt(Def, I), At, Depth, IsOnlyUse);
  };
  auto ByteOf = [&](std::optional<uint64_t> Value) {
    return Value ? *Value >> (8 * Index) & 0xff : 1;
  };
  if (S.MRI.getType(regAt(Def, 0)).isVector() && Def.getOpcode() != G_BUILD_VECTOR_TRUNC)
    return std::nullopt;
  switch (const Op O = opOf(Def)) {
  case G_CONSTANT:
    if (const uint64_t Value = ByteOf(S.valueOf(regAt(Def, 0))); Value == 0 || Value == 0xff)
      return Byte{{}, Value ? Byte::Ones : Byte::Zeros};
    break;
  case G_BITCAST:
    return From(0, Index);
  case G_BUILD_VECTOR_TRUNC:
    return From(Index / 2, Index % 2);
  case G_SEXT_INREG:
    if (8 * (Index + 1) <= Def.getOperand(2).getImm())
      return From(0, Index);
    break;
  case G_AND:
    if (const uint64_t Mask = ByteOf(S.valueOf(regAt(Def, 2))); Mask == 0 || Mask == 0xff)
      return Mask ? From(0, Index) : Byte();
    break;
  case G_OR: {
    // Known bits rule out most operations at once, so the walk never fans out.
    for (unsigned Side : {0, 1})
      if (!ByteOf(S.Facts[sourceAt(Def, 1 - Side)].max()))
        return From(Side, Index);
    if (ByteOf(S.valueOf(regAt(Def, 2))) == 0xff)
      return Byte{{}, Byte::Ones};
    break;
  }
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
  case G_FSHR: {
    const uint64_t Amount = S.valueOf(sourceAt(Def, O == G_FSHR ? 2 : 1)).value_or(1);
    const unsigned At = O == G_SHL ? Index - (Amount / 8) : Index + (Amount / 8);
    if (Amount % 8 || Amount >= 32 || (O == G_ASHR && At >= 4))
      break;
    return O == G_FSHR ? From(At < 4, At % 4) : At < 4 ? From(0, At) : Byte();
  }
  case AMDGCN(perm):
    if (const std::optional<uint64_t> Order = S.valueOf(sourceAt(Def, 2))) {
      const unsigned At = ByteOf(Order);
      if (At < 8)
        return From(At < 4, At % 4);
      if (At >= Byte::Zeros)
        return Byte{{}, At == Byte::Zeros ? Byte::Zeros : Byte::Ones};
    }
    break;
  default:
    break;
  }
  return std::nullopt;
}

std::optional<std::array<Source, 3>> wavesel::permutation(Selector &S, ArrayRef<Byte> Bytes) {
  SmallVector<Register, 4> Words;
  uint32_t Order = 0;
  for (auto [Position, B] : enumerate(Bytes)) {
    if (B.Word && !is_contained(Words, B.Word))
      Words.push_back(B.Word);
    Order |= (B.Index + (B.Word && B.Word != Words[0] ? 4U : 0U)) << (8 * Position);
  }
  if (Words.empty() || Words.size() > 2)
    return std::nullopt;
  return std::array{S.source(Words.back()), S.source(Words[0]), Source(Order)};
}

namespace {

/// By how many bytes \p Order shifts its pair of words, if that is all it does; or zero.
unsigned shiftOf(const Source &Order) {
  for (unsigned By = 1; By < 4; ++By)
    if (Order.is(uint32_t(0x0706050403020100ULL >> (8 * By))) ||
        Order.is(rotr(0x03020100U, 8 * By)))
      return By;
  return 0;
}

/// Two operations are often one fused instruction already, so it takes three to gain.
bool permute(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  if (MI.getOpcode() == G_OR && !S.Facts.areDisjoint(regAt(MI, 1), regAt(MI, 2)))
    return false;
  ByteTracer Tracer(S);
  Byte Bytes[4];
  for (unsigned I = 0; I < 4; ++I)
    if (Bytes[I] = Tracer.trace(Result, I); Bytes[I].Word == Result)
      return false;
  const auto Srcs = permutation(S, Bytes);
  if (!Srcs || any_of(Bytes, [&](Byte B) { return Tracer.bypasses(B.Word); }))
    return false;
  const auto [High, Low, Order] = *Srcs;
  const unsigned Shift = shiftOf(Order);
  const bool Fuses = (MI.getOpcode() == G_OR || MI.getOpcode() == G_BUILD_VECTOR_TRUNC) &&
                     !S.match(regAt(MI, 1), AMDGCN(perm));
  if (Tracer.bypassed() < (Fuses && !Shift ? 3 : 2))
    return false;
  if (Order.is(0x03020100))
    S.copy(Result, Low);
  else if (Shift) // This one needs no literal.
    S.emit(S.G.find(G_FSHR, B32)->Vector.Opcode, Result, {High, Low, 8 * Shift});
  else if (S.fitsConstantBus(V_PERM_B32_e64, *Srcs) || Tracer.bypassed() > 3)
    S.emit(V_PERM_B32_e64, Result, *Srcs);
  else
    return false;
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"permute-bytes", G_OR,                 B32,   Unit::Vector, permute, HasGfx8Insts},
  {"permute-bytes", G_FSHR,               B32,   Unit::Vector, permute, HasGfx8Insts},
  {"permute-bytes", AMDGCN(perm),         B32,   Unit::Vector, permute, HasGfx8Insts},
  {"permute-bytes", G_BUILD_VECTOR_TRUNC, V2B16, Unit::Vector, permute, HasGfx8Insts},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::byteFolds() { return Table; }
