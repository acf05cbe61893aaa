// The operands of comparisons, selects, memory accesses, DPP moves and phis, by name.
// gisel/target/Resources.h has those of buffers and images.

#ifndef WAVESEL_GISEL_VIEWS_H
#define WAVESEL_GISEL_VIEWS_H

#include "gisel/Mir.h"

namespace wavesel {

class CompareView {
  const MachineInstr &MI;

public:
  explicit CompareView(const MachineInstr &MI) : MI(MI) {
    WAVESEL_ASSERT(MI.getOpcode() == G_ICMP || MI.getOpcode() == G_FCMP, "it is a comparison");
  }
  Register lhs() const { return regAt(MI, 2); }
  Register rhs() const { return regAt(MI, 3); }
};

class SelectView {
  const MachineInstr &MI;

public:
  explicit SelectView(const MachineInstr &MI) : MI(MI) {
    WAVESEL_ASSERT(MI.getOpcode() == G_SELECT, "it is a select");
  }
  Register condition() const { return regAt(MI, 1); }
  Register ifTrue() const { return regAt(MI, 2); }
  Register ifFalse() const { return regAt(MI, 3); }
};

/// A load, a store, or an atomic update with one result.
class AccessView {
  const MachineInstr &MI;

public:
  explicit AccessView(const MachineInstr &MI) : MI(MI) {
    WAVESEL_ASSERT(MI.getNumMemOperands() == 1 && firstSource(MI) == (MI.getOpcode() != G_STORE),
                   "it is a load, a store or an atomic update");
  }
  Register pointer() const { return regAt(MI, 1); }
  Register stored() const {
    WAVESEL_ASSERT(MI.getOpcode() == G_STORE, "it is a store");
    return regAt(MI, 0);
  }
  /// Of an atomic update. For a compare-and-swap it is the value that is expected.
  Register operand() const { return regAt(MI, 2); }
  /// What a compare-and-swap writes.
  Register replacement() const { return regAt(MI, 3); }
};

/// `update.dpp`, or `mov.dpp`, which has no old value for the lanes that get no new one.
class DppView {
  const MachineInstr &MI;
  bool HasOld = opOf(MI) == AMDGCN(update_dpp);

public:
  explicit DppView(const MachineInstr &MI) : MI(MI) {
    WAVESEL_ASSERT(HasOld || opOf(MI) == AMDGCN(mov_dpp), "it is a DPP move");
  }
  bool hasOld() const { return HasOld; }
  int64_t control() const { return immediateAt(MI, HasOld + 1); }
};

/// One input of a phi, which is also its own iterator. \p Instr may be const.
template <typename Instr> class PhiInput {
  Instr *Phi;
  unsigned At;

public:
  PhiInput(Instr &Phi, unsigned At) : Phi(&Phi), At(At) {}
  Register value() const { return regAt(*Phi, At); }
  MachineBasicBlock &from() const { return *Phi->getOperand(At + 1).getMBB(); }
  void setValue(Register R) const { Phi->getOperand(At).setReg(R); }

  using iterator_category = std::input_iterator_tag;
  using value_type = PhiInput;
  using difference_type = int;
  using pointer = void;
  using reference = PhiInput;
  PhiInput operator*() const { return *this; }
  PhiInput &operator++() { return At += 2, *this; }
  bool operator==(const PhiInput &Other) const { return At == Other.At; }
};

template <typename Instr> iterator_range<PhiInput<Instr>> inputsOf(Instr &Phi) {
  WAVESEL_ASSERT(Phi.isPHI() && Phi.getNumOperands() % 2, "a phi has a block for each value");
  return {PhiInput(Phi, 1), PhiInput(Phi, Phi.getNumOperands())};
}

} // namespace wavesel

#endif
