// The rules of all stages by name, for listing, tracing and disabling them.

#ifndef WAVESEL_GISEL_PATTERN_RULENAMES_H
#define WAVESEL_GISEL_PATTERN_RULENAMES_H

#include "gisel/pass/Settings.h"
#include "gisel/pattern/Description.h"

namespace wavesel {

struct NamedRule {
  const void *Identity; ///< Its row in its stage's table.
  StringRef Name;
  bool IsOptional;
  const pattern::Description *Form; ///< Null for an algorithm.
};

/// Each stage has one of these as a global, which makes its rules known.
class RuleNames {
public:
  using Visitor = function_ref<void(const NamedRule &)>;
  RuleNames(StringRef Stage, void (*ForEach)(Visitor));

  const StringRef Stage;
  void (*const ForEach)(Visitor);

  static ArrayRef<const RuleNames *> all();
  /// Ends the process if a disabled name is not that of an optional rule.
  static void check(const RuleFlags &Flags);

  /// How the list and the trace show a rule of this stage.
  std::string label(const void *Identity, const RuleFlags &Flags) const;
  /// Prints this stage's rules that the GPU has, without the disabled ones.
  void list(const RuleFlags &Flags, function_ref<bool(const NamedRule &)> IsOnGpu) const;
};

/// Prints one line of the trace.
void traceRule(const Twine &Label, const MachineInstr &Made);

} // namespace wavesel

#endif
