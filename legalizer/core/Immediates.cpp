// The immediate operands of intrinsics. The IRTranslator extends the sign of each, so a true `i1`
// and a mask of all ones both arrive as -1.

#include "gisel/target/Matrix.h"
#include "legalizer/core/Legalizer.h"

using namespace wavesel;

namespace {

/// For an argument that the instruction has no field for.
constexpr int8_t Absent = INT8_MAX;

/// The size of the field that each argument goes into, where it is narrower than the argument and
/// gets the low bits. A negative size is that of a signed field.
// clang-format off
constexpr struct {
  Op Operation;
  int8_t Bits[6];
} Fields[] = {
  {AMDGCN(update_dpp),     {0, 0, 0, 4, 4}},
  {AMDGCN(mov_dpp),        {0, 0, 4, 4}},
  {AMDGCN(mov_dpp8),       {0, 24}},
  {AMDGCN(ds_swizzle),     {0, 16}},
  {AMDGCN(s_getreg),       {16}},
  {AMDGCN(s_setreg),       {-16}},
  {AMDGCN(s_barrier_leave), {Absent}},
  {AMDGCN(s_sendmsg),      {16}},
  {AMDGCN(s_sendmsghalt),  {16}},
  {AMDGCN(s_sendmsg_rtn),  {8}},
  {AMDGCN(exp),            {6, 4}},
  {AMDGCN(exp_compr),      {6, 4}},
  {AMDGCN(exp_row),        {6, 4}},
  {AMDGCN(interp_mov),     {2, 2, 6}},
  {AMDGCN(interp_p1),      {0, 2, 6}},
  {AMDGCN(interp_p1_f16),  {0, 2, 6}},
  {AMDGCN(interp_p2),      {0, 0, 2, 6}},
  {AMDGCN(interp_p2_f16),  {0, 0, 2, 6}},
  {AMDGCN(lds_param_load), {2, 6}},
};
constexpr int8_t MfmaFields[6] = {0, 0, 0, 3, 4, 3}, SparseMfmaFields[6] = {0, 0, 0, 0, 3, 4};
// clang-format on

ArrayRef<int8_t> fieldsOf(Op O) {
  const Matrix *M = matrixOf(O);
  if (M && M->Family == Matrix::Mfma)
    return MfmaFields;
  if (M && M->Family == Matrix::SparseMfma)
    return SparseMfmaFields;
  const auto *Row = find_if(Fields, [&](const auto &F) { return F.Operation == O; });
  return Row == std::end(Fields) ? ArrayRef<int8_t>() : Row->Bits;
}

using Descriptors = ArrayRef<Intrinsic::IITDescriptor>;

/// \p Types without its first.
Descriptors afterType(Descriptors Types) {
  using enum Intrinsic::IITDescriptor::IITDescriptorKind;
  const Intrinsic::IITDescriptor &Type = Types.consume_front();
  const unsigned Inner = Type.Kind == Struct
                             ? Type.Struct_NumElements
                             : Type.Kind == Vector || Type.Kind == SameVecWidthArgument;
  for (unsigned I = 0; I < Inner; ++I)
    Types = afterType(Types);
  return Types;
}

bool isBoolean(Intrinsic::ID ID, unsigned Argument) {
  SmallVector<Intrinsic::IITDescriptor, 16> Signature;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Signature);
  Descriptors Types = Signature;
  for (unsigned I = 0; I <= Argument; ++I) // The result comes first.
    Types = afterType(Types);
  return Types[0].Kind == Intrinsic::IITDescriptor::Integer && Types[0].Integer_Width == 1;
}

} // namespace

void wavesel::fitImmediates(MachineInstr &MI) {
  const unsigned First = firstSource(MI);
  const Op O = opOf(MI);
  for (auto [Index, MO] : enumerate(drop_begin(MI.operands(), First))) {
    if (!MO.isImm() || !MO.getImm())
      continue;
    if (MO.getImm() == -1 && isBoolean(intrinsicOf(MI), Index)) {
      MO.setImm(1);
      continue;
    }
    const ArrayRef<int8_t> Sizes = fieldsOf(O);
    if (const int Bits = Index < Sizes.size() ? Sizes[Index] : 0)
      MO.setImm(Bits == Absent ? 0
                : Bits < 0     ? SignExtend64(MO.getImm(), -Bits)
                               : MO.getImm() & lowMask(Bits));
  }
}
