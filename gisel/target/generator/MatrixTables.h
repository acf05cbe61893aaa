// The generator's table of matrix instructions; gisel/target/Matrix.h describes it.

#ifndef WAVESEL_GISEL_TARGET_GENERATOR_MATRIXTABLES_H
#define WAVESEL_GISEL_TARGET_GENERATOR_MATRIXTABLES_H

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/raw_ostream.h"

namespace wavesel {

void writeMatrixTables(const llvm::MCInstrInfo &Instrs, llvm::raw_ostream &OS);

} // namespace wavesel

#endif
