; RUN: %{wavesel} -mcpu=gfx950 < %s | FileCheck %s

; CHECK-LABEL: store:
; CHECK: buffer_store_dwordx4 v[0:3], v4, s[0:3], s16
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: v_pk_mul_f32 v[0:1]
define void @store(ptr addrspace(8) inreg %r, i32 inreg %s, <4 x float> %v, i32 %o, ptr addrspace(1) %p) {
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %v, ptr addrspace(8) %r, i32 %o, i32 %s, i32 0)
  %w = fmul <4 x float> %v, %v
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %w, ptr addrspace(8) %r, i32 %o, i32 %s, i32 0)
  ret void
}

; CHECK-LABEL: product:
; CHECK-COUNT-19: s_setprio
; CHECK: s_nop 0
; CHECK-NEXT: v_mul_f32
define float @product(<4 x half> %a, <4 x half> %b, <32 x float> %c) {
  %r = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> %a, <4 x half> %b, <32 x float> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.s.setprio(i16 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %e = extractelement <32 x float> %r, i32 3
  %s = fmul float %e, %e
  ret float %s
}
