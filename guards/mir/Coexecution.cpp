// The wavesel-guard-coexecution pass. On gfx1250 a matrix product or a transcendental runs beside
// the vector instructions after it, and only those count as its wait states. LLVM overlooks
// transcendentals, the writes of dual instructions, writes of a product's addend, and assembly; and
// it takes gfx1251's products to be as fast as gfx1250's.

#include "gisel/target/Encodings.h"
#include "gisel/target/Matrix.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/TargetSchedule.h"

using namespace wavesel;
using enum OpcodeFact;

namespace {

constexpr unsigned LongestWindow = 16;

bool isProduct(const MachineInstr &MI) {
  return opcodeHas(MI.getOpcode(), IsMatrixProduct) || isAssemblyWith(MI, "wmma");
}

class Padder {
  const TargetSubtargetInfo &ST;
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  TargetSchedModel Model;

  /// Whether \p Later reads a result of \p Earlier, or writes any of its registers.
  bool conflicts(const MachineInstr &Earlier, const MachineInstr &Later) const {
    // A named result of assembly is implicit, and ends the explicit operands.
    const auto Operands = Earlier.isInlineAsm() ? Earlier.operands() : Earlier.explicit_operands();
    return any_of(Operands, [&](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg() && MO.getReg() != Phys::EXEC &&
             (Later.modifiesRegister(MO.getReg(), &TRI) ||
              (MO.isDef() && Later.readsRegister(MO.getReg(), &TRI)));
    });
  }

  /// The sums of one product go straight on to the next.
  bool feedsFactor(const MachineInstr &Earlier, const MachineInstr &Later) const {
    if (Earlier.isInlineAsm() || Later.isInlineAsm())
      return conflicts(Earlier, Later);
    constexpr unsigned Sums = 2;
    for (const auto [Place, MO] : enumerate(Later.all_uses()))
      if (Place != Sums && TRI.regsOverlap(MO.getReg(), resultOf(Earlier)))
        return true;
    return false;
  }

  unsigned windowOf(const MachineInstr &Product) const {
    if (Product.isInlineAsm())
      return LongestWindow;
    const unsigned Passes = Model.computeInstrLatency(&Product);
    const bool IsSlow = !ST.hasFeature(HasSetregVgprMsbFixup);
    const bool IsSparse = StringRef(matrixOfOpcode(Product.getOpcode())->Roles).contains('I');
    return std::min(IsSlow ? Passes : Passes / (IsSparse ? 4 : 2), LongestWindow);
  }

public:
  explicit Padder(const TargetSubtargetInfo &ST) : ST(ST) { Model.init(&ST); }

  bool pad(MachineInstr &MI) const {
    auto IsVector = [](const MachineInstr &Later) {
      return opcodeHas(Later.getOpcode(), IsVectorAlu) || isAssemblyWith(Later, "v_");
    };
    if (isProduct(MI)) {
      const unsigned Window = windowOf(MI);
      const bool Padded = padVectorsAfter(MI, Window, [&](const MachineInstr &Later) {
        return IsVector(Later) && !isProduct(Later) && conflicts(MI, Later);
      });
      return padVectorsAfter(MI, Window + 1,
                             [&](const MachineInstr &Later) {
                               return isProduct(Later) && feedsFactor(MI, Later);
                             }) ||
             Padded;
    }
    // A look-up in a table of sixteen must be followed by an instruction that is known to be safe.
    if (is_contained({V_PERM_PK16_B4_U4_e64, V_PERM_PK16_B6_U4_e64, V_PERM_PK16_B8_U4_e64},
                     MI.getOpcode()))
      return padVectorsAfter(MI, 1, [](const MachineInstr &) { return true; });
    const bool IsAssembly = isAssemblyWith(MI, "v_");
    return (IsAssembly || opcodeHas(MI.getOpcode(), IsTranscendental)) &&
           padVectorsAfter(MI, 1, [&](const MachineInstr &Later) {
             return IsVector(Later) && conflicts(MI, Later) &&
                    (IsAssembly || Later.isInlineAsm() || opcodeHas(Later.getOpcode(), IsDual));
           });
  }
};

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasGfx1250Insts))
    return false;
  const Padder Pads(MF.getSubtarget());
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      Changed |= Pads.pad(MI);
  return Changed;
}

using GuardCoexecutionPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardCoexecutionPass> Registration("wavesel-guard-coexecution",
                                                "wavesel coexecution guard");

} // namespace

Pass *wavesel::createGuardCoexecutionPass() { return new GuardCoexecutionPass; }
