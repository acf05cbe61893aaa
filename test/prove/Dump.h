// The printers of wavesel-prove-dump, one for each table that the proofs read.

#ifndef WAVESEL_TEST_PROVE_DUMP_H
#define WAVESEL_TEST_PROVE_DUMP_H

#include "gisel/target/Operations.h"

namespace wavesel::prove {

/// As generic.py and instructions.py name them: `G_ADD`, `mul_u24`, `V_BFE_U32_e64`.
std::string operationName(Op Operation);
StringRef opcodeName(unsigned Opcode);
StringRef widthName(Width W);

void printCommuting(raw_ostream &OS);
void printPatterns(raw_ostream &OS);
void printRows(raw_ostream &OS);

} // namespace wavesel::prove

#endif
