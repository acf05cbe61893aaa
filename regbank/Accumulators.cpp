// An accumulator is all the values that matrix instructions and phis pass to one another. It gets
// one register file as a whole, so a loop that only accumulates has no copy in it.
//
// VGPRs are the first choice, since every instruction can read them. AGPRs are for when the GPU or
// inline assembly insists, or when the accumulators would crowd the function's VGPRs.

#include "regbank/Accumulators.h"

#include "gisel/Views.h"
#include "gisel/pass/HostFlags.h"
#include "gisel/target/Matrix.h"
#include "regbank/Pressure.h"

#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace wavesel;

namespace {

struct Accumulator {
  SmallVector<Register, 8> Values;
  unsigned Words = 0;
  unsigned Depth = 0;      ///< Of the deepest loop with a matrix instruction.
  unsigned OtherDepth = 0; ///< The same for other instructions that read or write it.
  bool IsAskedInAgprs = false;
};

class Collector {
  const MachineRegisterInfo &MRI;
  const Gpu &G;
  const MachineLoopInfo &Loops;
  DenseSet<Register> Seen;

  unsigned depthOf(const MachineInstr &MI) const { return Loops.getLoopDepth(MI.getParent()); }
  bool isInAgprs(Register R) const {
    const TargetRegisterClass *RC = R.isVirtual() ? MRI.getRegClassOrNull(R) : nullptr;
    return RC && G.isAccumulator(*RC);
  }

  void join(Accumulator &A, Register R) {
    if (Seen.insert(R).second)
      A.Values.push_back(R);
  }

  void noteInput(Accumulator &A, Register R) {
    const MachineInstr &Def = *defOf(MRI, R);
    const bool IsFromAgprs = Def.isCopy() && isInAgprs(inputOf(Def));
    A.IsAskedInAgprs |= IsFromAgprs;
    if (matrixOf(opOf(Def)) || IsFromAgprs || (Def.isPHI() && A.Words >= 4))
      join(A, R);
    else if (Def.getOpcode() != G_BUILD_VECTOR || !constantOf(MRI, partAt(Def, 0)))
      A.OtherDepth = std::max(A.OtherDepth, depthOf(Def));
  }

  void noteUse(Accumulator &A, const MachineOperand &Use) {
    const MachineInstr &User = *Use.getParent();
    if ((User.isPHI() && A.Words >= 4) || (matrixOf(opOf(User)) && &accumulatorOf(User) == &Use))
      return join(A, resultOf(User));
    if (User.isCopy() && isInAgprs(resultOf(User)))
      A.IsAskedInAgprs = true;
    else if (User.getOpcode() != G_UNMERGE_VALUES)
      A.OtherDepth = std::max(A.OtherDepth, depthOf(User));
    else
      for (const MachineOperand &Word : User.all_defs())
        for (const MachineInstr &Reader : MRI.use_nodbg_instructions(Word.getReg()))
          A.OtherDepth = std::max(A.OtherDepth, depthOf(Reader));
  }

public:
  Collector(MachineFunction &MF, const Gpu &G, const MachineLoopInfo &Loops)
      : MRI(MF.getRegInfo()), G(G), Loops(Loops) {}

  /// Empty if \p Result is part of an earlier one.
  Accumulator collect(Register Result) {
    Accumulator A;
    A.Words = bitsOf(MRI.getType(Result)) / 32;
    join(A, Result);
    for (size_t Next = 0; Next < A.Values.size(); ++Next) {
      const Register R = A.Values[Next];
      const MachineInstr &Def = *defOf(MRI, R);
      if (isIntrinsic(Def)) {
        A.Depth = std::max(A.Depth, depthOf(Def));
        noteInput(A, accumulatorOf(Def).getReg());
      }
      if (Def.isPHI())
        for (const auto Input : inputsOf(Def))
          noteInput(A, Input.value());
      for (const MachineOperand &Use : MRI.use_nodbg_operands(R))
        noteUse(A, Use);
    }
    return A;
  }
};

} // namespace

void wavesel::placeAccumulators(MachineFunction &MF, const Gpu &G, Divergence &Decisions) {
  if (Decisions.Matrices.empty() || !G.has(HasMaiInsts))
    return;
  MachineDominatorTree Tree(MF);
  const MachineLoopInfo Loops(Tree);
  Collector Web(MF, G, Loops);
  SmallVector<Accumulator, 0> All;
  // One that is a single instruction lives briefly, so only the largest of those counts.
  unsigned LongLived = 0, Brief = 0;
  for (const MachineInstr *MI : Decisions.Matrices)
    if (Accumulator A = Web.collect(resultOf(*MI)); !A.Values.empty()) {
      A.Values.size() > 1 ? LongLived += A.Words : Brief = std::max(Brief, A.Words);
      All.push_back(std::move(A));
    }

  // The target has split the function's budget between the two files.
  const BitVector Reserved = G.TRI.getReservedRegs(MF);
  const unsigned Vgprs = G.countAllocatable(Class::VGPR_32, Reserved);
  unsigned Room = G.countAllocatable(Class::AGPR_32, Reserved);
  // LLVM's attributor puts this on any kernel without inline assembly, so it is no ban.
  const bool PrefersVgprs =
      MF.getFunction().getFnAttribute("amdgpu-agpr-alloc").getValueAsString() == "0";
  const bool IsCrowded = Room && 3 * (LongLived + Brief) > Vgprs &&
                         (!PrefersVgprs || pressureAtProducts(MF, Loops, Decisions) > Vgprs);
  const std::optional<bool> WantsVgprs = hostFlag<bool>("amdgpu-mfma-vgpr-form");

  for (const Accumulator &A : All) {
    const bool IsLeftAlone = !A.Depth || A.OtherDepth < A.Depth;
    const bool Relieves = !WantsVgprs.value_or(!(IsCrowded && IsLeftAlone && A.Values.size() > 1));
    if (G.has(HasGfx90aInsts) && !(A.Words <= Room && (A.IsAskedInAgprs || Relieves)))
      continue;
    Room -= std::min(Room, A.Words);
    // A phi of scalars stays one, since scalar instructions may read it.
    for (Register R : A.Values)
      Decisions[R].InAgprs = !Decisions.isScalar(R);
  }
}
