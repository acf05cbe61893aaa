// The rules that hardware does not enforce but depends on. Each family reads an instruction once,
// and is then asked before and after every run of it.

#ifndef WAVESEL_SIM_STRICT_RULES_H
#define WAVESEL_SIM_STRICT_RULES_H

#include "sim/isa/decode/Syntax.h"
#include "sim/machine/Wave.h"
#include "sim/strict/Footprint.h"

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace wavesel::sim {

/// LLVM's name for a generation or an erratum, such as "gfx10-insts".
bool hasFeature(const llvm::MCSubtargetInfo &Gpu, llvm::StringRef Name);

void readWaits(Footprint &F, llvm::StringRef Text, const llvm::MCSubtargetInfo &Gpu);
void checkWaits(const Footprint &F, Wave &W);
void recordWaits(const Footprint &F, Wave &W);

void readHazards(Footprint &F, llvm::StringRef Text, const Syntax &First, unsigned Size,
                 const llvm::MCSubtargetInfo &Gpu);
void checkHazards(const Footprint &F, Wave &W);
void recordHazards(const Footprint &F, Wave &W);

/// Returns the rule that the encoding breaks, or nothing.
std::string readEncoding(const Footprint &F, llvm::ArrayRef<Syntax> Parts, unsigned Size,
                         const llvm::MCSubtargetInfo &Gpu);
void checkOperands(const Footprint &F, Wave &W);

/// Returns the erratum that the instruction meets whatever its registers hold, or nothing.
std::string readErrata(Footprint &F, llvm::ArrayRef<Syntax> Parts,
                       const llvm::MCSubtargetInfo &Gpu);
void checkErrata(const Footprint &F, Wave &W);
void checkReach(const Footprint &F, Wave &W);

} // namespace wavesel::sim

#endif
