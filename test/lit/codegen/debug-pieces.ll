; RUN: opt -passes=debugify < %s | %{wavesel} -mcpu=gfx942 | FileCheck %s
; A vector is described piece by piece, and an address that was folded away by its base.

; CHECK-DAG: DEBUG_VALUE: f:1 <- [DW_OP_{{.*}}16{{.*}}DW_OP_stack_value] $vgpr
; CHECK-DAG: DEBUG_VALUE: f:3 <- [DW_OP_LLVM_fragment 0 32] $vgpr
; CHECK-DAG: DEBUG_VALUE: f:3 <- [DW_OP_LLVM_fragment 32 32] $vgpr
define <2 x i32> @f(ptr addrspace(3) %p, <2 x i32> %x) {
  %at = getelementptr i8, ptr addrspace(3) %p, i32 16
  %v = load <2 x i32>, ptr addrspace(3) %at
  %r = xor <2 x i32> %v, %x
  ret <2 x i32> %r
}
