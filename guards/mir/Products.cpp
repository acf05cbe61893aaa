// The wavesel-guard-products pass. An MFMA has its addend forwarded from the one before only if the
// two are of one kind. LLVM leaves out the wait states whenever the registers are the same. It also
// leaves out those between a dot product and an MFMA that uses its result.

#include "gisel/target/Matrix.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/TargetSchedule.h"

using namespace wavesel;

namespace {

constexpr unsigned StatesAfterDot = 3;

bool padAfterDots(ArrayRef<MachineInstr *> Products, const Gpu &G) {
  if (!G.has(HasGfx90aInsts))
    return false;
  const uint64_t Dot = dotFlags(G.TII);
  bool Changed = false;
  for (MachineInstr *MI : Products)
    Changed |= padBefore(*MI, StatesAfterDot, [&](const MachineInstr &Earlier) {
      return Earlier.getDesc().TSFlags & Dot && (MI->readsRegister(regAt(Earlier, 0), &G.TRI) ||
                                                 MI->modifiesRegister(regAt(Earlier, 0), &G.TRI));
    });
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts))
    return false;
  const uint64_t MatrixUnit = matrixUnitFlags(G.TII);
  auto KindOf = [&](const MachineInstr &MI) {
    return MI.getDesc().TSFlags & MatrixUnit ? matrixOfOpcode(MI.getOpcode()) : nullptr;
  };
  SmallVector<MachineInstr *> Products;
  SmallPtrSet<const Matrix *, 4> Kinds;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (const Matrix *Kind = KindOf(MI)) {
        Products.push_back(&MI);
        Kinds.insert(Kind);
      }
  bool Changed = padAfterDots(Products, G);
  if (Kinds.size() < 2)
    return Changed;

  // The model's latency of a product is its passes.
  TargetSchedModel Model;
  Model.init(&G.ST);
  for (MachineInstr *MI : Products)
    Changed |= padAfter(*MI, Model.computeInstrLatency(MI) + 2, [&](const MachineInstr &Later) {
      const Matrix *Kind = KindOf(Later);
      return Kind && Kind != KindOf(*MI) && Later.readsRegister(MI->getOperand(0).getReg(), &G.TRI);
    });
  return Changed;
}

using GuardProductsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardProductsPass> Registration("wavesel-guard-products",
                                             "wavesel matrix product guard");

} // namespace

Pass *wavesel::createGuardProductsPass() { return new GuardProductsPass; }
