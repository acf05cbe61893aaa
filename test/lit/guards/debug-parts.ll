; At -O0 the words of a vector that outlives its block are not described as the whole tuple.
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=debugify < %s \
; RUN:   | %{wavesel} -O0 -mcpu=gfx942 -verify-machineinstrs | FileCheck %s

; CHECK-NOT: fragment 32 32] {{[^u]}}
; CHECK: DEBUG_VALUE: k:1 <- [DW_OP_LLVM_fragment 32 32] undef
; CHECK-NOT: fragment 32 32] {{[^u]}}
define amdgpu_kernel void @k(ptr addrspace(1) %from, ptr addrspace(1) %to) {
entry:
  %words = load <8 x i32>, ptr addrspace(1) %from
  br label %later
later:
  store <8 x i32> %words, ptr addrspace(1) %to
  ret void
}
