// A digest of the target's numbering. The generator records it and the plugin compares it with the
// host's, since a point release of LLVM may renumber opcodes or registers.

#ifndef WAVESEL_GISEL_TARGET_FINGERPRINT_H
#define WAVESEL_GISEL_TARGET_FINGERPRINT_H

#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/SubtargetFeature.h"

namespace wavesel {

inline uint64_t fingerprint(const llvm::TargetMachine &TM) {
  uint64_t Digest = 0;
  auto Add = [&](llvm::StringRef Name, uint64_t Number) {
    Digest = (Digest * 31) + (llvm::xxh3_64bits(Name) ^ Number);
  };
  // Pseudos come first. The rest are in alphabetical order too, so a sample shows any shift.
  const llvm::MCInstrInfo &Instrs = *TM.getMCInstrInfo();
  for (unsigned Op = 0; Op < Instrs.getNumOpcodes(); Op += Instrs.get(Op).isPseudo() ? 1 : 32)
    Add(Instrs.getName(Op), Instrs.get(Op).getNumOperands());
  const llvm::MCRegisterInfo &Regs = *TM.getMCRegisterInfo();
  for (const llvm::MCRegisterClass &Class : Regs.regclasses())
    Add(Regs.getRegClassName(&Class), Class.getNumRegs());
  for (const llvm::SubtargetFeatureKV &Feature : TM.getMCSubtargetInfo()->getAllProcessorFeatures())
    Add(Feature.Key, Feature.Value);
  Add("opcodes", Instrs.getNumOpcodes());
  Add("registers", Regs.getNumRegs());
  Add("subregisters", Regs.getNumSubRegIndices());
  Add("intrinsics", llvm::Intrinsic::lookupIntrinsicID("llvm.amdgcn.wwm"));
  return Digest;
}

} // namespace wavesel

#endif
