// Rewrites DBG_VALUEs.

#include "gisel/pass/DebugValues.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace wavesel;

bool wavesel::describeFragments(MachineInstr &Value, ArrayRef<Register> Parts, unsigned Bits) {
  const DIExpression *Whole = Value.getDebugExpression();
  const auto Fragment = Whole->getFragmentInfo();
  const uint64_t Size =
      Fragment ? Fragment->SizeInBits : Value.getDebugVariable()->getSizeInBits().value_or(0);
  if (Size <= Bits || Value.isIndirectDebugValue() || Whole->isComplex())
    return false;
  for (auto [Index, Part] : enumerate(Parts.take_front(divideCeil(Size, Bits))))
    if (const auto Piece = DIExpression::createFragmentExpression(
            Whole, Index * Bits, std::min<uint64_t>(Bits, Size - (Index * Bits))))
      BuildMI(*Value.getParent(), Value, Value.getDebugLoc(), Value.getDesc(), /*IsIndirect=*/false,
              Part, Value.getDebugVariable(), *Piece);
  return true;
}

namespace {

/// Operations with a constant that a DWARF expression can repeat.
constexpr struct {
  unsigned Opcode;
  uint64_t Dwarf;
} Steps[] = {{G_ADD, dwarf::DW_OP_plus}, {G_SHL, dwarf::DW_OP_shl}, {G_AND, dwarf::DW_OP_and},
             {G_OR, dwarf::DW_OP_or},    {G_XOR, dwarf::DW_OP_xor}, {G_MUL, dwarf::DW_OP_mul}};

void salvage(const MachineInstr &Dead, MachineOperand &Use) {
  MachineInstr &Value = *Use.getParent();
  const MachineRegisterInfo &MRI = Dead.getMF()->getRegInfo();
  const unsigned Opcode = Dead.getOpcode();
  if (Opcode == G_CONSTANT)
    return Use.ChangeToImmediate(Dead.getOperand(1).getCImm()->getSExtValue());
  if (Opcode == G_FRAME_INDEX)
    return Use.ChangeToFrameIndex(Dead.getOperand(1).getIndex());
  if (Use.getSubReg() || !Value.isNonListDebugValue())
    return;
  switch (Opcode) {
  case G_INTTOPTR:
  case G_BITCAST:
  case G_FREEZE:
  case G_TRUNC:
  case G_ANYEXT:
  case G_ASSERT_ZEXT:
  case G_ASSERT_SEXT:
    return Use.setReg(regAt(Dead, 1));
  case G_UNMERGE_VALUES:
    Use.setSubReg(Subregisters[1][resultIndex(Dead, Use.getReg())]);
    return Use.setReg(sourceAt(Dead, 0));
  case G_MERGE_VALUES:
    if (describeFragments(Value, {regAt(Dead, 1), regAt(Dead, 2)}, 32))
      Value.eraseFromParent();
    return;
  default:
    break;
  }
  const auto *Step = find_if(Steps, [&](const auto &S) { return S.Opcode == Opcode; });
  if (Step == std::end(Steps) || Value.isIndirectDebugValue() ||
      Value.getDebugExpression()->getNumElements() > 64)
    return;
  if (const std::optional<uint64_t> Constant = constantOf(MRI, regAt(Dead, 2))) {
    SmallVector<uint64_t, 3> Ops{dwarf::DW_OP_constu, *Constant, Step->Dwarf};
    Value.getDebugExpressionOp().setMetadata(
        DIExpression::prependOpcodes(Value.getDebugExpression(), Ops, /*StackValue=*/true));
    Use.setReg(regAt(Dead, 1));
  }
}

} // namespace

void wavesel::salvageVariables(MachineInstr &Dead) {
  MachineRegisterInfo &MRI = Dead.getMF()->getRegInfo();
  for (unsigned I = 0, E = numResults(Dead); I < E; ++I)
    for (MachineOperand *Use : to_vector(make_pointer_range(MRI.use_operands(regAt(Dead, I)))))
      salvage(Dead, *Use);
}
