// Prints the table of operations: a line of JSON for each unit that a row serves.

#include "gisel/target/Operations.h"
#include "test/prove/Dump.h"

#include "llvm/Support/JSON.h"

using namespace wavesel;

StringRef prove::widthName(Width W) {
  constexpr StringLiteral Names[] = {"Any", "B1", "B16", "B32", "B64", "V2B16", "V2B32", "Tuple"};
  static_assert(std::size(Names) == Tuple + 1);
  return Names[W];
}

void prove::printRows(raw_ostream &OS) {
  for (const Row &R : operationTable())
    for (const auto &[F, IsVector] : {std::pair(R.Scalar, false), std::pair(R.Vector, true)})
      if (F)
        OS << json::Object{{"operation", operationName(R.Operation)},
                           {"result", widthName(R.Types.Result)},
                           {"source", widthName(R.Types.Source)},
                           {"is_vector", IsVector},
                           {"opcode", F.Opcode == ByRule ? "" : opcodeName(F.Opcode)},
                           {"reversed", (R.Traits & Reversed) != 0},
                           {"saturates", (R.Traits & Saturates) != 0}}
           << '\n';
}
