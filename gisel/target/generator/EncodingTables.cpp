// An opcode's name says which encoding it has, and which other opcodes are forms of it.

#include "gisel/target/generator/EncodingTables.h"

#include "gisel/target/Encodings.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"

#include <map>

using namespace llvm;
using namespace wavesel;

namespace {

using enum OpcodeFact;

// clang-format off
constexpr struct {
  OpcodeFact Fact;
  StringLiteral Names, Except = "";
} FactRows[] = {
  {IsShort,           "*_e32"},
  {IsPacked,          "{V_PK_*,*WMMA*}"},
  {IsPacked,          "V_DOT*", "{V_DOT4_F32*,*_e64}"},
  {HasOneScalarPort,  "*REV_{B,I}64*"},
  {HasTwoScalarPorts, "V_PERMLANE*"},
  {StoresTwoValues,   "DS_WRITE2*"},
  {IsImageAccess,     "IMAGE_*"},
  {IsWaveReduction,   "WAVE_REDUCE_*"},
  {WritesLaneMasks,   "V_*", "V_{READ,S_}*"},
  {VariesByLane,      "*{MBCNT,INTERP,PARAM_LOAD,PERMLANE,dpp}*"},
  {TakesDerivatives,  "IMAGE_{SAMPLE,GATHER4,GET_LOD}_*", "*_{L,LZ,D,CD}_*"},
  {GivesHalf,         "V_*_F16*", "{V_CVT_*,V_PK_*,V_PACK_*,*_F32_F16*,*_I16_F16*,V_INTERP_P1*}"},
  {GivesHalf,         "V_CVT_F16_*"},
  {GivesHalves,       "V_PK_*_F16*"},
  {GivesFloat,        "V_*_F32*", "{V_CVT_*,V_PK_*,*_F16_F32*,*_I32_F32*}"},
  {GivesFloat,        "V_CVT_{,OFF_}F32_*"},
  {GivesDouble,       "V_*_F64*", "{V_CVT_*,*_I32_F64*}"},
  {GivesDouble,       "V_CVT_F64_*"},
  {TakesBfloats,      "V_{PK_ADD,PK_MUL,PK_FMA,RCP,RSQ,SQRT,LOG,EXP,SIN,COS,TANH}_BF16*"},
  {IsVectorAlu,       "V_*"},
  {IsTranscendental,  "V_{EXP,LOG,RCP,RSQ,SQRT,SIN,COS,TANH}_*"},
  {IsDual,            "V_DUAL_*"},
  {IsMatrixProduct,   "V_{MFMA,SMFMAC,WMMA,SWMMAC}_*"},
  {IsVectorMemory,    "{GLOBAL,FLAT,SCRATCH,BUFFER,TBUFFER,IMAGE,CLUSTER}_*"},
  {IsScalarLoad,      "S_{LOAD,BUFFER_LOAD}_*"},
  {IsLdsAccess,       "DS_*", "DS_{PARAM,DIRECT}_LOAD*"},
  {IsParameterLoad,   "{LDS,DS}_{PARAM,DIRECT}_LOAD*"},
  {IsExport,          "EXP*"},
  {TakesFloatFields,  "V_*_F{16,32}_sdwa"},
};

/// Opcodes whose sibling only some GPUs have, though LLVM lists it for all.
struct Restriction {
  StringLiteral Names, Needs;
};
constexpr Restriction RareShortForms[] = {
  {"V_{BCNT,MBCNT,LDEXP,BFM,CVT_PK}*", "IsBeforeGfx8"},
  {"V_MUL_LEGACY_F32_e64",             "HasShortLegacyMultiply"},
};
// clang-format on

class Writer {
  const MCInstrInfo &Instrs;
  raw_ostream &OS;
  StringMap<unsigned> Pseudos;

  std::vector<unsigned> named(StringRef Names, StringRef Except = "") {
    constexpr size_t MostAlternatives = 16;
    const GlobPattern Wanted = cantFail(GlobPattern::create(Names, MostAlternatives)),
                      Unwanted = cantFail(GlobPattern::create(Except, MostAlternatives));
    std::vector<unsigned> Found;
    for (unsigned Op = 0; Op < Instrs.getNumOpcodes(); ++Op)
      if (Wanted.match(Instrs.getName(Op)) && !Unwanted.match(Instrs.getName(Op)))
        Found.push_back(Op);
    if (Found.empty())
      Unmatched = Names;
    return Found;
  }

public:
  StringRef Unmatched;

  Writer(const MCInstrInfo &Instrs, raw_ostream &OS) : Instrs(Instrs), OS(OS) {
    for (unsigned Op = 0; Instrs.get(Op).isPseudo(); ++Op)
      Pseudos[Instrs.getName(Op)] = Op;
  }

  void facts() {
    std::vector<unsigned> Facts(Instrs.getNumOpcodes());
    for (const auto &Row : FactRows)
      for (const unsigned Op : named(Row.Names, Row.Except))
        Facts[Op] |= 1U << unsigned(Row.Fact);
    OS << formatv("constexpr uint32_t OpcodeFacts[] = {{\n{0:$[,\n]}};\n", iterator_range(Facts));
  }

  /// Pairs each pseudo of a \p Family with the one that ends in \p To in place of \p From.
  void siblings(StringRef Table, StringRef Family, StringRef From, StringRef To,
                ArrayRef<Restriction> Restrictions = {}) {
    std::map<unsigned, StringRef> Needs;
    for (const Restriction &Row : Restrictions)
      for (const unsigned Op : named(Row.Names))
        Needs.emplace(Op, Row.Needs);
    OS << "constexpr Sibling " << Table << "[] = {\n";
    for (const unsigned Op : named(Family))
      if (StringRef Stem = Instrs.getName(Op); Op < Pseudos.size() && Stem.consume_back(From))
        if (const unsigned Sibling = Pseudos.lookup((Stem + To).str()))
          OS << formatv("  {{{0}, {1}, {2}},\n", Op, Sibling,
                        Needs.emplace(Op, "Always").first->second);
    OS << "};\n";
  }
};

} // namespace

Error wavesel::writeEncodingTables(const MCInstrInfo &Instrs, raw_ostream &OS) {
  Writer W(Instrs, OS);
  W.facts();
  W.siblings("ShortForms", "V_*", "_e64", "_e32", RareShortForms);
  W.siblings("OlderLdsForms", "DS_*", "_gfx9", "");
  if (!W.Unmatched.empty())
    return createStringError("no opcode is named " + W.Unmatched);
  return Error::success();
}
