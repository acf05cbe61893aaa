// The generator's tables for buffer and image instructions; gisel/target/Resources.h describes
// them.

#ifndef WAVESEL_GISEL_TARGET_GENERATOR_RESOURCETABLES_H
#define WAVESEL_GISEL_TARGET_GENERATOR_RESOURCETABLES_H

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/raw_ostream.h"

namespace wavesel {

/// Writes the names of the stems to \p Names, and the tables to \p Data.
void writeResourceTables(const llvm::MCInstrInfo &Instrs, llvm::raw_ostream &Names,
                         llvm::raw_ostream &Data);

} // namespace wavesel

#endif
