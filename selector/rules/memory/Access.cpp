// Puts an address into the operands of each family of memory instructions.

#include "selector/rules/memory/Access.h"

#include "gisel/target/CachePolicy.h"
#include "gisel/target/Encodings.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// For a flat instruction that has no offset field.
Source advanced(Selector &S, Source Pointer, int64_t Offset) {
  Pointer.Bits = 64;
  const MachineInstr &Low = S.emit(V_ADD_CO_U32_e64, {}, {Offset, S.wordsOf(Pointer, 0)});
  const Source High = S.make(V_ADDC_U32_e64, {0, S.wordsOf(Pointer, 1), S.of(resultOf(Low, 1))});
  return S.sequence(Bank::Vector, {S.of(resultOf(Low)), High});
}

Source globalDescriptor(Selector &S, const Address &A) {
  // The format must not be the invalid one. Under HSA, addresses go through the host's page tables.
  constexpr int64_t Format = 0xf000, Translated = 1 << 24;
  const bool IsHsa = S.MF.getTarget().getTargetTriple().getOS() == Triple::AMDHSA;
  Source Base = *A.Base;
  Base.Bits = 64;
  // An address in VGPRs is not checked against the size, so both modes share the largest.
  return S.sequence(Bank::Scalar, {Base, -1, Format | (IsHsa ? Translated : 0)});
}

} // namespace

MachineInstr &wavesel::emitScalarLoad(Selector &S, const ScalarLoadForms &Forms, Register Result,
                                      ScalarAddress A, int64_t CachePolicy) {
  unsigned Opcode = Forms.Offset;
  CachePolicy |= A.IsScaled ? ScaledOffset : 0;
  // The first encoding has no cache bits, and counts words in 8 bits. gfx7 may append a literal.
  if (S.G.has(IsBeforeGfx8)) {
    CachePolicy = 0;
    if (!isUInt<10>(A.Offset) && S.G.has(IsGfx6))
      A.Index = std::exchange(A.Offset, 0);
    if (!isUInt<10>(A.Offset))
      Opcode = Forms.LongOffset;
    A.Offset /= 4;
  }
  if (!A.Index)
    return S.emit(Opcode, Result, A.Base, {A.Offset, CachePolicy});
  if (!S.G.has(HasGfx9Insts))
    return S.emit(Forms.Index, Result, {A.Base, *A.Index}, CachePolicy);
  return S.emit(Forms.Both, Result, {A.Base, *A.Index}, {A.Offset, CachePolicy});
}

unsigned wavesel::prepareLocal(Selector &S, unsigned Opcode, const MachineMemOperand &MMO) {
  // For GDS, M0 holds the base and the size of the part to use: all that was allocated.
  if (isGds(MMO) || !S.G.has(HasGfx9Insts))
    S.copy(Phys::M0, isGds(MMO) ? 0xffff : -1);
  return ldsFormOf(S.G, Opcode);
}

void wavesel::shareLdsLimit(Selector &S) {
  auto SetsLimit = [](const MachineInstr &MI) {
    return MI.getOpcode() == S_MOV_B32 && sourceOperand(MI, 0).isImm() && immediateAt(MI, 0) == -1;
  };
  if (S.MRI.def_empty(Phys::M0) || S.MF.getFrameInfo().hasCalls() || S.MF.hasInlineAsm() ||
      !all_of(S.MRI.def_instructions(Phys::M0), SetsLimit))
    return;
  for (MachineInstr &MI : make_early_inc_range(S.MRI.def_instructions(Phys::M0)))
    MI.eraseFromParent();
  MachineBasicBlock &Entry = S.MF.front();
  BuildMI(Entry, Entry.begin(), DebugLoc(), S.G.TII.get(S_MOV_B32), Phys::M0).addImm(-1);
}

void wavesel::emitAccess(Selector &S, unsigned Opcode, MachineMemOperand *MMO, Register Result,
                         const Address &A, Sources Data, int64_t CachePolicy) {
  SmallVector<Source, 4> Srcs;
  CachePolicy |= A.IsScaled ? ScaledOffset : 0;
  const bool AddsOffset = A.How == Flat && A.Offset && !S.G.hasFlatOffsets();
  if (A.Vector && AddsOffset)
    Srcs.push_back(advanced(S, *A.Vector, A.Offset));
  else if (A.Vector) // A constant's move goes before the data's: in that order LLVM pairs the two.
    Srcs.push_back(A.Vector->isConstant() && A.How != Flat && A.How != Global && !A.Base
                       ? S.inBank(Bank::Vector, *A.Vector, 32)
                       : *A.Vector);
  Srcs.insert(spaceOf(*MMO) == Space::Private || A.Base ? Srcs.begin() : Srcs.end(), Data.begin(),
              Data.end());
  if (A.How == PrivateBuffer || A.How == PrivateBufferFixed)
    Srcs.emplace_back(Source::Scalar, Phys::PRIVATE_RSRC_REG, 128);
  if (A.Base)
    Srcs.push_back(globalDescriptor(S, A));
  if (A.Scalar)
    Srcs.insert(is_contained({GlobalScalarBase, FlatScalarBase}, A.How) && Data.empty()
                    ? Srcs.begin()
                    : Srcs.end(),
                *A.Scalar);
  if (A.Kept)
    Srcs.push_back(*A.Kept);
  if (A.How == Local)
    Opcode = prepareLocal(S, Opcode, *MMO);
  MachineInstr &MI =
      S.emit(Opcode, Result, Srcs,
             {AddsOffset ? 0 : A.Offset, A.How == Local ? isGds(*MMO) : CachePolicy});
  if (isGds(*MMO) && !S.Forms[Opcode].ReadsM0)
    MI.addOperand(MachineOperand::CreateReg(Phys::M0, /*isDef=*/false, /*isImp=*/true));
  MI.addMemOperand(S.MF, MMO);
}
