; Some of %kept is spilled in %fill alone, and reloaded behind the join. The product then moves to
; AGPRs, which frees VGPRs for those slots.
; RUN: %{wavesel} -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s
; The marker that named all the slots is gone again.
; CHECK-NOT: ; kill: killed {{[^ ]+}} killed
; CHECK: v_mfma_f32_16x16x1_4b_f32 a[

define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %fills, i1 %drains, float %x) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <16 x float>, ptr addrspace(1) %out, i32 %id
  br i1 %fills, label %fill, label %join
fill:
  %loaded = load volatile [20 x float], ptr addrspace(1) %at
  br label %join
join:
  %kept = phi [20 x float] [ %loaded, %fill ], [ poison, %entry ]
  %all.agprs = call <32 x float> asm sideeffect "", "=a"()
  %addend = load volatile <16 x float>, ptr addrspace(1) %at
  %product = call <16 x float> @llvm.amdgcn.mfma.f32.16x16x1f32(
      float %x, float %x, <16 x float> %addend, i32 0, i32 0, i32 0)
  %part = shufflevector <16 x float> %product, <16 x float> poison, <2 x i32> <i32 0, i32 1>
  call void asm sideeffect "", "a"(<2 x float> %part)
  store volatile <16 x float> %product, ptr addrspace(1) %at
  br i1 %drains, label %drain, label %exit
drain:
  store volatile [20 x float] %kept, ptr addrspace(1) %at
  br label %exit
exit:
  ret void
}

attributes #0 = { "amdgpu-waves-per-eu"="8,8" "amdgpu-flat-work-group-size"="1,64" }
