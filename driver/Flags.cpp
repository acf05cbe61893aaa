// The table of flags that wavesel cannot honour.

#include "driver/Flags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace {

// clang-format off
constexpr struct {
  StringLiteral Flags;
  StringLiteral Reason;
} Refused[] = {
  {"amdgpu-use-divergent-register-indexing amdgpu-vgpr-index-mode",
   "wavesel chooses itself how to index a vector"},
  {"amdgpu-expert-scheduling-mode",
   "LLVM 22 leaves out waits that this mode needs"},
  {"new-reg-bank-select regbankselect-fast regbankselect-greedy",
   "wavesel selects register banks itself"},
  {"amdgpuprelegalizercombiner-disable-rule amdgpuprelegalizercombiner-only-enable-rule "
   "amdgpupostlegalizercombiner-disable-rule amdgpupostlegalizercombiner-only-enable-rule "
   "amdgpuregbankcombiner-disable-rule amdgpuregbankcombiner-only-enable-rule force-legal-indexing",
   "wavesel replaces the GlobalISel combiners, and its own rules have -wavesel-disable-rule"},
  {"amdgpu-global-isel-new-legality enable-cse-in-legalizer enable-cse-in-irtranslator",
   "wavesel replaces the legalizer, and shares equal instructions itself"},
  {"amdgpu-enable-merge-m0 "
   "combiner-disabled combiner-global-alias-analysis combiner-use-tbaa combiner-split-load-index "
   "combiner-reduce-load-op-store-width combiner-shrink-load-replace-store-with-store "
   "combiner-reduce-load-op-store-width-force-narrowing-profitable combiner-store-merging "
   "combiner-store-merge-dependence-limit combiner-stress-load-slicing "
   "combiner-tokenfactor-inline-limit has-predecessor-max-steps disable-strictnode-mutation "
   "enable-memcpy-dag-opt ldstmemcpy-glue-max limit-float-precision "
   "max-store-memcpy max-store-memmove max-store-memset "
   "pre-RA-sched max-sched-reorder sched-avg-ipc sched-high-latency-cycles "
   "disable-sched-critical-path disable-sched-cycles disable-sched-hazard disable-sched-height "
   "disable-sched-live-uses disable-sched-physreg-join disable-sched-reg-pressure "
   "disable-sched-stalls disable-sched-vrcycle",
   "wavesel replaces SelectionDAG, which is all that this flag tunes"},
};
// clang-format on

template <typename Value> std::optional<bool> differsFromDefault(const cl::Option &Flag) {
  const auto *Typed = dynamic_cast<const cl::opt<Value> *>(&Flag);
  if (!Typed)
    return std::nullopt;
  const auto &Default = Typed->getDefault();
  return Typed->getValue() != (Default.hasValue() ? Default.getValue() : Value());
}

/// A host may assign a value without parsing anything, and a user may spell out the default.
bool isSet(const cl::Option &Flag) {
  return differsFromDefault<bool>(Flag).value_or(
      differsFromDefault<unsigned>(Flag).value_or(Flag.getNumOccurrences() > 0));
}

} // namespace

Error wavesel::checkFlags() {
  const auto &Known = cl::getRegisteredOptions();
  for (const auto &[Flags, Reason] : Refused)
    for (const StringRef Name : split(Flags, ' '))
      if (const cl::Option *Flag = Known.lookup(Name); Flag && isSet(*Flag))
        return createStringError(Reason + "; leave out -" + Name);
  return Error::success();
}

bool wavesel::mayHaveSwitchedPassesOff() {
  return any_of(cl::getRegisteredOptions(), [](const auto &Entry) {
    const StringRef Name = Entry.first;
    return (Name.starts_with("disable-") || Name.starts_with("enable-") ||
            Name.starts_with("amdgpu-") || Name.contains("regalloc") ||
            Name.starts_with("misched-")) &&
           isSet(*Entry.second);
  });
}
