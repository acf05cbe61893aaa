; Only the way round the loop brings a copy to LDS to the fence, which must wait for it.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx950 -wavesel-pipeline=lean < %s | FileCheck %s
; CHECK: Loop Header
; CHECK: s_waitcnt vmcnt(0)
; CHECK: s_barrier
; CHECK: global_load_lds_dword

@a = internal addrspace(3) global [512 x i32] poison, align 16

define amdgpu_kernel void @loop(ptr addrspace(1) %o, ptr addrspace(1) %in, i32 %n) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%j, %l]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %p = getelementptr i32, ptr addrspace(1) %in, i32 %i
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %p, ptr addrspace(3) @a, i32 4, i32 0, i32 0)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %l, label %d
d:
  ret void
}
