// Reductions across a wave. Each is a pseudo, of which LLVM makes a loop over the lanes, or for a
// scalar source a few instructions.

#include "selector/rules/Reduction.h"

#include "gisel/target/Encodings.h"
#include "selector/core/Rules.h"

#include "llvm/CodeGen/TargetLowering.h"

using namespace wavesel;

namespace {

bool reduceWave(Selector &S, MachineInstr &MI) {
  const Register Result = resultOf(MI);
  const Source X = S.source(MI, 0);
  // LLVM multiplies a scalar by the number of lanes, with an instruction that came with gfx9.
  const bool Loops =
      X.isVector() || (X.Bits == 64 && !S.G.has(HasGfx9Insts) &&
                       is_contained({AMDGCN(wave_reduce_add), AMDGCN(wave_reduce_sub)}, opOf(MI)));
  const Register From = S.inRegister(Loops ? Bank::Vector : Bank::Scalar, X, X.Bits);
  S.raw(S.G.find(MI, S.MRI)->Vector.Opcode).addDef(Result).addUse(From).addImm(0);
  S.MRI.constrainRegClass(Result, S.G.regClass(X.Bits == 64 ? Class::SGPR_64 : Class::SGPR_32));
  return true;
}

bool isReduction(const MachineInstr &MI) {
  return opcodeHas(MI.getOpcode(), OpcodeFact::IsWaveReduction);
}

constexpr auto Table = [] {
  std::array<Rule, AMDGCN(wave_reduce_xor) - AMDGCN(wave_reduce_add) + 1> Rules{};
  for (unsigned I = 0; I < Rules.size(); ++I)
    Rules[I] = {"reduce-wave", AMDGCN(wave_reduce_add) + I, Any, Unit::Either, reduceWave};
  return Rules;
}();

} // namespace

ArrayRef<Rule> wavesel::reductionRules() { return Table; }

void wavesel::expandReductions(MachineFunction &MF, const Gpu &G) {
  SmallVector<MachineInstr *> Reductions;
  for (MachineBasicBlock &MBB : MF)
    append_range(Reductions, make_pointer_range(make_filter_range(MBB, isReduction)));
  if (Reductions.empty())
    return;
  for (MachineInstr *MI : Reductions)
    G.ST.getTargetLowering()->EmitInstrWithCustomInserter(*MI, MI->getParent());
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getOpcode() == S_CMP_LG_U64) {
        const Register Unused = MF.getRegInfo().createVirtualRegister(G.regClass(Bank::Scalar, 64));
        BuildMI(MBB, MI, MI.getDebugLoc(), G.TII.get(S_AND_B64), Unused)
            .addUse(sourceAt(MI, 0))
            .addImm(-1);
        MI.eraseFromParent();
      }
}
