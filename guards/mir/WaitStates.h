// Counts the wait states between instructions of allocated code, and adds those that are missing.

#ifndef WAVESEL_GUARDS_MIR_WAITSTATES_H
#define WAVESEL_GUARDS_MIR_WAITSTATES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace wavesel {

/// Operands of `s_waitcnt_depctr`, which waits for the fields that are clear.
enum Wait : uint16_t {
  MemorySources = 0xffe3,
  SaluResults = 0xfffe,
  VectorWritesOfSgprs = 0xf1ff,
  SgprResults = SaluResults & VectorWritesOfSgprs,
  ScalarResults = 0xf1fc, ///< VCC too.
  VectorResults = 0x0fff,
  AllResults = ScalarResults & VectorResults
};

using InstructionTest = llvm::function_ref<bool(const llvm::MachineInstr &)>;

/// Whether \p MI is inline assembly with one of \p Words, which `|` parts, in either case.
bool isAssemblyWith(const llvm::MachineInstr &MI, llvm::StringRef Words);

bool branchesOnVcc(const llvm::MachineInstr &MI);

/// Assembly may be empty, and LLVM may yet remove a branch.
unsigned statesOf(const llvm::MachineInstr &MI);
void insertNops(llvm::MachineInstr &Before, unsigned States);

/// Gives \p Found the nearest instruction that \p Matters on each way to \p Later, while what lies
/// between \p Counts for less than \p Window; and what is left of that.
void findBefore(llvm::MachineInstr &Later, unsigned Window,
                llvm::function_ref<unsigned(const llvm::MachineInstr &)> Counts,
                InstructionTest Matters,
                llvm::function_ref<void(llvm::MachineInstr &, unsigned)> Found);

/// Pads so that \p States lie between \p Later and each earlier instruction that \p Matters.
bool padBefore(llvm::MachineInstr &Later, unsigned States, InstructionTest Matters);
/// The same for each later one. The padding goes there, and so off the paths that need none.
bool padAfter(llvm::MachineInstr &Earlier, unsigned States, InstructionTest Matters);
/// The same where only vector instructions count, which are also the padding.
bool padVectorsAfter(llvm::MachineInstr &Earlier, unsigned States, InstructionTest Matters);

/// The target's flags that \p Has has and \p Lacks lacks. They have no public names.
uint64_t flagsOf(const llvm::TargetInstrInfo &TII, unsigned Has, unsigned Lacks);
uint64_t matrixUnitFlags(const llvm::TargetInstrInfo &TII);
uint64_t dotFlags(const llvm::TargetInstrInfo &TII);

} // namespace wavesel

#endif
