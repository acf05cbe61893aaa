// Integer arithmetic of several steps that the GPU has in fewer.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

/// A 64-bit product is a wide one, with more added to its high word. The wide one takes the addend.
bool longMultiplyAdd(Selector &S, Register Result, Register X, Register Addend) {
  const MachineInstr *Merge = S.isScalar(X) ? nullptr : S.matchOnly(X, G_MERGE_VALUES);
  const MachineInstr *Split = Merge ? S.matchOnly(regAt(*Merge, 1), G_UNMERGE_VALUES) : nullptr;
  if (!Split || regAt(*Split, 0) != regAt(*Merge, 1) || numResults(*Split) != 2 ||
      !S.MRI.hasOneNonDBGUse(regAt(*Split, 1)))
    return false;
  const MachineInstr *Wide = S.matchOnly(regAt(*Split, 2), G_AMDGPU_MAD_U64_U32);
  if (!Wide || S.isScalar(regAt(*Wide, 0)) || S.valueOf(sourceAt(*Wide, 2)) != 0U ||
      !S.MRI.use_nodbg_empty(regAt(*Wide, 1)))
    return false;
  SmallVector<Register, 2> Terms;
  for (Register High = regAt(*Merge, 2); High != regAt(*Split, 1);) {
    const MachineInstr *Sum = S.matchOnly(High, G_ADD);
    if (!Sum || Terms.size() == 2)
      return false;
    Terms.push_back(regAt(*Sum, 2));
    High = regAt(*Sum, 1);
  }
  if (Terms.empty() || S.usedWords(Result) == 1)
    return false;
  const unsigned Mad = S.G.find(G_AMDGPU_MAD_U64_U32, B64)->Vector.Opcode;
  const Source Low = S.make(Mad, {S.source(*Wide, 0), S.source(*Wide, 1), S.source(Addend)});
  Source High = S.wordsOf(Low, 1);
  const MachineInstr *Product = S.matchOnly(Terms[0], G_MUL);
  if (Terms.size() == 2) {
    High = S.make(V_ADD3_U32_e64, {High, S.source(Terms[0]), S.source(Terms[1])});
  } else if (Product && !S.isScalar(Terms[0]) && !S.G.has(HasVgprAlign2)) {
    const Source Pair = S.sequence(Bank::Vector, {High, Source::undefined()});
    High = S.wordsOf(S.make(Mad, {S.source(*Product, 0), S.source(*Product, 1), Pair}), 0);
  } else {
    High = S.make(V_ADD_U32_e64, {S.source(Terms[0]), High});
  }
  S.sequence(Result, {S.wordsOf(Low, 0), High});
  return true;
}

/// The larger less the smaller.
bool absoluteDifference(Selector &S, MachineInstr &MI) {
  const MachineInstr *Max = S.matchOnly(regAt(MI, 1), G_UMAX);
  const MachineInstr *Min = Max ? S.matchOnly(regAt(MI, 2), G_UMIN) : nullptr;
  if (!Min || otherThan(*Min, regAt(*Max, 1)) != regAt(*Max, 2))
    return false;
  S.emit(V_SAD_U32_e64, regAt(MI, 0), {S.source(*Max, 0), S.source(*Max, 1), 0});
  return true;
}

/// A narrow value extended to two words, whose upper one has just been selected.
bool scalarExtend64(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  const auto Sign = next_nodbg(MachineBasicBlock::iterator(MI), S.block().end());
  const Source Word = S.source(MI, 0);
  if (Sign == S.block().end() || Sign->getOpcode() != S_ASHR_I32 || !Sign->getOperand(1).isReg() ||
      regAt(*Sign, 1) != Result || !Sign->getOperand(2).isImm() ||
      Sign->getOperand(2).getImm() != 31 || !Sign->registerDefIsDead(Phys::SCC, nullptr) ||
      Word.Kind != Source::Scalar || Word.Sub != Subregisters[1][0])
    return false;
  const Source Both =
      S.make(S_BFE_I64, {S.wordsOf(S.of(Word.Reg), 0, 2), MI.getOperand(2).getImm() << 16});
  const Register High = regAt(*Sign, 0);
  Sign->eraseFromParent();
  S.copy(Result, S.wordsOf(Both, 0));
  S.copy(High, S.wordsOf(Both, 1));
  return true;
}

/// The scalar unit takes four instructions to order signed 64-bit values. The vector unit takes
/// one, which is better if the choice is wanted only in a VGPR.
bool vectorOrder64(Selector &S, MachineInstr &MI) {
  static constexpr uint16_t Orders[] = {V_CMP_GT_I64_e64, V_CMP_GE_I64_e64, V_CMP_LT_I64_e64,
                                        V_CMP_LE_I64_e64};
  const MachineInstr *Compare = S.matchOnly(regAt(MI, 1), G_ICMP);
  if (!Compare || !CmpInst::isSigned(predicateOf(*Compare)) || S.sizeOf(regAt(*Compare, 2)) != 64)
    return false;
  MachineOperand *Use = S.MRI.getOneNonDBGUse(regAt(MI, 0));
  const MachineInstr *Move = Use ? Use->getParent() : nullptr;
  if (!Move || !Move->isCopy() || Move->getParent() != &S.block() || !regAt(*Move, 0).isVirtual() ||
      S.isScalar(regAt(*Move, 0)) || S.changesLanes())
    return false;
  const Source Mask = S.make(Orders[predicateOf(*Compare) - CmpInst::ICMP_SGT],
                             {S.source(*Compare, 0), S.source(*Compare, 1)});
  Use->setReg(S.make(V_CNDMASK_B32_e64, {S.source(MI, 2), S.source(MI, 1), Mask}).Reg);
  dropDebugUses(S.MRI, regAt(MI, 0));
  return true;
}

/// A work-item's global index, on which the rest of a kernel depends. LLVM would reserve one of
/// those instructions to issue with the sum, which cannot be, and then pair the others out of step.
/// It pairs nothing with the three-operand form.
bool unpairedIndex(Selector &S, Register Result, Register First, Register Item) {
  if (!S.G.isWave32() || !S.block().isEntryBlock() || !S.isScalar(First) ||
      !S.match(First, G_MUL) || S.Facts[Item].activeBits() > 10)
    return false;
  S.emit(V_ADD3_U32_e64, Result, {S.source(First), S.source(Item), 0});
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"long-mul-add",        G_ADD, B64, Unit::Vector, commuted<longMultiplyAdd>, HasGfx9Insts},
  {"scalar-extend-64",    G_SEXT_INREG, B32, Unit::Scalar, scalarExtend64},
  {"vector-order-64",     G_SELECT, B32, Unit::Scalar, vectorOrder64},
  {"unpaired-index",      G_ADD, B32, Unit::Vector, commuted<unpairedIndex>, HasVopd},
  {"absolute-difference", G_SUB, B32, Unit::Vector, absoluteDifference, HasSadInsts},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::compoundFolds() { return Table; }
