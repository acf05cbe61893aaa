// The number of SGPRs that a function may use.

#ifndef WAVESEL_LEGALIZER_IR_SGPRBUDGET_H
#define WAVESEL_LEGALIZER_IR_SGPRBUDGET_H

#include "gisel/target/Gpu.h"

namespace wavesel {

/// Changes "amdgpu-num-sgpr" where LLVM would give a register two uses, and says whether it did.
bool mendSgprBudget(Function &F, const Gpu &G);

} // namespace wavesel

#endif
