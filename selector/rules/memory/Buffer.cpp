// Buffer loads, stores and atomics. The legalizer has picked the stem and split the offset, which
// leaves the addressing form, and for a scalar buffer load the unit.

#include "gisel/target/Resources.h"
#include "selector/core/Rules.h"
#include "selector/rules/memory/Access.h"

using namespace wavesel;

namespace {

bool buffer(Selector &S, MachineInstr &MI) {
  const BufferView Access(MI);
  const Source Offset = S.source(Access.offset());
  SmallVector<Source, 5> Srcs;
  if (Access.data())
    Srcs.push_back(S.source(Access.data()));
  if (Access.index()) {
    const Source Index = S.source(Access.index());
    Srcs.push_back(Offset.is(0) ? Index : S.sequence(Bank::Vector, {Index, Offset}));
  } else if (!Offset.is(0)) {
    Srcs.push_back(Offset);
  }
  Srcs.append({S.source(Access.descriptor()), scalarOffset(S, S.source(Access.scalarOffset()))});
  if (loadsToLds(MI))
    Srcs.push_back(S.source(Access.ldsBase().getReg()));
  S.emit(bufferOpcode(S.G, Access.stem(), Access.index().isValid(), !Offset.is(0)),
         numResults(MI) ? resultOf(MI) : Register(), Srcs, Access.fields())
      .cloneMemRefs(S.MF, MI);
  return true;
}

/// Splits an offset into a register, if it needs one, and a constant for which \p Fits.
template <typename Test>
std::pair<Source, int64_t> splitOffset(Selector &S, Register Offset, Test Fits) {
  if (std::optional<uint64_t> Whole = S.valueOf(Offset); Whole && Fits(nullptr, *Whole))
    return {0, *Whole};
  if (const MachineInstr *Sum = matchSum(S, Offset))
    if (std::optional<uint64_t> Step = S.valueOf(rhsOf(*Sum)); Step && Fits(Sum, *Step))
      return {S.source(*Sum, 0), *Step};
  return {S.source(Offset), 0};
}

/// Without a memory operand, later passes would take the load for an atomic one.
MachineMemOperand *constantMemory(Selector &S, unsigned Bytes) {
  return S.MF.getMachineMemOperand(MachinePointerInfo(),
                                   MachineMemOperand::MOLoad |
                                       MachineMemOperand::MODereferenceable |
                                       MachineMemOperand::MOInvariant,
                                   scalarType(Bytes * 8), Align(std::min(Bytes, 4U)));
}

#define BUFFER_LOAD(N) SCALAR_LOAD(S_BUFFER_LOAD_##N, )

void emitScalar(Selector &S, ScalarBufferView Access, const ScalarLoadForms &Forms, Register Result,
                unsigned Bytes) {
  // The two parts are added in more than 32 bits, each without its low bits.
  auto [Index, Field] =
      splitOffset(S, Access.offset(), [&](const MachineInstr *Sum, uint64_t Step) {
        return isUInt<20>(Step) &&
               (!Sum ||
                (S.G.has(HasGfx9Insts) && Step % std::min(Bytes, 4U) == 0 && neverWraps(S, *Sum)));
      });
  const ScalarAddress A{S.source(Access.descriptor()),
                        Index.is(0) ? std::nullopt : std::optional(Index), Field};
  emitScalarLoad(S, Forms, Result, A, Access.cachePolicy())
      .addMemOperand(S.MF, constantMemory(S, Bytes));
}

bool scalarNarrowLoad(Selector &S, MachineInstr &MI) {
  const ScalarBufferView Access(MI);
  const unsigned Bytes = Access.bytes();
  if (Bytes >= 4)
    return false;
  if (S.G.has(HasGfx12Insts)) {
    constexpr ScalarLoadForms Narrow[] = {
        {S_BUFFER_LOAD_U8_IMM, 0, 0, S_BUFFER_LOAD_U8_SGPR_IMM},
        {S_BUFFER_LOAD_U16_IMM, 0, 0, S_BUFFER_LOAD_U16_SGPR_IMM}};
    emitScalar(S, Access, Narrow[Bytes - 1], resultOf(MI), Bytes);
    return true;
  }
  // The hardware reads the aligned word, out of which the bytes are shifted.
  const Register Word = S.newRegister(Bank::Scalar, 32);
  emitScalar(S, Access, BUFFER_LOAD(DWORD), Word, 4);
  const Source Offset = S.source(Access.offset());
  if (Offset.isConstant())
    S.emit(S_BFE_U32, resultOf(MI), {S.of(Word), Bytes * 8 << 16 | (Offset.Value & 3) * 8});
  else
    S.emit(S_AND_B32, resultOf(MI),
           {S.make(S_LSHR_B32, {S.of(Word), S.make(S_LSHL_B32, {Offset, 3})}), lowMask(Bytes * 8)});
  return true;
}

bool scalarLoad(Selector &S, MachineInstr &MI) {
  constexpr ScalarLoadForms ByLog[] = {BUFFER_LOAD(DWORD), BUFFER_LOAD(DWORDX2),
                                       BUFFER_LOAD(DWORDX4), BUFFER_LOAD(DWORDX8),
                                       BUFFER_LOAD(DWORDX16)};
  // The bounds check makes it safe to read more than was asked for.
  const Register Result = resultOf(MI);
  const unsigned Count = S.sizeOf(Result) / 32, Rounded = bit_ceil(Count);
  const Register Read = Count == Rounded ? Result : S.newRegister(Bank::Scalar, Rounded * 32);
  emitScalar(S, ScalarBufferView(MI), ByLog[Log2_32(Rounded)], Read, Rounded * 4);
  if (Read != Result)
    S.copy(Result, S.wordsOf(S.of(Read), 0, Count));
  return true;
}

bool scalarLoadPerLane(Selector &S, MachineInstr &MI) {
  using namespace BufferStem;
  constexpr ID Narrow[] = {LOAD_UBYTE, LOAD_USHORT},
               ByWords[] = {LOAD_DWORD, LOAD_DWORDX2, LOAD_DWORDX3, LOAD_DWORDX4};
  const ScalarBufferView Access(MI);
  const unsigned Bytes = Access.bytes();
  auto [Offset, Field] =
      splitOffset(S, Access.offset(), [&](const MachineInstr *Sum, uint64_t Step) {
        return Step + Bytes <= largestBufferOffset(S.G) &&
               (!Sum || !S.G.has(Has45BitNumRecordsBufferResource) || neverWraps(S, *Sum));
      });
  SmallVector<Source, 4> Pieces;
  for (unsigned At = 0, Size = 0; At < Bytes; At += Size) {
    Size = std::min(Bytes - At, 16U);
    Size = Size == 12 && S.G.has(IsGfx6) ? 8 : Size;
    const unsigned Opcode = bufferOpcode(S.G, Size < 4 ? Narrow[Size - 1] : ByWords[(Size / 4) - 1],
                                         false, !Offset.is(0));
    const Source Srcs[] = {Offset, S.source(Access.descriptor()), scalarOffset(S, 0)};
    MachineInstr &Load =
        S.emit(Opcode, Size == Bytes ? resultOf(MI) : Register(),
               Sources(Srcs).drop_front(Offset.is(0)), {Field + At, Access.cachePolicy()});
    Load.addMemOperand(S.MF, constantMemory(S, Size));
    Pieces.push_back(S.of(resultOf(Load)));
  }
  if (Pieces.size() > 1)
    S.sequence(resultOf(MI), Pieces);
  return true;
}

/// The offset field moves the LDS address too, so nothing of the global one is folded into it.
bool globalToLds(Selector &S, MachineInstr &MI) {
#define BOTH(N)                                                                                    \
  {                                                                                                \
    GLOBAL_LOAD_LDS_##N, GLOBAL_LOAD_LDS_##N##_SADDR                                               \
  }
  constexpr uint16_t Narrow[][2] = {BOTH(UBYTE), BOTH(USHORT)},
                     ByWords[][2] = {BOTH(DWORD), {}, BOTH(DWORDX3), BOTH(DWORDX4)};
  const int64_t Bytes = immediateAt(MI, 2);
  const bool IsScalar = S.isScalar(sourceAt(MI, 0));
  SmallVector<Source, 3> Srcs{S.source(MI, 0)};
  if (IsScalar)
    Srcs.push_back(0);
  Srcs.push_back(S.source(MI, 1));
  S.emit((Bytes < 4 ? Narrow[Bytes - 1] : ByWords[(Bytes / 4) - 1])[IsScalar], {}, Srcs,
         {immediateAt(MI, 3), immediateAt(MI, 4) & S.G.cachePolicyBits()})
      .cloneMemRefs(S.MF, MI);
  return true;
}

bool prefetch(Selector &S, MachineInstr &MI) {
  S.emit(S_BUFFER_PREFETCH_DATA, {}, {S.source(MI, 0), S.source(MI, 2)}, immediateAt(MI, 1))
      .cloneMemRefs(S.MF, MI);
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"buffer",                 AnyBuffer,             Any, Unit::Either, buffer},
  {"global-to-lds",          AMDGCN(global_load_lds),        Any, Unit::Either, globalToLds},
  {"global-to-lds",          AMDGCN(load_to_lds),            Any, Unit::Either, globalToLds},
  {"prefetch",               AMDGCN(s_buffer_prefetch_data), Any, Unit::Either, prefetch},
  {"scalar-buffer-narrow",   AMDGCN(s_buffer_load), B32, Unit::Scalar, scalarNarrowLoad},
  {"scalar-buffer",          AMDGCN(s_buffer_load), Any, Unit::Scalar, scalarLoad},
  {"scalar-buffer-per-lane", AMDGCN(s_buffer_load), Any, Unit::Vector, scalarLoadPerLane},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::bufferRules() { return Table; }
