// The part of wavesel-tables that covers how each opcode is encoded.

#ifndef WAVESEL_GISEL_TARGET_GENERATOR_ENCODINGTABLES_H
#define WAVESEL_GISEL_TARGET_GENERATOR_ENCODINGTABLES_H

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace wavesel {

/// Writes the tables behind gisel/target/Encodings.h. Fails if a row names no opcode.
llvm::Error writeEncodingTables(const llvm::MCInstrInfo &Instrs, llvm::raw_ostream &OS);

} // namespace wavesel

#endif
