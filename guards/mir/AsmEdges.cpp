// The wavesel-guard-asm-edges pass. LLVM does not look into inline assembly, so it misses most
// hazards between that and its own instructions. This goes by the words in the assembly's text.

#include "gisel/target/Matrix.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

constexpr StringLiteral Accesses = "buffer_|global_|flat_|scratch_|image_|s_load";
constexpr StringLiteral Dpp = "_dpp|quad_perm|row_|wave_sh|wave_ro", Products = "v_mfma|v_smfma";
constexpr StringLiteral Transcendentals = "v_exp|v_log|v_rcp|v_rsq|v_sqrt|v_sin|v_cos";

/// What the assembly's operand is, and what the other instruction does with it.
enum Dependence : uint8_t {
  ScalarIn, ///< An earlier one writes it.
  VectorIn,
  VectorAny,  ///< An earlier one reads or writes it.
  ScalarOut,  ///< A later one reads it.
  VectorOut,  ///< A later one reads or writes it.
  VectorPart, ///< A later one reads some of it, and so not as its addend.
  VectorHeld  ///< A later one writes it.
};
/// `Unlike` leaves out assembly with the same words, which goes on with a chain of sums.
enum Others : uint8_t { Any, Valu, NotSalu, Transcendental, Dot, Product, Convergent, Unlike };

constexpr Feature OnGfx908 = HasMfmaInlineLiteralBug;

// clang-format off
/// Up to gfx9.
constexpr struct Window {
  Feature On;
  StringLiteral Words;
  Dependence Through;
  Others Other;
  unsigned States;
} Windows[] = {
  {Always,         Accesses,          ScalarIn,   Valu,           5},
  {Always,         "v_div_fmas|lane", ScalarIn,   Valu,           4},
  {Always,         "s_buffer_load",   ScalarIn,   Any,            4},
  {Always,         "s_sendmsg|s_movrel|v_interp|gds|lds|addtid", ScalarIn, Any, 1},
  {Always,         Dpp,               VectorAny,  Valu,           2},
  {Always,         "v_",              ScalarOut,  NotSalu,        5},
  {Always,         "m0",              ScalarOut,  Any,            1},
  {Always,         "_store",          VectorHeld, Valu,           2},
  {HasMaiInsts,    Products,          VectorIn,   Valu,           3},
  {HasMaiInsts,    Products,          VectorOut,  Unlike,         20},
  {HasMaiInsts,    Products,          VectorPart, Any,            20},
  {HasMaiInsts,    Products,          VectorHeld, Unlike,         15},
  {HasMaiInsts,    "_",               VectorAny,  Product,        20},
  {HasMaiInsts,    "v_",              VectorOut,  Convergent,     3},
  {OnGfx908,       "v_accvgpr",       VectorIn,   Valu,           3},
  {OnGfx908,       "v_accvgpr",       VectorOut,  NotSalu,        3},
  {OnGfx908,       "_load|_store|_atomic|ds_", VectorIn, Valu,    2},
  {HasGfx90aInsts, "_",               VectorAny,  Dot,            3},
  {HasGfx90aInsts, "v_dot",           VectorOut,  Unlike,         3},
  {HasGfx940Insts, "v_",              ScalarIn,   Valu,           2},
  {HasGfx940Insts, "v_",              VectorIn,   Transcendental, 1},
  {HasGfx940Insts, "lane",            VectorIn,   Valu,           2},
};
// clang-format on

struct Edges {
  MachineInstr &Asm;
  const Gpu &G;
  bool Changed = false;

  bool says(StringRef Words) const { return isAssemblyWith(Asm, Words); }
  bool isScalar(const MachineOperand &MO) const {
    return MO.isReg() && MO.getReg() && MO.getReg() != Phys::SCC &&
           G.isScalar(MO.getReg().asMCReg());
  }
  bool is(const MachineInstr &MI, Others Kind, StringRef Words = "") const;
  bool depends(const MachineInstr &MI, Dependence Through) const;
  bool pad();

  MachineInstrBuilder insert(unsigned Opcode, bool After) {
    const MachineBasicBlock::iterator At(Asm);
    Changed = true;
    return BuildMI(*Asm.getParent(), std::next(At, After), Asm.getDebugLoc(), G.TII.get(Opcode));
  }
  /// A vector instruction that does nothing but read \p Source.
  void compare(MCRegister Source, bool After) {
    insert(V_CMP_EQ_U32_e64, After)
        .addDef(G.isWave32() ? Phys::SGPR_NULL : Phys::SGPR_NULL64)
        .addReg(Source, RegState::Undef)
        .addImm(0);
  }
  /// One that does nothing but read \p Mask as a lane mask.
  void selectSame(MCRegister Vgpr, MCRegister Mask) {
    // The VGPR must not await a load, which this assembly may start or wait for.
    const bool After = !says(Accesses) && !says("ds_");
    const MachineInstrBuilder Select = insert(V_CNDMASK_B32_e64, After).addDef(Vgpr);
    Select.addImm(0).addReg(Vgpr, RegState::Undef).addImm(0).addReg(Vgpr, RegState::Undef);
    Select.addReg(Mask, RegState::Undef);
  }
  SmallSetVector<MCRegister, 8> partsIn(Class::ID Wanted) const {
    SmallSetVector<MCRegister, 8> Parts;
    for (const MachineOperand &MO : Asm.operands())
      if (MO.isReg() && MO.getReg() && !G.TRI.regsOverlap(MO.getReg(), Phys::EXEC))
        for (const MCRegister Part : G.TRI.subregs_inclusive(MO.getReg()))
          if (G.regClass(Wanted)->contains(Part))
            Parts.insert(Part);
    return Parts;
  }
  void surround(bool IsNeeded, Wait Fields) {
    for (const bool After : {false, true})
      if (IsNeeded)
        insert(S_WAITCNT_DEPCTR, After).addImm(Fields);
  }
  bool mayReadTranscendental() const;
  void separateOnGfx101();
  bool separate();
};

bool Edges::is(const MachineInstr &MI, Others Kind, StringRef Words) const {
  const uint64_t VectorUnit = G.TII.get(V_MOV_B32_e32).TSFlags & G.TII.get(V_READLANE_B32).TSFlags;
  switch (Kind) {
  case Any:
    return true;
  case Valu:
    return MI.isInlineAsm() || MI.getDesc().TSFlags & VectorUnit;
  case NotSalu:
    return is(MI, Valu) || MI.mayLoadOrStore();
  case Transcendental:
    return MI.getDesc().TSFlags & flagsOf(G.TII, V_RCP_F32_e64, V_FRACT_F32_e64);
  case Dot:
    return MI.getDesc().TSFlags & dotFlags(G.TII);
  case Product:
    return matrixOfOpcode(MI.getOpcode());
  case Convergent:
    return !MI.isInlineAsm() && (MI.isConvergent() || MI.getOpcode() == V_ACCVGPR_WRITE_B32_e64);
  case Unlike:
    return !MI.isInlineAsm() || (isAssemblyWith(MI, "_") && !isAssemblyWith(MI, Words));
  }
  llvm_unreachable("every kind is handled");
}

bool Edges::depends(const MachineInstr &MI, Dependence Through) const {
  return any_of(Asm.operands(), [&](const MachineOperand &MO) {
    if (!MO.isReg() || !MO.getReg() ||
        isScalar(MO) != (Through == ScalarIn || Through == ScalarOut))
      return false;
    const bool Reads = MI.readsRegister(MO.getReg(), &G.TRI);
    const bool Writes = MI.modifiesRegister(MO.getReg(), &G.TRI);
    switch (Through) {
    case ScalarIn:
    case VectorIn:
    case VectorHeld:
      return MO.isUse() && Writes;
    case VectorAny:
      return Writes || (MO.isDef() && Reads && is(MI, Product));
    case ScalarOut:
      return MO.isDef() && Reads;
    case VectorOut:
      return MO.isDef() && (Reads || Writes);
    case VectorPart:
      return MO.isDef() && Reads && !MI.readsRegister(MO.getReg(), nullptr);
    }
    llvm_unreachable("every dependence is handled");
  });
}

bool Edges::pad() {
  for (const Window &W : Windows) {
    auto Matters = [&](const MachineInstr &MI) {
      return is(MI, W.Other, W.Words) && depends(MI, W.Through);
    };
    if (G.has(W.On) && says(W.Words))
      Changed |= (W.Through < ScalarOut ? padBefore : padAfter)(Asm, W.States, Matters);
  }
  return Changed;
}

/// The result is ready after six other vector instructions.
bool Edges::mayReadTranscendental() const {
  unsigned Left = 6;
  for (auto At = std::next(Asm.getReverseIterator()); Left; ++At) {
    if (At.isEnd())
      return !Asm.getParent()->pred_empty();
    if (is(*At, Transcendental) && depends(*At, VectorIn))
      return true;
    Left -= is(*At, Valu) && !At->isInlineAsm();
  }
  return false;
}

void Edges::separateOnGfx101() {
  const bool WritesScalars = any_of(Asm.all_defs(), [&](auto &MO) { return isScalar(MO); });
  if (WritesScalars || says("exec"))
    insert(S_WAITCNT_DEPCTR, false).addImm(MemorySources & SaluResults);
  if (says(Accesses) || says("ds_")) {
    insert(S_WAITCNT_DEPCTR, true).addImm(MemorySources);
    for (const bool After : {false, true})
      insert(S_WAITCNT_VSCNT, After).addReg(Phys::SGPR_NULL, RegState::Undef).addImm(0);
  }
  // Any scalar instruction ends the hazard of a scalar load's sources.
  for (const bool After : {false, true})
    if (After ? says("s_load|s_buffer_load") : WritesScalars && says("v_"))
      insert(S_MOV_B32, After).addDef(Phys::SGPR_NULL).addImm(0);
}

/// From gfx10 on, a hazard ends with a certain instruction and not with time.
bool Edges::separate() {
  if (!says("_"))
    return false;
  if (G.has(HasVmemToScalarWriteHazard))
    separateOnGfx101();
  for (const bool After : {false, true})
    if (says(After ? "v_cmpx|wmma" : "v_permlane|wmma"))
      compare(Phys::SGPR_NULL, After);

  const bool IsGfx11Wave64 = G.has(HasGfx11Insts) && !G.has(HasGfx12Insts) && !G.isWave32();
  surround(IsGfx11Wave64 && says("v_"), VectorResults);
  if (G.has(HasValuTransUseHazard) && !IsGfx11Wave64 && says("v_"))
    for (const bool After : {false, true})
      if (After ? says(Transcendentals) : mayReadTranscendental())
        insert(S_WAITCNT_DEPCTR, After).addImm(VectorResults);

  // How an SGPR must be written depends on what has ever read it, so LLVM is shown such a read.
  if (G.has(HasGfx12Insts) && says("v_"))
    for (const MCRegister Word : partsIn(Class::SReg_32))
      compare(Word, false);
  if (IsGfx11Wave64 && says("cndmask|_ci_|addc|subb|div_fmas"))
    if (const auto Vgprs = partsIn(Class::VGPR_32); !Vgprs.empty())
      for (const MCRegister Mask : partsIn(Class::SReg_64))
        selectSame(Vgprs[0], Mask);
  // LLVM moves a wait for scalars alone down to its own next one, past the assembly.
  const bool HasScalars = !partsIn(Class::SReg_32).empty();
  surround(IsGfx11Wave64 && HasScalars, AllResults);
  surround(G.has(HasGfx12Insts) && HasScalars, ScalarResults);
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!MF.hasInlineAsm())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isInlineAsm())
        Changed |= G.has(HasGfx10Insts) ? Edges{MI, G}.separate() : Edges{MI, G}.pad();
  return Changed;
}

using GuardAsmEdgesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardAsmEdgesPass> Registration("wavesel-guard-asm-edges",
                                             "wavesel inline assembly guard");

} // namespace

Pass *wavesel::createGuardAsmEdgesPass() { return new GuardAsmEdgesPass; }
