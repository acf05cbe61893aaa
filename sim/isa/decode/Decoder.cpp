// Disassembles with LLVM, and looks the result up in the instruction set.

#include "sim/isa/decode/Decoder.h"

#include "sim/isa/decode/Banks.h"
#include "sim/isa/decode/Disassembler.h"
#include "sim/isa/vector/VectorOperation.h"
#include "sim/strict/Rules.h"
#include "support/Triples.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace wavesel::sim {

Decoder::Decoder(const CodeObject &Object, const Segment &Code, unsigned Lanes)
    : Target(*Object.Target), Code(Code), Lanes(Lanes), Decoded(Code.Bytes.size() / 4) {}

Decoder::~Decoder() = default;

const MCSubtargetInfo &Decoder::subtarget() const { return *Llvm->Subtarget; }

Expected<std::unique_ptr<Decoder>> Decoder::create(const CodeObject &Object, unsigned ShaderLanes) {
  auto Code = find_if(Object.Segments, [](const Segment &S) { return S.Executable; });
  if (Code == Object.Segments.end() || (Object.Kernels.empty() && !Object.HoldsShaders))
    return createStringError("the code object has no kernel");
  unsigned Lanes = Object.HoldsShaders ? ShaderLanes : Object.Kernels.front().Lanes;
  if ((Lanes != 64 && Lanes != 32) || Object.Target->has(Lanes == 32 ? ClearsHighHalf : OnlyWave32))
    return createStringError(Object.Processor + " has no waves of " + Twine(Lanes) + " lanes");

  [[maybe_unused]] static const bool Registered = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    return true;
  }();
  Triple Hsa(HsaTriple);
  std::string Why;
  const llvm::Target *T = TargetRegistry::lookupTarget(Hsa, Why);
  if (!T)
    return createStringError(Why);

  std::unique_ptr<Decoder> Result(new Decoder(Object, *Code, Lanes));
  std::string Features = "+wavefrontsize" + utostr(Result->Lanes);
  // The encodings mean the same to the hardware whether or not the compiler used register halves.
  if (Object.Target->has(True16))
    Features += ",+real-true16";
  // That of gfx6 and gfx7 learns each encoding, which takes longer than most programs run.
  static thread_local StringMap<std::shared_ptr<Disassembler>> Made;
  std::shared_ptr<Disassembler> &Known = Made[(Twine(Object.Processor) + Features).str()];
  if (!Known)
    Known = std::make_shared<Disassembler>(*T, Hsa, Object.Processor, Features);
  Result->Llvm = Known;
  return Result;
}

static Unit unitOf(StringRef Mnemonic) {
  constexpr std::pair<StringLiteral, Unit> Prefixes[] = {{"v_", Unit::Valu},
                                                         {"ds_", Unit::Lds},
                                                         {"lds_", Unit::Lds},
                                                         {"s_load", Unit::ScalarMemory},
                                                         {"s_buffer", Unit::ScalarMemory},
                                                         {"s_dcache", Unit::ScalarMemory},
                                                         {"s_branch", Unit::Branch},
                                                         {"s_cbranch", Unit::Branch},
                                                         {"s_setpc", Unit::Branch},
                                                         {"s_swappc", Unit::Branch},
                                                         {"s_set_pc", Unit::Branch},
                                                         {"s_swap_pc", Unit::Branch},
                                                         {"s_add_pc", Unit::Branch},
                                                         {"s_call", Unit::Branch},
                                                         {"s_endpgm", Unit::Branch},
                                                         {"s_wait", Unit::Wait},
                                                         {"s_nop", Unit::Wait},
                                                         {"s_delay", Unit::Wait},
                                                         {"s_clause", Unit::Wait},
                                                         {"s_barrier", Unit::Wait},
                                                         {"s_sleep", Unit::Wait},
                                                         {"s_set_inst_prefetch", Unit::Wait},
                                                         {"s_inst_prefetch", Unit::Wait},
                                                         {"s_code_end", Unit::Wait},
                                                         {"s_", Unit::Salu}};
  for (auto [Prefix, RunsOn] : Prefixes)
    if (Mnemonic.starts_with(Prefix))
      return RunsOn;
  return Unit::VectorMemory;
}

/// The instruction set goes by the names that gfx9 gave to these.
static StringRef laterName(StringRef Mnemonic, const Gpu &Target) {
  constexpr std::pair<StringLiteral, StringLiteral> Renamed[] = {
      {"v_add_i32", "v_add_co_u32"},
      {"v_sub_i32", "v_sub_co_u32"},
      {"v_subrev_i32", "v_subrev_co_u32"},
      {"v_add_u32", "v_add_co_u32"},
      {"v_sub_u32", "v_sub_co_u32"},
      {"v_subrev_u32", "v_subrev_co_u32"},
      {"v_addc_u32", "v_addc_co_u32"},
      {"v_subb_u32", "v_subb_co_u32"},
      {"v_subbrev_u32", "v_subbrev_co_u32"},
      {"v_fma_f16", "v_fma_legacy_f16"},
      {"v_mad_f16", "v_mad_legacy_f16"},
      {"v_mad_u16", "v_mad_legacy_u16"},
      {"v_mad_i16", "v_mad_legacy_i16"},
      {"v_div_fixup_f16", "v_div_fixup_legacy_f16"},
      {"v_interp_p2_f16", "v_interp_p2_legacy_f16"}};
  for (auto [First, Later] : Renamed)
    if (Target.has(FirstNames) && Mnemonic == First)
      return Later;
  return Mnemonic;
}

static Action bind(MutableArrayRef<Syntax> Parts, const Gpu &Target) {
  if (Parts.size() == 2)
    return bindDualIssue(Parts[0], Parts[1], Target);
  if (const Binder *Bind = InstructionSet::get().find(laterName(Parts[0].mnemonic(), Target)))
    return (*Bind)(Parts[0], Target);
  Parts[0].reject("unknown instruction");
  return {};
}

static Action faulting(std::string Cause) {
  return [Cause = std::move(Cause)](Wave &W) { W.fault(Cause); };
}

const Instruction *Decoder::inBanks(uint64_t Address, unsigned Banks) {
  std::unique_ptr<Instruction> &Slot = Banked[{Address, Banks}];
  if (!Slot)
    Slot = decode(Address - Code.Address, Banks);
  return Slot.get();
}

std::unique_ptr<Instruction> Decoder::decode(uint64_t Offset, unsigned Banks) const {
  auto I = std::make_unique<Instruction>();
  ArrayRef<uint8_t> Bytes = ArrayRef(Code.Bytes).drop_front(Offset);
  uint32_t FirstWord = support::endian::read32le(Bytes.data());
  std::optional<Printed> Read = Llvm->read(Bytes);
  if (!Read || (Banks && !moveToBanks(*Read, Banks, *Llvm))) {
    I->Text = "0x" + utohexstr(FirstWord, /*LowerCase=*/true);
    I->Run = faulting("unknown instruction");
    return I;
  }
  I->Touches = footprintOf(*Read, *Llvm, Lanes);
  I->Text = std::move(Read->Text);
  readWaits(I->Touches, I->Text, *Llvm->Subtarget);
  I->Size = Read->Size;
  I->RunsOn = unitOf(I->Text);

  SmallVector<Syntax, 2> Parts;
  for (StringRef Part : split(I->Text, " :: "))
    Parts.emplace_back(Part, FirstWord);
  readHazards(I->Touches, I->Text, Parts[0], I->Size, *Llvm->Subtarget);
  std::string Broken = readEncoding(I->Touches, Parts, I->Size, *Llvm->Subtarget);
  if (Broken.empty())
    Broken = readErrata(I->Touches, Parts, *Llvm->Subtarget);
  I->Run = bind(Parts, Target);
  if (!Broken.empty())
    I->Run = faulting(std::move(Broken));
  for (const Syntax &Part : Parts) {
    if (std::string Problem = Part.problem(); !Problem.empty())
      I->Run = faulting(std::move(Problem));
    for (const Operand &Op : Part.operands())
      if (Op.Kind == Operand::Vector && Op.Index < FirstAgpr)
        I->VgprsNeeded = std::max(I->VgprsNeeded, Op.Index + Op.Words);
  }
  return I;
}

} // namespace wavesel::sim
