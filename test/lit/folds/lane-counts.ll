; Counts of lanes, as in the code that LLVM wraps around an atomic.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}elect:
; CHECK-NOT: v_mbcnt
; CHECK-DAG: {{s_ff1|s_ctz}}_i32_b{{32|64}} s{{[0-9]+}}, exec
; CHECK-DAG: s_bcnt1_i32_b{{32|64}} s{{[0-9]+}}, exec
; CHECK-NOT: v_mbcnt
; CHECK: global_atomic_add
define amdgpu_kernel void @elect(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
  ret void
}

; Lanes below the first bit of any other mask count zero too.
; CHECK-LABEL: {{^}}other_mask:
; CHECK: v_mbcnt_lo
define i1 @other_mask(i32 inreg %mask) {
  %n = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %r = icmp eq i32 %n, 0
  ret i1 %r
}

; CHECK-LABEL: {{^}}count_from:
; CHECK: v_mbcnt_lo_u32_b32 v0, -1, v0
; CHECK-NOT: v_add
; CHECK: s_setpc
define i32 @count_from(i32 %start) {
  %lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %n = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lo)
  %r = add i32 %n, %start
  ret i32 %r
}

; The join of the branch around the atomic comes after it, so the saved mask is EXEC itself.
; CHECK-LABEL: {{^}}join_after_fork:
; CHECK-NOT: s_xor_b{{32|64}} s{{.*}}exec
; CHECK: s_endpgm
define amdgpu_kernel void @join_after_fork(ptr addrspace(3) %p, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(3) %p, i32 %id syncscope("workgroup") monotonic
  store i32 %old, ptr addrspace(1) %out
  ret void
}
