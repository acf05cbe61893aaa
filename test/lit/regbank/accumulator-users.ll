; An accumulator's other users have a say in its register file.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: {{^}}either_file:
; CHECK: v_and_b32_e64 [[BIT:v[0-9]+]], s{{[0-9]+}}, 1
; CHECK: reads [[BIT]]
define void @either_file(i32 inreg %x) {
  %bit = and i32 %x, 1
  call void asm sideeffect "; reads $0", "^VA"(i32 %bit)
  ret void
}

; CHECK-LABEL: {{^}}asked_by_assembly:
; CHECK: v_mfma_f32_4x4x1_16b_f32 a[0:3], v0, v0, 0
; CHECK-NOT: v_accvgpr
; CHECK: reads a[0:3]
define void @asked_by_assembly(float %x) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %x, float %x, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  call void asm sideeffect "; reads $0", "a"(<4 x float> %r)
  ret void
}

; VGPRs are scarce, but AGPRs would cost two copies of each word on each trip.
; CHECK-LABEL: {{^}}scaled_in_loop:
; CHECK-NOT: v_accvgpr
; CHECK: v_mfma_f32_32x32x1_2b_f32 v[
; CHECK-NOT: v_accvgpr
define amdgpu_kernel void @scaled_in_loop(ptr addrspace(1) %out, float %x, i32 %steps) "amdgpu-waves-per-eu"="4" "amdgpu-agpr-alloc"="64" {
entry:
  br label %loop
loop:
  %step = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <32 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %scaled = fmul <32 x float> %sum, splat (float 0.5)
  %more = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %x, float %x, <32 x float> %scaled, i32 0, i32 0, i32 0)
  %next = add i32 %step, 1
  %done = icmp eq i32 %next, %steps
  br i1 %done, label %exit, label %loop
exit:
  store <32 x float> %more, ptr addrspace(1) %out
  ret void
}
