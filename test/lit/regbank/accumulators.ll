; An MFMA's accumulator has one register file, and no copy in its loop.
; DEFINE: %{budget} = "amdgpu-flat-work-group-size"="1,256"
; DEFINE: %{gpu} = gfx908
; DEFINE: %{file} = a
; DEFINE: %{check} = sed 's/BUDGET/%{budget}/' %s | %{wavesel} -mcpu=%{gpu} \
; DEFINE:   | FileCheck %s -DFILE=%{file}

; gfx908 has no choice.
; RUN: %{check}

; With room to spare, VGPRs are better.
; REDEFINE: %{file} = v
; REDEFINE: %{gpu} = gfx90a
; RUN: %{check}
; REDEFINE: %{gpu} = gfx950
; RUN: %{check}

; With 64 VGPRs and as many AGPRs, it gives way.
; REDEFINE: %{file} = a
; REDEFINE: %{budget} = "amdgpu-waves-per-eu"="4" "amdgpu-agpr-alloc"="64"
; RUN: %{check}
; REDEFINE: %{gpu} = gfx942
; RUN: %{check}

; The same 64 VGPRs, but AGPRs are forbidden.
; REDEFINE: %{file} = v
; REDEFINE: %{budget} = "amdgpu-waves-per-eu"="8" "amdgpu-agpr-alloc"="0"
; RUN: %{check}

; Zeros are written where they are needed, also for the path around the loop.
; CHECK-NOT: {{v_accvgpr_(read|mov)|v_mov_b(32|64)_e32 [^,]+, v}}
; CHECK: Loop Header
; CHECK-NOT: {{v_accvgpr|mov_b}}
; CHECK: v_mfma_f32_32x32x1{{[_a-z0-9]+}} [[FILE]][[SUM:.[0-9:]+.]], v{{[0-9]+}}, v{{[0-9]+}}, [[FILE]][[SUM]]
; CHECK-NOT: {{v_accvgpr|mov_b}}
; CHECK: s_cbranch_scc
define amdgpu_kernel void @product(ptr addrspace(1) %out, ptr addrspace(3) %in, i32 %steps) BUDGET {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %none = icmp eq i32 %steps, 0
  br i1 %none, label %exit, label %loop
loop:
  %step = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <32 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %index = add i32 %step, %id
  %at = getelementptr float, ptr addrspace(3) %in, i32 %index
  %x = load float, ptr addrspace(3) %at
  %more = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %x, float %x, <32 x float> %sum, i32 0, i32 0, i32 0)
  %next = add i32 %step, 1
  %done = icmp eq i32 %next, %steps
  br i1 %done, label %exit, label %loop
exit:
  %total = phi <32 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %to = getelementptr <32 x float>, ptr addrspace(1) %out, i32 %id
  store <32 x float> %total, ptr addrspace(1) %to
  ret void
}
