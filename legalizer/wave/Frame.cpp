// A function's frame: the stack pointer, the return address, and the lanes that it was called with.

#include "legalizer/wave/HardwareFields.h"
#include "legalizer/wave/WaveState.h"

#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace wavesel;

namespace {

/// Without flat scratch the stack pointer counts the bytes of all lanes.
unsigned stackScale(const Gpu &G) { return G.hasFlatScratch() ? 0 : Log2_32(G.waveSize()); }

Register copyOf(Builder &B, LLT Ty, Register From) {
  return B.instruction(COPY).addDef(B.newRegister(Ty)).addUse(From).getReg(0);
}

/// A function is called with it in a fixed register. For the others LLVM replaces a stand-in.
MCRegister stackPointer(const Builder &B) {
  const Function &F = B.MF.getFunction();
  const bool IsChained = F.getCallingConv() == CallingConv::AMDGPU_CS_Chain ||
                         F.getCallingConv() == CallingConv::AMDGPU_CS_ChainPreserve;
  return F.hasKernelCallingConv() || (isShader(F.getCallingConv()) && !IsChained) ? Phys::SP_REG
                                                                                  : Phys::SGPR32;
}

Register stackTop(Builder &B) { return B.lshr(copyOf(B, S32, stackPointer(B)), stackScale(B.G)); }

void setStackTop(Builder &B, Register Address) {
  const Register Scaled = B.shl(Address, stackScale(B.G));
  B.instruction(COPY).addDef(stackPointer(B)).addUse(Scaled);
}

/// The stack grows upwards, and by the same amount in every lane.
Register allocate(Builder &B, Register Size, uint64_t Alignment) {
  if (!B.valueOf(Size))
    Size = B.pinned(G_INTRINSIC_CONVERGENT, Intrinsic::amdgcn_wave_reduce_umax, S32)
               .addUse(Size)
               .addImm(0)
               .getReg(0);
  Register Start = stackTop(B);
  if (Alignment > 1)
    Start = B.bitAnd(B.add(Start, Alignment - 1), -Alignment);
  setStackTop(B, B.add(Start, Size));
  return Start;
}

} // namespace

Outcome wavesel::stackOperation(Legalizer &L, MachineInstr &MI) {
  if (bitsOf(L.V.typeOf(numResults(MI) ? resultOf(MI) : sourceAt(MI, 0))) != 32)
    return Outcome::Unsupported;
  if (MI.getOpcode() == G_STACKSAVE)
    return L.define(MI, stackTop(L.B));
  if (MI.getOpcode() == G_DYN_STACKALLOC)
    return L.define(MI, allocate(L.B, L.V.only(sourceAt(MI, 0)), immediateAt(MI, 1)));
  setStackTop(L.B, L.V.only(sourceAt(MI, 0)));
  return Outcome::Done;
}

Outcome wavesel::returnAddress(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const Function &F = B.MF.getFunction();
  // Null stands for an address that is not known.
  if (F.hasKernelCallingConv() || isShader(F.getCallingConv()) || immediateAt(MI, 0))
    return L.define(MI, B.constant(S64, 0));
  B.MF.getFrameInfo().setReturnAddressIsTaken(true);
  const Register Incoming = getFunctionLiveInPhysReg(B.MF, B.G.TII, Phys::SGPR30_SGPR31,
                                                     *B.G.regClass(Bank::Scalar, 64), DebugLoc());
  return L.define(MI, copyOf(B, S64, Incoming));
}

/// The prologue turns all lanes on. Each way out names the lanes to go back to.
Outcome wavesel::enterWholeWave(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const Register Lanes = B.MRI.createVirtualRegister(
      B.G.TRI.getRegClass(B.G.isWave32() ? Class::SReg_32_XM0_XEXEC : Class::SReg_64_XEXEC));
  B.instruction(SI_WHOLE_WAVE_FUNC_SETUP).addDef(Lanes);
  for (MachineOperand &Use : make_early_inc_range(B.MRI.use_operands(resultOf(MI)))) {
    MachineInstr &User = *Use.getParent();
    if (User.getOpcode() == G_AMDGPU_WHOLE_WAVE_FUNC_RETURN)
      User.setDesc(B.G.TII.get(SI_WHOLE_WAVE_FUNC_RETURN));
    if (User.isReturn())
      Use.setReg(Lanes);
  }
  const Register Mask = copyOf(B, B.G.maskType(), Lanes);
  return L.define(MI, B.pinned(G_INTRINSIC_CONVERGENT, Intrinsic::amdgcn_inverse_ballot, S1)
                          .addUse(Mask)
                          .getReg(0));
}

/// From gfx10 on the base of scratch is two hardware registers, but LLVM still makes it an operand.
Outcome wavesel::namedRegister(Legalizer &L, MachineInstr &MI) {
  const bool Reads = MI.getOpcode() == G_READ_REGISTER;
  const Register Value = Reads ? resultOf(MI) : sourceAt(MI, 1);
  const MDNode *Node = sourceOperand(MI, 0).getMetadata();
  const StringRef Name = cast<MDString>(Node->getOperand(0))->getString();
  const bool IsWhole = Name == "flat_scratch", IsHigh = Name == "flat_scratch_hi";
  if (!L.B.G.has(HasGfx10Insts) || !(IsWhole || IsHigh || Name == "flat_scratch_lo") ||
      bitsOf(L.V.typeOf(Value)) != (IsWhole ? 64 : 32))
    return Outcome::Expand;
  Words Halves = Reads ? Words(IsWhole ? 2 : 1) : L.V.wordsOf(Value);
  for (auto [Index, Half] : enumerate(Halves)) {
    const int64_t Field = hardwareField(IsHigh || Index ? 21 : 20, 0, 32);
    Reads ? void(Half = readField(L.B, Field)) : writeField(L.B, Field, Half);
  }
  if (Reads)
    L.V.defineWords(Value, L.V.typeOf(Value), Halves);
  return Outcome::Done;
}
