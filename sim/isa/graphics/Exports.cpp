// Exports, messages and trace data, which are recorded.

#include "sim/isa/Digest.h"
#include "sim/isa/InstructionSet.h"

using namespace llvm;

namespace wavesel::sim {

/// The effect's target is the export's, with its flags from bit 8 and its row from bit 32.
static Action bindExport(Syntax &S, const Gpu &) {
  bool Compressed = S.flag("compr"), HasRow = S.flag("row_en");
  U64 Target = (S.firstWord() >> 4 & 63) | S.flag("done") << 8 | Compressed << 9 | HasRow << 10;
  Target |= S.flag("vm") << 11;
  SmallVector<std::pair<unsigned, unsigned>, 4> Sources;
  for (unsigned Channel = 0; Channel < 4; ++Channel)
    if (S.operand(Channel).Kind != Operand::Off)
      Sources.emplace_back(Channel, S.vectorRegister(Channel));

  return [=](Wave &W) {
    U64 To = Target | (HasRow ? U64{W.Scalars[reg::M0]} << 32 : 0);
    W.forActiveLanes([&](unsigned Lane) {
      // Even without data, an export says which lanes are alive.
      if (Sources.empty())
        W.record(Effect::Export, Lane, To, 4, 0);
      for (auto [Channel, Register] : Sources) {
        U32 Word = W.Vectors[Register][Lane];
        W.record(Effect::Export, Lane, To, Channel,
                 Compressed ? Word >> Channel % 2 * 16 & 0xffff : Word);
      }
    });
  };
}

/// All messages have one destination, because their order matters: the code, and then M0.
static Action bindMessage(Syntax &S, const Gpu &Target) {
  constexpr unsigned DeallocateVgprs = 3;
  unsigned Code = S.firstWord() & 0xffff;
  if (Target.has(True16) && Code == DeallocateVgprs)
    return [](Wave &W) { W.NumVgprs = 0; };
  return [Code, Halts = S.mnemonic().ends_with("halt")](Wave &W) {
    for (U32 Word : {Code, W.Scalars[reg::M0]})
      W.record(Effect::Message, 0, Halts, 0, Word);
  };
}

/// A word for the thread trace: M0, or the low byte of the immediate.
static Action bindTraceData(Syntax &S, const Gpu &) {
  constexpr U64 ThreadTrace = 2;
  return [IsFixed = S.mnemonic().ends_with("imm"), Byte = S.firstWord() & 0xff](Wave &W) {
    W.record(Effect::Message, 0, ThreadTrace, IsFixed, IsFixed ? Byte : W.Scalars[reg::M0]);
  };
}

static Action bindQuestion(Syntax &S, const Gpu &) {
  constexpr unsigned GetRealTime = 0x83;
  return [To = S.scalarRegister(0), Bits = S.mnemonic().ends_with("64") ? 64U : 32U,
          Code = S.firstWord() & 0xff](Wave &W) {
    W.setScalar(To, Bits, Code == GetRealTime ? W.readClock() : Digest().add(Code).bits());
  };
}

void addExports(InstructionSet &Set) {
  Set.add("exp export", bindExport);
  Set.add("s_sendmsg{,halt}", bindMessage);
  Set.add("s_ttracedata{,_imm}", bindTraceData);
  Set.add("s_sendmsg_rtn_b{32,64}", bindQuestion);
}

} // namespace wavesel::sim
