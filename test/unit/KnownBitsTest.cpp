// Known bits must be sound. Random legal MIR is run as the body of a loop, and every value that it
// takes must agree with what was claimed of it.

#include "gisel/analysis/KnownBits.h"
#include "test/unit/TestTarget.h"

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/MDBuilder.h"

#include <gtest/gtest.h>
#include <random>

using namespace wavesel;

namespace {

// clang-format off
constexpr Op Tested[] = {
    G_CONSTANT, G_AND, G_OR, G_XOR, G_ADD, G_SUB, G_MUL, G_UMULH, G_SHL, G_LSHR, G_ASHR,
    G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_SEXT_INREG, G_ASSERT_SEXT, G_ASSERT_ZEXT, G_SELECT, G_CTPOP,
    G_MERGE_VALUES, G_UNMERGE_VALUES, G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_FRAME_INDEX, G_PHI,
    G_AMDGPU_MAD_U64_U32, AMDGCN(mul_u24), AMDGCN(mul_i24), AMDGCN(mbcnt_lo), AMDGCN(mbcnt_hi),
    G_AMDGPU_MAD_I64_I32, G_SMULH, G_ABS, G_FSHR, COPY, AMDGCN(mulhi_u24), AMDGCN(mulhi_i24),
    AMDGCN(ubfe), AMDGCN(sbfe), AMDGCN(perm)};
// clang-format on

struct Dice {
  std::mt19937_64 Engine;
  uint64_t below(uint64_t Limit) { return Engine() % Limit; }
  /// Favours the edges: masks, single bits, and small numbers of either sign.
  uint64_t bits(unsigned Size) {
    const uint64_t Mask = lowMask(below(Size + 1));
    const uint64_t Shapes[] = {Mask, Mask + 1, Engine() & Mask, Engine() << below(Size), below(4)};
    return (Shapes[below(std::size(Shapes))] ^ (below(3) ? 0 : ~0ULL)) & lowMask(Size);
  }
};

class Generator {
  Dice &D;
  MachineFunction &MF;
  MachineIRBuilder B;
  SmallVector<Register> Narrow, Wide;
  SmallVector<MachineInstrBuilder> Phis;

  Register constant(LLT Ty, uint64_t Value) {
    return B.buildConstant(Ty, APInt(bitsOf(Ty), Value)).getReg(0);
  }
  Register opaque(LLT Ty) { return B.buildUndef(Ty).getReg(0); }
  Register pick(LLT Ty) {
    const auto &Pool = Ty == S64 ? Wide : Narrow;
    if (Pool.empty() || !D.below(8))
      return opaque(Ty);
    return D.below(5) ? Pool[D.below(Pool.size())] : constant(Ty, D.bits(bitsOf(Ty)));
  }

  MachineInstrBuilder load(Op O) {
    const LLT Read = O == G_LOAD ? S32 : LLT::scalar(8 << D.below(2));
    MDNode *Range = nullptr;
    if (const APInt Lower(bitsOf(Read), D.bits(bitsOf(Read))); D.below(2))
      Range = MDBuilder(MF.getFunction().getContext()).createRange(Lower, Lower + 1 + D.below(255));
    return B.buildLoadInstr(O, S32, opaque(LLT::pointer(1, 64)),
                            *MF.getMachineMemOperand(MachinePointerInfo(1),
                                                     MachineMemOperand::MOLoad, Read, Align(4),
                                                     AAMDNodes(), Range));
  }

  MachineInstrBuilder build(Op O) {
    const LLT Ty = D.below(3) ? S32 : S64;
    const Register X = pick(Ty), Y = pick(Ty), X32 = pick(S32), Y32 = pick(S32), Z64 = pick(S64);
    switch (O) {
    case G_CONSTANT:
      return B.buildConstant(Ty, APInt(bitsOf(Ty), D.bits(bitsOf(Ty))));
    case G_AND:
    case G_OR:
    case G_XOR:
    case G_ADD:
    case G_SUB:
      return B.buildInstr(O, {Ty}, {X, Y});
    case G_SHL:
    case G_LSHR:
    case G_ASHR:
      return B.buildInstr(O, {Ty}, {X, D.below(3) ? constant(S32, D.below(bitsOf(Ty))) : Y32});
    case G_SEXT_INREG:
      return B.buildSExtInReg(S32, X32, int64_t(1 + D.below(31)));
    case G_ASSERT_SEXT:
    case G_ASSERT_ZEXT:
      return B.buildAssertInstr(O, S32, opaque(S32), 1 + D.below(31));
    case G_SELECT:
      return B.buildSelect(Ty, opaque(S1), X, Y);
    case G_CTPOP:
      return B.buildCTPOP(S32, X);
    case G_MERGE_VALUES: {
      const Register Sign = B.buildAShr(S32, X32, constant(S32, 30 + D.below(2))).getReg(0);
      return B.buildMergeValues(S64, {D.below(4) ? X32 : Y32, D.below(2) ? Sign : Y32});
    }
    case G_UNMERGE_VALUES:
      return B.buildUnmerge(S32, Z64);
    case G_LOAD:
    case G_ZEXTLOAD:
    case G_SEXTLOAD:
      return load(O);
    case G_FRAME_INDEX:
      return B.buildFrameIndex(LLT::pointer(5, 32), MF.getFrameInfo().CreateStackObject(
                                                        4, Align(1 << D.below(5)), false));
    case G_PHI:
      return Phis.emplace_back(B.buildInstr(G_PHI, {Ty}, {X}).addMBB(&B.getMBB()));
    case G_SMIN:
    case G_SMAX:
    case G_UMIN:
    case G_UMAX: {
      constexpr Op Inner[] = {G_SMIN, G_SMAX, G_UMIN, G_UMAX};
      const Register Bounded = B.buildInstr(Inner[D.below(4)], {S32}, {X32, pick(S32)}).getReg(0);
      return B.buildInstr(O, {S32}, {D.below(2) ? Bounded : X32, Y32});
    }
    case G_ABS:
    case COPY:
      return B.buildInstr(O, {S32}, {X32});
    case G_FSHR:
      return B.buildInstr(O, {S32}, {X32, Y32, constant(S32, D.below(64))});
    case AMDGCN(ubfe):
    case AMDGCN(sbfe):
    case AMDGCN(perm): {
      const Register Last = D.below(2) ? pick(S32) : constant(S32, D.Engine() & 0x0f0f0f0f);
      return B.buildIntrinsic(FirstIntrinsic + (O - FirstIntrinsicOp), {S32})
          .addUse(X32)
          .addUse(Y32)
          .addUse(Last);
    }
    case G_AMDGPU_MAD_I64_I32:
    case G_AMDGPU_MAD_U64_U32:
      return B.buildInstr(O, {S64, S1}, {X32, Y32, Z64});
    default:
      if (O < FirstIntrinsicOp)
        return B.buildInstr(O, {S32}, {X32, Y32});
      return B.buildIntrinsic(FirstIntrinsic + (O - FirstIntrinsicOp), {S32})
          .addUse(X32)
          .addUse(Y32);
    }
  }

public:
  Generator(Dice &D, MachineFunction &MF) : D(D), MF(MF), B(MF) {}

  /// A phi stands where it was made: its first input comes before it, its second from anywhere.
  MachineBasicBlock &generate() {
    MF.push_back(MF.CreateMachineBasicBlock());
    B.setMBB(MF.back());
    for (unsigned I = 0; I < 40; ++I) {
      const MachineInstrBuilder MI = build(Tested[D.below(std::size(Tested))]);
      const Register R = MI.getReg(MI->getOpcode() == G_UNMERGE_VALUES ? D.below(2) : 0);
      if (const LLT Ty = MF.getRegInfo().getType(R); Ty.isScalar())
        (Ty == S64 ? Wide : Narrow).push_back(R);
    }
    for (const MachineInstrBuilder &Phi : Phis)
      Phi.addUse(pick(MF.getRegInfo().getType(Phi.getReg(0)))).addMBB(&MF.back());
    return MF.back();
  }
};

struct Evaluator {
  Dice &D;
  const MachineRegisterInfo &MRI;
  PerRegister<uint64_t> Values{MRI};
  bool IsFirstTrip = true;
  unsigned Lane = D.below(2) ? 63 : D.below(64);

  uint64_t load(const MachineInstr &MI) {
    const MachineMemOperand &MMO = **MI.memoperands_begin();
    const unsigned Read = bitsOf(MMO.getMemoryType());
    uint64_t Value = D.bits(Read);
    if (const MDNode *Range = MMO.getRanges()) {
      const APInt Lower = mdconst::extract<ConstantInt>(Range->getOperand(0))->getValue();
      const APInt Upper = mdconst::extract<ConstantInt>(Range->getOperand(1))->getValue();
      Value = (Lower + D.below((Upper - Lower).getZExtValue())).getZExtValue();
    }
    return MI.getOpcode() == G_SEXTLOAD ? SignExtend64(Value, Read) : Value;
  }

  static uint64_t permute(uint64_t Both, uint64_t Picks) {
    uint64_t Result = 0;
    for (unsigned At = 0; At < 32; At += 8) {
      const uint8_t Pick = Picks >> At;
      const bool IsOnes =
          Pick > 12 || (Pick >= 8 && Pick < 12 && int16_t(Both >> (Pick % 4 * 16)) < 0);
      Result |= uint64_t(Pick < 8 ? uint8_t(Both >> (Pick * 8)) : IsOnes * 255) << At;
    }
    return Result;
  }

  uint64_t stackAddress(const MachineInstr &MI) {
    const Align A = MI.getMF()->getFrameInfo().getObjectAlign(MI.getOperand(1).getIndex());
    return alignDown(D.bits(26), A.value());
  }

  uint64_t evaluate(const MachineInstr &MI, unsigned Result, unsigned Size) {
    auto U = [&](unsigned I) { return Values[sourceAt(MI, I)]; };
    auto S = [&](unsigned I) { return SignExtend64(U(I), Size); };
    auto Imm = [&] { return MI.getOperand(2).getImm(); };
    // clang-format off
    switch (opOf(MI)) {
    case G_IMPLICIT_DEF:       return D.bits(Size);
    case G_CONSTANT:           return MI.getOperand(1).getCImm()->getZExtValue();
    case G_AND:                return U(0) & U(1);
    case G_OR:                 return U(0) | U(1);
    case G_XOR:                return U(0) ^ U(1);
    case G_ADD:                return U(0) + U(1);
    case G_SUB:                return U(0) - U(1);
    case G_MUL:                return U(0) * U(1);
    case G_UMULH:              return (U(0) * U(1)) >> 32;
    case G_SHL:                return U(0) << (U(1) % Size);
    case G_LSHR:               return U(0) >> (U(1) % Size);
    case G_ASHR:               return S(0) >> (U(1) % Size);
    case G_SMIN:               return std::min(S(0), S(1));
    case G_SMAX:               return std::max(S(0), S(1));
    case G_UMIN:               return std::min(U(0), U(1));
    case G_UMAX:               return std::max(U(0), U(1));
    case G_SEXT_INREG:
    case G_ASSERT_SEXT:        return SignExtend64(U(0), Imm());
    case G_ASSERT_ZEXT:        return U(0) & lowMask(Imm());
    case G_SELECT:             return U(0) ? U(1) : U(2);
    case G_CTPOP:              return llvm::popcount(U(0));
    case G_MERGE_VALUES:       return U(0) | (U(1) << 32);
    case G_UNMERGE_VALUES:     return U(0) >> (32 * Result);
    case G_LOAD:
    case G_ZEXTLOAD:
    case G_SEXTLOAD:           return load(MI);
    case G_PHI:                return U(IsFirstTrip ? 0 : 2);
    case G_AMDGPU_MAD_U64_U32: return Result ? D.below(2) : (U(0) * U(1)) + U(2);
    case AMDGCN(mul_u24):      return (U(0) & lowMask(24)) * (U(1) & lowMask(24));
    case AMDGCN(mul_i24):      return SignExtend64<24>(U(0)) * SignExtend64<24>(U(1));
    case AMDGCN(mulhi_u24):    return ((U(0) & lowMask(24)) * (U(1) & lowMask(24))) >> 32;
    case AMDGCN(mulhi_i24):    return (SignExtend64<24>(U(0)) * SignExtend64<24>(U(1))) >> 32;
    case G_SMULH:              return (S(0) * S(1)) >> 32;
    case G_AMDGPU_MAD_I64_I32: return Result ? D.below(2) : (SignExtend64<32>(U(0)) * SignExtend64<32>(U(1))) + U(2);
    case G_ABS:                return std::abs(S(0));
    case COPY:                 return U(0);
    case G_FSHR:               return ((U(0) << 32) | U(1)) >> (U(2) % 32);
    case AMDGCN(ubfe):         return (U(0) >> (U(1) % 32)) & lowMask(U(2) % 32);
    case AMDGCN(sbfe):         return SignExtend64(S(0) >> (U(1) % 32), U(2) % 32);
    case AMDGCN(perm):         return permute((U(0) << 32) | U(1), U(2));
    case AMDGCN(mbcnt_lo):     return U(1) + llvm::popcount(U(0) & lowMask(Lane));
    case AMDGCN(mbcnt_hi):     return U(1) + llvm::popcount(U(0) & (lowMask(Lane) >> 32));
    case G_FRAME_INDEX:        return stackAddress(MI);
    default:                   ADD_FAILURE() << "cannot evaluate operation " << opOf(MI); return 0;
    }
    // clang-format on
  }
};

bool allows(const Known &K, uint64_t Value, unsigned Size) {
  return K.Size == Size && !(Value & K.Zero) && !(~Value & K.One) && K.Zero <= lowMask(Size) &&
         K.SignBits >= 1 && K.SignBits <= APInt(Size, Value).getNumSignBits();
}

std::string listing(const MachineBasicBlock &MBB) {
  std::string Text;
  raw_string_ostream(Text) << MBB;
  return Text;
}

/// Records in \p Informative the operations of which something was known.
void checkProgram(const TargetMachine &TM, unsigned Seed, DenseSet<Op> &Informative) {
  Dice D{std::mt19937_64(Seed)};
  const EmptyFunction F(TM);
  const MachineRegisterInfo &MRI = F.MF.getRegInfo();
  const MachineBasicBlock &Body = Generator(D, F.MF).generate();

  // Where a cycle of phis is cut depends on which value is asked for first.
  KnownBitsCache Facts(MRI);
  for (unsigned I = 0; I < 20; ++I)
    Facts[Register::index2VirtReg(D.below(MRI.getNumVirtRegs()))];

  Evaluator Machine{D, MRI};
  for (unsigned Trip = 0; Trip < 12; ++Trip) {
    Machine.IsFirstTrip = Trip % 4 == 0;
    for (const MachineInstr &MI : Body)
      for (unsigned I = 0; I < numResults(MI); ++I) {
        const Register R = regAt(MI, I);
        const unsigned Size = bitsOf(MRI.getType(R));
        const uint64_t Value = Machine.evaluate(MI, I, Size) & lowMask(Size);
        Machine.Values[R] = Value;
        const Known K = Facts[R];
        ASSERT_TRUE(allows(K, Value, Size))
            << "seed " << Seed << ": %" << R.virtRegIndex() << " is 0x" << utohexstr(Value)
            << ", against zeros 0x" << utohexstr(K.Zero) << ", ones 0x" << utohexstr(K.One)
            << " and " << unsigned(K.SignBits) << " sign bits\n"
            << listing(Body);
        if (K.Zero || K.One || K.SignBits > 1)
          Informative.insert(opOf(MI));
      }
  }
}

TEST(KnownBits, HoldOnRandomPrograms) {
  const std::unique_ptr<TargetMachine> TM = createTarget("gfx942");
  DenseSet<Op> Informative;
  for (unsigned Seed = 0; Seed < 1500; ++Seed)
    ASSERT_NO_FATAL_FAILURE(checkProgram(*TM, Seed, Informative));
  // Knowing nothing would be sound too.
  for (auto [Index, O] : enumerate(Tested))
    EXPECT_TRUE(Informative.contains(O)) << "nothing was ever known of Tested[" << Index << ']';
}

} // namespace
