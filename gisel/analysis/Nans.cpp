// Follows a float back through the operations that only move it.

#include "gisel/analysis/Nans.h"

using namespace wavesel;

bool wavesel::isNeverSignalling(const Gpu &G, const MachineRegisterInfo &MRI, Register X,
                                unsigned Bits, unsigned Depth) {
  if (std::optional<uint64_t> Value = constantOf(MRI, X)) {
    const APFloat Number(floatFormat(Bits), APInt(64, *Value).trunc(Bits));
    return !Number.isSignaling() && !Number.isDenormal();
  }
  const MachineInstr &Def = *defOf(MRI, X);
  auto Sources = [&](unsigned First, unsigned Stride) {
    bool All = Depth < 4 && First < Def.getNumOperands();
    for (unsigned I = First; All && I < Def.getNumOperands(); I += Stride)
      All = isNeverSignalling(G, MRI, regAt(Def, I), Bits, Depth + 1);
    return All;
  };
  auto Moved = [&](unsigned I) {
    return Depth < 4 && isNeverSignalling(G, MRI, sourceAt(Def, I), Bits, Depth + 1);
  };
  // Before gfx9 these pass a denormal on, whatever the mode.
  if (!G.has(HasGfx9Insts) &&
      is_contained({Op(G_FMINNUM_IEEE), Op(G_FMAXNUM_IEEE), AMDGCN(fmed3)}, opOf(Def)))
    return MRI.getType(X).getScalarSizeInBits() == Bits && Sources(firstSource(Def), 1);
  switch (opOf(Def)) {
  // An inactive lane supplies the old value or zero, or makes the result undefined.
  case AMDGCN(readlane):
  case AMDGCN(readfirstlane):
  case AMDGCN(ds_swizzle):
    return Moved(0);
  case AMDGCN(ds_bpermute):
    return Moved(1);
  case AMDGCN(update_dpp):
    return Moved(0) && Moved(1);
  case G_FNEG:
  case G_FABS:
  case G_TRUNC:
  case G_ANYEXT:
    return Sources(1, 1);
  case G_SELECT:
    return Sources(2, 1);
  case G_PHI: // Each of its users asks again, so a very wide one would take quadratic time.
    return Def.getNumOperands() < 128 && Sources(1, 2);
  case G_UNMERGE_VALUES:
    return Bits == 32 && MRI.getType(sourceAt(Def, 0)) == V2S32 && Sources(2, 1);
  case G_IMPLICIT_DEF:
    return true;
  default:
    const Row *R = G.find(Def, MRI);
    return R && (R->Traits & Canonical) && MRI.getType(X).getScalarSizeInBits() == Bits;
  }
}
