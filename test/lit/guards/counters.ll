; A fence's wait for memory stays wherever an access can come round a loop to it.
; In a loop that holds no other, it goes where none can.
; RUN: %{wavesel} -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 %s -o - | FileCheck %s

; CHECK-LABEL: {{^}}lds_alone:
; CHECK: Loop Header
; CHECK-NOT: {{vmcnt|vscnt}}
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK-NOT: {{vmcnt|vscnt}}
; CHECK: s_barrier
; CHECK-NOT: {{vmcnt|vscnt}}
; CHECK: s_endpgm
define amdgpu_kernel void @lds_alone(ptr addrspace(3) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 %i, ptr addrspace(3) %p
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: {{^}}store_at_the_bottom:
; CHECK: Loop Header
; CHECK: s_waitcnt_vscnt null, 0x0
; CHECK: s_barrier
define amdgpu_kernel void @store_at_the_bottom(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  store i32 %i, ptr addrspace(1) %p
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
