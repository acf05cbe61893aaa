// Takes an instruction's registers from LLVM's description, which alone says which are written.

#include "sim/strict/Footprint.h"

#include "sim/isa/decode/Disassembler.h"
#include "sim/strict/Rules.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace wavesel::sim {

static_assert(FirstVectorPlace == reg::NumScalars && NumPlaces == FirstVectorPlace + NumVectors);

/// LLVM names a tuple by its words, as in "VGPR4_VGPR5".
static std::optional<Span> spanOf(StringRef Name, unsigned Lanes, bool IsImplicit) {
  constexpr std::pair<StringLiteral, unsigned> Files[] = {
      {"SGPR", 0}, {"VGPR", FirstVectorPlace}, {"AGPR", FirstVectorPlace + FirstAgpr}};
  const Span::Parts Halves = Name.ends_with("_LO16")   ? Span::Low
                             : Name.ends_with("_HI16") ? Span::High
                                                       : Span::Whole;
  for (const auto &[File, First] : Files) {
    StringRef Rest = Name;
    if (unsigned Index = 0; Rest.consume_front(File) && !Rest.consumeInteger(10, Index))
      return Span{uint16_t(First + Index), uint16_t(Name.count(File)), Halves, IsImplicit};
  }
  constexpr std::pair<StringLiteral, unsigned> Masks[] = {{"VCC", reg::Vcc}, {"EXEC", reg::Exec}};
  for (const auto &[Mask, First] : Masks)
    if (StringRef Rest = Name; Rest.consume_front(Mask) && (Rest.empty() || Rest[0] == '_')) {
      const bool IsPair = Rest.empty() && !(IsImplicit && Lanes == 32);
      return Span{uint16_t(First + (Rest == "_HI")), uint16_t(1 + IsPair), Halves, IsImplicit};
    }
  return Name.starts_with("M0") ? std::optional(Span{reg::M0, 1, Halves, IsImplicit})
                                : std::nullopt;
}

Footprint footprintOf(const Printed &Read, const Disassembler &Llvm, unsigned Lanes) {
  Footprint F;
  F.Mnemonic = StringRef(Read.Text).split(' ').first.str();
  F.IsCall = F.is("s_swappc") || F.is("s_swap_pc") || F.is("s_call");
  F.MayReturn = F.is("s_setpc") || F.is("s_set_pc");
  const MCInstrDesc &Desc = Llvm.Opcodes->get(Read.Inst.getOpcode());
  uint8_t Source = 0;
  auto Add = [&](Spans &To, MCRegister R, bool IsImplicit) {
    if (const std::optional<Span> S = spanOf(Llvm.Registers->getName(R), Lanes, IsImplicit))
      To.emplace_back(*S).Source = Source;
  };
  // What keeps a part of its result does not read that part.
  const bool KeepsTied =
      F.isValu() ? F.has("_mixlo_") || F.has("_mixhi_") : !F.is("s_") && !F.has("atomic");
  for (const auto [Index, Op] : enumerate(Read.Inst)) {
    // LLVM decodes the second sum of a dual issue without the low bit that its result has.
    const int Tied = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
    const MCOperand &Used = Tied >= 0 && F.is("v_dual") ? Read.Inst.getOperand(Tied) : Op;
    if (Op.isReg() && !(Tied >= 0 && KeepsTied))
      Add(Index < Desc.getNumDefs() ? F.Writes : F.Reads, Used.getReg(), false);
    Source += Index >= Desc.getNumDefs() && Index < Desc.getNumOperands() &&
              Desc.operands()[Index].RegClass >= 0;
  }
  // LLVM decodes these without the source that is tied to their result.
  if (F.is("s_bitset"))
    F.Reads.push_back(F.Writes.front());
  for (const MCPhysReg R : Desc.implicit_uses())
    Add(F.Reads, R, true);
  for (const MCPhysReg R : Desc.implicit_defs())
    Add(F.Writes, R, true);

  for (const Span &S : concat<const Span>(F.Reads, F.Writes)) {
    constexpr unsigned Agprs = FirstVectorPlace + FirstAgpr;
    if (S.First < reg::Vcc)
      F.SgprsNeeded = std::max<unsigned>(F.SgprsNeeded, S.First + S.Count);
    else if (S.First >= Agprs)
      F.AgprsNeeded = std::max<unsigned>(F.AgprsNeeded, S.First + S.Count - Agprs);
  }
  return F;
}

bool Footprint::isTranscendental() const {
  return any_of(ArrayRef<StringLiteral>{"v_exp_", "v_log_", "v_rcp_", "v_rsq_", "v_sqrt_", "v_sin_",
                                        "v_cos_", "v_tanh_"},
                [&](StringRef Name) { return is(Name); });
}

std::string nameOfPlace(unsigned Place) {
  constexpr std::pair<unsigned, StringLiteral> Names[] = {{reg::Vcc, "vcc_lo"},
                                                          {reg::Vcc + 1, "vcc_hi"},
                                                          {reg::M0, "m0"},
                                                          {reg::Exec, "exec_lo"},
                                                          {reg::Exec + 1, "exec_hi"}};
  for (const auto &[Each, Name] : Names)
    if (Each == Place)
      return Name.str();
  if (Place < FirstVectorPlace)
    return "s" + utostr(Place);
  const unsigned Index = Place - FirstVectorPlace;
  return Index < FirstAgpr ? "v" + utostr(Index) : "a" + utostr(Index - FirstAgpr);
}

bool hasFeature(const MCSubtargetInfo &Gpu, StringRef Name) {
  const ArrayRef<SubtargetFeatureKV> All = Gpu.getAllProcessorFeatures();
  const auto *Row = lower_bound(All, Name);
  if (Row == All.end() || Row->Key != Name)
    reportFatalInternalError("LLVM has no feature " + Name);
  return Gpu.hasFeature(Row->Value);
}

} // namespace wavesel::sim
