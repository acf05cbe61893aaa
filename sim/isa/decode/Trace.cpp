// Formats a line of the trace.

#include "sim/isa/decode/Trace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace wavesel::sim {

static void printOperand(raw_ostream &Out, const Operand &Op, const Wave &W, unsigned Lane) {
  if (Op.Kind != Operand::Scalar && Op.Kind != Operand::Vector) {
    Out << " -";
    return;
  }
  for (unsigned Word = Op.Words; Word--;) {
    unsigned Index = Op.Index + Word;
    uint32_t Value = Op.Kind == Operand::Scalar ? W.Scalars[Index] : W.Vectors[Index][Lane];
    Out << (Word + 1 == Op.Words ? ' ' : '_') << format_hex_no_prefix(Value, 8);
  }
}

void trace(raw_ostream &Out, StringRef Place, const Instruction &I, const Wave &W, unsigned Lane) {
  if (I.RunsOn == Unit::Wait)
    return;
  Out << left_justify(Place, 12) << ' ' << left_justify(I.Text, 56) << " ;";
  for (StringRef Text : split(I.Text, " :: ")) {
    Syntax Part(Text, 0);
    for (const Operand &Op : Part.operands())
      printOperand(Out, Op, W, Lane);
  }
  if (I.RunsOn == Unit::Salu)
    Out << " scc=" << W.Scalars[reg::Scc];
  Out << (W.isActive(Lane) ? "\n" : " (inactive)\n");
}

} // namespace wavesel::sim
