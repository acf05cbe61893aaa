// Where each runtime keeps the sizes of the grid.

#include "legalizer/ir/GridSizes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsR600.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static Value *loadField(IRBuilder<> &B, Intrinsic::ID Base, unsigned Offset, unsigned Bytes) {
  Value *At = B.CreateConstInBoundsGEP1_64(B.getInt32Ty(), B.CreateIntrinsic(Base, {}), Offset / 4);
  LoadInst *Word = B.CreateAlignedLoad(B.getInt32Ty(), At, Align(4));
  Word->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(B.getContext(), {}));
  return Bytes == 4 ? Word : B.CreateAnd(B.CreateLShr(Word, 8 * (Offset % 4)), 0xffff);
}

bool wavesel::loadGridSize(CallInst &Call) {
  using namespace Intrinsic;
  // Each is followed by its y and its z. With no runtime named, they lie in this order before the
  // kernel's arguments.
  constexpr ID Kinds[] = {r600_read_ngroups_x, r600_read_global_size_x, r600_read_local_size_x};
  const ID *Kind = find_if(Kinds, [&](ID X) { return Call.getIntrinsicID() - X < 3; });
  if (Kind == std::end(Kinds))
    return false;
  Function &F = *Call.getFunction();
  const Triple::OSType OS = F.getParent()->getTargetTriple().getOS();
  if (!F.hasKernelCallingConv() || OS == Triple::AMDHSA || OS == Triple::AMDPAL)
    return false;
  const unsigned Dimension = Call.getIntrinsicID() - *Kind;
  IRBuilder<> B(&Call);
  Value *Size = nullptr;
  if (OS == Triple::Mesa3D) {
    // Mesa's arguments start at zero, so the sizes come from the dispatch packet.
    F.removeFnAttr("amdgpu-no-dispatch-ptr");
    Value *Local = loadField(B, amdgcn_dispatch_ptr, 4 + (2 * Dimension), 2);
    Value *Global = loadField(B, amdgcn_dispatch_ptr, 12 + (4 * Dimension), 4);
    Size = *Kind == r600_read_local_size_x    ? Local
           : *Kind == r600_read_global_size_x ? Global
                                              : B.CreateUDiv(Global, Local);
  } else {
    Size = loadField(B, amdgcn_kernarg_segment_ptr, (12 * (Kind - Kinds)) + (4 * Dimension),
                     *Kind == r600_read_local_size_x ? 2 : 4);
  }
  Call.replaceAllUsesWith(Size);
  Call.eraseFromParent();
  return true;
}
