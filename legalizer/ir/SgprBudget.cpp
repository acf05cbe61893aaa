// Keeps LLVM's own uses of a function's highest SGPRs apart from those that have a fixed use.

#include "legalizer/ir/SgprBudget.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace wavesel;

namespace {

/// On gfx7 a kernel's flat scratch base counts among its 104 SGPRs, and LLVM lets a callee fill
/// them. Its assembler counts such a base on gfx6 too, for which the kernel itself leaves no room.
/// A GPU with `sgpr-init-bug` has 96, of which a kernel needs four more than LLVM leaves it.
bool leaveRoomForFlatScratch(Function &F, const Gpu &G) {
  const bool HasFixedCount = G.has(HasSgprInitBug);
  const uint64_t Most = HasFixedCount ? 92 : 102;
  const bool IsGfx6Kernel = !G.has(HasFlatAddressSpace) && F.hasKernelCallingConv();
  if (!(G.has(IsBeforeGfx8) || HasFixedCount) ||
      !(IsGfx6Kernel || isCallableCC(F.getCallingConv())))
    return false;
  // The erratum concerns the launch of a kernel, and makes LLVM ignore the number below.
  if (HasFixedCount)
    F.addFnAttr("target-features", (G.ST.getFeatureString() + ",-sgpr-init-bug").str());
  const uint64_t Asked = F.getFnAttributeAsParsedInteger("amdgpu-num-sgpr");
  if (Asked && Asked <= Most)
    return HasFixedCount;
  F.addFnAttr("amdgpu-num-sgpr", utostr(Most));
  // LLVM ignores that number if it would allow more waves than this.
  if (const Attribute Waves = F.getFnAttribute("amdgpu-waves-per-eu"); Waves.isValid())
    F.addFnAttr("amdgpu-waves-per-eu", Waves.getValueAsString().split(',').first);
  return true;
}

bool needsStackPointer(const Instruction &I) {
  if (const auto *Array = dyn_cast<AllocaInst>(&I))
    return !Array->isStaticAlloca();
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !Call->isInlineAsm() &&
         is_contained<Intrinsic::ID>({Intrinsic::not_intrinsic, Intrinsic::frameaddress,
                                      Intrinsic::stacksave, Intrinsic::stackrestore},
                                     Call->getIntrinsicID());
}

/// The highest SGPRs hold the scratch descriptor and a copy of EXEC, even if they are s32 and s33,
/// which point to the stack and the frame. No budget below 48 lets more waves run than 48 does.
bool clearStackPointers(Function &F) {
  constexpr uint64_t StackPointer = 32, Clear = 48;
  const uint64_t Asked = F.getFnAttributeAsParsedInteger("amdgpu-num-sgpr");
  if (Asked <= StackPointer || Asked >= Clear ||
      !(isCallableCC(F.getCallingConv()) || F.hasFnAttribute("frame-pointer") ||
        any_of(instructions(F), needsStackPointer)))
    return false;
  F.addFnAttr("amdgpu-num-sgpr", utostr(Clear));
  return true;
}

} // namespace

bool wavesel::mendSgprBudget(Function &F, const Gpu &G) {
  const bool Raised = clearStackPointers(F);
  return leaveRoomForFlatScratch(F, G) || Raised;
}
