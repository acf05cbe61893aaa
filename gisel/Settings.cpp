// The flags behind the settings, and the pass that carries them.

#include "gisel/Settings.h"

#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavesel;

namespace {

struct SettingsPass : ImmutablePass {
  static char ID;
  Settings Values;
  SettingsPass() : ImmutablePass(ID) {}
};

char SettingsPass::ID;
RegisterPass<SettingsPass> Registration("wavesel-settings", "wavesel settings", false, true);

} // namespace

Settings Settings::fromFlags() { return {}; }

const Settings &Settings::of(const Pass &P) {
  if (const auto *Carrier = P.getAnalysisIfAvailable<SettingsPass>())
    return Carrier->Values;
  static const Settings Flags = fromFlags();
  return Flags;
}

ImmutablePass *Settings::createPass() const {
  auto *Carrier = new SettingsPass;
  Carrier->Values = *this;
  return Carrier;
}
