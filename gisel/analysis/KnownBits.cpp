// Applies the transfer functions to MIR, and keeps their results.

#include "gisel/analysis/KnownBits.h"
#include "gisel/analysis/KnownTransfer.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/KnownBits.h"

using namespace wavesel;
using namespace wavesel::known;

/// What a transfer function may ask about the instruction that defines a register.
struct KnownBitsCache::Site {
  KnownBitsCache &Cache;
  const MachineInstr &MI;
  Register Result;

  Known source(unsigned I) const { return Cache.input(sourceAt(MI, I)); }
  unsigned sourceBits(unsigned I) const { return bitsOf(Cache.MRI.getType(sourceAt(MI, I))); }
  bool isScalar(unsigned I) const { return Cache.MRI.getType(sourceAt(MI, I)).isScalar(); }
  int64_t immediate(unsigned I) const { return MI.getOperand(firstSource(MI) + I).getImm(); }
  std::optional<uint64_t> constant(unsigned I) const {
    return constantOf(Cache.MRI, sourceAt(MI, I));
  }
  std::optional<Site> definition(unsigned I, Op Wanted) const {
    const Register R = sourceAt(MI, I);
    const MachineInstr *Def = defOf(Cache.MRI, R, Wanted);
    return Def ? std::optional(Site{Cache, *Def, R}) : std::nullopt;
  }
  bool sharesFirstSource(const Site &Other) const {
    return sourceAt(MI, 0) == sourceAt(Other.MI, 0);
  }
  bool isFirstResult() const { return Result == regAt(MI, 0); }

  unsigned lanes() const {
    return MI.getMF()->getSubtarget().hasFeature(HasWavefrontsize32) ? 32 : 64;
  }
  bool enablesInactiveLanes() const { return Cache.enablesInactiveLanes(*MI.getMF()); }

  // Each of the rest is for one kind of instruction.
  uint64_t literal() const { return MI.getOperand(1).getCImm()->getZExtValue(); }
  bool copiesWhole() const {
    const MachineOperand &From = MI.getOperand(1);
    return From.getReg().isVirtual() && !From.getSubReg() &&
           Cache.MRI.getType(From.getReg()) == Cache.MRI.getType(Result);
  }
  uint64_t frameAlignment() const {
    return MI.getMF()->getFrameInfo().getObjectAlign(MI.getOperand(1).getIndex()).value();
  }
  unsigned numIncoming() const { return MI.getNumOperands() / 2; }
  Known incoming(unsigned I) const { return Cache.input(regAt(MI, 1 + (2 * I))); }
  /// The value that a load reads, before it is extended.
  Known memory() const {
    const MachineMemOperand &MMO = **MI.memoperands_begin();
    const unsigned Read = MMO.getSizeInBits().getValue();
    if (const MDNode *Ranges = MMO.getRanges())
      if (const ConstantRange Range = getConstantRangeFromMetadata(*Ranges);
          Range.getBitWidth() == Read) {
        const KnownBits Bits = Range.toKnownBits();
        return make(Read, Bits.Zero.getZExtValue(), Bits.One.getZExtValue(),
                    int(Read + 1 - Range.getMinSignedBits()));
      }
    return unknown(Read);
  }
};

bool wavesel::isWholeWaveMarker(Op Operation) {
  return is_contained(
      {AMDGCN(wwm), AMDGCN(strict_wwm), AMDGCN(strict_wqm), AMDGCN(init_whole_wave)}, Operation);
}

/// A marker extends its mode back over everything that feeds it, so any instruction may be in it.
bool KnownBitsCache::enablesInactiveLanes(const MachineFunction &MF) {
  auto IsMarker = [](const MachineInstr &MI) {
    return isIntrinsic(MI)
               ? isWholeWaveMarker(opOf(MI))
               : is_contained({STRICT_WWM, STRICT_WQM, SI_INIT_WHOLE_WAVE}, MI.getOpcode());
  };
  if (!EnablesInactiveLanes)
    EnablesInactiveLanes =
        MF.getFunction().getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave ||
        any_of(MF, [&](const MachineBasicBlock &MBB) { return any_of(MBB, IsMarker); });
  return *EnablesInactiveLanes;
}

/// A source's facts, if they are ready. If not, it is queued and the caller's result is discarded.
Known KnownBitsCache::input(Register R) {
  if (Facts[R].Size)
    return Facts[R];
  Pending.push_back(R);
  return unknown(bitsOf(MRI.getType(R)));
}

void KnownBitsCache::compute(Register Root) {
  // An explicit stack, as chains of definitions can be as long as the function. A value counts as
  // unknown while it waits for its sources, which is what ends a cycle of phis.
  Pending.push_back(Root);
  while (!Pending.empty()) {
    const Register R = Pending.back();
    const size_t Depth = Pending.size();
    const unsigned Size = bitsOf(MRI.getType(R));
    Facts[R] = unknown(Size);
    const MachineInstr *Def = defOf(MRI, R);
    const Known Result = Def ? transfer(Site{*this, *Def, R}, opOf(*Def), Size) : unknown(Size);
    if (Pending.size() == Depth) {
      Facts[R] = Result;
      Pending.pop_back();
    }
  }
}
