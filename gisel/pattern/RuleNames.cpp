// Looks rules up by walking their tables, since only the flags for debugging need that.

#include "gisel/pattern/RuleNames.h"

#include "llvm/ADT/StringSet.h"

using namespace wavesel;

static SmallVector<const RuleNames *, 2> &stages() {
  static SmallVector<const RuleNames *, 2> Stages;
  return Stages;
}

RuleNames::RuleNames(StringRef Stage, void (*ForEach)(Visitor)) : Stage(Stage), ForEach(ForEach) {
  stages().push_back(this);
}

ArrayRef<const RuleNames *> RuleNames::all() { return stages(); }

void RuleNames::check(const RuleFlags &Flags) {
  for (const StringRef Name : Flags.Disabled) {
    bool Exists = false;
    for (const RuleNames *Names : all())
      Names->ForEach([&](const NamedRule &R) {
        Exists |= R.Name == Name;
        if (R.Name == Name && !R.IsOptional)
          reportFatalUsageError("-wavesel-disable-rule: '" + Name + "' is not optional");
      });
    if (!Exists)
      reportFatalUsageError("-wavesel-disable-rule: there is no rule '" + Name +
                            "'; -wavesel-list-rules prints them");
  }
}

std::string RuleNames::label(const void *Identity, const RuleFlags &Flags) const {
  StringRef Name;
  ForEach([&](const NamedRule &R) { Name = R.Identity == Identity ? R.Name : Name; });
  if (!Flags.Numbers)
    return Name.str();
  unsigned Earlier = 0, Number = 0;
  ForEach([&](const NamedRule &R) {
    Number = R.Identity == Identity ? Earlier : Number;
    Earlier += R.Name == Name;
  });
  return (Name + "/" + Twine(Number)).str();
}

void RuleNames::list(const RuleFlags &Flags, function_ref<bool(const NamedRule &)> IsOnGpu) const {
  StringSet<> Shown;
  for (const bool IsOptional : {true, false})
    ForEach([&](const NamedRule &R) {
      if (R.IsOptional != IsOptional || !IsOnGpu(R) || Flags.disables(R.Name))
        return;
      if (const std::string Label = label(R.Identity, Flags); Shown.insert(Label).second)
        errs() << (IsOptional ? "optional " : "required ") << Label
               << (Flags.Numbers && R.Form ? " pattern\n" : "\n");
    });
}

void wavesel::traceRule(const Twine &Label, const MachineInstr &Made) {
  errs() << "rule " << Label << ": ";
  Made.print(errs(), /*IsStandalone=*/false, /*SkipOpers=*/false, /*SkipDebugLoc=*/true);
  errs() << '\n';
}
